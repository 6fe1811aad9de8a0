"""Pairing the classes of the labels with those of the detector, by name."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nms_core.arrays import Flags
from nms_core.errors import InputError
from nms_core.geometry import Size
from nms_core.io.labels.objects import LabelSet, Objects
from nms_core.labels import Labels
from nms_core.reading import Remark

SAME_SHAPE = 0.02  # resizing rounds each side to whole pixels
# Pascal VOC and Darknet on the left, COCO on the right.
SYNONYMS = {
    "aeroplane": "airplane",
    "motorbike": "motorcycle",
    "sofa": "couch",
    "tvmonitor": "tv",
    "doughnut": "donut",
    "hairdryer": "hairdrier",
}


@dataclass(frozen=True, eq=False)
class Matching:
    numbers: dict[str, int]  # the detector's class, for each name in the labels that has one
    scored: Flags
    remarks: tuple[Remark, ...]

    def labels(self, objects: Objects, photo: Size) -> Labels:
        known = [each for each in objects.listed if each.name in self.numbers]
        boxes = np.array([each.corners for each in known], np.float64).reshape(-1, 4)
        boxes *= np.tile(_scale(objects, photo), 2)
        classes = np.array([self.numbers[each.name] for each in known], np.int64)
        crowd = np.array([each.crowd for each in known], np.bool_)
        difficult = np.array([each.difficult for each in known], np.bool_)
        return Labels(boxes, classes, crowd, crowd | difficult, self.scored)


def _scale(objects: Objects, photo: Size) -> tuple[float, float]:
    """From the units of the labels to the photo's pixels."""
    if objects.fractions:
        return photo
    width, height = objects.size or photo
    across, down = photo[0] / width, photo[1] / height
    if not math.isclose(across, down, rel_tol=SAME_SHAPE):
        raise InputError(
            "The labels of {file} are for {expected} pixels, but the upright photo is {found}. "
            "It was cropped, stretched or turned by its EXIF data. Use the labelled photo.",
            file=objects.source,
            expected=f"{width}×{height}",
            found="{}×{}".format(*photo),
        )
    return across, down


def match_classes(labels: LabelSet, names: tuple[str, ...]) -> Matching:
    own = tuple(map(str, range(len(names)))) if labels.numbered else names
    numbers = shared_classes(labels.names, own)
    if labels.names and not numbers:
        raise InputError(
            "The labels and the detector have no class in common. The labels have: {labels}. The "
            "detector has: {detector}. Give the detector's class names.",
            labels=_first_few(labels.names),
            detector=_first_few(names),
        )
    scored = np.isin(np.arange(len(names)), list(numbers.values())) | (not labels.vocabulary)
    return Matching(numbers, scored, tuple(_remarks(labels, own, numbers, scored)))


def shared_classes(theirs: tuple[str, ...], names: tuple[str, ...]) -> dict[str, int]:
    """Where each of `theirs` is in `names`. The very same spelling wins, so `a` is not `A`."""
    exact = {name: number for number, name in enumerate(names)}
    loose = {_plain(name): number for number, name in enumerate(names)}
    found = {name: exact.get(name, loose.get(_plain(name))) for name in theirs}
    return {name: number for name, number in found.items() if number is not None}


def _plain(name: str) -> str:
    name = re.sub(r"[\s_/-]", "", name.casefold())
    return SYNONYMS.get(name, name)


def _first_few(names: tuple[str, ...]) -> str:
    return ", ".join(name[:40] for name in names[:8]) + (", …" if len(names) > 8 else "")


def _remarks(
    labels: LabelSet, names: tuple[str, ...], numbers: dict[str, int], scored: Flags
) -> Iterator[Remark]:
    if lacking := [name for name in labels.names if name not in numbers]:
        yield Remark(
            "The detector lacks these classes, so their objects are left out: {names}.",
            names=", ".join(f"{name} ({labels.counts[name]})" for name in lacking),
        )
    if not scored.all():
        yield Remark(
            "The labels do not cover these classes, so their detections are not judged: {names}.",
            names=", ".join(names[number] for number in np.flatnonzero(~scored)),
        )
    if renamed := [f"{name} = {names[n]}" for name, n in numbers.items() if name != names[n]]:
        yield Remark("These class names were taken as the same: {names}.", names=", ".join(renamed))
