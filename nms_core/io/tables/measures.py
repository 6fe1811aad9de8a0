"""A table's boxes and scores."""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from nms_core.arrays import Floats, to_float32
from nms_core.errors import InputError, NeedsChoice
from nms_core.io.tables import headings, refusals
from nms_core.io.tables.json_lists import to_columns
from nms_core.io.tables.table import Table, to_number
from nms_core.reading import BOX_FORMATS, BoxFormat

COCO_BOX = ("left", "top", "width", "height")
# Python prints a dict or a tuple almost as JSON does.
_TO_JSON = str.maketrans("'()", '"[]')


def unpacked(table: Table) -> Table:
    """A box that fills one cell, spread over four columns."""
    head = next((head for head in headings.WHOLE_BOX if head in table.columns), None)
    if head is None or headings.find_box(table.columns):
        return table
    cells = zip(table.rows, table.columns[head], strict=True)
    parts = COCO_BOX if headings.COCO_CLASS in table.columns else headings.UNNAMED_BOX
    spread = to_columns([_box_in(table.file, row, cell, parts) for row, cell in cells])
    for score in table.filled(headings.SCORE):  # inside its cell, a box keeps its decimal points
        spread[score] = [cell.replace(",", ".") for cell in table.columns[score]]
    return replace(table, columns=table.columns | spread)


def _box_in(file: str, row: int, cell: str, parts: headings.Heads) -> dict[str, Any]:
    try:
        box = json.loads(cell.translate(_TO_JSON).replace("nan", "NaN"))
    except (ValueError, RecursionError):
        box = None
    if isinstance(box, dict):
        return box
    if isinstance(box, list) and len(box) > 4:
        raise refusals.not_upright(file)
    if isinstance(box, list) and len(box) == 4:
        return dict(zip(parts, box, strict=True))
    raise InputError(
        "Row {row} of {file} has “{value}” where a box of four numbers belongs. Correct or remove "
        "that row.",
        file=file,
        row=row,
        value=cell[:40],
    )


def read_measures(table: Table) -> tuple[Floats, Floats, BoxFormat | None]:
    """(n, 4) boxes as they are written, their scores, and the format that the headings tell."""
    if not table.rows:
        return np.zeros((0, 4), np.float32), np.zeros(0, np.float32), "xyxy"
    for head in table.filled(headings.ROTATION):
        if any(map(to_number, table.columns[head])):
            raise refusals.not_upright(table.file)
    box = headings.find_box(table.columns)
    if box is None:
        raise refusals.no_boxes(table.file, ",".join(table.columns) or "[{")
    scored = table.filled(headings.SCORE)
    if not scored:
        raise refusals.no_scores(table.file)
    values = to_float32(table.numbers(*box[0], scored[0]))
    scores = values[-1]
    _check_scores(table, scored[0], scores)
    return values[:4].T, scores, box[1]


def _check_scores(table: Table, head: str, scores: Floats) -> None:
    outside = np.flatnonzero((scores < 0) | (scores > 1))
    if len(outside):
        raise InputError(
            "Row {row} of {file} has the score {value}. Save scores from 0 to 1: divide "
            "percentages by 100, and pass logits through a sigmoid.",
            file=table.file,
            row=table.rows[outside[0]],
            value=table.columns[head][outside[0]][:40],
        )


def ask_box_format(file: str) -> NeedsChoice:
    return NeedsChoice(
        "{file} does not say whether a box is two corners, a corner and a size, or a centre and a "
        "size. Choose the box format.",
        hint="box_format",
        choices=BOX_FORMATS,
        file=file,
    )
