"""The playground on the Learn page."""

from typing import Any

import msgspec
import streamlit as st

from nms_lab import state
from nms_lab.classroom.playground import address, starts
from nms_lab.classroom.playground.sketch import LOWEST_SCORE, MOST_BOXES, RULES, Sketch
from nms_lab.detections import sample_credit
from nms_lab.i18n import _
from nms_lab.samples import SAMPLES
from nms_lab.viewer.component import mount


def playground() -> None:
    visit = state.visit()
    sketch = _from_address(visit, default=starts.first())
    mount(
        "playground",
        msgspec.to_builtins(sketch),
        lambda drawn: visit.place.update(address.write(msgspec.convert(drawn, Sketch))),
        starts=_starts(visit),
        rules=RULES,
        mostBoxes=MOST_BOXES,
        lowestScore=LOWEST_SCORE,
        words=_words(),
    )
    if sketch.scene in SAMPLES:
        sample_credit(sketch.scene)
    visit.place.update(address.write(sketch))
    state.write_address("mode", *address.KEYS)


def _from_address(visit: state.Visit, default: Sketch) -> Sketch:
    place = state.place(*address.KEYS)
    found = address.read(place, default, visit.upload.key if visit.upload else None)
    state.tell_ignored(found.refused)
    if found.lost_photo:
        st.toast(_("A link cannot carry an uploaded photo, so its boxes are on a bare board."))
    return found.sketch


def _starts(visit: state.Visit) -> list[dict[str, Any]]:
    """Each has a title, its boxes, its photo if it has one, and the rules that it brings."""
    photo = Sketch(starts.best_boxes(visit.scene.capture), {}, visit.scene_key)
    sketches = [
        *starts.blackboard_scenes(),
        (_("Best boxes: {scene}", scene=visit.title), photo),
        (_("An empty board"), Sketch((), {})),
    ]
    return [{"title": name, "sketch": msgspec.to_builtins(sketch)} for name, sketch in sketches]


def _words() -> dict[str, str]:
    return {
        "board": _("The board"),
        "boxes": _("The boxes"),
        "start": _("Start from"),
        "own": _("Your own board"),
        "add": _("Add a box"),
        "full": _("A board holds at most {count} boxes.", count=MOST_BOXES),
        "delete": _("Delete"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "copy": _("Copy link"),
        "copied": _("Copied"),
        "copyByHand": _("Copy this link:"),
        "play": _("Be the algorithm"),
        "edit": _("Back to editing"),
        "done": _("Done"),
        "again": _("Start again"),
        "hints": _("Show the overlaps"),
        "corners": _("Corners: x1, y1, x2, y2"),
        "score": _("Score"),
        "class": _("Class"),
        "merged": _("merged"),
        "choose": _("Click a box or its card to see its IoU with the others."),
        "apart": _("It overlaps no other box."),
        "pointer": _("Drag a box to move it, a handle to resize it, or the background to draw."),
        "keys": _(
            "Arrows move the box, and Shift + arrows resize it. Shift + drag draws anywhere."
        ),
    }
