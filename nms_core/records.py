"""The answers that a trace gives."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from nms_core.arrays import Flags, Floats, Ints


class Verdict(Enum):
    """What can become of a row, or of one of its classes, in the order of the stages."""

    NOT_FINITE = "not_finite"
    LOW_OBJECTNESS = "low_objectness"
    LOW_SCORE = "low_score"
    NOT_BEST_CLASS = "not_best_class"
    CLASS_FILTERED = "class_filtered"
    CUT_BY_MAX_NMS = "cut_by_max_nms"
    SUPPRESSED = "suppressed"
    FADED = "faded"
    CUT_BY_MAX_DET = "cut_by_max_det"
    NOT_REDUNDANT = "not_redundant"
    KEPT = "kept"


class Decay(NamedTuple):
    """Soft-NMS lowered a score."""

    by: int
    overlap: float
    score: float  # what was left of it


@dataclass(frozen=True)
class Fate:
    """What became of one class of one row. Other boxes are named by rank."""

    verdict: Verdict
    row: int
    cls: int
    score: float
    rank: int | None = None  # its place among the candidates, if it entered the loop
    iteration: int | None = None  # the one that decided it, counted from 1
    by: int | None = None  # the box that removed it
    overlap: float | None = None  # with that box
    merged: tuple[int, ...] = ()  # the other boxes in its mean
    decays: tuple[Decay, ...] = ()  # in order; `score` is from before them


@dataclass(frozen=True, eq=False)
class Step:
    """One iteration. The arrays run along the queue behind the winner, best first."""

    iteration: int
    winner: int
    queue: Ints
    compared: Flags  # False for a box of another class, or one that `fast` has removed already
    overlaps: Floats  # with the winner, by the method's measure
    removed: Flags
    scores: Floats  # as the iteration found them
    softened: Floats  # as it left them


class Counts(NamedTuple):
    """How many are left after each stage."""

    rows: int
    objectness: int
    scored: int
    candidates: int  # after the class filter
    sorted: int  # after max_nms
    kept: int
    detections: int  # after merge has dropped what is not redundant
