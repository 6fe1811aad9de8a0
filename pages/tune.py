"""Tune: choose settings on many photos, and see the pictures behind each number."""

import streamlit as st

from nms_lab import state
from nms_lab.i18n import _
from nms_lab.paths import PACKAGE
from nms_lab.tune import images, study
from nms_lab.tune.export import export
from nms_lab.tune.header import header
from nms_lab.tune.methods import methods
from nms_lab.tune.misses import misses
from nms_lab.tune.overview import overview
from nms_lab.tune.panel import panel


@st.fragment
def results() -> None:
    """A finished change of settings reruns only this, and of the tabs only the open one."""
    state.write_address()
    chosen = study.current()
    parts = {_("Map"): overview}
    if chosen.dataset.labelled:
        parts |= {
            _("Methods"): methods,
            _("Misses"): misses,
            _("Worst images"): images.worst_images,
        }
    parts |= {_("What changes"): images.changes, _("Export"): export}
    with st.container(horizontal=True, key="tuning"):
        with st.container(key="tune_panel"):
            panel(chosen)
        tabs = st.tabs(list(parts), key="tune_tab", on_change="rerun")
    for tab, part in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab:
                part(chosen)


st.html(PACKAGE / "assets" / "tune.css")
header()
results()
