"""One list of classes for many box lists, each of which shows only the classes in it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from nms_core.errors import InputError
from nms_core.io.labels.objects import LabelSet
from nms_core.io.names import COCO_NAMES
from nms_core.io.sets.naming import Names, Offer, with_unseen
from nms_core.io.sets.outputs import other_classes
from nms_core.io.tables import headings
from nms_core.io.tables.classes import Classes, read_classes
from nms_core.io.tables.table import Table, to_number
from nms_core.reading import Remark

Spelling = tuple[tuple[str, str], ...]  # how a row gives its class: each heading with its cell


def spellings_in(table: Table) -> list[Spelling]:
    heads = table.filled(headings.CLASS_NUMBER + headings.CLASS_EITHER + headings.CLASS_NAME)
    rows = zip(*(table.columns[head] for head in heads), strict=True)
    known: dict[tuple[str, ...], Spelling] = {}  # so that a million rows share a few objects
    spelt = [known.setdefault(row, tuple(zip(heads, row, strict=True))) for row in rows]
    return spelt or [()] * len(table.rows)


@dataclass(frozen=True)
class Legend:
    numbers: dict[Spelling, int]
    names: Names
    remarks: tuple[Remark, ...] = ()

    def classes(self, file: str, spellings: list[Spelling]) -> Classes:
        if not self.numbers.keys() >= set(spellings):
            raise other_classes(file)
        return Classes(np.array([self.numbers[each] for each in spellings], np.int64), self.names)


def legend_of(
    file: str,
    spellings: Collection[Spelling],
    given: Names | None,
    offer: Offer,
    labels: LabelSet | None,
) -> Legend:
    """Read the classes of all files as if they stood in one table, which `file` stands for."""
    if not spellings:
        return Legend({}, given or offer.names or (labels and labels.names) or COCO_NAMES)
    heads = [head for head, _ in next(iter(spellings))]
    alike = [each for each in spellings if [head for head, _ in each] == heads]
    columns = {head: [each[n][1] for each in alike] for n, head in enumerate(heads)}
    table = Table(file, columns, list(range(1, len(alike) + 1)))
    try:
        classes = read_classes(table, given)
    except InputError as error:  # each file alone has passed
        raise InputError(
            "The files of predictions disagree about their classes. Use the output of one "
            "detector, and give its class names."
        ) from error
    if given is None:
        classes = _by_labels_ids(table, labels) or _named(table, classes, offer, labels)
    numbers = dict(zip(alike, classes.numbers.tolist(), strict=True))
    return Legend(numbers, classes.names, classes.remarks)


def _by_labels_ids(table: Table, labels: LabelSet | None) -> Classes | None:
    """COCO's results use the category ids of the labels that they are meant for."""
    if not (labels and labels.vocabulary) or list(table.columns) != [headings.COCO_CLASS]:
        return None
    ids = table.numbers(headings.COCO_CLASS)[0]
    if not np.isin(ids, labels.category_ids).all():
        return None
    remark = Remark("The category ids in {file} were read as those of the labels.", file=table.file)
    return Classes(np.searchsorted(labels.category_ids, ids), labels.vocabulary, (remark,))


def _named(table: Table, classes: Classes, offer: Offer, labels: LabelSet | None) -> Classes:
    cells = (cell for column in table.columns.values() for cell in column)
    if any(to_number(cell) is None for cell in cells):  # the files have names of their own
        if classes.names == COCO_NAMES:
            return classes
        names, remarks = with_unseen(classes.names, labels)
        return Classes(classes.numbers, names, classes.remarks + remarks)
    if headings.COCO_CLASS in table.columns and offer.names:
        # How the ids are counted depends on how many names there are.
        with suppress(InputError):
            counted = read_classes(table, offer.names)
            names, remarks = offer.taken(classes.names, int(counted.numbers.max()) + 1, True)
            if remarks:
                return Classes(counted.numbers, names, counted.remarks + remarks)
    else:
        names, remarks = offer.taken(classes.names, int(classes.numbers.max()) + 1, True)
        if remarks:
            return Classes(classes.numbers, names, classes.remarks + remarks)
    guess = Remark("The predictions have no class names, so COCO's were taken as a guess.")
    return classes._replace(remarks=classes.remarks + (guess,) * classes.guessed)
