"""YOLO's labels: a text file for each photo, with a line for each object, in 0..1 units."""

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.labels.objects import Corners, Object, Objects
from nms_core.io.signs import LARGEST_FRACTION
from nms_core.io.tables.table import to_number
from nms_core.io.text import read_text


def read_yolo(file: File, names: tuple[str, ...] | None, keypoints: bool = False) -> Objects:
    """Without `names`, an object is named by its number. Only a data.yaml tells of keypoints."""
    listed = []
    for row, line in enumerate(read_text(file, may_be_empty=True).splitlines(), 1):
        if not (cells := line.partition("#")[0].split()):
            continue
        found = parse_line(cells[:5] if keypoints else cells)
        if found is None:
            raise InputError(
                "Row {row} of {file} is “{value}”. A YOLO label is a class number, and then a box "
                "(cx cy w h) or a polygon in 0 to 1 units, with no confidence.",
                file=file.name,
                row=row,
                value=line.strip()[:60],
            )
        listed.append(Object(_name(file.name, row, found[0], names), found[1]))
    return Objects(file.name, listed, fractions=True)


def parse_line(cells: list[str]) -> tuple[int, Corners] | None:
    """The class and the box, or None if this is not a label."""
    numbers = [number for cell in cells if (number := to_number(cell)) is not None]
    if len(numbers) != len(cells) or len(numbers) < 5 or len(numbers) % 2 == 0:
        return None
    cls, *values = numbers
    if not (cls >= 0 and cls.is_integer() and all(abs(v) < LARGEST_FRACTION for v in values)):
        return None
    if len(values) > 4:
        xs, ys = values[::2], values[1::2]
        return int(cls), (min(xs), min(ys), max(xs), max(ys))
    x, y, width, height = values
    corners = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return (int(cls), corners) if min(width, height) >= 0 else None


def _name(file: str, row: int, number: int, names: tuple[str, ...] | None) -> str:
    if names is None:
        return str(number)
    if number >= len(names):
        raise InputError(
            "Row {row} of {file} has the class “{value}”, which is not among the class names. "
            "Correct that row, or give names for all the classes.",
            file=file,
            row=row,
            value=str(number)[:40],
        )
    return names[number]
