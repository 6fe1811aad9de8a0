"""Pairing the classes of the labels with those of the detector, by name."""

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
    """From the size that the labels were drawn at to the photo's."""
    width, height = objects.size or photo
    if width != height and (height, width) == photo:
        raise InputError(
            "The labels of {file} are for {expected} pixels, but the upright photo is {found}. "
            "They were drawn before its EXIF rotation: remove that tag, or label it again.",
            file=objects.source,
            expected=f"{width}×{height}",
            found=f"{height}×{width}",
        )
    return photo[0] / width, photo[1] / height


def match_classes(labels: LabelSet, names: tuple[str, ...]) -> Matching:
    theirs = labels.vocabulary or tuple(labels.counts)
    numbers = _numbers(theirs, names)
    if theirs and not numbers:
        raise InputError(
            "The labels and the detector have no class in common. The labels have: {labels}. The "
            "detector has: {detector}. Give the detector's class names.",
            labels=_first_few(theirs),
            detector=_first_few(names),
        )
    scored = np.isin(np.arange(len(names)), list(numbers.values())) | (not labels.vocabulary)
    return Matching(numbers, scored, tuple(_remarks(labels, names, numbers, scored)))


def _numbers(theirs: tuple[str, ...], names: tuple[str, ...]) -> dict[str, int]:
    """The very same spelling wins, so that a detector may tell `a` from `A`."""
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
    theirs = dict.fromkeys(labels.vocabulary or labels.counts)
    if lacking := [f"{name} ({labels.counts[name]})" for name in theirs if name not in numbers]:
        yield Remark(
            "The detector lacks these classes, so their objects are left out: {names}.",
            names=", ".join(lacking),
        )
    if not scored.all():
        yield Remark(
            "The labels do not cover these classes, so their detections are not judged: {names}.",
            names=", ".join(names[number] for number in np.flatnonzero(~scored)),
        )
    if renamed := [f"{name} = {names[n]}" for name, n in numbers.items() if name != names[n]]:
        yield Remark("These class names were taken as the same: {names}.", names=", ".join(renamed))
