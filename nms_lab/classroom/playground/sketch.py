"""Everything that a visitor can change in the playground, as the browser holds it."""

from string import ascii_uppercase

import msgspec

from nms_core import Settings
from nms_core.errors import InputError
from nms_core.geometry import Size
from nms_core.scene import Scene
from nms_lab.classroom.board import NAMES, SIZE, Board, Box
from nms_lab.options import from_query, to_query
from nms_lab.viewer import scenes

MOST_BOXES = len(ascii_uppercase)
LOWEST_SCORE = 0.01
NUMBERED = tuple(map(str, range(MOST_BOXES)))  # the classes of boxes that lost their photo
# A box here has one class and a board has few boxes, so the other options would do nothing.
RULES = ("method", "conf", "iou", "sigma", "beta", "agnostic", "merge", "redundant", "max_det")


class Sketch(msgspec.Struct, frozen=True):
    boxes: tuple[Box, ...]
    rules: dict[str, str]  # the settings, as in an address
    scene: str | None = None  # the key of the photo behind the boxes
    size: Size | None = None  # of a bare board that stands in for a photo
    playing: bool = False

    @property
    def settings(self) -> Settings:
        return from_query({key: self.rules[key] for key in RULES if key in self.rules})[0]

    @property
    def backdrop(self) -> Scene | None:
        found = scenes.find(self.scene) if self.scene else None
        if self.scene and found is None:
            raise InputError("This upload is no longer on the server. Upload it again.")
        return found

    def board(self) -> Board:
        """The boxes, checked: they may come from an address that anyone has typed."""
        if backdrop := self.backdrop:
            board = Board(self.boxes, backdrop.capture.geometry.photo, backdrop.capture.names)
        else:
            board = Board(self.boxes, self.size or SIZE, NUMBERED if self.size else NAMES)
        if len(self.boxes) > MOST_BOXES:
            raise InputError("A board holds at most {count} boxes.", count=MOST_BOXES)
        for box in self.boxes:
            if not _fits(box, board):
                raise InputError("The box {box} does not fit the board.", box=list(box))
        return board


def rules_of(settings: Settings) -> dict[str, str]:
    return {key: text for key, text in to_query(settings).items() if key in RULES}


def _fits(box: Box, board: Board) -> bool:
    width, height = board.size
    inside = 0 <= box.x1 < box.x2 <= width and 0 <= box.y1 < box.y2 <= height
    return inside and LOWEST_SCORE <= box.score <= 1 and 0 <= box.cls < len(board.names)
