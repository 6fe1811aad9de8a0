"""Showing how the files were read, with the other ways beside it."""

from dataclasses import replace
from typing import Any

import cv2
import streamlit as st

from nms_core import explain
from nms_core.errors import InputError, NeedsChoice
from nms_core.geometry import FITS
from nms_core.io import tables
from nms_core.io.images import shrunk, size_of
from nms_core.reading import BOX_FORMATS, FILE_LAYOUTS
from nms_core.scene import Image, Scene
from nms_lab import state
from nms_lab.i18n import _, error_text, ngettext
from nms_lab.intake import form
from nms_lab.narration import Narrator
from nms_lab.narration.reading import HINTS, choice_title, facts, remarks, used_values
from nms_lab.options import parse_size
from nms_lab.paths import SITE
from nms_lab.widgets import picture_button, plain_text

PREVIEWED = {"box_format": BOX_FORMATS, "fit": FITS}
PREVIEW_SIDE = 480
PREVIEW_BOXES = 30


def check_reading() -> None:
    visit = state.visit()
    desk, upload = visit.desk, visit.upload
    form.problem()
    if desk.reader is None:
        return
    if upload is not None and desk.error is None:
        _result(upload.scene)
    used = used_values(desk.reading) if desk.reading else {}
    previewed = [
        hint
        for hint in PREVIEWED
        if desk.asks_for(hint)
        or getattr(desk.hints, hint)
        or (desk.reading and hint in desk.reading.guessed)
    ]
    for hint in previewed:
        _previews(hint, used.get(hint))
    if not previewed and upload is not None and desk.error is None:
        st.image(preview(upload.scene), channels="BGR")
    if desk.reading or desk.error:
        _fields(used)
    if text := st.session_state.pop("field_error", None):
        plain_text(text, "problem")


def _result(scene: Scene) -> None:
    trace = explain(scene.capture.predictions, state.visit().settings)
    narrator = Narrator(trace, scene.capture)
    with st.container(horizontal=True, vertical_alignment="center"):
        plain_text(" → ".join(f"{count:,} {label}" for count, label in narrator.funnel()), "lead")
        if st.button(_("Open in Explore"), type="primary"):
            state.visit().choose(state.UPLOAD)
            st.switch_page(SITE / "pages" / "explore.py")
    if scene.reading:
        plain_text(facts(scene.reading), "hint")
    if scene.labels is not None:
        count = len(scene.labels.classes)
        plain_text(ngettext("{count} labelled object", "{count} labelled objects", count), "hint")
    notes = remarks(scene.reading) if scene.reading else []
    notes += [_(each.template, **each.values) for each in state.visit().desk.label_remarks]
    for note in [*notes, *narrator.notes()]:
        plain_text(note, "remark")


def _previews(hint: str, current: str | None) -> None:
    plain_text(
        _("{hint}: pick the picture whose boxes sit on the objects.", hint=_(HINTS[hint])), "hint"
    )
    with st.container(horizontal=True, gap="xsmall", key=f"previews_{hint}"):
        for value, scene in state.visit().desk.alternatives(hint, PREVIEWED[hint]):
            title, key = choice_title(value), f"{hint}_{value}"
            picture_button(preview(scene), title, key, value == current, _choose, hint, value)


def preview(scene: Scene) -> Image:
    """The photo, small, with the best detections on it."""
    picture = shrunk(scene.image, PREVIEW_SIDE).copy()
    settings = replace(state.visit().settings, classes=None)
    detections = explain(scene.capture.predictions, settings).detections
    corners = scene.capture.in_photo(detections[:PREVIEW_BOXES])[:, :4]
    scale = size_of(picture)[0] / size_of(scene.image)[0]
    for x1, y1, x2, y2 in (corners * scale).astype(int).tolist():
        cv2.rectangle(picture, (x1, y1), (x2, y2), (0, 0, 0), 5)
        cv2.rectangle(picture, (x1, y1), (x2, y2), (66, 228, 240), 3)
    return picture


def _fields(used: dict[str, str]) -> None:
    """The hints that have no previews. Left empty, a field shows the value that was worked out."""
    desk = state.visit().desk
    images = desk.reading.images if desk.reading else ()
    if isinstance(desk.error, NeedsChoice) and desk.asks_for("image"):
        images = desk.error.choices
    is_list = "raw" in desk.files and desk.files["raw"].name.lower().endswith(tables.SUFFIXES)
    lists = {"layout": () if is_list else FILE_LAYOUTS, "image": images}
    with st.container(horizontal=True):
        for hint in ("layout", "input_size", "image"):
            key, value = f"hint_{hint}", getattr(desk.hints, hint)
            shared: dict[str, Any] = {"key": key, "on_change": _take_field, "args": (hint, key)}
            shared |= {"placeholder": used.get(hint, _("Automatic")), "width": 200}
            if hint == "input_size":
                st.session_state[key] = "{}x{}".format(*value) if value else ""
                st.text_input(_(HINTS[hint]), **shared)
            elif lists[hint]:
                st.session_state[key] = value if value in lists[hint] else None
                st.selectbox(_(HINTS[hint]), lists[hint], None, **shared)


def _take_field(hint: str, key: str) -> None:
    value = st.session_state[key] or None
    try:
        _choose(hint, parse_size(value) if value and hint == "input_size" else value)
    except InputError as error:
        st.session_state["field_error"] = error_text(error)


def _choose(hint: str, value: Any) -> None:
    form.show(state.visit().desk.choose(hint, value))
