"""The lesson on the Learn page. Its place is in the address."""

from dataclasses import replace
from typing import Any

from nms_lab import state
from nms_lab.classroom.board import Board
from nms_lab.classroom.lesson.course import Course, course
from nms_lab.i18n import N_, _, error_text
from nms_lab.options import OPTIONS, Option, index_in
from nms_lab.samples import SAMPLES, credit, load_sample
from nms_lab.viewer.component import classes_of, mount, shown_option
from nms_lab.widgets import plain_text

PLACE = ("slide", "beat", "present")
SHIFT = Option("shift", "", "slider", N_("Move the last box"), "", span=(0, 120))


def lesson() -> None:
    place, slides = state.place(*PLACE), course()
    _check(place, slides)
    for fault in slides.faults:
        plain_text(error_text(fault), "problem")

    def take(reported: dict[str, object]) -> None:
        place.update({key: str(reported[key] or "") for key in PLACE})

    if slides.parts:
        start = {key: place.get(key, "") for key in PLACE}
        mount("lesson", start, take, lesson=_data(slides), words=_words())
    state.write_address(*PLACE)


def _check(place: dict[str, str], slides: Course) -> None:
    part = slides.parts.get(place.get("slide") or next(iter(slides.parts), ""))
    state.check_place(
        slide=part is not None,
        beat=index_in(place, "beat", len(part.moments) if part else 0) is not None,
        present=place.get("present") in ("0", "1"),
    )


def _data(slides: Course) -> dict[str, Any]:
    used = {moment.shot.framing.scene for part in slides.parts.values() for moment in part.moments}
    board = Board(()).ground() | {"credit": ""}
    return {
        "slides": [
            {"id": key, "chapter": str(part.chapter), "title": str(part.slide.title)}
            | {"beats": len(part.moments), "controls": part.slide.controls}
            for key, part in slides.parts.items()
        ],
        "scenes": {"": board} | {key: _sample(key) for key in SAMPLES if key in used},
        "controls": {option.key: shown_option(option) for option in _controls()},
    }


def _words() -> dict[str, str]:
    return {
        "present": _("Present"),
        "leave": _("Leave"),
        "contents": _("Slides"),
        "undoTouch": _("Back to the slide's settings"),
        "keys": _("PageDown goes on, PageUp goes back"),
        "predict": _("Pick an answer, or go on to see it."),
        "yours": _("your answer"),
        "right": _("right"),
        "wrong": _("wrong"),
        "label": _("label"),
    }


def _controls() -> list[Option]:
    """On a board, the class offset is small enough for a slider."""
    return [SHIFT] + [
        replace(option, kind="slider", span=(1, 100)) if option.key == "max_wh" else option
        for option in OPTIONS
    ]


def _sample(key: str) -> dict[str, Any]:
    scene = load_sample(key)
    return {
        "scene": key,
        "photo": scene.capture.geometry.photo,
        "classes": classes_of(scene),
        "credit": _("Photo: {author}, {licence}", **credit(key)),
    }
