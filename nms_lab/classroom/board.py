"""A blackboard: a few lettered boxes, which the core reads like any detector's output."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from typing import NamedTuple

import numpy as np

from nms_core import Settings, boxes
from nms_core.geometry import Geometry, Size
from nms_core.predictions import Predictions
from nms_core.scene import Capture
from nms_lab.colours import PALETTE
from nms_lab.i18n import class_name
from nms_lab.narration.narrator import letter
from nms_lab.viewer.frames import View
from nms_lab.viewer.storyboard import Message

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
    finished: bool = False

    @cached_property
    def capture(self) -> Capture:
        table = np.array(self.boxes, np.float32).reshape(-1, len(Box._fields))
        centres, classes = boxes.centres(table[:, :4], "xyxy"), table[:, 5].astype(int)
        predictions = Predictions.from_boxes(centres, table[:, 4], classes, len(self.names))
        geometry = Geometry.of("photo", self.size, self.size)
        return Capture(predictions, geometry, self.names, finished=self.finished)

    @property
    def letters(self) -> list[str]:
        return [letter(row) for row in range(len(self.boxes))]

    def row(self, name: str) -> int:
        if name not in self.letters:
            raise ValueError(f"the board has no box {name}")
        return self.letters.index(name)

    def box(self, name: str) -> Box:
        return self.boxes[self.row(name)]

    def view(self, settings: Settings) -> View:
        return View(self.capture, settings, lettered=True)

    def ground(self, scene: str | None = None, colours: Mapping[int, str] | None = None) -> Message:
        """What the viewer draws the boxes on: a scene's photo, or else the bare board."""
        colours = colours or dict(zip(range(len(self.names)), cycle(PALETTE), strict=False))
        classes = [
            {"id": cls, "name": class_name(self.names[cls]), "colour": colour}
            for cls, colour in colours.items()
        ]
        return {"scene": scene, "photo": self.size, "classes": classes}
