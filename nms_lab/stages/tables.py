"""The first lines of the tensors before and after a stage, with what changed marked."""

import numpy as np

from nms_core import Fate
from nms_lab.i18n import N_, _, ngettext
from nms_lab.stages.place import Stage
from nms_lab.stages.sheets import CENTRE, CORNERS, Sheet
from nms_lab.stages.tour import Tour
from nms_lab.viewer.storyboard import Message

LINES = 5
CLASS_COLUMNS = 2
HEADS = {"objectness": N_("objectness"), "score": N_("score"), "class": N_("class")}
Column = str | int  # a name, or a class


def tables(tour: Tour, stage: Stage, followed: Fate | None) -> list[Message]:
    after = tour.sheets[stage]
    shown = _lines(tour, after, followed, stage)
    classes = _classes(tour, after, shown, followed)
    if stage is Stage.RAW:
        return [_table(tour, after, shown, classes, followed) | {"title": _("Raw output")}]
    before = tour.sheets[stage - 1]
    earlier = _lines(tour, before, followed, stage)
    first = _table(tour, before, earlier, classes, followed)
    second = _table(tour, after, shown, classes, followed)
    for line, stays in zip(
        first["lines"], after.holds(before, np.array(earlier, int)), strict=True
    ):
        line["lost"] = not stays
    for line, position in zip(second["lines"], shown, strict=True):
        origin = before.find(line["row"], line["cls"])
        line["changed"] = _changes(before, origin, after, position, classes)
        line["moved"] = stage is Stage.SORT and origin != position
    return [first | {"title": _("Going in")}, second | {"title": _("Coming out")}]


def cell(column: Column, value: float) -> str:
    if column in CENTRE + CORNERS:
        return f"{value:.1f}" if 2 <= abs(value) < 1e7 else f"{value:.3g}"
    return f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"


def _lines(tour: Tour, sheet: Sheet, followed: Fate | None, stage: Stage) -> list[int]:
    """The first lines. The followed one, and new labels, take the last places among them."""
    wanted = {sheet.find(followed.row, followed.cls)} if followed else set()
    if stage is Stage.PRIORS:
        wanted |= set(np.flatnonzero(sheet.rows >= tour.first_prior)[-2:].tolist())
    count = min(len(sheet), 2 * LINES + 2 if stage is Stage.RAW else LINES)
    ordered = dict.fromkeys([*(at for at in wanted if at is not None), *range(count)])
    return sorted(list(ordered)[:count])


def _classes(tour: Tour, sheet: Sheet, shown: list[int], followed: Fate | None) -> list[int]:
    """There is room for few class columns: those that matter most to the lines on show."""
    predictions = tour.capture.predictions
    best = np.nan_to_num(predictions.scores(sheet.rows[shown])).max(axis=0, initial=0)
    order = np.argsort(-best, kind="stable").tolist()
    return sorted(
        list(dict.fromkeys([followed.cls, *order] if followed else order))[:CLASS_COLUMNS]
    )


def _values(sheet: Sheet, position: int, classes: list[int]) -> dict[Column, float]:
    line = sheet.read(np.array([position]))[0].tolist()
    values: dict[Column, float] = dict(zip(sheet.heads, line, strict=False))
    if sheet.classes is None:
        values.update({cls: line[len(sheet.heads) + cls] for cls in classes})
    return values


def _changes(
    before: Sheet, origin: int | None, after: Sheet, position: int, classes: list[int]
) -> list[bool]:
    """For each cell: whether it is new, or its value is."""
    old = {} if origin is None else _values(before, origin, classes)
    return [
        column not in old or not np.array_equal(old[column], value, equal_nan=True)
        for column, value in _values(after, position, classes).items()
    ]


def _table(
    tour: Tour, sheet: Sheet, shown: list[int], classes: list[int], followed: Fate | None
) -> Message:
    heads = [_(HEADS[head]) if head in HEADS else head for head in sheet.heads]
    unshown = 0
    if sheet.classes is None:
        heads += [tour.name(cls) for cls in classes]
        unshown = tour.capture.predictions.class_count - len(classes)
    marked = sheet.find(followed.row, followed.cls) if followed else None
    lines = [
        {
            "row": int(sheet.rows[at]),
            "cls": None if sheet.classes is None else int(sheet.classes[at]),
            "cells": [
                f"{value:.0f} {tour.name(int(value))}" if column == "class" else cell(column, value)
                for column, value in _values(sheet, at, classes).items()
            ],
            "followed": at == marked,
            "gap": at > 0 and at - 1 not in shown,
        }
        for at in shown
    ]
    more = ngettext("+{count} class", "+{count} classes", unshown) if unshown else ""
    return {"shape": str(sheet.shape), "heads": heads, "more": more, "lines": lines}
