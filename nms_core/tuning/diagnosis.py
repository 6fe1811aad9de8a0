"""Why an object was missed, read from the trace of its image.

A row is *near* an object if its box would match it. The near row that got furthest through the
stages tells the cause: whatever stopped that one is the last thing between the object and a box.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nms_core.arrays import Flags, Floats, Ints
from nms_core.geometry import Geometry
from nms_core.labels import Labels
from nms_core.records import Fate, Verdict
from nms_core.results import WAITING
from nms_core.trace import Trace
from nms_core.tuning.matching import MATCH_IOU, Doubles, Mark, Review, overlaps, review

LOOSELY = 0.5  # a false box was aimed at an object if it has this share of the matching IoU


class Cause(Enum):
    """In the order of the stages."""

    NO_ROW = "no_row"
    LOW_OBJECTNESS = "low_objectness"
    LOW_SCORE = "low_score"
    OTHER_CLASS = "other_class"
    FILTERED = "filtered"
    SUPPRESSED = "suppressed"  # or faded, by Soft-NMS
    CAPPED = "capped"
    DROPPED = "dropped"  # by merge
    BADLY_PLACED = "badly_placed"
    TAKEN = "taken"  # a kept box matches it, and counts for a neighbour


class Miss(NamedTuple):
    label: int
    cause: Cause
    fate: Fate | None  # of the row that tells. For NO_ROW the closest, if any touches the object
    overlap: float  # of that row's own box with the object
    detection: int | None  # the kept box that is badly placed or taken


class Near(NamedTuple):
    """The rows near one object, those that score best for its class first."""

    rows: Ints
    scores: Floats
    is_best: Flags  # whether its class is the row's best

    def reach(self, multi_label: bool) -> float:
        """No confidence from this up can find the object, unless merge moves a box onto it."""
        return float(self.scores[self.is_best | multi_label].max(initial=0))


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """One run, held against its image's labels."""

    trace: Trace
    geometry: Geometry
    labels: Labels
    match_iou: float = MATCH_IOU

    @cached_property
    def review(self) -> Review:
        detections = self.geometry.detections_in_photo(self.trace.detections)
        return review(detections, self.labels, self.match_iou)

    def miss(self, label: int) -> Miss:
        """`label` is one of `review.missed`."""
        cause, fate = next(self._causes(label))
        if fate is None:
            return Miss(label, cause, None, 0.0, None)
        kept = fate.verdict is Verdict.KEPT and cause is not Cause.NO_ROW
        detection = self.detection_of(fate.rank) if kept else None
        return Miss(label, cause, fate, float(self._overlaps(label)[fate.row]), detection)

    def near(self, label: int) -> Near:
        predictions, cls = self.trace.predictions, self.labels.classes[label]
        rows = np.flatnonzero(self._overlaps(label) >= self.match_iou)
        scores = predictions.scores(rows)[:, cls]
        order = np.argsort(-scores, kind="stable")
        return Near(rows[order], scores[order], predictions.summary.best_class[rows[order]] == cls)

    def detection_of(self, rank: int | None) -> int | None:
        """A candidate's place among the detections, if it is one."""
        places = np.flatnonzero(self.trace.detected == rank)
        return int(places[0]) if len(places) else None

    def _causes(self, label: int) -> Iterator[tuple[Cause, Fate | None]]:
        """Whatever stopped a near row, from the last stage back to the first."""
        trace, near, cls = self.trace, self.near(label), int(self.labels.classes[label])
        for cause, ranks in self._in_the_loop(label, near):
            yield from ((cause, trace.candidate_fate(rank)) for rank in ranks.tolist())

        able = near.rows[near.is_best | trace.settings.multi_label]
        best = trace.fate(int(able[0]), cls) if len(able) else None
        if best and best.verdict is Verdict.CUT_BY_MAX_NMS:
            yield Cause.CAPPED, best
        if best and best.verdict is Verdict.CLASS_FILTERED:
            yield Cause.FILTERED, best
        for rank in self._aimed_at(label).tolist():
            yield Cause.BADLY_PLACED, trace.candidate_fate(rank)
        yield from self._below_the_threshold(cls, near, able)

        closest = self._overlaps(label)
        yield Cause.NO_ROW, trace.fate(int(closest.argmax()), cls) if closest.any() else None

    def _in_the_loop(self, label: int, near: Near) -> list[tuple[Cause, Ints]]:
        """The ranks of the near candidates, by what became of them."""
        trace, cls = self.trace, self.labels.classes[label]
        candidates = trace.candidates
        ranks = np.flatnonzero((candidates.classes == cls) & np.isin(candidates.rows, near.rows))
        decider = trace.decider[ranks]
        matching = self.review.overlaps[:, label] >= self.match_iou
        taken = trace.detected[matching & (trace.detections[:, 5] == cls)]
        return [
            (Cause.BADLY_PLACED, np.intersect1d(ranks, trace.detected[~matching])),  # by merge
            (Cause.DROPPED, np.intersect1d(ranks, trace.dropped)),
            (Cause.CAPPED, ranks[decider == WAITING]),
            (Cause.SUPPRESSED, ranks[(decider != WAITING) & (decider != ranks)]),
            (Cause.TAKEN, taken),  # last, since that box has often suppressed the object's own
        ]

    def _aimed_at(self, label: int) -> Ints:
        """The ranks of the false boxes of its class that fit no other object better, best first."""
        cls, held = self.labels.classes[label], self.review
        rivals = held.overlaps[:, (self.labels.classes == cls) & ~self.labels.ignored]
        overlap = held.overlaps[:, label]
        aimed = np.array([mark is Mark.FALSE for mark in held.marks], np.bool_)
        aimed &= (self.trace.detections[:, 5] == cls) & (overlap >= LOOSELY * self.match_iou)
        aimed &= overlap == rivals.max(axis=1)
        ranks: Ints = self.trace.detected[aimed][np.argsort(-overlap[aimed], kind="stable")]
        return ranks

    def _below_the_threshold(
        self, cls: int, near: Near, able: Ints
    ) -> Iterator[tuple[Cause, Fate]]:
        """`able` has the near rows that could give the object's class."""
        trace, summary = self.trace, self.trace.predictions.summary
        conf = np.float32(trace.settings.conf_thres)
        passes = (summary.objectness > conf) | (not trace.predictions.has_objectness)
        others = near.rows[~np.isin(near.rows, able)]
        rows = able if len(able) else others
        stopped = (
            (Cause.OTHER_CLASS, others[passes[others] & (summary.best_score[others] > conf)]),
            (Cause.LOW_SCORE, rows[passes[rows]]),
            (Cause.LOW_OBJECTNESS, rows),
        )
        return ((cause, trace.fate(int(each[0]), cls)) for cause, each in stopped if len(each))

    def _overlaps(self, label: int) -> Doubles:
        """Every row's IoU with an object. A row that is not finite has none."""
        box, crowd = self.labels.boxes[[label]], self.labels.crowd[[label]]
        return overlaps(self._row_boxes, replace(self.labels, boxes=box, crowd=crowd))[:, 0]

    @cached_property
    def _row_boxes(self) -> Floats:
        summary = self.trace.predictions.summary
        boxes = np.where(summary.finite[:, None], summary.boxes, np.float32(0))
        with np.errstate(over="ignore"):
            return self.geometry.clip(self.geometry.to_photo(boxes))
