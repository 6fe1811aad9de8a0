"""Stage 11: move each kept box to the score-weighted mean of the boxes that overlap it."""

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.grid import box_in, build_grid, slots, window
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.backends.cpu.overlap import Box, box_at, iou


@helper
def add_weighted(total: Box, box: Box, weight: float) -> Box:
    return (
        total[0] + weight * box[0],
        total[1] + weight * box[1],
        total[2] + weight * box[2],
        total[3] + weight * box[3],
    )


@kernel
def weighted_means(
    boxes: Floats, scores: Floats, groups: Ints, keep: Ints, iou_thres: float
) -> tuple[Floats, Ints]:
    """Each kept box's mean, and how many candidates support it. A box always supports itself."""
    grid, threshold = build_grid(boxes, groups), np.float32(iou_thres)
    weights = np.empty(len(boxes), np.float64)  # by slot
    for rank in range(len(boxes)):
        weights[grid.slot_of[rank]] = scores[rank]
    close = np.empty(len(boxes), np.bool_)
    merged = np.empty((len(keep), 4), np.float32)
    support = np.zeros(len(keep), np.int64)
    for i, rank in enumerate(keep):
        box = box_at(boxes, rank)
        total, weight = (0.0, 0.0, 0.0, 0.0), 0.0
        near = window(grid, box, groups[rank], np.float64(threshold))
        for row in range(near.rows):
            start, stop = slots(grid, near, row)
            for slot in range(start, stop):  # apart from the sums, so that it vectorises
                close[slot] = iou(box, box_in(grid.corners, slot)) > threshold
            close[grid.slot_of[rank]] = True
            for slot in range(start, stop):
                if close[slot]:
                    total = add_weighted(total, box_in(grid.corners, slot), weights[slot])
                    weight += weights[slot]
                    support[i] += 1
        for side in range(4):
            merged[i, side] = total[side] / weight
    return merged, support
