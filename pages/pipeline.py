"""Pipeline: the twelve stages from raw rows to detections, each with its tensor and its code."""

import streamlit as st

from nms_lab import state
from nms_lab.detections import photo_credit
from nms_lab.i18n import _
from nms_lab.stages.component import pipeline_viewer
from nms_lab.stages.place import KEYS
from nms_lab.toolbar import toolbar


@st.fragment
def results() -> None:
    """A finished change of settings reruns only this."""
    pipeline_viewer()
    state.write_address(*KEYS)


toolbar(_("Choose a stage to open it, and click a box to follow its row."))
results()
photo_credit()
