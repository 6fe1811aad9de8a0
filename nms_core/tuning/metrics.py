"""One setting over a whole dataset: precision, recall, F1 and COCO's mAP."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from nms_core.arrays import Flags, Floats, Ints
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.backends.cpu.keys import LOW_HALF
from nms_core.settings import Settings
from nms_core.tuning.dataset import Dataset
from nms_core.tuning.matching import FALSE, IGNORED, MATCH_IOU, Doubles, match
from nms_core.tuning.pool import detect

MAP_IOUS = np.linspace(0.5, 0.95, 10)
RECALLS = np.linspace(0, 1, 101)
MAP_DETECTIONS = 100  # COCO reads only this many of each class in an image


class Tally(NamedTuple):
    """Counts, or arrays of them. A ratio with nothing under it is 0."""

    right: Any
    false: Any
    objects: Any

    @property
    def missed(self) -> Any:
        return self.objects - self.right

    @property
    def boxes(self) -> Any:
        return self.right + self.false

    @property
    def precision(self) -> Any:
        return self.right / np.maximum(self.boxes, 1)

    @property
    def recall(self) -> Any:
        return self.right / np.maximum(self.objects, 1)

    @property
    def f1(self) -> Any:
        return 2 * self.right / np.maximum(self.boxes + self.objects, 1)

    def at(self, place: int | tuple[int, ...]) -> "Tally":
        """At one confidence, or in one cell of a map. The objects are the same in all."""
        return Tally(self.right[place], self.false[place], self.objects)

    def pooled(self) -> "Tally":
        """Summed over the last axis, which runs over the images or the classes."""
        return Tally(*(np.sum(counts, axis=-1) for counts in self))


@dataclass(frozen=True, eq=False)
class Judged:
    """Every detection of a dataset, image by image and best first."""

    dataset: Dataset
    settings: Settings
    images: Ints
    boxes: Floats  # in the photo's pixels
    scores: Floats
    classes: Ints
    found: Ints  # (n, thresholds), as `match` gives it: at the matching IoU, then at MAP_IOUS

    def of_image(self, image: int) -> tuple[Floats, Ints]:
        """Its detections' boxes, and what each found."""
        own = slice(*np.searchsorted(self.images, [image, image + 1]))
        return self.boxes[own], self.found[own, 0]

    @property
    def objects_found(self) -> set[tuple[int, int]]:
        """Each as its image's number and its label's."""
        right = self.found[:, 0] >= 0
        return set(zip(self.images[right].tolist(), self.found[right, 0].tolist(), strict=True))

    def by_image(self, confs: Sequence[float] = (0,)) -> Tally:
        """(confs, images): the counts among the detections that score above each confidence."""
        return self._tally(self.images, self.dataset.objects_by_image, confs)

    def by_class(self, confs: Sequence[float] = (0,)) -> Tally:
        return self._tally(self.classes, self.dataset.objects_by_class, confs)

    @property
    def total(self) -> Tally:
        outcome = self.found[:, 0]
        counts = (outcome >= 0, outcome == FALSE, self.dataset.objects_by_class)
        return Tally(*(int(each.sum()) for each in counts))

    def average_precisions(self) -> Doubles:
        """(classes, MAP_IOUS). NaN for a class without objects."""
        # Positive floats sort as their bits do. Equal scores stay in the images' order.
        keys = np.arange(len(self.scores)) - (self.scores.view(np.int32).astype(np.int64) << 32)
        keys.sort()
        objects = self.dataset.objects_by_class
        return _average_precisions(keys & LOW_HALF, self.found, self.classes, self.images, objects)

    def _tally(self, groups: Ints, objects: Ints, confs: Sequence[float]) -> Tally:
        passed = np.searchsorted(np.asarray(confs, np.float32), self.scores)  # how many it is above
        cells, shape = passed * len(objects) + groups, (len(confs) + 1, len(objects))
        right, false = (
            np.bincount(cells[which], minlength=np.prod(shape)).reshape(shape)
            for which in (self.found[:, 0] >= 0, self.found[:, 0] == FALSE)
        )
        return Tally(_above(right), _above(false), objects)


