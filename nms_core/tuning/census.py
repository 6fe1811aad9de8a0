"""Every miss of a dataset by its cause, and the recall that no threshold can exceed.

A cause may lie below the dataset's floor, so each image that has a miss is read again. A few
numbers are kept of each miss.
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from nms_core.api import explain
from nms_core.errors import InputError
from nms_core.io.progress import Progress, quietly
from nms_core.scene import Capture
from nms_core.settings import Settings
from nms_core.tuning.dataset import Dataset, read_each
from nms_core.tuning.diagnosis import Cause, Diagnosis
from nms_core.tuning.metrics import Judged


class Case(NamedTuple):
    """One missed object."""

    image: int
    label: int
    cause: Cause
    reach: float  # the best score that a near row can give its class


@dataclass(frozen=True, eq=False)
class Census:
    cases: tuple[Case, ...]
    objects: int
    unread: tuple[InputError, ...]  # files that could be read at first, and no longer can

    def ceiling(self, conf: float = 0.0) -> float:
        """The recall that no confidence from `conf` up, IoU threshold, cap or method exceeds.

        An object counts if some near row can give its class: as the row's best, or with multi-label
        at any score. Merge can pass this, since an average may land where no row is.
        """
        beyond = sum(not case.reach > np.float32(conf) for case in self.cases)
        return (self.objects - beyond) / max(self.objects, 1)


def census(judged: Judged, match_iou: float, progress: Progress = quietly) -> Census:
    """`judged` was matched at `match_iou`, and tells which images need no reading."""
    images = np.flatnonzero(judged.by_image().at(0).missed).tolist()
    work = partial(_cases, judged.dataset, judged.settings, match_iou)
    by_image, unread = read_each(work, images, progress)
    return Census(tuple(chain.from_iterable(by_image)), judged.total.objects, unread)


def diagnose(
    dataset: Dataset, image: int, capture: Capture, settings: Settings, match_iou: float
) -> Diagnosis:
    """One image's reread `capture`, run as the dataset's totals run it: not below the floor."""
    floored = replace(settings, conf_thres=max(settings.conf_thres, dataset.floor))
    trace = explain(capture.predictions, floored)
    return Diagnosis(trace, capture.geometry, dataset.entries[image].labels, match_iou)


def _cases(dataset: Dataset, settings: Settings, match_iou: float, image: int) -> list[Case]:
    capture, _ = dataset.entries[image].item.read()
    diagnosis = diagnose(dataset, image, capture, settings, match_iou)
    return [
        Case(image, label, diagnosis.miss(label).cause, _reach(diagnosis, label))
        for label in diagnosis.review.missed.tolist()
    ]


def _reach(diagnosis: Diagnosis, label: int) -> float:
    settings = diagnosis.trace.settings
    allowed = settings.classes is None or diagnosis.labels.classes[label] in settings.classes
    return diagnosis.near(label).reach(settings.multi_label) if allowed else 0.0
