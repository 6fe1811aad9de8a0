"""Plain geometry on arrays of boxes. A box is x1, y1, x2, y2 in float32."""

import numpy as np

from nms_core.arrays import Flags, Floats


def corners(centres: Floats) -> Floats:
    """(..., 4) of centre x, centre y, width, height to corners in order."""
    half = np.abs(centres[..., 2:]) / np.float32(2)
    return np.concatenate([centres[..., :2] - half, centres[..., :2] + half], axis=-1)


def centres(boxes: Floats, box_format: str) -> Floats:
    """(..., 4) in one of `reading.BOX_FORMATS` to centre x, centre y, width, height."""
    start, rest = boxes[..., :2], boxes[..., 2:]
    if box_format == "xyxy":
        return np.concatenate([(start + rest) / 2, rest - start], axis=-1)
    return boxes if box_format == "cxcywh" else np.concatenate([start + rest / 2, rest], axis=-1)


def area(boxes: Floats) -> Floats:
    return (boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])


def intersection(a: Floats, b: Floats) -> Floats:
    """The box that `a` and `b` share. It has no area if they are apart."""
    low = np.maximum(a[..., :2], b[..., :2])
    high = np.minimum(a[..., 2:], b[..., 2:])
    return np.concatenate([low, np.maximum(low, high)], axis=-1)


def contain(boxes: Floats, x: float, y: float) -> Flags:
    x1, y1, x2, y2 = boxes.T
    inside: Flags = (x1 <= x) & (x <= x2) & (y1 <= y) & (y <= y2)
    return inside
