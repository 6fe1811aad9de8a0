"""Compare: two to four settings on one scene, side by side."""

import streamlit as st

from nms_lab import state
from nms_lab.charts import kept_against_thresholds
from nms_lab.detections import photo_credit
from nms_lab.i18n import _
from nms_lab.speed_test import speed_test
from nms_lab.toolbar import toolbar
from nms_lab.viewer.comparer import comparer


@st.fragment
def results() -> None:
    """A finished change of settings reruns only this."""
    comparer()
    state.write_address(with_rivals=True)
    kept_against_thresholds()


toolbar(_("Change the settings of one side, and see which boxes it gains or loses."))
results()
speed_test()
photo_credit()
