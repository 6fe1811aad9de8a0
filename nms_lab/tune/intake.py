"""The form that takes a visitor's own set: a zip, or folders on this machine."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from nms_core.errors import InputError, NeedsChoice
from nms_core.geometry import FITS
from nms_core.image_set import ImageSet
from nms_core.io.files import File
from nms_core.io.names import NAME_SUFFIXES, read_names
from nms_core.io.progress import Progress
from nms_core.io.sets import open_bundle, open_set
from nms_core.reading import BOX_FORMATS, FILE_LAYOUTS, Hints
from nms_lab.i18n import N_, _, error_text
from nms_lab.intake import form
from nms_lab.narration.reading import HINTS, choice_title
from nms_lab.options import parse_size
from nms_lab.widgets import plain_text

Source = tuple[str, Callable[[Hints, Progress], ImageSet]]  # a title, and the way to open it
WAYS = {"zip": N_("Upload a zip"), "folders": N_("Folders on this machine")}
CHOICES = {"layout": FILE_LAYOUTS, "fit": FITS, "box_format": BOX_FORMATS}
STEPS = 50  # of the progress bar, each of which is a message to the browser


def set_form() -> tuple[str, ImageSet] | None:
    """The set and its title, in the run in which the visitor submits one that can be read."""
    with st.container(key="set_form", width=440):
        form.translate_uploaders()
        # On a shared server, no visitor may name its files.
        source = _folders() if form.is_private() and _way() == "folders" else _zip()
        outcome = st.container()  # above the expander, which would push it out of sight
        with st.expander(_("Class names, and how to read the predictions")):
            hints = _hint_fields()
    with outcome:
        if not st.button(_("Open"), "open_set", type="primary", width="stretch"):
            return None
        if source is None:
            plain_text(_("Give the predictions first."), "problem")
            return None
        return _open(source, hints)


def _way() -> str:
    return st.segmented_control(
        _("Where the set is"),
        WAYS,
        default="zip",
        format_func={way: _(title) for way, title in WAYS.items()}.__getitem__,
        key="set_way",
        required=True,
        label_visibility="collapsed",
    )


def _zip() -> Source | None:
    label = _("One zip with the photos, their predictions and any labels, in any folders")
    upload = st.file_uploader(label, ".zip", key="set_zip")
    st.caption(_("Files pair by name. Labels may be COCO, YOLO or Pascal VOC."))
    return (upload.name, partial(open_bundle, _file(upload))) if upload else None


def _folders() -> Source | None:
    predictions = _path("predictions", _("Predictions"), _("A folder, a zip or COCO results"))
    images = _path("images", _("Photos"), _("Empty if they are with the predictions"))
    labels = _path("labels", _("Labels"), _("A .json, a data.yaml or a folder; optional"))
    if predictions is None:
        return None
    title = predictions.name or str(predictions)
    if images is None and labels is None:
        return title, partial(open_bundle, predictions)
    return title, partial(open_set, predictions, images or predictions, labels)


def _path(key: str, label: str, placeholder: str) -> Path | None:
    typed = st.text_input(label, key=f"set_{key}", placeholder=placeholder)
    typed = typed.strip().strip("\"'")  # Windows copies a path with quotation marks
    return Path(os.path.expanduser(typed)) if typed else None  # noqa: PTH111 (it never raises)


def _file(upload: UploadedFile) -> File:
    return File(upload.name, upload.getvalue())


def _hint_fields() -> Callable[[], Hints]:
    """The fields are read only on submitting, when a mistake in them can be shown."""
    label = _("Class names, if not COCO's: a text file or data.yaml")
    names = st.file_uploader(label, NAME_SUFFIXES, key="set_names")
    shared: dict[str, Any] = {"placeholder": _("Automatic"), "width": 190}
    with st.container(horizontal=True):
        size = st.text_input(_(HINTS["input_size"]), key="set_input_size", **shared).strip()
        chosen: dict[str, Any] = {
            hint: st.selectbox(_(HINTS[hint]), each, None, choice_title, f"set_{hint}", **shared)
            for hint, each in CHOICES.items()
        }
    return lambda: Hints(
        input_size=parse_size(size) if size else None,
        names=read_names(_file(names)) if names else None,
        **chosen,
    )


def _open(source: Source, hints: Callable[[], Hints]) -> tuple[str, ImageSet] | None:
    (title, open_it), bar = source, st.empty()

    def progress(done: int, total: int) -> None:
        if done % (total // STEPS + 1) == 0:
            bar.progress(done / total, _("Finding the classes…"))

    try:
        with st.spinner(_("Pairing the files…")):
            return title, open_it(hints(), progress)
    except InputError as error:
        plain_text(error_text(error), "problem")
        if isinstance(error, NeedsChoice) and error.hint in CHOICES:
            st.caption(_("That choice is under “Class names, and how to read the predictions”."))
        return None
    finally:
        bar.empty()
