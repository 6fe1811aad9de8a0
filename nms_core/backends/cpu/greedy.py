"""Stages 9 and 10: the greedy loop.

It is the textbook loop with two changes. A winner is compared only with its neighbours on the
grid. And nothing is taken out of a queue: a removed box is marked with the rank of its remover,
which is all that the trace needs.
"""

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.grid import Grid, box_in, build_grid, slots, window
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.backends.cpu.overlap import iou
from nms_core.results import WAITING


@helper
def remove_rivals(grid: Grid, decider: Ints, rank: int, group: int, threshold: np.float32) -> None:
    """Mark every box that overlaps the winner too much, unless an earlier winner has."""
    corners = grid.corners
    winner = box_in(corners, grid.slot_of[rank])
    near = window(grid, winner, group, np.float64(threshold))
    for row in range(near.rows):
        start, stop = slots(grid, near, row)
        if near.side == 1:  # a lone cell is in rank order, so all before the winner are decided
            start = np.uint64(grid.slot_of[rank] + 1)
        for slot in range(start, stop):
            too_close = iou(winner, box_in(corners, slot)) > threshold
            decider[slot] = min(decider[slot], np.int32(rank if too_close else WAITING))


@kernel
def greedy(boxes: Floats, groups: Ints, iou_thres: float, max_det: int) -> tuple[Ints, Ints]:
    """The kept ranks and each candidate's decider, for boxes that come best first."""
    grid = build_grid(boxes, groups)
    decider = np.full(len(boxes), WAITING, np.int32)  # by slot
    keep = np.empty(min(len(boxes), max_det), np.int64)
    kept = 0
    by_rank = np.empty(len(boxes), np.int32)
    for rank in range(len(boxes)):
        slot = grid.slot_of[rank]
        if decider[slot] == WAITING and kept < max_det:
            decider[slot] = keep[kept] = rank
            kept += 1
            remove_rivals(grid, decider, rank, groups[rank], np.float32(iou_thres))
        by_rank[rank] = decider[slot]
    return keep[:kept], by_rank
