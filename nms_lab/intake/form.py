"""The places where files are handed in."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nms_core.detectors import DOWNLOAD_MEGABYTES
from nms_core.io import images, labels, names, scenes
from nms_core.io.files import File
from nms_core.scene import Scene
from nms_lab import state
from nms_lab.i18n import _, error_text
from nms_lab.intake.desk import BUILT_IN
from nms_lab.widgets import plain_text

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def is_private() -> bool:
    """Whether only this machine can connect. If not, no visitor may run a model or download one."""
    return st.get_option("server.address") in LOOPBACK


def photo_slot() -> None:
    _slot("photo", _("Photo"), images.SUFFIXES)


def predictions_slot() -> None:
    _slot("raw", _("Predictions: a tensor, a list of boxes, or a saved scene"), scenes.SUFFIXES)


def names_slot() -> None:
    _slot("names", _("Class names, if not COCO's: a text file or data.yaml"), names.NAME_SUFFIXES)


def labels_slot() -> None:
    _slot("labels", _("Labels, to judge the boxes: COCO, YOLO or Pascal VOC"), labels.SUFFIXES)


def model_slot() -> None:
    if not is_private():
        st.caption(_("Models cannot be run here, because this server is shared."))
        return
    _slot("model", _("Or an ONNX model: YOLOv5, YOLOv8, YOLO11 or YOLOX"), (".onnx",))
    if st.button(
        _("No model? Use SSDlite ({size} MB download)", size=DOWNLOAD_MEGABYTES),
        disabled="photo" not in state.visit().desk.files,
        width="stretch",
    ):
        with st.spinner(_("Fetching and running the detector…")):
            show(state.visit().desk.take("model", BUILT_IN))
        st.rerun()


def problem() -> None:
    if error := state.visit().desk.error:
        plain_text(error_text(error), "problem")


def show(scene: Scene | None) -> None:
    """Make a scene the current one. Without one, the current scene stays."""
    visit = state.visit()
    if scene is not None and (source := visit.desk.source):
        visit.show_upload(scene.photo_name or visit.desk.files["photo"].name, source.name, scene)
        st.session_state["upload"] = False  # closes the toolbar's form


def translate_uploaders() -> None:
    """Streamlit's uploader has English words of its own, which only a style sheet can replace."""
    words = _("Choose a file")
    st.html(f"<style>:root {{ --choose-file: '{words}' }}</style>")


def _slot(slot: str, label: str, suffixes: Sequence[str]) -> None:
    desk = state.visit().desk
    file_slot(slot, label, suffixes, desk.files.get(slot), lambda f: show(desk.take(slot, f)))


def file_slot(
    slot: str,
    label: str,
    suffixes: Sequence[str],
    held: File | None,
    take: Callable[[File | None], None],
) -> None:
    """An uploader that hands its file to `take`, so that it outlives a change of page."""
    key = f"{slot}_{st.session_state.get(f'{slot}_taken', 0)}"  # each file leaves it empty again
    with st.container(key=f"{slot}_file", gap=None):
        translate_uploaders()
        st.file_uploader(label, suffixes, key=key, on_change=partial(_take, slot, key, take))
        if held:
            with st.container(horizontal=True, vertical_alignment="center", key=f"held_{slot}"):
                plain_text(held.name, "held")
                st.button("×", f"drop_{slot}", _("Remove"), partial(take, None), type="tertiary")


def _take(slot: str, key: str, take: Callable[[File], None]) -> None:
    upload, context = st.session_state[key], get_script_run_ctx()
    if upload is not None and context is not None:
        # Streamlit would keep every file until the visitor leaves. A slot holds one.
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]
        st.session_state[f"{slot}_taken"] = st.session_state.get(f"{slot}_taken", 0) + 1
        take(File(upload.name, upload.getvalue()))
