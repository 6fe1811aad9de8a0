"""A blackboard: a few lettered boxes, which the core reads like any detector's output."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nms_core import Settings, boxes
from nms_core.geometry import Geometry, Size
from nms_core.predictions import Predictions
from nms_core.scene import Capture
from nms_lab.viewer.frames import View

SIZE: Size = (280, 180)
NAMES = ("dog", "cat", "person")


class Box(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    score: float
    cls: int = 0


@dataclass(frozen=True)
class Board:
    """The first box is A and is the core's row 0, the second is B, and so on."""

    boxes: tuple[Box, ...]
    size: Size = SIZE
    names: tuple[str, ...] = NAMES

    @cached_property
    def capture(self) -> Capture:
        table = np.array(self.boxes, np.float32).reshape(-1, len(Box._fields))
        centres, classes = boxes.centres(table[:, :4], "xyxy"), table[:, 5].astype(int)
        predictions = Predictions.from_boxes(centres, table[:, 4], classes, len(self.names))
        return Capture(predictions, Geometry.of("photo", self.size, self.size), self.names)

    def view(self, settings: Settings) -> View:
        return View(self.capture, settings, lettered=True)
