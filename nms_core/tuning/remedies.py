"""The smallest change of one setting that brings a missed object back.

The cause only says what to try first: each value is run, and its detections are matched again.
Sliders are walked step by step, nearest first, because a higher IoU threshold can lose what a lower
one finds: it spares a box, which then removes another.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.settings import METHODS, SOFT_METHODS, Settings
from nms_core.tuning.dataset import FLOOR
from nms_core.tuning.diagnosis import Cause, Diagnosis
from nms_core.tuning.matching import FALSE, match
from nms_core.tuning.metrics import Judged
from nms_core.tuning.pool import Pool, detect

SPANS = {"iou_thres": (0, 1), "sigma": (0.01, 2), "beta": (0.1, 3)}
CONFS = (*(n / 1000 for n in range(10)), *(n / 100 for n in range(1, 100)))
# Another setting may work by a side effect, but one that acts on the cause is the plainer remedy.
ACTING_ON = {
    Cause.LOW_OBJECTNESS: ("conf_thres",),
    Cause.LOW_SCORE: ("conf_thres",),
    Cause.OTHER_CLASS: ("multi_label", "conf_thres"),
    Cause.FILTERED: ("classes",),
    Cause.SUPPRESSED: ("agnostic", "max_wh", "conf_thres", *SPANS),
    Cause.CAPPED: ("max_det", "max_nms"),
    Cause.DROPPED: ("redundant",),
    Cause.BADLY_PLACED: ("merge", "conf_thres", "iou_thres"),
}
Trials = dict[str, Iterable[Any]]  # for each setting, the values to try in turn


class Cost(NamedTuple):
    """What a change of settings does."""

    gained: int  # objects
    lost: int
    false: int  # boxes added; negative if there are fewer


class Remedy(NamedTuple):
    field: str  # of Settings
    settings: Settings
    cost: Cost  # in this image


def remedy(diagnosis: Diagnosis, label: int, floor: float = FLOOR) -> Remedy | None:
    """None if no single setting recovers the object. The confidence goes no lower than `floor`.

    Where several settings would do, the one that changes the fewest detections is the smallest.
    """
    search = _Search(diagnosis, label, floor)
    for trials in search.rounds():
        firsts = (search.first(field, values) for field, values in trials.items())
        if found := [each for each in firsts if each]:
            return min(found, key=search.upheaval)
    return None


def set_cost(before: Judged, after: Judged) -> Cost:
    """The cost over a whole dataset."""
    was, now = before.objects_found, after.objects_found
    return Cost(len(now - was), len(was - now), after.total.false - before.total.false)


class _Search:
    def __init__(self, diagnosis: Diagnosis, label: int, floor: float) -> None:
        self.diagnosis, self.label, self.floor = diagnosis, label, floor
        self.settings = diagnosis.trace.settings
        self.near = diagnosis.near(label)
        self.pool = Pool.of(diagnosis.trace.predictions, min(floor, self.settings.conf_thres))
        self.before = self._detect(self.settings)

    def rounds(self) -> Iterator[Trials]:
        """What to try. A round is reached only if nothing in the one before it worked."""
        now, cls = self.settings, int(self.diagnosis.labels.classes[self.label])
        confs = (conf for conf in CONFS if conf >= self.floor)
        usual: Trials = {
            "classes": [] if now.classes is None else [tuple(sorted({*now.classes, cls}))],
            "agnostic": [not now.agnostic],
            "multi_label": [not now.multi_label],
            "redundant": [not now.redundant],
            "merge": [] if now.is_soft else [not now.merge],
            "max_wh": [None],
            "max_det": self._cap("max_det"),
            "max_nms": self._cap("max_nms"),
            "conf_thres": _nearest_first(confs, now.conf_thres),
            **self._sliders(100),
        }
        direct = ACTING_ON.get(self.diagnosis.miss(self.label).cause, ())
        yield {field: values for field, values in usual.items() if field in direct}
        yield {field: values for field, values in usual.items() if field not in direct}
        if self._has_near_candidate(now):
            yield self._sliders(1000)
        yield {"method": [each for each in METHODS if not (now.merge and each in SOFT_METHODS)]}
        yield {"classes": [(cls,)]}

    def first(self, field: str, values: Iterable[Any]) -> Remedy | None:
        for value in values:
            if self._recovers(field, value):
                changed = replace(self.settings, **{field: value})
                return Remedy(field, changed, self._cost(changed))
        return None

    def upheaval(self, remedy: Remedy) -> int:
        """How many detections come, go or move."""
        before, after = (
            {tuple(row) for row in each[:, [0, 1, 2, 3, 5]].tolist()}
            for each in (self.before, self._detect(remedy.settings))
        )
        return len(before ^ after)

    def _sliders(self, steps_to_one: int) -> Trials:
        method = self.settings.method
        fields = {"soft_gaussian": ["sigma"], "diou": ["iou_thres", "beta"]}
        trials: Trials = {}
        for field in fields.get(method, ["iou_thres"]):
            low, high = (round(end * steps_to_one) for end in SPANS[field])
            values = (step / steps_to_one for step in range(low, high + 1))
            trials[field] = _nearest_first(values, getattr(self.settings, field))
        return trials

    def _cap(self, field: str) -> Iterator[int]:
        """A higher cap adds boxes behind those that match now, so a cap can be bisected."""
        caps = range(getattr(self.settings, field) + 1, len(self.pool.scores) + 1)
        if caps and self._recovers(field, caps[-1]):
            yield caps[bisect_left(caps, True, key=lambda cap: self._recovers(field, cap))]

    def _recovers(self, field: str, value: Any) -> bool:
        changed = replace(self.settings, **{field: value})
        may = changed.merge or self._has_near_candidate(changed)  # only to save the run
        return may and self.label in self._found(self._detect(changed))

    def _has_near_candidate(self, settings: Settings) -> bool:
        return bool(self.near.reach(settings.multi_label) > np.float32(settings.conf_thres))

    def _cost(self, changed: Settings) -> Cost:
        before, after = self._found(self.before), self._found(self._detect(changed))
        was, now = set(before[before >= 0]), set(after[after >= 0])
        false = int((after == FALSE).sum() - (before == FALSE).sum())
        return Cost(len(now - was), len(was - now), false)

    def _detect(self, settings: Settings) -> Floats:
        return detect(self.pool.candidates(settings), settings, self.diagnosis.geometry)

    def _found(self, detections: Floats) -> Ints:
        return match(detections, self.diagnosis.labels, np.array([self.diagnosis.match_iou]))[:, 0]


def _nearest_first(values: Iterable[float], now: float) -> list[float]:
    return sorted(values, key=lambda value: round(abs(value - now), 9))
