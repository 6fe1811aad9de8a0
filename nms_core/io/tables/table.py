"""What every kind of box list is first turned into: columns of text."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nms_core.errors import InputError
from nms_core.reading import BoxFormat, Remark


@dataclass(frozen=True)
class Table:
    file: str
    columns: dict[str, list[str]]
    """By heading, in the spelling of `headings.plain`."""
    rows: list[int]
    """Where each row is in the file, from 1: its line, or its place in a JSON list."""
    usual_format: BoxFormat | None = None
    """For a file whose headings do not tell its box format."""
    remarks: tuple[Remark, ...] = ()

    def filled(self, headings: Iterable[str]) -> list[str]:
        """Those of these headings that have anything under them."""
        return [heading for heading in headings if any(self.columns.get(heading, ()))]

    def numbers(self, *headings: str) -> NDArray[np.float64]:
        """(columns, rows). Beside a decimal point, 1,234 might be either number, and is refused."""
        columns = [self.columns[heading] for heading in headings]
        if not any("." in "".join(column) for column in columns):
            columns = [[cell.replace(",", ".") for cell in column] for column in columns]
        return np.array([self._parse(column) for column in columns])

    def _parse(self, column: list[str]) -> list[float]:
        values = []
        for row, cell in zip(self.rows, column, strict=True):
            try:
                values.append(float(cell[:-1]) / 100 if cell.endswith("%") else float(cell))
            except ValueError:
                raise InputError(
                    "Row {row} of {file} has “{value}” where a number belongs. Write plain "
                    "numbers, all with the same decimal mark.",
                    file=self.file,
                    row=row,
                    value=cell[:40],
                ) from None
        return values


def to_number(cell: str) -> float | None:
    """The number in a cell, with either decimal mark."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None
