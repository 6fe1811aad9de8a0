"""The twelve stages for one image, in order. A backend does the arithmetic."""

from typing import Protocol

from nms_core.arrays import Array, Floats
from nms_core.predictions import Layout
from nms_core.results import Candidates, Outcome, Run
from nms_core.settings import Settings


class Stages(Protocol):
    """What a backend module provides."""

    def load(self, values: Array) -> Array: ...
    def append_rows(self, values: Array, rows: Floats, layout: Layout) -> Array: ...
    def find_candidates(self, values: Array, layout: Layout, settings: Settings) -> Candidates: ...
    def separate_classes(
        self, candidates: Candidates, settings: Settings
    ) -> tuple[Array, Array]: ...
    def suppress(
        self, candidates: Candidates, boxes: Array, groups: Array, settings: Settings, trace: bool
    ) -> Outcome: ...
    def merge(
        self, candidates: Candidates, keep: Array, settings: Settings
    ) -> tuple[Array, Array]: ...
    def output(self, candidates: Candidates, outcome: Outcome) -> Array: ...


def run(
    stages: Stages, values: Array, layout: Layout, settings: Settings, trace: bool = False
) -> Run:
    """Take one image's raw rows, prior labels included (stage 2), to its detections."""
    # 1 and 3 to 7: objectness, score, corners, class, class filter, sort and cap.
    candidates = stages.find_candidates(values, layout, settings)
    return finish(stages, candidates, settings, trace)


def finish(
    stages: Stages,
    candidates: Candidates,
    settings: Settings,
    trace: bool,
    outcome: Outcome | None = None,
) -> Run:
    """Stages 8 to 12. A backend that has run the loop for a whole batch brings its `outcome`."""
    if outcome is None:
        # 8: only boxes of one group can remove each other.
        boxes, groups = stages.separate_classes(candidates, settings)

        # 9 and 10: the method's loop, until nothing waits or max_det boxes are kept.
        outcome = stages.suppress(candidates, boxes, groups, settings, trace)

    # 12: a row of six numbers for each kept box.
    detections = stages.output(candidates, outcome)
    if not settings.merge or len(candidates.scores) <= 1:
        return Run(candidates, outcome, detections)

    # 11: move those rows to their means, and drop the ones that stand alone.
    merged, support = stages.merge(candidates, outcome.keep, settings)
    detections[:, :4] = merged
    if settings.redundant:
        detections = detections[support > 1]
    return Run(candidates, outcome, detections, merged, support)
