"""What every page has around it: the theme, the navigation and the address."""

import streamlit as st

from nms_lab import state
from nms_lab.i18n import _
from nms_lab.paths import PACKAGE, SITE


def main() -> None:
    assets = PACKAGE / "assets"
    st.set_page_config(page_title="NMS Lab", page_icon=assets / "icon.svg", layout="wide")
    st.logo(assets / "logo.svg", size="large")
    st.html(assets / "shell.css")
    refused = state.read_address()
    if state.UPLOAD in refused:
        st.toast(_("A link cannot carry an uploaded photo. Upload it again to see it."))
    state.tell_ignored([key for key in refused if key != state.UPLOAD])
    pages = [
        st.Page(SITE / "pages" / "explore.py", title=_("Explore"), default=True),
        st.Page(SITE / "pages" / "learn.py", title=_("Learn")),
        st.Page(SITE / "pages" / "pipeline.py", title=_("Pipeline")),
        st.Page(SITE / "pages" / "compare.py", title=_("Compare")),
        st.Page(SITE / "pages" / "tune.py", title=_("Tune")),
        st.Page(SITE / "pages" / "data.py", title=_("Your data")),
    ]
    st.navigation(pages, position="top").run()
