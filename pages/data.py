"""Your data: a photo and a detector's output, lined up."""

import streamlit as st

from nms_lab import state
from nms_lab.intake import form
from nms_lab.intake.check import check_reading
from nms_lab.intake.recipes import recipes
from nms_lab.toolbar import toolbar

toolbar(with_upload=False)
files, result = st.columns([1, 2], gap="medium")
with files, st.container(border=True):
    form.photo_slot()
    form.predictions_slot()
    form.model_slot()
    form.names_slot()
    form.labels_slot()
with result:
    check_reading()
    recipes()
state.write_address()
