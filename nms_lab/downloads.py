"""Everything that can be taken away: pictures, detections, the scene and the settings."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

import streamlit as st

from nms_core.arrays import Floats
from nms_core.io import captures, exports
from nms_core.predictions import Layout
from nms_lab import calls, pictures, state
from nms_lab.i18n import _
from nms_lab.widgets import download_button


def download_buttons(found: Floats) -> None:
    """`found` is the detections in the photo's pixels."""
    visit = state.visit()
    scene, settings, capture = visit.scene, visit.settings, visit.scene.capture
    stem = PurePath(visit.photo_name).stem
    files: dict[str, tuple[str, Callable[[], str | bytes]]] = {
        "JSON": (".json", partial(exports.to_json, found, capture.names)),
        "CSV": (".csv", partial(exports.to_csv, found, capture.names)),
        _("COCO results"): (".coco.json", partial(exports.to_coco, found, capture.names, stem)),
        "YOLO txt": (".txt", partial(exports.to_yolo, found, capture.geometry.photo)),
        _("Picture (PNG)"): (".png", partial(pictures.before_and_after, scene, settings)),
        _("Animation (GIF)"): (".gif", partial(pictures.animation, scene, settings)),
        _("Scene (.npz)"): (".scene.npz", partial(captures.to_bytes, capture, scene.image)),
    }
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.markdown(_("Download:"), width="content")
        for label, (ending, make) in files.items():
            name = f"{stem}_nms{ending}" if ending == ".png" else stem + ending
            download_button(label, make, name)


def settings_as_code(layout: Layout) -> None:
    visit = state.visit()
    st.subheader(_("These settings in your code"), anchor=False)
    for name, tab in zip(calls.RUNTIMES, st.tabs(list(calls.RUNTIMES)), strict=True):
        text = calls.call(name, visit.settings, layout)
        tab.code(text, wrap_lines=True)
