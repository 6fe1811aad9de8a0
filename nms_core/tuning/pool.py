"""What stays in memory of one image: its candidates above a floor, under any settings.

A raw tensor takes 9 MB, and its pool about 80 kB.
"""

import sys
from typing import NamedTuple, Self

import numpy as np

from nms_core import pipeline
from nms_core.arrays import Flags, Floats, Ints
from nms_core.backends import cpu
from nms_core.backends.cpu.jit import kernel
from nms_core.predictions import Predictions
from nms_core.results import Candidates
from nms_core.settings import Settings


class Pool(NamedTuple):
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
            found.boxes[first],
            np.full(len(rows), objectness, np.float32),
            places.astype(np.int32),
            found.scores,
            found.classes.astype(np.int32),
            first[places] == np.arange(len(places)),
        )

    @property
    def is_nested(self) -> bool:
        """Whether a score alone tells if a candidate passes. A probability above 1 breaks that."""
        return bool((self.scores <= self.objectness[self.places]).all())

    def detect(self, settings: Settings, allowed: Flags) -> Floats:
        """What `non_max_suppression` gives on the whole tensor, at or above the floor."""
        options = settings.conf_thres, settings.multi_label, allowed, settings.max_nms
        chosen = _choose(*self, *options)
        run = pipeline.finish(cpu, Candidates(*chosen, len(chosen[1])), settings, trace=False)
        detections: Floats = run.detections
        return detections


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
    chosen, count = np.empty(len(scores), np.int64), 0
    for i in range(len(scores)):
        if count == max_nms or not scores[i] > conf:
            break
        chosen[count] = i
        count += (multi_label | is_best[i]) & allowed[classes[i]] & (objectness[places[i]] > conf)
    chosen = chosen[:count]
    rows = places[chosen].astype(np.int64)
    boxes = np.empty((count, 4), np.float32)
    for rank in range(count):
        for side in range(4):
            boxes[rank, side] = row_boxes[rows[rank], side]
    return boxes, scores[chosen], classes[chosen].astype(np.int64), rows
