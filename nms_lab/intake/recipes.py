"""The lines that save raw output from the two usual libraries."""

import streamlit as st

from nms_lab.i18n import _

RECIPES = {
    "YOLOv5": """\
# In detect.py, before the call of non_max_suppression:
import torch
torch.save(pred, "raw.pt")""",
    "Ultralytics": """\
# With model = YOLO("yolo11n.pt"), and torch imported:
model.predict("photo.jpg")  # sets up the predictor
model.predictor.model.register_forward_hook(lambda _, __, raw: torch.save(raw, "raw.pt"))
model.predict("photo.jpg")""",
}


def recipes() -> None:
    st.subheader(_("Saving raw output"), anchor=False)
    st.caption(_("NMS Lab needs what the network gives before NMS. These lines save it as raw.pt."))
    for name, tab in zip(RECIPES, st.tabs(list(RECIPES)), strict=True):
        tab.code(RECIPES[name], wrap_lines=True)
