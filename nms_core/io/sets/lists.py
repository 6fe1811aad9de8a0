"""Box lists: one for each photo, or one for many, such as COCO's results."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

import numpy as np

from nms_core.arrays import Ints
from nms_core.errors import InputError
from nms_core.io import tables
from nms_core.io.files import File, stem_of
from nms_core.io.labels.objects import LabelSet
from nms_core.io.members import Member, same_stem
from nms_core.io.progress import Progress, counted
from nms_core.io.sets.list_classes import Legend, Spelling, legend_of, spellings_in
from nms_core.io.sets.naming import Offer
from nms_core.io.sets.outputs import Outputs, Photo, Read
from nms_core.io.tables.choosing import Choice, choose_image, image_columns, spellings
from nms_core.io.tables.classes import Classes, read_classes
from nms_core.io.tables.table import Table
from nms_core.io.text import read_text
from nms_core.reading import Hints, Reading, Remark
from nms_core.scene import Capture

NO_ROWS = Table("", {}, [])


class Shared(NamedTuple):
    """A list for many photos. It is parsed once, and its numbers are kept."""

    listed: tables.BoxList
    classes: list[Spelling]
    rows: dict[str, Ints]  # by the photo's stem
    unpaired: list[str]
    remarks: tuple[Remark, ...]


def read_shared(
    member: Member, stems: Collection[str], labels: LabelSet | None, hints: Hints
) -> Shared | None:
    """None if the list does not say which image each row belongs to."""
    table = tables.read_table(member.read())
    keys, columns = image_columns(table)
    if not keys:
        return None
    read_classes(table, hints.names)  # to be refused here, where the rows have their numbers
    stem_by_key, remarks = _photos_of(member.name, keys, columns, stems, labels)
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    first_key: dict[str, str] = {}
    for key, stem in stem_by_key.items():
        if first_key.setdefault(stem, key) != key:
            raise same_stem(f"{member.name}: {first_key[stem]}", key, stem)
    paired = {stem: np.array(rows[key]) for key, stem in stem_by_key.items()}
    unpaired = [f"{member.name}: {key}" for key in rows if key not in stem_by_key]
    return Shared(tables.measure(table), spellings_in(table), paired, unpaired, remarks)


def _photos_of(
    file: str,
    keys: list[str],
    columns: list[list[str]],
    stems: Collection[str],
    labels: LabelSet | None,
) -> tuple[dict[str, str], tuple[Remark, ...]]:
    """The stem for each key: by COCO's image ids or by name, whichever finds more photos."""
    loose = defaultdict(list)
    for stem in stems:
        loose[spellings(stem + ".jpg")[-1]].append(stem)

    def called(cell: str) -> str | None:
        exact = [name for name in (cell, stem_of(cell)) if name in stems]
        alike = exact[:1] or [stem for name in set(spellings(cell)) for stem in loose.get(name, ())]
        return alike[0] if len(alike) == 1 else None

    ways = [dict(zip(keys, column, strict=True)) for column in columns]
    named = [{key: own for key, cell in way.items() if (own := called(cell))} for way in ways]
    by_name, ids = max(named, key=len), labels.stems if labels else {}
    by_id = {key: ids[key] for key in dict.fromkeys(keys) if key in ids and ids[key] in stems}
    # Beside a column of file names, an id may be the detector's own.
    if by_id == by_name or len(by_id) < len(by_name) + (len(columns) > 1):
        return by_name, ()
    return by_id, (Remark("The image ids in {file} were read as those of the labels.", file=file),)


def open_lists(
    own: dict[str, Member],
    shared: list[Shared],
    offer: Offer,
    labels: LabelSet | None,
    hints: Hints,
    progress: Progress,
) -> Outputs:
    """`own` has the lists that are named after a photo, by its stem."""
    sources = {stem: member.name for stem, member in own.items()}
    for each in shared:
        for stem in each.rows:
            if sources.setdefault(stem, each.listed.file) != each.listed.file:
                raise same_stem(sources[stem], each.listed.file, stem)
    seen = _survey(list(own.values()), hints, progress)
    seen |= {spelling: None for each in shared for spelling in each.classes}
    legend = legend_of(next(iter(sources.values())), seen, hints.names, offer, labels)
    readers: dict[str, Read] = {
        stem: partial(_read_own, member, legend, hints) for stem, member in own.items()
    }
    for each in shared:
        classes = legend.classes(each.listed.file, each.classes)
        for stem, rows in each.rows.items():
            readers[stem] = partial(_read_rows, each.listed, classes, rows, hints)
    remarks = legend.remarks + tuple(remark for each in shared for remark in each.remarks)
    unpaired = [name for each in shared for name in each.unpaired]
    # YOLO writes no file for a photo without detections, and a shared list has no row for it.
    sparse = shared or all(member.suffix == ".txt" for member in own.values())
    nothing = partial(_read_table, NO_ROWS, legend, hints) if sparse else None
    return Outputs(readers, legend.names, remarks, unpaired, nothing)


def _survey(members: list[Member], hints: Hints, progress: Progress) -> dict[Spelling, None]:
    """Every way in which the files give a class, in the order found."""
    seen: dict[Spelling, None] = {}
    errors = []
    for member in counted(members, progress):
        try:
            table = _table_in(member.read())
            if table.rows:
                read_classes(table, hints.names)
                seen |= dict.fromkeys(spellings_in(table))
        except InputError as error:  # it is reported again when its item is read
            errors.append(InputError(error.template, **error.values))
    if errors and not seen:
        raise errors[0]
    return seen


def _table_in(file: File) -> Table:
    is_text = file.name.lower().endswith(".txt")
    if is_text and len(file.data) < 100 and not read_text(file, may_be_empty=True).strip():
        return NO_ROWS
    return tables.read_table(file)


def _read_own(
    member: Member, legend: Legend, hints: Hints, photo: Photo
) -> tuple[Capture, Reading]:
    return _read_table(_table_in(member.read()), legend, hints, photo)


def _read_table(
    table: Table, legend: Legend, hints: Hints, photo: Photo
) -> tuple[Capture, Reading]:
    listed, spelt = tables.measure(table), spellings_in(table)
    if not legend.numbers.keys() >= set(spelt):
        read_classes(table, hints.names)  # which can name the row that is at fault
    choice = choose_image(table, photo.name, None)
    return tables.place(listed, legend.classes(table.file, spelt), choice, photo.size, hints)


def _read_rows(
    listed: tables.BoxList, classes: Classes, rows: Ints, hints: Hints, photo: Photo
) -> tuple[Capture, Reading]:
    return tables.place(listed, classes, Choice(rows), photo.size, hints)
