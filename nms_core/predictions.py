"""A detector's raw output for one image, and the shapes that it may have."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, get_args

import numpy as np

from nms_core import boxes, checks
from nms_core.arrays import Array, Flags, Floats, Ints, as_array, to_float32

Layout = Literal["yolov5", "yolov8"]
LAYOUTS: tuple[Layout, ...] = get_args(Layout)
AXES = {"yolov5": "rows, 5 + classes", "yolov8": "4 + classes, rows"}


def class_count(shape: tuple[int, ...], layout: Layout) -> int:
    return shape[-1] - 5 if layout == "yolov5" else shape[-2] - 4


def check_batch(prediction: Any, layout: Layout) -> Array:
    """`prediction` as an array or a tensor with a batch axis and at least one class."""
    checks.choice("layout", layout, LAYOUTS)
    batch = as_array("prediction", _first_output(prediction))
    shape = batch.shape
    if len(shape) != 3 or class_count(shape, layout) < 1:
        raise ValueError(
            f"prediction must have shape (batch, {AXES[layout]}) for layout {layout!r}, "
            f"got {tuple(shape)}"
        )
    if layout == "yolov5" and _has_yolov8_shape(shape[1], shape[2]):
        raise ValueError(
            f"prediction has shape {tuple(shape)}, which is (batch, {AXES['yolov8']}): "
            "pass layout='yolov8'"
        )
    if layout == "yolov8" and _has_yolov8_shape(shape[2], shape[1]):
        raise ValueError(
            f"prediction has shape {tuple(shape)}, with its rows first: pass layout='yolov5' "
            "if it has an objectness column, or else swap its last two axes"
        )
    return batch


def check_image(prediction: Any, layout: Layout) -> Array:
    """One image's raw output, given with or without its batch axis, as a batch of one."""
    array = as_array("prediction", _first_output(prediction))
    batch = check_batch(array[None] if array.ndim == 2 else array, layout)
    if len(batch) != 1:
        raise ValueError(f"prediction must hold one image, got a batch of {len(batch)}")
    return batch


def _first_output(prediction: Any) -> Any:
    """A model returns its prediction first in a tuple, and onnxruntime first in a list."""
    if isinstance(prediction, tuple | list) and prediction:
        return prediction[0] if getattr(prediction[0], "ndim", 0) == 3 else prediction
    return prediction


def _has_yolov8_shape(short: int, long: int) -> bool:
    """Grids of stride 8, 16 and 32 give a multiple of 21 rows; no common class list is as long."""
    return long >= 1344 and long % 21 == 0 and 4 < short < long and short % 63 != 0


def prior_rows(labels: Any, classes: int, layout: Layout) -> Floats:
    """Stage 2: (class, cx, cy, w, h) labels as raw rows that are sure of themselves."""
    table = to_float32(as_array("labels", labels))
    if table.ndim != 2 or table.shape[1] != 5:
        raise ValueError(f"labels must be rows of (class, cx, cy, w, h), got shape {table.shape}")
    if not np.isin(table[:, 0], np.arange(classes)).all():
        raise ValueError(f"labels must name classes from 0 to {classes - 1}")
    certain = (table[:, :1] == np.arange(classes)).astype(np.float32)
    if layout == "yolov8":
        return np.hstack([table[:, 1:], certain]).T
    return np.hstack([table[:, 1:], np.ones_like(table[:, :1]), certain])


class Summary(NamedTuple):
    """What each row says, whatever the settings."""

    boxes: Floats
    objectness: Floats  # 1 where the layout has none
    best_class: Ints
    best_score: Floats
    finite: Flags


@dataclass(frozen=True, eq=False)
class Predictions:
    """One image's raw rows: contiguous float32, in the detector's own layout."""

    values: Floats
    layout: Layout = "yolov5"
    tensor: Array | None = None
    """The same values on a device. `explain` then runs there."""

    @classmethod
    def from_boxes(cls, centres: Floats, scores: Floats, classes: Ints, class_count: int) -> Self:
        """A list of boxes, each with one score and one class, as rows without objectness."""
        values = np.zeros((4 + class_count, len(scores)), np.float32)
        values[:4], values[4 + classes, np.arange(len(scores))] = centres.T, scores
        return cls(values, "yolov8")

    @property
    def batch(self) -> Array:
        """What a backend reads: a batch of one."""
        return (self.values if self.tensor is None else self.tensor)[None]

    @property
    def table(self) -> Floats:
        """A view with a row for each prediction, whatever the layout."""
        return self.values if self.layout == "yolov5" else self.values.T

    @property
    def has_objectness(self) -> bool:
        return self.layout == "yolov5"

    @property
    def row_count(self) -> int:
        return len(self.table)

    @property
    def class_count(self) -> int:
        return class_count(self.values.shape, self.layout)

    def scores(self, rows: int | slice | Ints = slice(None)) -> Floats:
        """The score of every class, for these rows."""
        chosen = self.table[rows]
        with np.errstate(all="ignore"):
            return chosen[..., 4:5] * chosen[..., 5:] if self.has_objectness else chosen[..., 4:]

    @cached_property
    def summary(self) -> Summary:
        scores = self.scores()
        with np.errstate(all="ignore"):
            corners = boxes.corners(self.table[:, :4])
        best = scores.argmax(axis=1)
        ones = np.ones(self.row_count, np.float32)
        return Summary(
            boxes=corners,
            objectness=self.table[:, 4].copy() if self.has_objectness else ones,
            best_class=best,
            best_score=scores[np.arange(self.row_count), best],
            finite=np.logical_and(
                np.isfinite(scores).all(axis=1), np.isfinite(corners).all(axis=1)
            ),
        )
