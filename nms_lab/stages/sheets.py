"""The tensor after each stage, as the torch stages compute it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import torch

from nms_core import Settings, Trace, pipeline
from nms_core.arrays import Flags, Floats, Ints
from nms_core.backends import stages, tensors
from nms_core.predictions import Predictions
from nms_core.results import WAITING, Candidates, Outcome

CENTRE, CORNERS = ("cx", "cy", "w", "h"), ("x1", "y1", "x2", "y2")
DETECTION = (*CORNERS, "score", "class")
FIRST_TRY = 1024  # candidates


@dataclass(frozen=True, eq=False)
class Sheet:
    """A tensor whose lines know where they came from. There may be millions, so few are read."""

    shape: tuple[int, int]
    heads: tuple[str, ...]  # until stage 5, a column for each class follows these
    read: Callable[[Ints], Floats]  # the lines at these positions
    rows: Ints  # each line's raw row
    scores: Floats  # each line's score, or its best
    classes: Ints | None = None  # None while a line stands for every class of its row

    def __len__(self) -> int:
        return len(self.rows)

    def find(self, row: int, cls: int) -> int | None:
        """The position of a row's class, if it is still here."""
        found = np.flatnonzero(self.rows == row)
        if self.classes is not None:
            found = found[self.classes[found] == cls]
        return int(found[0]) if len(found) else None

    def holds(self, other: "Sheet", at: Ints) -> Flags:
        """Which of these lines of another sheet are in this one."""
        if self.classes is None or other.classes is None:
            return np.isin(other.rows[at], self.rows)
        width = max(self.classes.max(initial=0), other.classes[at].max(initial=0)) + 1
        return np.isin(other.rows[at] * width + other.classes[at], self.rows * width + self.classes)

    @cached_property
    def _ranking(self) -> Floats:
        return np.where(np.isfinite(self.scores), -self.scores, np.inf)

    def best(self, limit: int) -> Ints:
        """The positions of the lines with the highest scores, best first."""
        few = np.arange(len(self))
        if len(few) > limit:
            few = np.sort(np.argpartition(self._ranking, limit)[:limit])
        return few[np.argsort(self._ranking[few], kind="stable")]


def sheets(trace: Trace, first_prior: int) -> list[Sheet]:
    predictions, settings = trace.predictions, trace.settings
    sifted = tensors.sift(tensors.load(predictions.values), predictions.layout, settings)
    return [
        *_of_rows(predictions, sifted, first_prior),
        *_of_choices(sifted),
        *_of_candidates(trace, sifted.candidates),
    ]


def _of_rows(predictions: Predictions, sifted: tensors.Sifted, first_prior: int) -> list[Sheet]:
    """The raw rows, and stages 1 to 4."""
    table = predictions.table
    if predictions.has_objectness:
        rows, scores, boxes = (part.numpy() for part in sifted[:3])
        objectness: tuple[str, ...] = ("objectness",)
    else:  # the backend reads ahead and passes over hopeless rows, but only stage 5 removes any
        rows, scores, objectness = np.arange(len(table)), table[:, 4:], ()
        boxes = stages.corners(tensors.load(table[:, :4])).numpy()
    lead = 4 + len(objectness)

    def raw(rows: Ints) -> Sheet:
        shape = (len(rows), table.shape[1]) if objectness else (table.shape[1], len(rows))
        best = predictions.summary.best_score[rows]
        return Sheet(shape, CENTRE + objectness, lambda at: table[rows[at]], rows, best)

    joined = raw(rows)
    scored = replace(joined, read=lambda at: np.hstack([table[rows[at], :lead], scores[at]]))
    cornered = replace(
        joined,
        shape=(len(rows), table.shape[1]),
        heads=CORNERS + objectness,
        read=lambda at: np.hstack([boxes[at], scored.read(at)[:, 4:]]),
    )
    return [raw(np.arange(first_prior)), raw(rows[rows < first_prior]), joined, scored, cornered]


def _of_choices(sifted: tensors.Sifted) -> list[Sheet]:
    """Stages 5 and 6."""
    source, scores, boxes, rows, classes, usable, wanted = (part.numpy() for part in sifted[:7])

    def chosen(which: Flags) -> Sheet:
        row, cls = rows[which], classes[which]
        return _six_columns(lambda at: boxes[row[at]], scores[row, cls], cls, source[row])

    passed = chosen(usable)
    return [passed, passed if np.array_equal(usable, wanted) else chosen(wanted)]


def _of_candidates(trace: Trace, candidates: Candidates) -> list[Sheet]:
    """Stages 7 to 12."""
    settings, host = trace.settings, candidates.on_host()
    compared, groups = tensors.separate_classes(candidates, settings)
    outcome = _loop(candidates, compared, groups, settings)
    run = pipeline.finish(tensors, candidates, settings, False, outcome)
    keep, kept_scores, detections = (t.numpy() for t in (*outcome[:2], run.detections))

    def ranked(ranks: Ints, boxes: Floats, scores: Floats) -> Sheet:
        return _six_columns(boxes.__getitem__, scores, host.classes[ranks], host.rows[ranks])

    everyone = np.arange(len(host.rows))
    waiting, waiting_scores = _still_waiting(trace)
    left = np.concatenate([keep, waiting])
    supported = keep
    if run.support is not None and settings.redundant:
        supported = keep[run.support.numpy() > 1]
    merged = ranked(supported, detections[:, :4], detections[:, 4])
    return [
        ranked(everyone, host.boxes, host.scores),
        ranked(everyone, compared.numpy(), host.scores),
        ranked(left, host.boxes[left], np.concatenate([kept_scores, waiting_scores])),
        ranked(keep, host.boxes[keep], kept_scores),
        merged,
        replace(merged, read=detections.__getitem__),
    ]


def _loop(
    candidates: Candidates, boxes: torch.Tensor, groups: torch.Tensor | None, settings: Settings
) -> Outcome:
    """torchvision cannot stop at max_det, so it first gets only the best: they often reach it."""
    size = FIRST_TRY
    while settings.method == "greedy" and 2 * size < len(boxes):
        few = None if groups is None else groups[:size]
        outcome = tensors.suppress(candidates, boxes[:size], few, settings, False)
        if len(outcome.keep) == settings.max_det:
            return outcome
        size *= 2
    return tensors.suppress(candidates, boxes, groups, settings, False)


def _still_waiting(trace: Trace) -> tuple[Ints, Floats]:
    """The ranks that the loop had not decided when it ended, and their scores by then."""
    waiting = np.flatnonzero(trace.decider == WAITING)
    if trace.settings.is_soft and len(waiting) and len(trace.winners):
        last = trace.step(len(trace.winners))
        return last.queue[~last.removed], last.softened[~last.removed]
    return waiting, trace.candidates.scores[waiting]


def _six_columns(
    boxes: Callable[[Ints], Floats], scores: Floats, classes: Ints, rows: Ints
) -> Sheet:
    def read(at: Ints) -> Floats:
        return np.column_stack([boxes(at), scores[at], classes[at].astype(np.float32)])

    return Sheet((len(rows), 6), DETECTION, read, rows, scores, classes)
