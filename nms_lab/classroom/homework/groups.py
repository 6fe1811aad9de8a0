"""The small groups of boxes that a sheet is made of. Each is drawn again until it makes its point.

A group lists its boxes best first, and lies in one column of the figure.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from nms_core import textbook
from nms_lab.classroom.homework.dice import Dice

WIDTH, HEIGHT = 12, 13  # of a column, in cells
MARGIN = 0.049  # an IoU is about 0.05 or more from the threshold, so rounding decides nothing
STRAY_TRIES = 200


class Rect(NamedTuple):
    x1: int
    y1: int
    x2: int
    y2: int


class Overlap(NamedTuple):
    iou: float
    ios: float  # intersection over the smaller area, which is never less


Group = list[Rect]


def draw(kind: str, dice: Dice, limit: float) -> Group:
    """A group of this kind, for an IoU threshold of `limit`."""
    while True:
        group = SKETCHES[kind](dice)
        if _legible(group) and _makes_its_point(kind, group, limit):
            return group


def stray(group: Group, dice: Dice, limit: float) -> Rect | None:
    """One more box for a column, which nothing there could remove. There may be no room."""
    for _ in range(STRAY_TRIES):
        box = _anywhere(dice, 3, 5)
        if _legible([*group, box]) and all(_loose(_overlap(box, each), limit) for each in group):
            return box
    return None


def _anywhere(dice: Dice, shortest: int, longest: int) -> Rect:
    width, height = dice.between(shortest, longest), dice.between(shortest, longest)
    x, y = dice.between(0, WIDTH - width), dice.between(0, HEIGHT - height)
    return Rect(x, y, x + width, y + height)


def _near(box: Rect, dice: Dice) -> Rect:
    return Rect(*(edge + dice.pick((-2, -1, -1, 1, 1, 2)) for edge in box))


def _pair(dice: Dice) -> Group:
    first = _anywhere(dice, 5, 9)
    return [first, _near(first, dice)]


def _chain(dice: Dice) -> Group:
    """The middle box, with one end shifted to its left and the other to its right."""
    x1, y1, x2, y2 = middle = _anywhere(dice, 6, 10)
    top, bottom = dice.pick((-1, 1)), dice.pick((-1, 1))
    left = Rect(x1 - dice.between(1, 2), y1 + top, x2 - dice.between(1, 4), y2 + bottom)
    right = Rect(x1 + dice.between(1, 4), y1 - top, x2 + dice.between(1, 2), y2 - bottom)
    first, last = dice.shuffled([left, right])
    return [first, middle, last]


SKETCHES: dict[str, Callable[[Dice], Group]] = {
    "chain": _chain,
    "nested": lambda dice: [_anywhere(dice, 7, 10), _anywhere(dice, 3, 6)],
    "classes": _pair,
    "duplicate": _pair,
    "neighbours": lambda dice: [_anywhere(dice, 4, 8), _anywhere(dice, 4, 8)],
    "alone": lambda dice: [_anywhere(dice, 4, 8)],
}


def _legible(group: Sequence[Rect]) -> bool:
    """Inside the column, with sides from 3 to 10, and no edge in line with another."""
    xs = {x for box in group for x in (box.x1, box.x2)}
    ys = {y for box in group for y in (box.y1, box.y2)}
    return (
        len(xs) == len(ys) == 2 * len(group)
        and all(0 <= x1 <= x2 - 3 and x2 <= min(x1 + 10, WIDTH) for x1, _, x2, _ in group)
        and all(0 <= y1 <= y2 - 3 and y2 <= min(y1 + 10, HEIGHT) for _, y1, _, y2 in group)
    )


def _makes_its_point(kind: str, group: Group, limit: float) -> bool:
    pairs = (_overlap(a, b) for a, b in combinations(group, 2))
    match kind:
        case "chain":  # its ends are loose, or the mistake about nested boxes would look the same
            tests = (_close, _loose, _close)
            return all(test(pair, limit) for test, pair in zip(tests, pairs, strict=True))
        case "nested":
            return all(pair.ios == 1 and _clearly(limit - pair.iou, pair) for pair in pairs)
        case "classes" | "duplicate":
            return all(_close(pair, limit) for pair in pairs)
    return all(pair.iou > 0.1 and _loose(pair, limit) for pair in pairs)


def _overlap(a: Rect, b: Rect) -> Overlap:
    pair = textbook.make_queue(np.array([a, b], np.float32), np.ones(2, np.float32))
    return Overlap(float(textbook.iou(*pair)), float(textbook.ios(*pair)))


def _close(pair: Overlap, limit: float) -> bool:
    return _clearly(pair.iou - limit, pair)


def _loose(pair: Overlap, limit: float) -> bool:
    return pair.ios < limit - 0.001 and _clearly(limit - pair.iou, pair)


def _clearly(gap: float, pair: Overlap) -> bool:
    """An IoU such as 0.625 will not do either: a student and the key could round it two ways."""
    return gap > MARGIN and abs(pair.iou * 100 % 1 - 0.5) > 0.001
