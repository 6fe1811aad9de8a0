"""The row above the Learn page: lesson, playground or homework, and the language."""

import streamlit as st

from nms_lab import state
from nms_lab.i18n import N_, _
from nms_lab.toolbar import language_switch

MODES = {"lesson": N_("Lesson"), "playground": N_("Playground"), "homework": N_("Homework")}


def choose_mode() -> str:
    place = state.place("mode")
    state.check_place(mode=place.get("mode") in MODES)
    mode = st.session_state["mode"] = place.get("mode", "lesson")
    with st.container(horizontal=True, horizontal_alignment="distribute", key="modes"):
        st.segmented_control(
            _("Learn"),
            MODES,
            format_func={key: _(title) for key, title in MODES.items()}.__getitem__,
            key="mode",
            required=True,
            on_change=lambda: state.visit().place.update(mode=st.session_state["mode"]),
            label_visibility="collapsed",
        )
        language_switch()
    return mode
