"""What the stages hand to each other. The arrays are NumPy's or torch's, as the backend has it."""

from typing import NamedTuple

from nms_core.arrays import Array, to_numpy

WAITING = 2**31 - 1  # in `Outcome.decider`: the loop ended before this candidate was decided


class Candidates(NamedTuple):
    """What enters the loop, best first. A candidate's position here is its rank."""

    boxes: Array  # (n, 4)
    scores: Array
    classes: Array
    rows: Array  # the raw row that each came from
    found: int  # how many there were before max_nms cut them

    def on_host(self) -> "Candidates":
        boxes, scores, classes, rows = map(to_numpy, self[:4])
        return Candidates(boxes, scores, classes, rows, self.found)


class Outcome(NamedTuple):
    """What the loop did."""

    keep: Array  # ranks, in the order in which they were kept
    scores: Array  # of the kept boxes, softened if the method softens
    # For each candidate, the rank of the box that removed it, its own if it was kept, or WAITING.
    # A backend that has extra work to find this leaves it None until a trace is asked for.
    decider: Array | None


class Run(NamedTuple):
    """One image, all the way through."""

    candidates: Candidates
    outcome: Outcome
    detections: Array  # (n, 6): x1, y1, x2, y2, score, class
    merged: Array | None = None  # for each kept box, where merge moved it
    support: Array | None = None  # and how many candidates went into that mean, itself included
