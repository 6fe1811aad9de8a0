"""An IoU's arithmetic as a student writes it, for the playground and the homework's key."""

from typing import NamedTuple

from nms_core import boxes
from nms_core.arrays import Floats


class Sums(NamedTuple):
    intersection: str
    union: str
    ratio: str  # the division alone: its result is the core's to give
    exact: bool  # the result has at most two decimals


def area(box: Floats) -> str:
    width, height = box[2:] - box[:2]
    return f"{width:g} × {height:g} = {boxes.area(box):,.0f}"


def sums(pair: Floats) -> Sums:
    common = boxes.intersection(*pair)
    (first, second), shared = boxes.area(pair).tolist(), float(boxes.area(common))
    union = first + second - shared
    return Sums(
        area(common) if shared else "0",
        f"{first:,.0f} + {second:,.0f} − {shared:,.0f} = {union:,.0f}",
        f"{shared:,.0f} ÷ {union:,.0f}",
        exact=not union or shared * 100 % union == 0,
    )
