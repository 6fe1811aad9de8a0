"""What one run did to every row: the source of every picture and every sentence.

The loop leaves one number for each candidate, its decider. Everything else is worked out from
that and from the raw rows when it is asked for, since confidence 0 can make millions of fates.
"""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nms_core import boxes
from nms_core.arrays import Flags, Floats, Ints, to_numpy
from nms_core.backends import cpu
from nms_core.backends.cpu.overlap import overlaps
from nms_core.predictions import Predictions
from nms_core.results import WAITING, Candidates, Run
from nms_core.settings import Settings


class Verdict(Enum):
    """What can become of a row, or of one of its classes, in the order of the stages."""

    NOT_FINITE = "not_finite"
    LOW_OBJECTNESS = "low_objectness"
    LOW_SCORE = "low_score"
    NOT_BEST_CLASS = "not_best_class"
    CLASS_FILTERED = "class_filtered"
    CUT_BY_MAX_NMS = "cut_by_max_nms"
    SUPPRESSED = "suppressed"
    CUT_BY_MAX_DET = "cut_by_max_det"
    NOT_REDUNDANT = "not_redundant"
    KEPT = "kept"


@dataclass(frozen=True)
class Fate:
    """What became of one class of one row. Other boxes are named by rank."""

    verdict: Verdict
    row: int
    cls: int
    score: float
    rank: int | None = None  # its place among the candidates, if it entered the loop
    iteration: int | None = None  # the one that decided it, counted from 1
    by: int | None = None  # the box that removed it
    overlap: float | None = None  # with that box
    merged: tuple[int, ...] = ()  # the other boxes in its mean


@dataclass(frozen=True, eq=False)
class Step:
    """One iteration. The arrays run along the queue behind the winner, best first."""

    iteration: int
    winner: int
    queue: Ints
    compared: Flags  # False for a box of another class
    overlaps: Floats  # with the winner
    removed: Flags


class Counts(NamedTuple):
    """How many are left after each stage."""

    rows: int
    objectness: int
    scored: int
    candidates: int  # after the class filter
    sorted: int  # after max_nms
    kept: int
    detections: int  # after merge has dropped what is not redundant


