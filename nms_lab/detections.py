"""The detections as a table, with downloads and the photo's credit."""

import streamlit as st

from nms_core import explain
from nms_core.io import exports
from nms_lab import state
from nms_lab.downloads import download_buttons
from nms_lab.i18n import _, class_name
from nms_lab.narration import Narrator
from nms_lab.samples import SAMPLES, credit
from nms_lab.widgets import plain_text


def detections_table() -> None:
    visit = state.visit()
    capture = visit.scene.capture
    trace = explain(capture.predictions, visit.settings)
    found = capture.in_photo(trace.detections)
    st.subheader(_("Detections"), anchor="detections")
    download_buttons(found)
    for note in Narrator(trace, capture).notes():
        plain_text(note, "hint")
    if len(found):
        records = exports.to_records(found, [class_name(name) for name in capture.names])
        number = st.column_config.NumberColumn
        headings = {key: number(format="%.1f") for key in exports.CORNERS} | {
            "name": st.column_config.TextColumn(_("Class")),
            "class": number(_("Class number")),
            "confidence": number(_("Confidence"), format="%.4f"),
        }
        st.dataframe(records, column_config=headings, hide_index=True)
        st.caption(_("Corners are in the photo's pixels, clipped to its edges."))


def photo_credit() -> None:
    visit = state.visit()
    if visit.shown_upload is None:
        sample_credit(visit.chosen)


def sample_credit(key: str) -> None:
    row, model = credit(key), SAMPLES[key].model
    plain_text(_("Photo: {author}, {licence}. Predictions: {model}.", model=model, **row), "credit")
