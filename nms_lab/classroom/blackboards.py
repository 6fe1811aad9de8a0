"""The named boards of `lessons/boards.yaml`, where slides and the playground start."""

from functools import cache

from nms_lab.classroom import files
from nms_lab.classroom.board import Board, Box
from nms_lab.classroom.files import Entry, Versioned, Words
from nms_lab.paths import LESSONS


class Blackboard(Entry, frozen=True):
    title: Words
    boxes: tuple[Box, ...]
    iou: float = 0.5

    @property
    def board(self) -> Board:
        return Board(self.boxes)


class _File(Versioned, frozen=True):
    boards: dict[str, Blackboard]


@cache
def blackboards() -> dict[str, Blackboard]:
    return files.read(LESSONS / "boards.yaml", _File).boards
