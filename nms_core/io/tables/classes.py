"""Each row's class, and what the classes are called."""

from typing import NamedTuple

import numpy as np

from nms_core.arrays import Ints
from nms_core.errors import InputError
from nms_core.io.names import COCO_IDS, COCO_NAMES, MAX_CLASSES, unguarded, usual_names
from nms_core.io.tables import headings
from nms_core.io.tables.table import Table, to_number
from nms_core.reading import Remark

Names = tuple[str, ...]


class Classes(NamedTuple):
    numbers: Ints
    names: Names
    remarks: tuple[Remark, ...] = ()
    guessed: bool = False


def read_classes(table: Table, given: Names | None) -> Classes:
    numbered, named = _class_columns(table)
    labels = [unguarded(cell) for cell in table.columns[named]] if named else []
    if numbered is None:
        return _by_name(table, labels, given) if named else _one_class(table, given)
    numbers = _whole_numbers(table, numbered)
    if named and not given:
        return _by_both(table, numbers, labels)
    if numbered == headings.COCO_CLASS:
        return _by_category(table, numbers, given)
    return _by_number(table, numbers, given)


def _class_columns(table: Table) -> tuple[str | None, str | None]:
    """The headings of the class's number and of its name. A `class` or `label` may be either."""
    numbered, named = table.filled(headings.CLASS_NUMBER), table.filled(headings.CLASS_NAME)
    for head in table.filled(headings.CLASS_EITHER):
        cells = set(table.columns[head])
        mostly_numbers = sum(to_number(cell) is not None for cell in cells) * 2 >= len(cells)
        (numbered if mostly_numbers else named).append(head)
    return next(iter(numbered), None), next(iter(named), None)


def _whole_numbers(table: Table, head: str) -> Ints:
    values = table.numbers(head)[0]
    wrong = np.flatnonzero(values != np.clip(np.round(values), 0, MAX_CLASSES - 1))
    if len(wrong):
        raise InputError(
            "Row {row} of {file} has the class {value}. Number the classes with whole numbers "
            "from 0 to {limit}.",
            file=table.file,
            row=table.rows[wrong[0]],
            value=table.columns[head][wrong[0]][:40],
            limit=MAX_CLASSES - 1,
        )
    return np.asarray(values, np.int64)


def _one_class(table: Table, given: Names | None) -> Classes:
    remark = Remark("{file} has no class column, so all its boxes are one class.", file=table.file)
    numbers = np.zeros(len(table.rows), np.int64)
    return Classes(numbers, given or usual_names(1), (remark,) if table.rows else ())


def _by_name(table: Table, labels: list[str], given: Names | None) -> Classes:
    found = set(labels) - {""}
    names = given or (COCO_NAMES if found <= set(COCO_NAMES) else tuple(sorted(found)))
    number_of = {name: number for number, name in enumerate(names)}
    numbers = np.array([number_of.get(label, -1) for label in labels])
    _check_named(table, numbers < 0, labels)
    return Classes(numbers, names)


def _by_both(table: Table, numbers: Ints, labels: list[str]) -> Classes:
    name_of: dict[int, str] = {}
    for row, number, label in zip(table.rows, numbers.tolist(), labels, strict=True):
        if label and name_of.setdefault(number, label) != label:
            raise InputError(
                "Row {row} of {file} calls class {number} “{name}”, but an earlier row calls it "
                "“{earlier}”. Give each class one name.",
                file=table.file,
                row=row,
                number=number,
                name=label[:40],
                earlier=name_of[number][:40],
            )
    count = int(numbers.max()) + 1
    if count <= len(COCO_NAMES) and name_of.items() <= set(enumerate(COCO_NAMES)):
        return Classes(numbers, COCO_NAMES)
    return Classes(numbers, tuple(name_of.get(number, str(number)) for number in range(count)))


def _by_number(table: Table, numbers: Ints, given: Names | None) -> Classes:
    if given:
        _check_named(table, numbers >= len(given), numbers.tolist())
        return Classes(numbers, given)
    count = int(numbers.max()) + 1
    if count > len(COCO_NAMES):
        return Classes(numbers, usual_names(count))
    return Classes(numbers, COCO_NAMES, guessed=True)


def _by_category(table: Table, ids: Ints, given: Names | None) -> Classes:
    """Tools number COCO's `category_id` in three ways, and the file does not say which."""
    count = len(given or COCO_NAMES)
    if count == len(COCO_NAMES) and np.isin(ids, COCO_IDS).all():
        numbers = np.searchsorted(COCO_IDS, ids)
        remark = Remark(
            "The category ids in {file} were read as COCO's own, which run from 1 to 90 with gaps.",
            file=table.file,
        )
    else:
        # A list of 91 names has a place for every id, and for the background at 0.
        first = int(ids.min() > 0 and ids.max() <= count and count != 91)
        numbers = ids - first
        remark = Remark(
            "The category ids in {file} were read as counting from {first}.",
            file=table.file,
            first=first,
        )
    return _by_number(table, numbers, given)._replace(remarks=(remark,))


def _check_named(table: Table, unnamed: Ints, classes: list[str] | list[int]) -> None:
    if unnamed.any():
        place = int(unnamed.argmax())
        raise InputError(
            "Row {row} of {file} has the class “{value}”, which is not among the class names. "
            "Correct that row, or give names for all the classes.",
            file=table.file,
            row=table.rows[place],
            value=str(classes[place])[:40],
        )
