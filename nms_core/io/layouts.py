"""What a bare tensor can tell about itself: its layout, and the size of the network's input."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import to_float32
from nms_core.errors import InputError
from nms_core.geometry import Size
from nms_core.predictions import Layout, Predictions

STRIDE = 32
# Each 32 x 32 tile of the input has 16 + 4 + 1 grid cells, and YOLOv5 has three rows a cell.
ROWS_PER_TILE: dict[Layout, int] = {"yolov5": 63, "yolov8": 21}


def to_predictions(name: str, array: NDArray[Any], layout: Layout | None = None) -> Predictions:
    """One image's raw output, in the layout given or in the one that its shape shows."""
    if array.dtype.kind != "f":
        raise InputError(
            "{file} holds {dtype} values. Save the output as floating-point numbers.",
            file=name,
            dtype=array.dtype,
        )
    if array.ndim == 3 and len(array) > 1:
        raise InputError(
            "{file} holds a batch of {count} images. Save one of them.", file=name, count=len(array)
        )
    table = array[0] if array.ndim == 3 and len(array) else array
    layout = layout or _layout_of(table.shape)
    if layout == "yolov8" and table.ndim == 2 and _is_grid(table.shape, layout):
        table = table.T
    if layout is None or table.ndim != 2 or Predictions(table, layout).class_count < 1:
        raise InputError(
            "{file} has shape {shape}. Expected (1, rows, 5 + classes) from YOLOv5 or "
            "(1, 4 + classes, rows) from YOLOv8, before NMS. "
            "If it is one of those, name the layout.",
            file=name,
            shape=array.shape,
        )
    return _checked(name, Predictions(to_float32(table), layout))


def _layout_of(shape: tuple[int, ...]) -> Layout | None:
    if len(shape) != 2:
        return None
    if _is_grid(shape, "yolov5"):
        return "yolov5"
    return "yolov8" if _is_grid(shape[::-1], "yolov8") else None


def _is_grid(shape: tuple[int, ...], layout: Layout) -> bool:
    """Whether the first axis can be all the rows of this layout."""
    return shape[0] > shape[1] and shape[0] % ROWS_PER_TILE[layout] == 0


def _checked(name: str, predictions: Predictions) -> Predictions:
    """Refuse values that this layout cannot hold: read anyway, they would give wrong boxes."""
    table = predictions.table
    sample = table[:: len(table) // 1000 + 1]
    sample = sample[np.isfinite(sample).all(axis=1)]
    if ((sample[:, 4:] < -0.01) | (sample[:, 4:] > 1.01)).any():
        raise InputError(
            "{file} has scores outside 0 to 1, as logits, masks and keypoints do. "
            "Save the decoded output of a detection model.",
            file=name,
        )
    if len(sample) > 100 and 0 < sample[:, :2].max() < STRIDE / 4:
        raise InputError(
            "The boxes in {file} are not in pixels. Save them in pixels of the network's input.",
            file=name,
        )
    return predictions


def input_size(name: str, predictions: Predictions, photo: Size) -> Size:
    """The row count gives the input's area, and the boxes' centres or the photo its shape."""
    tiles, rest = divmod(predictions.row_count, ROWS_PER_TILE[predictions.layout])
    if rest or not tiles:
        raise InputError(
            "The {count} rows of {file} do not tell the network's input size. Give the size.",
            file=name,
            count=predictions.row_count,
        )
    sizes = [(n * STRIDE, tiles // n * STRIDE) for n in range(1, tiles + 1) if tiles % n == 0]
    # A whole tensor has rows for every cell, so its centres reach the input's far edges.
    centres = np.nan_to_num(predictions.table[:, :2], posinf=0, neginf=0)
    far_edges = np.quantile(centres, 0.99, axis=0)
    nearest = min(sizes, key=lambda size: np.abs(far_edges - size).max())
    if np.abs(far_edges - nearest).max() < STRIDE:
        return nearest
    squares = [size for size in sizes if size[0] == size[1]]
    return min(squares or sizes, key=lambda s: abs(math.log(s[0] / s[1] * photo[1] / photo[0])))