def _above(counts: Ints) -> Ints:
    """From how many pass exactly k confidences, to how many pass each one."""
    return np.cumsum(counts[:0:-1], axis=0, dtype=np.int32)[::-1]


def judge(
    dataset: Dataset,
    settings: Settings,
    match_iou: float = MATCH_IOU,
    for_map: bool = False,
    detectors: Sequence[Callable[[Settings], Floats]] = (),
) -> Judged:
    """Run NMS on every image, and match what it keeps. A sweep has a `detector` for each."""
    thresholds = np.array([match_iou, *(MAP_IOUS if for_map else ())])
    detections = [each(settings) for each in detectors] or [
        detect(entry.pool.candidates(settings), settings, entry.geometry)
        for entry in dataset.entries
    ]
    labels = (entry.labels for entry in dataset.entries)
    found = np.concatenate(
        [match(*each, thresholds) for each in zip(detections, labels, strict=True)]
    )
    images = np.repeat(np.arange(len(detections), dtype=np.int32), list(map(len, detections)))
    table = np.concatenate(detections)
    scores, classes = table[:, 4].copy(), table[:, 5].astype(np.int32)
    return Judged(dataset, settings, images, table[:, :4], scores, classes, found)


class MeanAP(NamedTuple):
    map: float
    map50: float


def mean_ap(precisions: Doubles) -> MeanAP:
    """The mean over the classes that have objects."""
    present = precisions[~np.isnan(precisions[:, 0])]
    if not len(present):
        return MeanAP(0.0, 0.0)
    return MeanAP(float(present.mean()), float(present[:, 0].mean()))


def map_at(dataset: Dataset, settings: Settings) -> MeanAP:
    return mean_ap(judge(dataset, settings, for_map=True).average_precisions())


@kernel
def _average_precisions(
    order: Ints, found: Ints, classes: Ints, images: Ints, objects: Ints
) -> Doubles:
    """One pass over the detections, best first, draws the curve of every class and threshold."""
    shape, read = (len(objects), found.shape[1] - 1), _first_of_each_class(classes, images)
    right, judged = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    starts = np.cumsum(objects) - objects
    precision = np.zeros((shape[1], objects.sum()))  # at the moment when each object is found
    for i in order:
        cls = classes[i]
        for t in range(shape[1] if read[i] and objects[cls] else 0):
            judged[cls, t] += found[i, t + 1] != IGNORED
            if found[i, t + 1] >= 0:
                right[cls, t] += 1
                precision[t, starts[cls] + right[cls, t] - 1] = right[cls, t] / judged[cls, t]
    result = np.full(shape, np.nan)
    for cls in np.flatnonzero(objects):
        for t in range(shape[1]):
            result[cls, t] = curve_area(precision[t, starts[cls] : starts[cls] + objects[cls]])
    return result


@helper
def _first_of_each_class(classes: Ints, images: Ints) -> Flags:
    """Which detections are among the first MAP_DETECTIONS of their class in their image."""
    read = np.ones(len(classes), np.bool_)
    seen = np.zeros(classes.max() + 1 if len(classes) else 0, np.int64)
    for i in range(len(classes)):
        if i and images[i] != images[i - 1]:
            seen[:] = 0
        seen[classes[i]] += 1
        read[i] = seen[classes[i]] <= MAP_DETECTIONS
    return read


@helper
def curve_area(precision: Doubles) -> float:
    """The mean, over RECALLS, of the best precision that comes with at least that recall.

    `precision` has a place for each object, in the order found, and 0 for those never found.
    """
    total, best, count = 0.0, 0.0, len(precision)
    for recall in RECALLS[::-1]:
        while count and count / len(precision) >= recall:
            count -= 1
            best = max(best, precision[count])
        total += best
    return total / len(RECALLS)
