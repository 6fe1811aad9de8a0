"""The class offset as a drawing: a copy of the photo for each class, moved along the diagonal."""

from dataclasses import replace
from itertools import accumulate, pairwise
from math import log1p

import numpy as np

from nms_core import Trace, explain
from nms_core.arrays import Flags
from nms_core.results import WAITING
from nms_lab.i18n import _, ngettext
from nms_lab.stages.marks import marks
from nms_lab.stages.place import Stage
from nms_lab.stages.tour import Tour
from nms_lab.viewer.storyboard import Message

BOARD = (160, 100)
MARGIN = 3
MOST_COPIES = 4
BOXES_A_COPY = 150
SQUEEZE = 0.06  # of the empty space between two copies, which can be a thousand photos wide
APART = 1.1  # photos, where there is no offset to draw


def drawing(tour: Tour) -> Message:
    """Boxes and frames on a board. Copies that overlap do so to scale."""
    trace, photo = tour.trace, np.array(tour.capture.geometry.photo, float)
    present = list(dict.fromkeys(trace.candidates.classes.tolist()))
    classes = _shown(present, tour.capture.predictions.class_count)
    shifts = _shifts(tour, classes)
    extent = photo + shifts[-1]
    scale = ((np.array(BOARD) - 2 * MARGIN) / extent).min()
    corner = (BOARD - extent * scale) / 2
    crossed = removed_across_classes(trace)
    copies = []
    for cls, shift in zip(classes, shifts, strict=True):
        origin = np.tile(corner + shift * scale, 2)
        ranks = np.flatnonzero(trace.candidates.classes == cls)[:BOXES_A_COPY]
        boxes = [
            mark
            | {"box": origin + np.multiply(mark["box"], scale), "lost": bool(crossed[rank])}
            | {"kept": bool(trace.decider[rank] == rank)}
            for rank, mark in zip(ranks, marks(tour, Stage.SORT, ranks), strict=True)
        ]
        frame = origin + np.array([0, 0, *photo]) * scale
        copies.append({"cls": cls, "box": frame, "label": _label(tour, cls), "marks": boxes})
    return {"board": BOARD, "copies": copies, "caption": _caption(len(present))}


def removed_across_classes(trace: Trace) -> Flags:
    """Which candidates a box of another class removed."""
    classes = trace.candidates.classes
    removers = np.where(trace.decider == WAITING, np.arange(len(classes)), trace.decider)
    crossed: Flags = classes[removers] != classes
    return crossed


def collisions(tour: Tour) -> str:
    """What the classes' meeting costs, against keeping them apart exactly."""
    crossed = int(removed_across_classes(tour.trace).sum())
    if not crossed:
        return ""
    apart = explain(tour.capture.predictions, replace(tour.settings, max_wh=None, agnostic=False))
    return ngettext(
        "{count} box is removed by another class. Kept apart, they give {kept}.",
        "{count} boxes are removed by another class. Kept apart, they give {kept}.",
        crossed,
        kept=len(apart.detections),
    )


def _shown(present: list[int], class_count: int) -> list[int]:
    """The best classes. A lone one gets an empty neighbour to move away from."""
    shown = present[:MOST_COPIES] or [0]
    if len(shown) == 1 and class_count > 1:
        shown.append(shown[0] - 1 if shown[0] else 1)
    return sorted(shown)


def _shifts(tour: Tour, classes: list[int]) -> list[np.ndarray]:
    """Where each copy lies, in the photo's pixels."""
    geometry, settings = tour.capture.geometry, tour.settings
    clear = min(geometry.resized)  # moved this far along the diagonal, two copies no longer meet

    def step(classes_apart: int) -> float:
        if settings.agnostic:
            return 0
        if settings.max_wh is None:
            return clear * APART
        photos = classes_apart * settings.max_wh / clear
        return clear * (photos if photos <= 1 else 1 + SQUEEZE * log1p(photos - 1))

    along = accumulate((step(b - a) for a, b in pairwise(classes)), initial=0.0)
    return [distance * np.divide(geometry.photo, geometry.resized) for distance in along]


def _label(tour: Tour, cls: int) -> str:
    max_wh = None if tour.settings.agnostic else tour.settings.max_wh
    return tour.name(cls) if max_wh is None else f"{tour.name(cls)} +{cls} × {max_wh:g}"


def _caption(present: int) -> str:
    if present > MOST_COPIES:
        return _("The best {shown} of {count} classes", shown=MOST_COPIES, count=present)
    return _("Gaps are not to scale") if present > 1 else _("No second class: try Red panda")
