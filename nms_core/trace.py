"""What one run did to every row: the source of every picture and every sentence.

The loop leaves one number for each candidate, its decider. Everything else is worked out from
that and from the raw rows when it is asked for, since confidence 0 can make millions of fates.
"""

from functools import cached_property
from typing import Any

import numpy as np

from nms_core import boxes
from nms_core.arrays import Flags, Floats, Ints, to_numpy
from nms_core.backends import cpu
from nms_core.predictions import Predictions
from nms_core.records import Counts, Decay, Fate, Step, Verdict
from nms_core.results import WAITING, Run
from nms_core.settings import Settings


class Trace:
    """The record of one image. Its arrays are NumPy's, whichever backend ran."""

    def __init__(self, predictions: Predictions, settings: Settings, run: Run) -> None:
        self.predictions = predictions
        self.settings = settings
        self.candidates = run.candidates.on_host()
        self.keep: Ints = to_numpy(run.outcome.keep)
        self.kept_scores: Floats = to_numpy(run.outcome.scores)
        self.decider: Ints = to_numpy(run.outcome.decider)
        self.detections: Floats = to_numpy(run.detections)
        self.merged: Floats | None = None if run.merged is None else to_numpy(run.merged)
        self._support = run.support
        self._replayed: tuple[int, Any] | None = None
        self._conf = np.float32(settings.conf_thres)

    # The loop

    @cached_property
    def winners(self) -> Ints:
        """The rank of each iteration's winner. Under `fast` every candidate has its turn."""
        if self.settings.method != "fast":
            return self.keep
        ended_early = len(self.keep) == self.settings.max_det
        return np.arange(self.keep.max(initial=-1) + 1 if ended_early else len(self.decider))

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
        return np.extract(to_numpy(self._support) == 1, self.keep)

    @cached_property
    def detected(self) -> Ints:
        """The rank of each detection."""
        detected: Ints = self.keep[~np.isin(self.keep, self.dropped)]
        return detected

    def step(self, iteration: int) -> Step:
        if not 1 <= iteration <= len(self.winners):
            raise ValueError(f"iteration must be from 1 to {len(self.winners)}, got {iteration}")
        winner, scores = int(self.winners[iteration - 1]), self._scores_after(iteration - 1)
        queue = self._queue_behind(winner, iteration, scores)
        overlap, compared = self._compare(winner, queue)
        compared &= self.decided_in[queue] >= iteration
        removed = self.decider[queue] == winner
        softened = self._scores_after(iteration)[queue]
        overlap = np.where(compared, overlap, np.float32(0))
        return Step(iteration, winner, queue, compared, overlap, removed, scores[queue], softened)

    def _queue_behind(self, winner: int, iteration: int, scores: Floats) -> Ints:
        if self.settings.method == "fast":
            return np.arange(winner + 1, len(scores))
        waiting = self.decided_in >= iteration
        waiting[winner] = False
        queue = np.flatnonzero(waiting)
        if not self.settings.is_soft:
            return queue
        rows, classes = self.candidates.rows[queue], self.candidates.classes[queue]
        return np.take(queue, np.lexsort((classes, rows, -scores[queue])))

    def _compare(self, rank: int, others: Ints) -> tuple[Floats, Flags]:
        """A candidate's overlap with others, and which of them are its rivals."""
        overlap, classes = self.overlaps(rank, others), self.candidates.classes
        rivals = (classes[others] == classes[rank]) | self.settings.agnostic
        if self.settings.max_wh is not None:
            rivals |= overlap > 0  # an offset that is too small lets classes meet
        return np.where(rivals, overlap, np.float32(0)), rivals

    def _scores_after(self, iteration: int) -> Floats:
        """Every waiting candidate's score. Stepping forwards replays only the new iterations."""
        original: Floats = self.candidates.scores
        if not self.settings.is_soft:
            return original
        replayed = self._replayed
        done, scores = replayed if replayed and replayed[0] <= iteration else (0, original)
        everyone = np.arange(len(scores))
        for winner in self.winners[done:iteration].tolist():
            scores = scores * cpu.decay_weights(self._compare(winner, everyone)[0], self.settings)
        self._replayed = iteration, scores
        return np.asarray(scores, np.float32)

    def overlaps(self, rank: int, others: Ints) -> Floats:
        """The overlap of one candidate with others, by the loop's own measure and arithmetic."""
        return cpu.overlaps(self.compared_boxes, rank, others, self.settings)

    @cached_property
    def compared_boxes(self) -> Floats:
        """The candidates' boxes as the loop saw them, after any class offset."""
        return cpu.separate_classes(self.candidates, self.settings)[0]

    def supporters(self, rank: int) -> Ints:
        """The other candidates in a kept box's mean."""
        groups = cpu.class_groups(self.candidates, self.settings)
        group = np.flatnonzero(groups == groups[rank])
        close = cpu.overlaps(self.candidates.boxes, rank, group) > np.float32(
            self.settings.iou_thres
        )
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
        decays = self._decays(rank) if self.settings.is_soft else ()
        if decider == WAITING:
            return Fate(Verdict.CUT_BY_MAX_DET, *who, decays=decays)
        if decider != rank:
            overlap = float(self.overlaps(decider, np.array([rank]))[0])
            verdict = Verdict.FADED if self.settings.is_soft else Verdict.SUPPRESSED
            return Fate(verdict, *who, iteration, decider, overlap, decays=decays)
        if rank in self.dropped:
            return Fate(Verdict.NOT_REDUNDANT, *who, iteration)
        merged = () if self.merged is None else tuple(self.supporters(rank).tolist())
        return Fate(Verdict.KEPT, *who, iteration, merged=merged, decays=decays)

    def _decays(self, rank: int) -> tuple[Decay, ...]:
        winners = self.winners[: self.decided_in[rank]]
        winners = winners[winners != rank]
        overlaps, _ = self._compare(rank, winners)
        weights = cpu.decay_weights(overlaps, self.settings)
        scores = np.cumprod([self.candidates.scores[rank], *weights])[1:].astype(np.float32)
        felt = np.flatnonzero(weights < 1)
        return tuple(Decay(int(winners[i]), float(overlaps[i]), float(scores[i])) for i in felt)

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