class Trace:
    """The record of one image. Its arrays are NumPy's, whichever backend ran."""

    def __init__(self, predictions: Predictions, settings: Settings, run: Run) -> None:
        self.predictions = predictions
        self.settings = settings
        corners, scores, classes, rows = map(to_numpy, run.candidates[:4])
        self.candidates = Candidates(corners, scores, classes, rows, run.candidates.found)
        self.keep: Ints = to_numpy(run.outcome.keep)
        self.decider: Ints = to_numpy(run.outcome.decider)
        self.detections: Floats = to_numpy(run.detections)
        self.merged: Floats | None = None if run.merged is None else to_numpy(run.merged)
        self._support = run.support
        self._conf = np.float32(settings.conf_thres)

    # The loop

    @property
    def winners(self) -> Ints:
        """The rank of each iteration's winner."""
        return self.keep

    @cached_property
    def decided_in(self) -> Ints:
        """For each candidate, the iteration that kept or removed it, or WAITING."""
        iteration = np.full(len(self.decider) + 1, WAITING, np.int32)
        iteration[self.winners] = np.arange(1, len(self.winners) + 1)
        by_rank: Ints = iteration.take(self.decider, mode="clip")  # WAITING takes the last
        return by_rank

    @cached_property
    def dropped(self) -> Ints:
        """The ranks of the kept boxes that merge dropped because nothing supports them."""
        if self._support is None or not self.settings.redundant:
            return self.keep[:0]
        return self.keep[to_numpy(self._support) == 1]

    @cached_property
    def detected(self) -> Ints:
        """The rank of each detection."""
        return self.keep[~np.isin(self.keep, self.dropped)]

    def step(self, iteration: int) -> Step:
        if not 1 <= iteration <= len(self.winners):
            raise ValueError(f"iteration must be from 1 to {len(self.winners)}, got {iteration}")
        winner = int(self.winners[iteration - 1])
        queue = np.flatnonzero(self.decided_in >= iteration)
        queue = queue[queue != winner]
        removed = self.decider[queue] == winner
        overlap = self.overlaps(winner, queue)
        classes = self.candidates.classes
        compared = (classes[queue] == classes[winner]) | self.settings.agnostic
        if self.settings.max_wh is not None:
            compared |= overlap > 0  # an offset that is too small lets classes meet
        return Step(iteration, winner, queue, compared, overlap * compared, removed)

    def overlaps(self, rank: int, others: Ints) -> Floats:
        """The overlap of one candidate with others, by the loop's own arithmetic."""
        return overlaps(self.compared_boxes, rank, np.asarray(others, np.int64))

    @cached_property
    def compared_boxes(self) -> Floats:
        """The candidates' boxes as the loop saw them, after any class offset."""
        return cpu.separate_classes(self.candidates, self.settings)[0]

    def supporters(self, rank: int) -> Ints:
        """The other candidates in a kept box's mean."""
        groups = cpu.class_groups(self.candidates, self.settings)
        group = np.flatnonzero(groups == groups[rank])
        close = overlaps(self.candidates.boxes, rank, group) > np.float32(self.settings.iou_thres)
        return np.extract(close & (group != rank), group)

    # Fates

    def fate(self, row: int, cls: int | None = None) -> Fate:
        """What became of a row's class; by default, of its best one."""
        _check_index("row", row, self.predictions.row_count)
        scores = self.predictions.scores(row)
        best = int(scores.argmax())
        cls = best if cls is None else _check_index("cls", cls, len(scores))
        entered = np.flatnonzero((self.candidates.rows == row) & (self.candidates.classes == cls))
        if len(entered):
            return self.candidate_fate(int(entered[0]))
        verdict = self._early_verdict(row, cls, best, scores[cls])
        return Fate(verdict, int(row), int(cls), float(scores[cls]))

    def candidate_fate(self, rank: int) -> Fate:
        """What became of a candidate that entered the loop."""
        _check_index("rank", rank, len(self.decider))
        _, scores, classes, rows, _ = self.candidates
        who = (int(rows[rank]), int(classes[rank]), float(scores[rank]), int(rank))
        decider, iteration = int(self.decider[rank]), int(self.decided_in[rank])
        if decider == WAITING:
            return Fate(Verdict.CUT_BY_MAX_DET, *who)
        if decider != rank:
            overlap = float(self.overlaps(decider, np.array([rank]))[0])
            return Fate(Verdict.SUPPRESSED, *who, iteration, decider, overlap)
        if rank in self.dropped:
            return Fate(Verdict.NOT_REDUNDANT, *who, iteration)
        merged = () if self.merged is None else tuple(self.supporters(rank).tolist())
        return Fate(Verdict.KEPT, *who, iteration, None, None, merged)

    def _early_verdict(self, row: int, cls: int, best: int, score: np.float32) -> Verdict:
        """The first stage that stopped something which never entered the loop."""
        if self.not_finite[row]:
            return Verdict.NOT_FINITE
        if self._low_objectness[row]:
            return Verdict.LOW_OBJECTNESS
        if not score > self._conf:
            return Verdict.LOW_SCORE
        if cls != best and not self.settings.multi_label:
            return Verdict.NOT_BEST_CLASS
        if self.settings.classes is not None and cls not in self.settings.classes:
            return Verdict.CLASS_FILTERED
        return Verdict.CUT_BY_MAX_NMS

    # The raw rows

    @cached_property
    def _low_objectness(self) -> Flags:
        objectness = self.predictions.summary.objectness
        low: Flags = np.isfinite(objectness) & (objectness <= self._conf)
        return low & self.predictions.has_objectness

    @cached_property
    def not_finite(self) -> Flags:
        """The rows left out for a NaN or an infinity in a value that some stage read."""
        return ~self.predictions.summary.finite & ~self._low_objectness

    @cached_property
    def counts(self) -> Counts:
        passed = np.flatnonzero(~self._low_objectness & ~self.not_finite)
        scored = self.candidates.found
        if self.settings.classes is not None:
            above = self.predictions.scores(passed) > self._conf
            scored = int((above if self.settings.multi_label else above.any(axis=1)).sum())
        return Counts(
            rows=self.predictions.row_count,
            objectness=len(passed),
            scored=scored,
            candidates=self.candidates.found,
            sorted=len(self.decider),
            kept=len(self.keep),
            detections=len(self.detections),
        )

    def best_rows(self, limit: int, at: tuple[float, float] | None = None) -> list[Fate]:
        """The fates of the best finite rows: of all, or of those whose box holds a point."""
        summary = self.predictions.summary
        chosen = (
            summary.finite if at is None else summary.finite & boxes.contain(summary.boxes, *at)
        )
        rows = np.flatnonzero(chosen)
        best = rows[np.argsort(-summary.best_score[rows], kind="stable")[:limit]]
        return [self.fate(int(row)) for row in best]


def _check_index(name: str, index: int, size: int) -> int:
    if not 0 <= index < size:
        raise ValueError(f"{name} must be from 0 to {size - 1}, got {index}")
    return index
