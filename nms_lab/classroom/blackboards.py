"""The named boards of `lessons/boards.yaml`, where slides and the playground start."""

from contextlib import suppress

from nms_core.errors import InputError
from nms_lab.classroom import files
from nms_lab.classroom.board import Board, Box
from nms_lab.classroom.files import Entry, Versioned, Words


class Blackboard(Entry, frozen=True):
    title: Words
    boxes: tuple[Box, ...]
    iou: float = 0.5
    labels: tuple[tuple[float, float, float, float], ...] = ()  # where the objects really are
    finished: bool = False  # the output of a model that needs no NMS

    @property
    def board(self) -> Board:
        return Board(self.boxes, finished=self.finished)


class BoardFile(Versioned, frozen=True):
    boards: dict[str, Blackboard]


def blackboards() -> dict[str, Blackboard]:
    boards: dict[str, Blackboard] = {}
    for path in filter(files.holds_boards, files.lesson_files()):
        with suppress(InputError):  # the lesson's page names a faulty file
            boards |= files.read(path, BoardFile).boards
    return boards
