"""One setting over a whole dataset: precision, recall, F1 and COCO's mAP."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Floats, Ints
from nms_core.backends import cpu
from nms_core.backends.cpu.jit import kernel
from nms_core.settings import Settings
from nms_core.tuning.dataset import Dataset
from nms_core.tuning.matching import FALSE, IGNORED, MATCH_IOU, Doubles, match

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
        keys = (self.classes << 32) - self.scores.view(np.int32)
        order = np.argsort(keys, kind="stable")
        starts = np.searchsorted(self.classes[order], np.arange(len(self.dataset.names) + 1))
        found = self.found[order, 1:]
        return _average_precisions(found, self.images[order], starts, self.dataset.objects_by_class)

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
    dataset: Dataset, settings: Settings, match_iou: float = MATCH_IOU, for_map: bool = False
) -> Judged:
    """Run NMS on every image, and match what it keeps."""
    thresholds = np.array([match_iou, *(MAP_IOUS if for_map else ())])
    allowed = cpu.allowed_classes(len(dataset.names), settings.classes)
    detections, found = [], []
    for entry in dataset.entries:
        detections.append(entry.geometry.detections_in_photo(entry.pool.detect(settings, allowed)))
        found.append(match(detections[-1], entry.labels, thresholds))
    images = np.repeat(np.arange(len(found)), [len(each) for each in found])
    table = np.concatenate(detections)
    classes = table[:, 5].astype(np.int64)
    return Judged(
        dataset, settings, images, table[:, :4], table[:, 4].copy(), classes, np.concatenate(found)
    )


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
def _average_precisions(found: Ints, images: Ints, starts: Ints, objects: Ints) -> Doubles:
    result = np.full((len(objects), found.shape[1]), np.nan)
    for cls in np.flatnonzero(objects):
        read = _first_of_each_image(images[starts[cls] : starts[cls + 1]]) + starts[cls]
        for t in range(found.shape[1]):
            result[cls, t] = _area(found[read, t], objects[cls])
    return result


@kernel
def _first_of_each_image(images: Ints) -> Ints:
    seen = np.zeros(images.max() + 1 if len(images) else 0, np.int64)
    read = np.empty(len(images), np.bool_)
    for i, image in enumerate(images):
        seen[image] += 1
        read[i] = seen[image] <= MAP_DETECTIONS
    return np.flatnonzero(read)


@kernel
def _area(found: Ints, objects: int) -> float:
    """The mean, over RECALLS, of the best precision that comes with at least that recall."""
    precision: NDArray[np.float64] = np.zeros(objects + 2)  # by the number found so far
    right = judged = 0
    for outcome in found:
        judged += outcome != IGNORED
        if outcome >= 0:
            right += 1
            precision[right] = right / judged
    for count in range(right, -1, -1):
        precision[count] = max(precision[count], precision[count + 1])
    return float(precision[np.searchsorted(np.arange(objects + 1) / objects, RECALLS)].mean())
