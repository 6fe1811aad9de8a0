"""What stays in memory of one image: its candidates above a floor, under any settings.

A raw tensor takes 9 MB, and its pool about 80 kB.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from nms_core import pipeline
from nms_core.arrays import Flags, Floats, Ints
from nms_core.backends import cpu
from nms_core.backends.cpu.jit import kernel
from nms_core.backends.cpu.overlap import box_at
from nms_core.geometry import Geometry
from nms_core.predictions import Predictions
from nms_core.results import Candidates
from nms_core.settings import Settings


class Pool(NamedTuple):
    class_count: int
    # For each row that has a candidate:
    boxes: Floats
    objectness: Floats
    # For each candidate, best first:
    places: Ints  # of its row in the arrays above, which keep the rows' order
    scores: Floats
    classes: Ints
    is_best: Flags  # of its row's classes

    @classmethod
    def of(cls, predictions: Predictions, floor: float) -> Self:
        widest = Settings(conf_thres=floor, multi_label=True, max_nms=sys.maxsize)
        found = cpu.find_candidates(predictions.values, predictions.layout, widest)
        rows, first, places = np.unique(found.rows, return_index=True, return_inverse=True)
        objectness = predictions.table[rows, 4] if predictions.has_objectness else np.inf
        return cls(
            predictions.class_count,
            found.boxes[first],
            np.full(len(rows), objectness, np.float32),
            places.astype(np.uint32),
            found.scores,
            found.classes.astype(np.uint32),
            first[places] == np.arange(len(places)),
        )

    @property
    def is_nested(self) -> bool:
        """Whether a score alone tells if a candidate passes. A probability above 1 breaks that."""
        return bool((self.scores <= self.objectness[self.places]).all())

    def candidates(self, settings: Settings) -> Candidates:
        """What stages 1 to 7 give on the whole tensor, at or above the floor."""
        allowed = cpu.allowed_classes(self.class_count, settings.classes)
        options = settings.conf_thres, settings.multi_label, allowed, settings.max_nms
        chosen = _choose(*self[1:], *options)
        return Candidates(*chosen, len(chosen[1]))


def detect(candidates: Candidates, settings: Settings, geometry: Geometry) -> Floats:
    """The other stages, and the way into the photo."""
    run = pipeline.finish(cpu, candidates, settings, trace=False)
    return geometry.detections_in_photo(run.detections)


def detector(candidates: Candidates, geometry: Geometry) -> Callable[[Settings], Floats]:
    """`detect`, for candidates that are run many times: their boxes go into the photo only once."""
    placed = geometry.clip(geometry.to_photo(candidates.boxes))

    def detect_again(settings: Settings) -> Floats:
        if settings.merge:
            return detect(candidates, settings, geometry)
        run = pipeline.finish(cpu, candidates, settings, trace=False)
        detections: Floats = run.detections
        detections[:, :4] = placed.take(run.outcome.keep, axis=0)
        return detections

    return detect_again


@kernel
def _choose(
    row_boxes: Floats,
    objectness: Floats,
    places: Ints,
    scores: Floats,
    classes: Ints,
    is_best: Flags,
    conf_thres: float,
    multi_label: bool,
    allowed: Flags,
    max_nms: int,
) -> tuple[Floats, Floats, Ints, Ints]:
    conf = np.float32(conf_thres)
    chosen, count = np.empty(len(scores), np.uint32), 0
    for i in range(len(scores)):
        if not scores[i] > conf:
            break
        chosen[count] = i
        count += multi_label | is_best[i]
    boxes, kept_scores = np.empty((count, 4), np.float32), np.empty(count, np.float32)
    kept_classes, rows, rank = np.empty(count, np.int64), np.empty(count, np.int64), 0
    for i in chosen[:count]:
        row, cls = places[i], classes[i]
        boxes[rank, 0], boxes[rank, 1], boxes[rank, 2], boxes[rank, 3] = box_at(row_boxes, row)
        kept_scores[rank], kept_classes[rank], rows[rank] = scores[i], cls, row
        rank += allowed[cls] & (objectness[row] > conf)
    rank = min(rank, max_nms)
    return boxes[:rank], kept_scores[:rank], kept_classes[:rank], rows[:rank]
