"""How one box overlaps the others, whether or not the loop ever compares them."""

import numpy as np

from nms_core import boxes
from nms_core.backends import cpu
from nms_lab.classroom import by_hand
from nms_lab.i18n import _
from nms_lab.narration import numbers, steps
from nms_lab.narration.narrator import letter
from nms_lab.viewer.frames import View
from nms_lab.viewer.storyboard import Message


def selection(view: View, row: int) -> Message:
    """A box's fate, its overlap with each other box, and the closest one worked out."""
    trace, settings = view.trace, view.trace.settings
    corners, classes = trace.predictions.summary.boxes, trace.predictions.summary.best_class
    everyone = np.arange(len(corners))
    ious = cpu.overlaps(corners, row, everyone)
    measured = cpu.overlaps(corners, row, everyone, settings)
    others = [other for other in np.argsort(-ious, kind="stable").tolist() if other != row]
    limit = None if settings.method == "soft_gaussian" else settings.iou_thres

    def entry(other: int) -> Message:
        rival = _are_rivals(view, row, other)
        own = f"{view.narrator.measure} {numbers.beside(measured[other], settings.iou_thres)}"
        aside = "" if view.narrator.measure == "IoU" else own
        return {
            "row": other,
            "letter": letter(other),
            "cls": int(classes[other]),
            "iou": numbers.briefly(ious[other], settings.iou_thres),
            "bar": max(float(measured[other]), 0),
            "above": rival and limit is not None and bool(measured[other] > np.float32(limit)),
            "aside": aside if rival else _("other class"),
        }

    return {
        "row": row,
        "title": _("Box {letter}", letter=letter(row)),
        "fate": view.narrator.fate(trace.fate(row)),
        "heading": _("IoU of {letter} with the others", letter=letter(row)),
        "limit": limit,
        "others": [entry(other) for other in others],
        "pair": worked_pair(view, row, others[0]) if others and ious[others[0]] > 0 else None,
    }


def worked_pair(view: View, one: int, other: int) -> Message:
    """Two boxes' intersection to shade, and their overlap as it is worked out by hand."""
    pair = view.trace.predictions.summary.boxes[[one, other]]
    sums = by_hand.sums(pair)
    (iou,) = cpu.overlaps(pair, 0, np.array([1]))
    title = _("{one} and {other}", one=letter(one), other=letter(other))
    plain = view.narrator.measure == "IoU"
    result = view.narrator.overlap(iou).removeprefix("IoU ") if plain else numbers.score(iou)
    return {
        "title": title if _are_rivals(view, one, other) else " · ".join([title, _("other class")]),
        "shared": boxes.intersection(*pair),
        "lines": [
            (_("intersection"), sums.intersection),
            (_("union"), sums.union),
            ("IoU", f"{sums.ratio} = {result}"),
        ],
        "measure": "" if plain else steps.arithmetic(pair, view.trace.settings, judged=True),
    }


def _are_rivals(view: View, one: int, other: int) -> bool:
    classes = view.trace.predictions.summary.best_class
    return view.trace.settings.agnostic or bool(classes[one] == classes[other])
