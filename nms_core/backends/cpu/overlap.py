"""How much two boxes overlap, in float32, one pair at a time."""

from typing import Any, TypeAlias

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.jit import helper, kernel

Box: TypeAlias = tuple[Any, Any, Any, Any]  # x1, y1, x2, y2, each a float32
ZERO, HALF = np.float32(0), np.float32(0.5)
IOU, DIOU, IOS = range(3)  # the measures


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


@helper
def ios(a: Box, b: Box) -> np.float32:
    """Intersection over the smaller area."""
    return larger(shared_area(a, b) / smaller(area(a), area(b)), ZERO)


@helper
def diou(a: Box, b: Box, beta: float) -> np.float32:
    """IoU, less the squared distance of the centres over the enclosing box's squared diagonal."""
    dx = (a[0] + a[2]) * HALF - (b[0] + b[2]) * HALF
    dy = (a[1] + a[3]) * HALF - (b[1] + b[3]) * HALF
    width = larger(a[2], b[2]) - smaller(a[0], b[0])
    height = larger(a[3], b[3]) - smaller(a[1], b[1])
    ratio = larger((dx * dx + dy * dy) / (width * width + height * height), ZERO)
    return iou(a, b) - (ratio if beta == 1 else np.float32(np.float64(ratio) ** beta))


@helper
def overlap(a: Box, b: Box, measure: int, beta: float) -> np.float32:
    if measure == DIOU:
        return diou(a, b, beta)
    return ios(a, b) if measure == IOS else iou(a, b)


@kernel
def overlaps(boxes: Floats, one: int, others: Ints, measure: int, beta: float) -> Floats:
    """The overlap of box `one` with each of `others`, exactly as the loop works it out."""
    box = box_at(boxes, one)
    result = np.empty(len(others), np.float32)
    for i in range(len(others)):
        result[i] = overlap(box, box_at(boxes, others[i]), measure, beta)
    return result
