"""CSV, TSV and text with a box on each line."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from nms_core.errors import InputError
from nms_core.io.tables import headerless, headings, refusals
from nms_core.io.tables.table import Table, to_number

DELIMITERS = "\t;,| "  # a comma after those that go with decimal commas
TOP_ROWS = 30  # a title and notes may stand above the header
TOP_CHARACTERS = 100_000

Row = tuple[int, list[str]]  # a line's number and its cells


def read_table(file: str, text: str) -> Table:
    """The delimiter is the one that shows a header with a box in it, or else a row of numbers."""
    top = text[:TOP_CHARACTERS]
    tops = {mark: list(islice(_rows(file, top, mark), TOP_ROWS)) for mark in DELIMITERS}
    for starts_table, read in ((_is_header, _under_header), (_is_numbers, _without_header)):
        for delimiter, rows in tops.items():
            for start, (_, cells) in enumerate(rows):
                if starts_table(cells):
                    return read(file, list(_rows(file, text, delimiter, strict=True)), start)
    raise refusals.no_boxes(file, text.strip().splitlines()[0])


def _rows(file: str, text: str, delimiter: str, strict: bool = False) -> Iterator[Row]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if delimiter == " ":  # numpy.savetxt puts a # before the header
        lines = (line.strip().removeprefix("# ") for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield reader.line_num, stripped
    except csv.Error as error:
        raise InputError(
            "Row {row} of {file} has a quotation mark out of place or an overlong cell. Correct "
            "it, or save the file again if it was cut short.",
            file=file,
            row=reader.line_num,
        ) from error


def _is_header(cells: list[str]) -> bool:
    heads = set(map(headings.plain, cells))
    whole_box = heads.intersection(headings.WHOLE_BOX) and heads.intersection(headings.SCORE)
    return bool(headings.find_box(heads) or whole_box)


def _is_numbers(cells: list[str]) -> bool:
    return sum(to_number(cell) is not None for cell in cells) >= 4


def _under_header(file: str, rows: list[Row], start: int) -> Table:
    (_, header), *body = rows[start:]
    body = [row for row in body if row[1] != header]  # appending to a file repeats its header
    heads = [headings.plain(cell) for cell in header]
    for head in heads:
        if head in headings.KNOWN and heads.count(head) > 1:
            raise InputError(
                "{file} has two columns named {column}. Remove one of them.", file=file, column=head
            )
    columns = dict(zip(heads, _columns(file, body, len(heads)), strict=True))
    return Table(file, columns, [line for line, _ in body])


def _without_header(file: str, rows: list[Row], start: int) -> Table:
    titles, body = rows[:start], rows[start:]
    first = body[0][1]
    width = max(place for place, cell in enumerate(first, 1) if cell)
    if titles and sum(map(bool, titles[-1][1])) >= width - 1:  # no title, but an unknown header
        raise refusals.no_boxes(file, ",".join(titles[-1][1]))
    if width > headerless.MOST_COLUMNS:
        raise refusals.not_upright(file)
    index = 0 if first[0] else 1  # pandas writes an index, and numbers the other columns
    if first[index:width] == list(map(str, range(width - index))):
        body = body[1:]
    columns = _columns(file, body, width)[index:]
    return headerless.read_table(file, columns, [line for line, _ in body])


def _columns(file: str, rows: list[Row], width: int) -> list[list[str]]:
    for line, cells in rows:
        if len(cells) < width or any(cells[width:]):
            raise refusals.uneven(file, line, len(cells), width)
    return [[cells[place] for _, cells in rows] for place in range(width)]
