"""Stages 9 and 10: the greedy loop, for every method that removes boxes outright.

It is the textbook loop with two changes. A winner is compared only with its neighbours on the
grid. And nothing is taken out of a queue: a removed box is marked with the rank of its remover,
which is all that the trace needs.
"""

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.grid import Grid, box_in, build_grid, slots, window
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.backends.cpu.overlap import DIOU, IOS, IOU, diou, overlap
from nms_core.results import WAITING


@helper
def remove_rivals(
    grid: Grid, decider: Ints, rank: int, group: int, limit: np.float32, measure: int
) -> None:
    """Mark every box that overlaps the winner too much, unless an earlier winner has."""
    corners = grid.corners
    winner = box_in(corners, grid.slot_of[rank])
    # DIoU is never above IoU. But any box that touches can be mostly inside the winner.
    near = window(grid, winner, group, 0.0 if measure == IOS else np.float64(limit))
    for row in range(near.rows):
        start, stop = slots(grid, near, row)
        if near.side == 1:  # a lone cell is in rank order, so all before the winner are decided
            start = np.uint64(grid.slot_of[rank] + 1)
        for slot in range(start, stop):
            too_close = overlap(winner, box_in(corners, slot), measure, 1.0) > limit
            decider[slot] = min(decider[slot], np.int32(rank if too_close else WAITING))


@helper
def pardon(
    grid: Grid, decider: Ints, rank: int, group: int, limit: np.float32, beta: float
) -> None:
    """DIoU with a power, which is slow: it is worked out only for those that IoU has marked."""
    winner = box_in(grid.corners, grid.slot_of[rank])
    near = window(grid, winner, group, np.float64(limit))
    for row in range(near.rows):
        start, stop = slots(grid, near, row)
        marked, count = np.empty(stop - start, np.uint64), 0
        for slot in range(start, stop):
            marked[count] = slot
            count += decider[slot] == rank
        for slot in marked[:count]:
            if not diou(winner, box_in(grid.corners, slot), beta) > limit:
                decider[slot] = WAITING
    decider[grid.slot_of[rank]] = rank


@kernel
def greedy(
    boxes: Floats,
    groups: Ints,
    iou_thres: float,
    max_det: int,
    measure: int,
    beta: float,
    fast: bool,
) -> tuple[Ints, Ints]:
    """The kept ranks and each candidate's decider, for boxes that come best first.

    With `fast`, a box that has been removed still removes others.
    """
    grid, limit = build_grid(boxes, groups), np.float32(iou_thres)
    decider = np.full(len(boxes), WAITING, np.int32)  # by slot
    by_rank = np.empty(len(boxes), np.int32)
    keep = np.empty(min(len(boxes), max_det), np.int64)
    kept = 0
    for rank in range(len(boxes)):
        slot, group = grid.slot_of[rank], groups[rank]
        if kept < max_det and (fast or decider[slot] == WAITING):
            if decider[slot] == WAITING:
                decider[slot] = keep[kept] = rank
                kept += 1
            # Constants let the compiler make a SIMD loop of its own for each measure.
            if measure == IOS:
                remove_rivals(grid, decider, rank, group, limit, IOS)
            elif measure == DIOU and beta == 1:
                remove_rivals(grid, decider, rank, group, limit, DIOU)
            else:
                remove_rivals(grid, decider, rank, group, limit, IOU)
                if measure == DIOU:
                    pardon(grid, decider, rank, group, limit, beta)
        by_rank[rank] = decider[slot]
    return keep[:kept], by_rank
