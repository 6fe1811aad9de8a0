"""The playground's questions over the live socket. One is asked at every move of a drag."""

from dataclasses import replace

import msgspec

from nms_core.errors import InputError
from nms_lab.classroom import chalk
from nms_lab.classroom.board import Board
from nms_lab.classroom.playground import address
from nms_lab.classroom.playground.game import Game, Move
from nms_lab.classroom.playground.overlaps import selection
from nms_lab.classroom.playground.scoreboard import scoreboard
from nms_lab.classroom.playground.sketch import Sketch
from nms_lab.colours import class_colours
from nms_lab.i18n import _, error_text
from nms_lab.narration import steps
from nms_lab.viewer.frames import View
from nms_lab.viewer.storyboard import Message


class Question(msgspec.Struct, frozen=True):
    sketch: Sketch
    selected: int | None = None
    moves: tuple[Move, ...] = ()
    hints: bool = False  # the game shows each box's overlap with the winner


def answer(message: Message) -> Message:
    question = msgspec.convert(message, Question)
    sketch = question.sketch
    try:
        board = sketch.board()
    except InputError as error:
        return {"error": error_text(error)}
    # The game is the loop alone, and merge comes after it.
    view = board.view(replace(sketch.settings, merge=False) if sketch.playing else sketch.settings)
    common = {
        "ground": _ground(sketch, board),
        "address": address.write(sketch),
        "counts": view.trace.counts._asdict(),
        "settings": sketch.rules,
    }
    if sketch.playing:
        return common | scoreboard(view, Game(view, question.moves), question.hints)
    return common | _result(view, question.selected)


def _result(view: View, selected: int | None) -> Message:
    chosen = None if selected is None else selection(view, selected)
    marks = chalk.marks(view)
    empty = _("The board is empty. Drag on it to draw a box.")
    return {
        # A box stays where the visitor put it, and its mean is drawn beside it.
        "marks": [_unmerged(mark) for mark in marks],
        "merged": [{"box": mark["box"], "row": mark["row"]} for mark in marks if "from" in mark],
        "sentence": steps.totals(view.narrator) if view.trace.counts.rows else empty,
        "notes": view.narrator.notes() if view.trace.counts.rows else [],
        "selection": chosen,
        "pair": chosen and chosen["pair"],
    }


def _unmerged(mark: Message) -> Message:
    plain = {key: value for key, value in mark.items() if key != "from"}
    return plain | {"box": mark.get("from", mark["box"])}


def _ground(sketch: Sketch, board: Board) -> Message:
    """A photo's classes keep the colours that Explore gives them."""
    if backdrop := sketch.backdrop:
        return board.ground(sketch.scene, class_colours(backdrop.capture.predictions))
    return board.ground()
