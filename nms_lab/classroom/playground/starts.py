"""What the playground can start from: a blackboard scene, or a photo's best boxes."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from nms_core import Settings, Trace, explain
from nms_core.errors import InputError
from nms_core.scene import Capture
from nms_lab.classroom.blackboards import blackboards
from nms_lab.classroom.board import Box
from nms_lab.classroom.playground.sketch import LOWEST_SCORE, Sketch, rules_of

OBJECTS = 4


def blackboard_scenes() -> Iterator[tuple[str, Sketch]]:
    """Each brings its IoU threshold. One with a box that could not be edited is left out."""
    for blackboard in blackboards().values():
        sketch = Sketch(blackboard.boxes, {"iou": str(blackboard.iou)})
        with suppress(InputError):
            sketch.board()
            yield str(blackboard.title), sketch


def first() -> Sketch:
    sketch = next((sketch for _, sketch in blackboard_scenes()), Sketch((), {}))
    return Sketch(sketch.boxes, rules_of(sketch.settings))


def best_boxes(capture: Capture) -> tuple[Box, ...]:
    """A few boxes on each of the best objects: the best overall would all be on one."""
    trace = explain(capture.predictions, Settings(max_det=OBJECTS))
    if not len(trace.keep):
        trace = explain(capture.predictions, Settings(LOWEST_SCORE, max_det=OBJECTS))
    ranks = sorted(rank for winner in trace.keep for rank in _on_one_object(trace, winner))
    found = trace.candidates
    corners = capture.geometry.clip(capture.geometry.to_photo(found.boxes[ranks])).round()
    scores = np.clip(found.scores[ranks], LOWEST_SCORE, 1)
    rows = zip(corners.tolist(), scores.tolist(), found.classes[ranks].tolist(), strict=True)
    return tuple(
        Box(x1, y1, x2, y2, round(score, 2), cls)
        for (x1, y1, x2, y2), score, cls in rows
        if x1 < x2 and y1 < y2  # a box in the letterbox's padding is clipped to nothing
    )


def _on_one_object(trace: Trace, winner: int) -> set[int]:
    """A winner, the best box that it removes, and the one that it removes most narrowly."""
    cluster = np.flatnonzero(trace.decider == winner)
    return {*cluster[:2].tolist(), int(cluster[trace.overlaps(winner, cluster).argmin()])}
