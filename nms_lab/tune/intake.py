"""The form that takes a visitor's own set: a zip, or folders on this machine."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from nms_core.errors import InputError, NeedsChoice
from nms_core.geometry import FITS
from nms_core.image_set import ImageSet
from nms_core.io.files import File
from nms_core.io.names import NAME_SUFFIXES, read_names
from nms_core.io.progress import Progress
from nms_core.io.sets import open_bundle, open_set
from nms_core.reading import BOX_FORMATS, FILE_LAYOUTS, Hints
from nms_core.tuning.dataset import FLOOR, load
from nms_lab.i18n import N_, _, error_text
from nms_lab.intake import form
from nms_lab.narration.reading import HINTS, choice_title
from nms_lab.options import parse_size
from nms_lab.tune import choices
from nms_lab.tune.progress import with_progress
from nms_lab.tune.study import Study
from nms_lab.widgets import plain_text

Source = tuple[str, Callable[[Hints, Progress], ImageSet]]  # a title, and the way to open it
WAYS = {"zip": N_("Upload a zip"), "folders": N_("Folders on this machine")}
CHOICES = {"layout": FILE_LAYOUTS, "fit": FITS, "box_format": BOX_FORMATS}


def set_form() -> Study | None:
    """The set, in the run in which the visitor submits one that can be read."""
    with st.container(key="set_form", width=440):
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
    titles = {way: _(title) for way, title in WAYS.items()}
    return choices.segments("set_way", _("Where the set is"), titles)


def _zip() -> Source | None:
    label = _("One zip with the photos, their predictions and any labels, in any folders")
    upload = _upload("set_zip", label, [".zip"])
    st.caption(_("Files pair by name. Labels may be COCO, YOLO or Pascal VOC."))
    return (upload.name, partial(open_bundle, upload)) if upload else None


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
    typed = st.text_input(label, key=f"set_{key}", placeholder=placeholder, persist_state="session")
    typed = typed.strip().strip("\"'")  # Windows copies a path with quotation marks
    return Path(os.path.expanduser(typed)) if typed else None  # noqa: PTH111 (it never raises)


def _upload(slot: str, label: str, suffixes: Sequence[str]) -> File | None:
    held: File | None = st.session_state.get(slot)
    form.file_slot(slot, label, suffixes, held, lambda file: st.session_state.update({slot: file}))
    return held


def _hint_fields() -> Callable[[], Hints]:
    """The fields are read only on submitting, when a mistake in them can be shown."""
    label = _("Class names, if not COCO's: a text file or data.yaml")
    names = _upload("set_names", label, NAME_SUFFIXES)
    shared: dict[str, Any] = {
        "placeholder": _("Automatic"),
        "width": 190,
        "persist_state": "session",
    }
    with st.container(horizontal=True):
        size = st.text_input(_(HINTS["input_size"]), key="set_input_size", **shared).strip()
        chosen: dict[str, Any] = {
            hint: st.selectbox(_(HINTS[hint]), each, None, choice_title, f"set_{hint}", **shared)
            for hint, each in CHOICES.items()
        }
    return lambda: Hints(
        input_size=parse_size(size) if size else None,
        names=read_names(names) if names else None,
        **chosen,
    )


def _open(source: Source, hints: Callable[[], Hints]) -> Study | None:
    title, open_it = source
    try:
        with st.spinner(_("Pairing the files…")):
            images = with_progress(partial(open_it, hints()))
        return Study(with_progress(partial(load, images, FLOOR)), title)
    except InputError as error:  # the set that was open stays, and so does the form
        plain_text(error_text(error), "problem")
        if isinstance(error, NeedsChoice) and error.hint in CHOICES:
            st.caption(_("That choice is under “Class names, and how to read the predictions”."))
        return None
