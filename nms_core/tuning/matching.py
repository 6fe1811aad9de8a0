"""Which detection found which object, by COCO's rules. The pictures and the metrics both use this.

Detections choose in turn, best first. Each takes the free object of its class that it overlaps
most, if that IoU is at least the threshold. One that takes none is false, unless it lies on an
ignored label.
"""

from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Flags, Floats, Ints
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.labels import Labels

Doubles = NDArray[np.float64]
MATCH_IOU = 0.5
FALSE, IGNORED = -1, -2  # in the place of an object's number
ALMOST_ONE = 1 - 1e-10  # so that a threshold of 1 can be met in spite of rounding


class Mark(Enum):
    """What a detection is. All but RIGHT and IGNORED count as false."""

    RIGHT = "right"
    DUPLICATE = "duplicate"
    WRONG_CLASS = "wrong_class"
    FALSE = "false"
    IGNORED = "ignored"


class Review(NamedTuple):
    """One image's detections, held against its labels."""

    marks: list[Mark]
    about: Ints  # for each detection, the label that its mark speaks of, or FALSE
    overlaps: Doubles  # (detections, labels)
    missed: Ints  # the objects that nothing found


def match(detections: Floats, labels: Labels, thresholds: Doubles) -> Ints:
    """(detections, thresholds): the object that each found, or FALSE, or IGNORED.

    `detections` is (n, 6), in the photo's pixels and best first.
    """
    known = labels.boxes, labels.classes, labels.crowd, labels.ignored, labels.scored
    return _match(detections, *known, thresholds)


def overlaps(boxes: Floats, labels: Labels) -> Doubles:
    """(boxes, labels), whatever their classes."""
    return _overlaps(np.ascontiguousarray(boxes), labels.boxes, labels.crowd)


def review(detections: Floats, labels: Labels, match_iou: float = MATCH_IOU) -> Review:
    found = match(detections, labels, np.array([match_iou]))[:, 0]
    overlap = overlaps(detections, labels)
    close = np.where((overlap >= match_iou) & ~labels.ignored, overlap, 0)
    same = detections[:, 5:] == labels.classes
    judged = [_mark(*each) for each in zip(found.tolist(), close, same, strict=True)]
    missed = np.setdiff1d(np.flatnonzero(~labels.ignored), found)
    about = np.array([label for _, label in judged], np.int64)
    return Review([mark for mark, _ in judged], about, overlap, missed)


def _mark(found: int, close: Doubles, same: Flags) -> tuple[Mark, int]:
    if found != FALSE:
        return (Mark.IGNORED, FALSE) if found == IGNORED else (Mark.RIGHT, found)
    if (close * same).any():
        return Mark.DUPLICATE, int((close * same).argmax())
    return (Mark.WRONG_CLASS, int(close.argmax())) if close.any() else (Mark.FALSE, FALSE)


@helper
def _overlap(boxes: Floats, i: int, labels: Doubles, j: int, crowd: bool) -> float:
    x1, y1 = np.float64(boxes[i, 0]), np.float64(boxes[i, 1])
    x2, y2 = np.float64(boxes[i, 2]), np.float64(boxes[i, 3])
    width = min(x2, labels[j, 2]) - max(x1, labels[j, 0])
    height = min(y2, labels[j, 3]) - max(y1, labels[j, 1])
    if width <= 0 or height <= 0:
        return 0.0
    shared, own = width * height, (x2 - x1) * (y2 - y1)
    other = (labels[j, 2] - labels[j, 0]) * (labels[j, 3] - labels[j, 1])
    return float(shared / (own if crowd else own + other - shared))


@kernel
def _overlaps(boxes: Floats, labels: Doubles, crowd: Flags) -> Doubles:
    result = np.empty((len(boxes), len(labels)))
    for i in range(len(boxes)):
        for j in range(len(labels)):
            result[i, j] = _overlap(boxes, i, labels, j, crowd[j])
    return result


@kernel
def _match(
    detections: Floats,
    boxes: Doubles,
    classes: Ints,
    crowd: Flags,
    ignored: Flags,
    scored: Flags,
    thresholds: Doubles,
) -> Ints:
    found = np.full((len(detections), len(thresholds)), FALSE, np.int32)
    taken = np.zeros((len(thresholds), len(boxes)), np.bool_)
    near, overlap = np.empty(len(boxes), np.int64), np.empty(len(boxes))
    present = np.zeros(len(scored), np.bool_)
    for cls in classes:
        present[cls] = True
    lowest = min(thresholds.min(), ALMOST_ONE)
    for i in range(len(detections)):
        cls, count = int(detections[i, 5]), 0
        if not scored[cls]:
            found[i] = IGNORED
            continue
        for j in range(len(boxes) if present[cls] else 0):
            if classes[j] == cls:
                near[count], overlap[count] = j, _overlap(detections, i, boxes, j, crowd[j])
                count += overlap[count] >= lowest
        for t in range(len(thresholds) if count else 0):
            best, most = FALSE, min(thresholds[t], ALMOST_ONE)
            for k in range(count):
                if overlap[k] < most or taken[t, near[k]]:
                    continue
                if not ignored[near[k]]:
                    best, most = near[k], overlap[k]
                elif best == FALSE:
                    best = IGNORED
            found[i, t] = best
            if best >= 0:
                taken[t, best] = True
    return found
