"""Where a visitor is on the Pipeline page, as the address and the viewer write it."""

from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from nms_lab.options import index_in

KEYS = ("stage", "row", "cls", "prior")
MOST_PRIORS = 20
FARTHEST = 100_000  # pixels; NaN is not within it either


class Stage(IntEnum):
    RAW = 0
    OBJECTNESS = 1
    PRIORS = 2
    SCORE = 3
    CORNERS = 4
    CLASS = 5
    FILTER = 6
    SORT = 7
    SEPARATE = 8
    LOOP = 9
    LIMIT = 10
    MERGE = 11
    OUTPUT = 12


class Prior(NamedTuple):
    """A prior label, in the photo's pixels."""

    cls: int
    x1: float
    y1: float
    x2: float
    y2: float


def stage_in(query: Mapping[str, str]) -> Stage:
    index = index_in(query, "stage", len(Stage))
    return Stage.OBJECTNESS if index is None else Stage(index)


def priors_in(query: Mapping[str, str], class_count: int) -> tuple[Prior, ...]:
    """Labels written as `class,x1,y1,x2,y2;...`. One that makes no sense is left out."""
    priors = []
    for text in query.get("prior", "").split(";"):
        with suppress(ValueError):
            cls, *corners = text.split(",")
            x1, y1, x2, y2 = box = [float(side) for side in corners]
            if 0 <= int(cls) < class_count and all(abs(side) <= FARTHEST for side in box):
                priors.append(Prior(int(cls), x1, y1, x2, y2))
    return tuple(priors[:MOST_PRIORS])


def priors_text(priors: tuple[Prior, ...]) -> str:
    return ";".join(",".join(f"{value:g}" for value in prior) for prior in priors)
