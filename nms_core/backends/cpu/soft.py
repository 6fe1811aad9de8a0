"""Soft-NMS: a winner lowers its rivals' scores instead of removing them.

Each box has a level in float64 that stands for its score. For the Gaussian rule the level is the
score's logarithm, so that a decay is a subtraction and the slow `exp` waits until the box is next
in line. Scores only fall, so the heap may hold old ones: a box that reaches the top with an old
score goes back in with its new one.
"""

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.grid import Grid, box_in, build_grid, slots, window
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.backends.cpu.keys import WORST, index_of, pack, replace_top
from nms_core.backends.cpu.overlap import iou
from nms_core.results import WAITING

Levels = NDArray[np.float64]
Rule = tuple[bool, np.float32, float]  # Gaussian or linear, the IoU threshold, 1 / sigma


@helper
def to_level(score: float, rule: Rule) -> float:
    return np.log(score) if rule[0] else score


@helper
def to_score(level: float, rule: Rule) -> float:
    return np.exp(level) if rule[0] else level


@helper
def decayed(level: float, overlap: np.float32, rule: Rule) -> float:
    gaussian, threshold, per_sigma = rule
    wide = np.float64(overlap)
    if gaussian:
        return level - wide * wide * per_sigma
    return level * (1 - wide) if overlap > threshold else level


@helper
def soften_rivals(
    grid: Grid, levels: Levels, decider: Ints, rank: int, group: int, rule: Rule, floor: float
) -> None:
    corners = grid.corners
    winner = box_in(corners, grid.slot_of[rank])
    near = window(grid, winner, group, 0.0 if rule[0] else np.float64(rule[1]))
    for row in range(near.rows):
        start, stop = slots(grid, near, row)
        for slot in range(start, stop):
            level = levels[slot] = decayed(levels[slot], iou(winner, box_in(corners, slot)), rule)
            fades = (level <= floor) & (decider[slot] == WAITING)
            decider[slot] += np.int32(rank - WAITING if fades else 0)


@kernel
def soft(
    boxes: Floats,
    scores: Floats,
    groups: Ints,
    tie_order: Ints,
    gaussian: bool,
    iou_thres: float,
    sigma: float,
    conf_thres: float,
    max_det: int,
) -> tuple[Ints, Floats, Ints]:
    """The kept ranks, their softened scores and each candidate's decider.

    The boxes come best first. Of two equal scores, the rank that is earlier in `tie_order` wins.
    """
    grid, rule = build_grid(boxes, groups), (gaussian, np.float32(iou_thres), 1 / sigma)
    conf = np.float32(conf_thres)
    # The score at which rounding to float32 starts to give more than `conf`.
    floor = to_level((np.float64(conf) + np.nextafter(conf, np.float32(2))) / 2, rule)
    levels = np.empty(len(boxes), np.float64)
    for rank in range(len(boxes)):
        levels[grid.slot_of[rank]] = to_level(np.float64(scores[rank]), rule)
    decider = np.full(len(boxes), WAITING, np.int32)  # by slot, as the levels are
    keep = np.empty(min(len(boxes), max_det), np.int64)
    kept_scores = np.empty(len(keep), np.float32)
    kept = 0
    size = len(tie_order)
    heap = np.full(size + 1, WORST, np.int64)
    for place, rank in enumerate(tie_order):
        heap[rank] = pack(scores[rank], place)  # best first, which is a heap already
    while size and kept < max_det:
        rank = tie_order[index_of(heap[0])]
        slot = grid.slot_of[rank]
        if decider[slot] != WAITING:  # done with: the heap's last key takes its place
            size -= 1
            last, heap[size] = heap[size], WORST
            replace_top(heap, size, last)
            continue
        score = np.float32(to_score(levels[slot], rule))
        key = pack(score, index_of(heap[0]))
        if key != heap[0]:
            replace_top(heap, size, key)
            continue
        decider[slot], keep[kept], kept_scores[kept] = rank, rank, score
        kept += 1
        soften_rivals(grid, levels, decider, rank, groups[rank], rule, floor)
    by_rank = np.empty(len(boxes), np.int32)
    for rank in range(len(boxes)):
        by_rank[rank] = decider[grid.slot_of[rank]]
    return keep[:kept], kept_scores[:kept], by_rank


@kernel
def weights(overlaps: Floats, gaussian: bool, iou_thres: float, sigma: float) -> Levels:
    """What each of these overlaps multiplies a score by."""
    rule = (gaussian, np.float32(iou_thres), 1 / sigma)
    result = np.ones(len(overlaps), np.float64)
    for i in range(len(overlaps)):
        if overlaps[i] > 0:
            result[i] = to_score(decayed(to_level(1.0, rule), overlaps[i], rule), rule)
    return result
