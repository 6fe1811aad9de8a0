"""Tune: choose settings on many photos, and see the pictures behind each number."""

import streamlit as st

from nms_lab import state
from nms_lab.i18n import N_, _
from nms_lab.paths import PACKAGE
from nms_lab.tune import choices, images, study
from nms_lab.tune.export import export
from nms_lab.tune.header import header
from nms_lab.tune.methods import methods
from nms_lab.tune.misses import misses
from nms_lab.tune.overview import overview
from nms_lab.tune.panel import panel

TABS = {
    N_("Map"): overview,
    N_("Methods"): methods,
    N_("Misses"): misses,
    N_("Worst images"): images.worst_images,
    N_("What changes"): images.changes,
    N_("Export"): export,
}
WITHOUT_LABELS = ("Map", "What changes", "Export")


@st.fragment
def results() -> None:
    """A finished change of settings reruns only this, and of the tabs only the open one."""
    state.write_address()
    chosen = study.current()
    titles = {name: _(name) for name in (TABS if chosen.dataset.labelled else WITHOUT_LABELS)}
    with st.container(horizontal=True, key="tuning"):
        with st.container(key="tune_panel"):
            panel(chosen)
        name, tab = choices.tabs("tune_tab", titles)
    with tab:
        TABS[name](chosen)


st.html(PACKAGE / "assets" / "tune.css")
header()
results()
