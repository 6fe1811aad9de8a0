"""How much two boxes overlap, in float32, one pair at a time."""

from typing import Any, TypeAlias

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.jit import helper, kernel

Box: TypeAlias = tuple[Any, Any, Any, Any]  # x1, y1, x2, y2, each a float32
ZERO = np.float32(0)


@helper
def larger(a: np.float32, b: np.float32) -> np.float32:
    """`max` without its care for NaN, which makes it one instruction."""
    return a if a > b else b


@helper
def smaller(a: np.float32, b: np.float32) -> np.float32:
    return a if a < b else b


@helper
def box_at(boxes: Floats, index: int) -> Box:
    return boxes[index, 0], boxes[index, 1], boxes[index, 2], boxes[index, 3]


@helper
def is_finite(box: Box) -> bool:
    return bool(
        np.isfinite(box[0]) & np.isfinite(box[1]) & np.isfinite(box[2]) & np.isfinite(box[3])
    )


@helper
def area(box: Box) -> np.float32:
    return np.float32((box[2] - box[0]) * (box[3] - box[1]))


@helper
def shared_area(a: Box, b: Box) -> np.float32:
    width = smaller(a[2], b[2]) - larger(a[0], b[0])
    height = smaller(a[3], b[3]) - larger(a[1], b[1])
    return larger(width, ZERO) * larger(height, ZERO)


@helper
def iou(a: Box, b: Box) -> np.float32:
    """Intersection over union. Two boxes without area give 0 / 0, which counts as 0."""
    shared = shared_area(a, b)
    return larger(shared / ((area(a) + area(b)) - shared), ZERO)


@kernel
def overlaps(boxes: Floats, one: int, others: Ints) -> Floats:
    """The overlap of box `one` with each of `others`, exactly as the loop works it out."""
    box = box_at(boxes, one)
    result = np.empty(len(others), np.float32)
    for i in range(len(others)):
        result[i] = iou(box, box_at(boxes, others[i]))
    return result
