"""The map: every confidence against every NMS IoU.

One run at the lowest confidence serves all the others, because under every method a box's fate
depends only on boxes that end with a higher score. docs/tuning.md has the proof. Merge is the
exception, since weaker boxes move a kept one, and with it every cell is a run of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nms_core.io.progress import Progress, quietly
from nms_core.settings import Settings
from nms_core.tuning.dataset import FLOOR, Dataset
from nms_core.tuning.matching import MATCH_IOU, Doubles
from nms_core.tuning.metrics import Judged, MeanAP, Tally, judge, mean_ap
from nms_core.tuning.pool import detector

CONFS = (FLOOR, *(hundredths / 100 for hundredths in range(1, 100)))
IOUS = tuple(twentieths / 20 for twentieths in range(6, 19))
SIGMAS = tuple(tenths / 10 for tenths in range(1, 14))
CANDIDATES_HELD = 10**6  # they are the same for every IoU, but cost 52 bytes each to hold
Cell = tuple[int, int]  # a place in `values`, and one in CONFS


@dataclass(frozen=True, eq=False)
class Sweep:
    base: Settings
    values: tuple[float, ...]  # of `axis(base)`
    by_image: Tally  # (values, confs, images)
    by_class: Tally  # (values, confs, classes)
    precisions: Doubles  # (values, classes, MAP_IOUS): average precision at the lowest confidence

    @property
    def total(self) -> Tally:
        return self.by_class.pooled()

    @property
    def maps(self) -> list[MeanAP]:
        return [mean_ap(each) for each in self.precisions]

    def pooled(self) -> "Sweep":
        """The same map as if of one image and one class, which takes far less room."""
        whole = Tally(*(np.expand_dims(counts, -1) for counts in self.total))
        return replace(self, by_image=whole, by_class=whole)

    def nearness(self, settings: Settings) -> Doubles:
        """For each row, how near it is to these settings: the larger, the nearer."""
        own: float = getattr(settings, axis(self.base))
        return np.array([-abs(value - own) for value in self.values])

    def settings(self, cell: Cell) -> Settings:
        return at(self.base, self.values[cell[0]], CONFS[cell[1]])


def axis(settings: Settings) -> str:
    """The setting that runs up the map. The Gaussian rule has no IoU threshold."""
    return "sigma" if settings.method == "soft_gaussian" else "iou_thres"


def base_of(settings: Settings) -> Settings:
    """The same for all settings that lie on one map."""
    usual = Settings()
    return at(settings, getattr(usual, axis(settings)), usual.conf_thres)


def sweep(
    dataset: Dataset,
    settings: Settings,
    match_iou: float = MATCH_IOU,
    progress: Progress = quietly,
    values: Sequence[float] | None = None,
) -> Sweep:
    values = tuple(values or (SIGMAS if axis(settings) == "sigma" else IOUS))
    shortcut = not settings.merge and all(entry.pool.is_nested for entry in dataset.entries)
    few = sum(len(entry.pool.scores) for entry in dataset.entries) <= CANDIDATES_HELD
    widest = replace(settings, conf_thres=CONFS[0])
    held = [detector(e.pool.candidates(widest), e.geometry) for e in dataset.entries if few]

    def row(value: float) -> tuple[Tally, Tally, Doubles]:
        lowest = judge(dataset, at(settings, value, CONFS[0]), match_iou, True, held)
        if shortcut:
            return lowest.by_image(CONFS), lowest.by_class(CONFS), lowest.average_precisions()
        runs = (judge(dataset, at(settings, value, conf), match_iou) for conf in CONFS[1:])
        images, classes = zip(_tallies(lowest), *map(_tallies, runs), strict=True)
        return _joined(images, np.vstack), _joined(classes, np.vstack), lowest.average_precisions()

    rows = []
    for value in values:
        rows.append(row(value))
        progress(len(rows), len(values))
    by_image, by_class, precisions = zip(*rows, strict=True)
    tallies = _joined(by_image, np.stack), _joined(by_class, np.stack)
    return Sweep(settings, values, *tallies, np.stack(precisions))


def at(settings: Settings, value: float, conf: float) -> Settings:
    changes: dict[str, Any] = {axis(settings): value, "conf_thres": conf}
    return replace(settings, **changes)


def _tallies(judged: Judged) -> tuple[Tally, Tally]:
    return judged.by_image(), judged.by_class()


def _joined(tallies: Sequence[Tally], join: Any) -> Tally:
    rights, falses, objects = zip(*tallies, strict=True)
    return Tally(join(rights), join(falses), objects[0])
