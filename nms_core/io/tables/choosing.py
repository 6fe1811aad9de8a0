"""Which rows belong to the photo, in a list that covers several images."""

from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np

from nms_core.arrays import Flags, Ints
from nms_core.errors import InputError, NeedsChoice
from nms_core.io.tables import headings
from nms_core.io.tables.table import Table
from nms_core.reading import Remark


class Choice(NamedTuple):
    rows: Flags | Ints
    image: str | None = None
    images: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()


def image_columns(table: Table) -> tuple[list[str], list[list[str]]]:
    """Each row's image, and all the columns that name images. Empty if there are none."""
    columns = [table.columns[head] for head in table.filled(headings.IMAGE)]
    # Beside the frames of a video, a file name tells no rows apart.
    keys = max(columns, key=lambda column: len(set(column)), default=[])
    if "" in keys:
        raise InputError(
            "Row {row} of {file} does not say which image it belongs to. Fill it in.",
            file=table.file,
            row=table.rows[keys.index("")],
        )
    return keys, columns


def choose_image(table: Table, photo_name: str, wanted: str | None) -> Choice:
    keys, columns = image_columns(table)
    if not columns:
        return Choice(np.ones(len(table.rows), bool))
    images = tuple(dict.fromkeys(keys))
    own = _called(photo_name, keys, columns)
    found = images if len(images) == 1 else own if wanted is None else (wanted,)
    if len(found) == 1 and found[0] not in images:
        found = _called(found[0], keys, columns)
    if len(found) != 1:
        raise NeedsChoice(
            "{file} has boxes for {count} images, and does not tell which is {photo}. "
            "Choose the image.",
            hint="image",
            choices=images,
            file=table.file,
            count=len(images),
            photo=wanted or photo_name,
        )
    image = found[0]
    rows = np.array([key == image for key in keys])
    remarks = () if image in own else (_other_name(table.file, image, photo_name),)
    return (
        Choice(rows, image, images, remarks) if len(images) > 1 else Choice(rows, None, (), remarks)
    )


def _called(name: str, keys: list[str], columns: list[list[str]]) -> tuple[str, ...]:
    """The images that go by this name, in any of the columns."""
    stem = spellings(name)[-1]
    pairs = {pair for column in columns for pair in zip(keys, column, strict=True)}
    return tuple({key for key, cell in pairs if stem in spellings(cell)})


def spellings(name: str) -> list[str]:
    """With its suffix and without. 000000000139.jpg is COCO's image 139."""
    path = PureWindowsPath(name.lower())  # which splits at both kinds of slash
    return [part.lstrip("0") if part.isdecimal() else part for part in (path.name, path.stem)]


def _other_name(file: str, image: str, photo_name: str) -> Remark:
    return Remark(
        "These boxes are for image {image} in {file}, but the photo is {photo}. Check that they "
        "belong together.",
        file=file,
        image=image,
        photo=photo_name,
    )
