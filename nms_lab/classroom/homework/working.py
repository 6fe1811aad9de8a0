"""The worked solution, read from the trace."""

from typing import NamedTuple

import numpy as np

from nms_core import Step
from nms_lab.classroom import by_hand
from nms_lab.classroom.homework.exercise import Exercise, kept_rows
from nms_lab.classroom.homework.marking import letters
from nms_lab.classroom.homework.mistakes import TRAPS, mistaken_runs
from nms_lab.i18n import _, sentences
from nms_lab.narration import Narrator, numbers
from nms_lab.narration.narrator import letter


class Comparison(NamedTuple):
    """One line of arithmetic, in the order of the columns."""

    pair: str
    intersection: str
    union: str
    iou: str
    decision: str


class Iteration(NamedTuple):
    winner: str
    comparisons: list[Comparison]
    remark: str  # on the boxes that need no arithmetic, and the queue that is left


def areas(exercise: Exercise) -> list[str]:
    corners = exercise.view.trace.predictions.summary.boxes
    return [by_hand.area(box) for box in corners]


def preparation(exercise: Exercise) -> str:
    """What happens before the loop."""
    trace = exercise.view.trace
    dropped = [
        _(
            "Drop {box}: score {score}.",
            box=letter(fate.row),
            score=numbers.against(fate.score, trace.settings.conf_thres),
        )
        for fate in map(trace.fate, range(trace.counts.rows))
        if fate.rank is None
    ]
    return sentences(
        *dropped or [_("Every score is above the confidence threshold.")],
        _("Sort by score: {boxes}.", boxes=letters(trace.candidates.rows)),
    )


def iterations(exercise: Exercise) -> list[Iteration]:
    trace, narrator = exercise.view.trace, exercise.view.narrator
    return [
        Iteration(
            narrator.candidate(step.winner),
            [_comparison(narrator, step, place) for place in np.flatnonzero(step.overlaps)],
            _remark(narrator, step),
        )
        for step in map(trace.step, range(1, len(trace.winners) + 1))
    ]


def _comparison(narrator: Narrator, step: Step, place: np.intp) -> Comparison:
    trace, rival = narrator.trace, int(step.queue[place])
    sums = by_hand.sums(trace.compared_boxes[[step.winner, rival]])
    verdict = numbers.against(step.overlaps[place], trace.settings.iou_thres)
    box, equals = narrator.candidate(rival), "=" if sums.exact else "≈"
    return Comparison(
        letters(trace.candidates.rows[[step.winner, rival]]),
        sums.intersection,
        sums.union,
        f"{sums.ratio} {equals} {verdict}",
        _("remove {box}", box=box) if step.removed[place] else _("{box} stays", box=box),
    )


def _remark(narrator: Narrator, step: Step) -> str:
    rows = narrator.trace.candidates.rows[step.queue]
    apart, others = rows[step.compared & (step.overlaps == 0)], rows[~step.compared]
    left = rows[~step.removed]
    return sentences(
        _("No overlap: {boxes}.", boxes=letters(apart)) if len(apart) else "",
        _("Another class: {boxes}.", boxes=letters(others)) if len(others) else "",
        _("Queue: {boxes}.", boxes=letters(left))
        if len(left)
        else _("The queue is empty: the loop ends."),
    )


def traps(exercise: Exercise) -> dict[str, str]:
    """The traps that change this sheet's answer: each one's name, and what it does."""
    found = {}
    for name, mistake in TRAPS.items():
        (wrong,) = mistaken_runs(exercise, [mistake])
        kept = kept_rows(wrong.trace)
        for row in exercise.answer - kept:  # a trap costs one box
            consequence = _(
                "Whoever misses this lets {by} remove {lost}, and answers {boxes}.",
                by=wrong.narrator.candidate(wrong.trace.fate(row).by or 0),
                lost=letter(row),
                boxes=letters(sorted(kept)),
            )
            found[_(name)] = sentences(_(mistake.rule), consequence)
    return found
