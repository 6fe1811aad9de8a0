"""The usual mistakes. What each one leads to is found by running the core with the wrong rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from nms_core import Settings
from nms_core.settings import Method
from nms_lab.classroom.board import Board
from nms_lab.classroom.homework.exercise import Exercise, kept_rows
from nms_lab.i18n import N_
from nms_lab.viewer.frames import View


@dataclass(frozen=True)
class Mistake:
    name: str
    rule: str  # the right one
    method: Method = "greedy"
    settings: Callable[[Settings], Settings] = lambda right: right
    order: Callable[[int, float], float] | None = None  # from a box's row and score; least first


CHAIN = Mistake(
    N_("A removed box removed another"),
    N_("Only a kept box removes others. A removed box leaves the queue and never gets a turn."),
    method="fast",
)
NESTED = Mistake(
    N_("A box was removed for lying inside another"),
    N_(
        "IoU divides by the union, not by the smaller area. "
        "A small box inside a large one has a low IoU, and stays."
    ),
    method="ios",
)
CLASSES = Mistake(
    N_("Classes were ignored"),
    N_("A box removes only boxes of its own class, however much the others overlap it."),
    settings=lambda right: replace(right, agnostic=True),
)
CONFIDENCE = Mistake(
    N_("The confidence threshold was forgotten"),
    N_("A box whose score is not above the confidence threshold is dropped before the loop."),
    settings=lambda right: replace(right, conf_thres=0),
)
UNSORTED = Mistake(
    N_("The boxes were taken in letter order"),
    N_("Sort by score first: each iteration keeps the best box that is left."),
    order=lambda row, score: row,
)
WORST_FIRST = Mistake(
    N_("The lowest score was taken first"),
    UNSORTED.rule,
    order=lambda row, score: score,
)
UNION = Mistake(
    N_("The union counted the intersection twice"),
    N_("The union is the sum of the two areas minus their intersection."),
    # i / (a + b) > t is the same test as i / (a + b - i) > t / (1 - t).
    settings=lambda right: replace(right, iou_thres=right.iou_thres / (1 - right.iou_thres)),
)
ANY_OVERLAP = Mistake(
    N_("Any overlap removed a box"),
    N_("A box is removed only if its IoU with a kept box is above the IoU threshold."),
    settings=lambda right: replace(right, iou_thres=0),
)
NO_LOOP = Mistake(
    N_("No box removed another"),
    N_("Each kept box removes the boxes of its class whose IoU with it is above the threshold."),
    settings=lambda right: replace(right, iou_thres=1),
)

TRAPS = {N_("a chain"): CHAIN, N_("a nested box"): NESTED, N_("two classes"): CLASSES}
# Only these are tried together. With more, almost any answer would find an explanation.
COMBINABLE = (CHAIN, NESTED, CLASSES, CONFIDENCE, UNSORTED)
SOLITARY = (WORST_FIRST, UNION, ANY_OVERLAP, NO_LOOP)


def mistaken_answer(exercise: Exercise, mistakes: Sequence[Mistake]) -> frozenset[int]:
    """The rows kept by a student who makes all these mistakes and no other."""
    views = mistaken_runs(exercise, mistakes)
    return frozenset.intersection(*(kept_rows(view.trace) for view in views))


def mistaken_runs(exercise: Exercise, mistakes: Sequence[Mistake]) -> list[View]:
    """The core runs one method at a time. With two wrong ones, a box has to survive both runs."""
    board, settings = exercise.board, exercise.settings
    for mistake in mistakes:
        settings = mistake.settings(settings)
    for order in filter(None, (mistake.order for mistake in mistakes)):
        board = _rescored(board, order, settings.conf_thres)
    methods = {mistake.method for mistake in mistakes} - {settings.method} or {settings.method}
    return [board.view(replace(settings, method=method)) for method in methods]


def _rescored(board: Board, order: Callable[[int, float], float], conf: float) -> Board:
    """The core always sorts, so the candidates swap scores until it takes them in this order."""
    passing = {row: box.score for row, box in enumerate(board.boxes) if box.score > conf}
    rows = sorted(passing, key=lambda row: order(row, passing[row]))
    scores = dict(zip(rows, sorted(passing.values(), reverse=True), strict=True))
    boxes = (box._replace(score=scores.get(row, box.score)) for row, box in enumerate(board.boxes))
    return replace(board, boxes=tuple(boxes))
