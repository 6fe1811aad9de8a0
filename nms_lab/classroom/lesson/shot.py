"""What a slide's picture shows: a sample or a board, the settings, and how far the loop is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import msgspec
import numpy as np

from nms_core import Settings, boxes
from nms_core.arrays import Floats
from nms_core.backends import cpu
from nms_core.reading import BoxFormat
from nms_lab.classroom.blackboards import Blackboard, blackboards
from nms_lab.classroom.board import Board, Box
from nms_lab.classroom.files import Entry
from nms_lab.options import OPTIONS, from_query
from nms_lab.samples import FIRST_SAMPLE, SAMPLES, load_sample
from nms_lab.viewer.frames import View

LABEL = "label"  # in a pair, the board's first label


class Framing(Entry, frozen=True):
    """The keys that a beat can set beside the settings."""

    scene: str = FIRST_SAMPLE  # a sample or a board
    show: Literal["photo", "candidates", "kept", "curve"] = "kept"
    step: int = 0
    phase: Literal["compare", "remove"] = "remove"
    pair: str = ""  # two letters, whose overlap is drawn and worked out
    shift: float = 0  # moves a board's last box to the right
    box_format: BoxFormat = "xyxy"  # how a board's numbers are read


@dataclass(frozen=True)
class Shot:
    query: Mapping[str, str]  # every value is text, as in the address

    def changed(self, changes: Mapping[str, object]) -> Self:
        return replace(self, query={**self.query, **{k: str(v) for k, v in changes.items()}})

    @cached_property
    def framing(self) -> Framing:
        settings = {option.key for option in OPTIONS}
        own = {key: value for key, value in self.query.items() if key not in settings}
        return msgspec.convert(own, Framing, strict=False)

    @cached_property
    def settings(self) -> Settings:
        start = {"iou": str(self.blackboard.iou)} if self.blackboard else {}
        settings, refused = from_query(start | dict(self.query))
        if refused:
            raise ValueError(f"{refused[0]} cannot be {self.query[refused[0]]}")
        return settings

    @cached_property
    def blackboard(self) -> Blackboard | None:
        scene = self.framing.scene
        if scene not in SAMPLES and scene not in blackboards():
            raise ValueError(f"{scene} is neither a sample nor a board")
        return blackboards().get(scene)

    @cached_property
    def board(self) -> Board:
        if self.blackboard is None:
            raise ValueError(f"{self.framing.scene} is a photo, so its boxes have no letters")
        written = self.blackboard.board
        numbers = np.array([box[:4] for box in written.boxes], np.float32).reshape(-1, 4)
        corners = boxes.corners(boxes.centres(numbers, self.framing.box_format))
        corners[-1:, ::2] += self.framing.shift
        read = zip(corners.tolist(), written.boxes, strict=True)
        return replace(written, boxes=tuple(Box._make([*at, *box[4:]]) for at, box in read))

    @cached_property
    def view(self) -> View:
        if self.blackboard:
            return self.board.view(self.settings)
        return View(load_sample(self.framing.scene).capture, self.settings)

    @property
    def labels(self) -> tuple[tuple[float, float, float, float], ...]:
        if not (self.blackboard and self.blackboard.labels):
            raise ValueError(f"{self.framing.scene} has no labels on a board")
        return self.blackboard.labels

    def pair(self, *names: str) -> Floats:
        """The corners of two boxes, each named by its letter or as LABEL."""
        if len(names) != 2:
            raise ValueError("a pair is two names with a space between them, such as A B")
        found = [self.labels[0] if name == LABEL else self.board.box(name)[:4] for name in names]
        return np.array(found, np.float32)

    def overlap(self, one: str, other: str) -> float:
        """By the method's own measure."""
        return float(cpu.overlaps(self.pair(one, other), 0, np.array([1]), self.settings)[0])
