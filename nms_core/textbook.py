"""NMS as a textbook has it: slow, plain, and short enough to check by eye.

The app shows this code beside each iteration, and the tests hold the fast backends to it.
"""

from dataclasses import dataclass

import numpy as np

from nms_core.arrays import Floats, Ints

ZERO = np.float32(0)


@dataclass(eq=False)
class Box:
    x1: np.float32
    y1: np.float32
    x2: np.float32
    y2: np.float32
    score: float
    group: int  # its class, or 0 for every box if agnostic
    index: int


def greedy(queue: list[Box], iou_thres: np.float32, max_det: int) -> list[Box]:
    kept: list[Box] = []
    while queue and len(kept) < max_det:
        best = queue.pop(0)
        kept.append(best)
        for box in rivals(best, queue):
            if iou(best, box) > iou_thres:
                queue.remove(box)
    return kept


def make_queue(boxes: Floats, scores: Floats, groups: Ints | None = None) -> list[Box]:
    """The boxes, best first. Python's sort is stable, so equal scores stay in their order."""
    queue = [
        Box(x1, y1, x2, y2, float(scores[i]), 0 if groups is None else int(groups[i]), i)
        for i, (x1, y1, x2, y2) in enumerate(np.asarray(boxes, np.float32))
    ]
    return sorted(queue, key=lambda box: -box.score)


def rivals(best: Box, queue: list[Box]) -> list[Box]:
    return [box for box in queue if box.group == best.group]


def area(box: Box) -> np.float32:
    return (box.x2 - box.x1) * (box.y2 - box.y1)


def intersection(a: Box, b: Box) -> np.float32:
    width = min(a.x2, b.x2) - max(a.x1, b.x1)
    height = min(a.y2, b.y2) - max(a.y1, b.y1)
    return max(width, ZERO) * max(height, ZERO)


def iou(a: Box, b: Box) -> np.float32:
    shared = intersection(a, b)
    return shared / ((area(a) + area(b)) - shared) if shared else ZERO
