"""Which column is which, in a list that does not say."""

from typing import NamedTuple

from nms_core.errors import InputError
from nms_core.io.signs import LARGEST_FRACTION
from nms_core.io.tables import headings, refusals
from nms_core.io.tables.table import Table, to_number
from nms_core.reading import Remark

MOST_COLUMNS = 7

Column = list[float | None]  # None for text


class Order(NamedTuple):
    """The places of the box's first number, the score and the class."""

    box: int
    score: int
    cls: int | None


YOLO = Order(box=1, score=5, cls=0)
ORDERS = {
    5: (Order(0, 4, None),),
    6: (Order(0, 4, 5), Order(0, 5, 4), Order(2, 1, 0), YOLO),
}


def read_table(file: str, columns: list[list[str]], rows: list[int]) -> Table:
    numbers = [list(map(to_number, column)) for column in columns]
    labels = len(columns) >= 5 and _is_class(numbers[0]) and all(map(_is_fraction, numbers[1:5]))
    if len(columns) < 5 or (labels and all(map(_is_class, numbers[5:]))):
        raise refusals.no_scores(file)
    # Tracking adds an id after the confidence.
    is_yolo = labels and file.lower().endswith(".txt") and all(map(_is_class, numbers[6:]))
    order = YOLO if is_yolo else _only_order(file, numbers)
    named = dict(zip(headings.UNNAMED_BOX, columns[order.box : order.box + 4], strict=True))
    named["score"] = columns[order.score]
    if order.cls is not None:
        named["class"] = columns[order.cls]
    return Table(file, named, rows, "cxcywh" if is_yolo else None, (_stated(file, order),))


def _only_order(file: str, numbers: list[Column]) -> Order:
    fitting = [
        order
        for order in ORDERS.get(len(numbers), ())
        if _is_score(numbers[order.score]) and (order.cls is None or _is_class(numbers[order.cls]))
    ]
    if len(fitting) != 1:
        raise InputError(
            "{file} has no header, and its values do not tell which column is the class and which "
            "the score from 0 to 1. Add a header such as xmin,ymin,xmax,ymax,confidence,class.",
            file=file,
        )
    return fitting[0]


def _is_class(column: Column) -> bool:
    return all(value is None or (value >= 0 and value.is_integer()) for value in column)


def _is_fraction(column: Column) -> bool:
    return not any(value and abs(value) > LARGEST_FRACTION for value in column)


def _is_score(column: Column) -> bool:
    """A column of only 0 and 1 is more likely the class."""
    return not any(value and (value < 0 or value > 1) for value in column) and not _is_class(column)


def _stated(file: str, order: Order) -> Remark:
    if order.cls is None:
        return Remark(
            "{file} has no header. Column {score} was read as the score.",
            file=file,
            score=order.score + 1,
        )
    return Remark(
        "{file} has no header. Column {score} was read as the score and column {cls} as the class.",
        file=file,
        score=order.score + 1,
        cls=order.cls + 1,
    )
