"""The lines that save raw output from the two usual libraries."""

import streamlit as st

from nms_lab.i18n import _

RECIPES = {
    "YOLOv5": """\
pred = model(im)  # as in detect.py, before non_max_suppression
torch.save(pred, "raw.pt")""",
    "Ultralytics": """\
yolo.model.register_forward_hook(lambda module, inputs, raw: torch.save(raw, "raw.pt"))
yolo.predict("photo.jpg")  # with yolo = YOLO("yolo11n.pt")""",
}


def recipes() -> None:
    st.subheader(_("Saving raw output"), anchor=False)
    st.caption(_("NMS Lab needs what the network gives before NMS. These lines save it as raw.pt."))
    for name, tab in zip(RECIPES, st.tabs(list(RECIPES)), strict=True):
        tab.code(RECIPES[name], wrap_lines=True)
