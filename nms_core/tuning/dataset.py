"""An image set, read once into a form that is small and quick to run again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from nms_core.arrays import Ints
from nms_core.errors import InputError
from nms_core.geometry import Geometry
from nms_core.image_set import ImageSet, Item
from nms_core.io.progress import Progress, quietly
from nms_core.io.threads import in_threads
from nms_core.labels import Labels
from nms_core.predictions import Layout
from nms_core.reading import Remark
from nms_core.tuning.pool import Pool

FLOOR = 0.001  # also the usual confidence for mAP
Thing = TypeVar("Thing")
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Entry:
    item: Item
    pool: Pool
    geometry: Geometry
    layout: Layout
    labels: Labels
    finished: bool
    row_floor: float


@dataclass(frozen=True, eq=False)
class Dataset:
    entries: tuple[Entry, ...]
    names: tuple[str, ...]
    labelled: bool
    floor: float  # a confidence under this counts as this
    remarks: tuple[Remark, ...] = ()
    unread: tuple[InputError, ...] = ()  # these images are left out

    @cached_property
    def objects_by_image(self) -> Ints:
        return np.array([np.count_nonzero(~entry.labels.ignored) for entry in self.entries])

    @cached_property
    def objects_by_class(self) -> Ints:
        classes = [entry.labels.classes[~entry.labels.ignored] for entry in self.entries]
        return np.bincount(np.concatenate(classes), minlength=len(self.names))


def load(images: ImageSet, floor: float = FLOOR, progress: Progress = quietly) -> Dataset:
    entries, unread = read_each(partial(_entry, floor), images.items, progress)
    if not entries:
        raise unread[0] if unread else InputError("No image has predictions.")
    remarks = images.remarks
    # In a list with only a few boxes, raw output can look finished by chance.
    finished = sum(entry.finished for entry in entries)
    if 2 * finished > sum(len(entry.pool.scores) > 0 for entry in entries):
        remark = Remark(
            "{count} of the files hold finished results. Looser settings cannot bring back the "
            "boxes that were removed before they were saved.",
            count=finished,
        )
        remarks += (remark,)
    return Dataset(tuple(entries), images.names, images.labelled, floor, remarks, unread)


def read_each(
    read: Callable[[Thing], Result], things: Sequence[Thing], progress: Progress
) -> tuple[list[Result], tuple[InputError, ...]]:
    """What `read` gives for each, in order, and the errors of those that it cannot read."""

    def attempt(thing: Thing) -> Result | InputError:
        try:
            return read(thing)
        except InputError as error:
            return InputError(error.template, **error.values)  # without the traceback's arrays

    results, unread = [], []
    for done, result in enumerate(in_threads(attempt, things), 1):
        if isinstance(result, InputError):
            unread.append(result)
        else:
            results.append(result)
        progress(done, len(things))
    return results, tuple(unread)


def _entry(floor: float, item: Item) -> Entry:
    capture, labels = item.read()
    labels = labels or Labels.none(len(capture.names))
    pool = Pool.of(capture.predictions, floor)
    layout = capture.predictions.layout
    return Entry(item, pool, capture.geometry, layout, labels, capture.finished, capture.row_floor)
