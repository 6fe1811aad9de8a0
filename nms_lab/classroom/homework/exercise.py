"""One student's exercise, made from a seed.

A printed sheet must still be checked rightly years later. Any change to the draws here or in
`groups` gives old seeds new boxes, so it needs a new FORMAT, and a way to ask for the old one.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from nms_core import Settings, Trace
from nms_core.errors import InputError
from nms_lab.classroom.board import Board, Box
from nms_lab.classroom.homework import groups
from nms_lab.classroom.homework.dice import Dice
from nms_lab.viewer.frames import View

FORMAT = 1
LAST_SEED = 10**15 - 1  # room for a student number, and still exact in a browser
MOST_SHEETS = 500

TRAPS = ("chain", "nested", "classes")
NAMES = ("dog", "cat")
COLUMNS = 3
PITCH = groups.WIDTH + 1  # a free cell keeps the columns apart
SIZE = (COLUMNS * PITCH + 1, groups.HEIGHT + 2)
CONF_THRESHOLDS = (0.25, 0.35)
IOU_THRESHOLDS = (0.3, 0.4, 0.5)
GOOD_SCORES = tuple(percent / 100 for percent in range(45, 100, 5))
LOW_SCORES = (0.1, 0.15, 0.2)


@dataclass(frozen=True)
class Exercise:
    seed: int
    board: Board
    settings: Settings

    @cached_property
    def view(self) -> View:
        return self.board.view(self.settings)

    @property
    def answer(self) -> frozenset[int]:
        return kept_rows(self.view.trace)


def kept_rows(trace: Trace) -> frozenset[int]:
    return frozenset(trace.candidates.rows[trace.keep].tolist())


def exercises(first_seed: int, count: int) -> list[Exercise]:
    if not 1 <= count <= MOST_SHEETS:
        raise InputError("The number of sheets must be from 1 to {most}.", most=MOST_SHEETS)
    return [exercise(seed) for seed in range(first_seed, first_seed + count)]


def exercise(seed: int) -> Exercise:
    if not 0 <= seed <= LAST_SEED:
        raise InputError("A seed must be a whole number from 0 to {last}.", last=LAST_SEED)
    dice = Dice(seed)
    settings = Settings(dice.pick(CONF_THRESHOLDS), dice.pick(IOU_THRESHOLDS))
    trap = dice.pick(TRAPS)
    third = dice.pick([kind for kind in (*TRAPS, "neighbours", "alone") if kind != trap])
    kinds = dice.shuffled([trap, "duplicate", third])
    columns = _columns(kinds, dice, settings.iou_thres)
    lettered = _lettered(columns, columns[kinds.index("duplicate")], dice)
    return Exercise(seed, Board(lettered, SIZE, NAMES), settings)


def _columns(kinds: list[str], dice: Dice, limit: float) -> list[list[Box]]:
    """A group in each column, and on most sheets one box under the confidence threshold."""
    unused, columns = dice.shuffled(GOOD_SCORES), []
    with_cats = dice.between(0, COLUMNS - 1)
    with_stray = dice.between(0, COLUMNS)  # one value in four is no column
    for column, kind in enumerate(kinds):
        rects, cls = groups.draw(kind, dice, limit), int(column == with_cats)
        scores = sorted((unused.pop() for _ in rects), reverse=True)
        classes = [cls, 1 - cls] if kind == "classes" else [cls] * len(rects)
        if column == with_stray and (stray := groups.stray(rects, dice, limit)):
            rects.append(stray)
            scores.append(dice.pick(LOW_SCORES))
            classes.append(cls)
        left = 1 + column * PITCH
        columns.append(
            [
                Box(left + x1, 1 + y1, left + x2, 1 + y2, score, cls)
                for (x1, y1, x2, y2), score, cls in zip(rects, scores, classes, strict=True)
            ]
        )
    return columns


def _lettered(columns: list[list[Box]], duplicate: list[Box], dice: Dice) -> tuple[Box, ...]:
    """The boxes in an order that tells nothing, and that misleads whoever forgets to sort."""
    while True:
        boxes = dice.shuffled([box for column in columns for box in column])
        rises_and_falls = len({a.score < b.score for a, b in pairwise(boxes)}) == 2
        if rises_and_falls and boxes.index(duplicate[1]) < boxes.index(duplicate[0]):
            return tuple(boxes)
