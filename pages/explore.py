"""Explore: one scene before and after NMS, and each iteration between."""

import streamlit as st

from nms_lab import state
from nms_lab.detections import detections_table, photo_credit
from nms_lab.downloads import settings_as_code
from nms_lab.toolbar import toolbar
from nms_lab.viewer.explorer import explorer


@st.fragment
def results() -> None:
    """A finished change of settings reruns only this."""
    explorer()
    state.write_address("object")
    detections_table()
    settings_as_code(state.visit().scene.capture.predictions.layout)


toolbar()
results()
photo_credit()
