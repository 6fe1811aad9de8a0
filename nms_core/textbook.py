"""NMS as a textbook has it: slow, plain, and short enough to check by eye.

The app shows this code beside each iteration, and the tests hold the fast backends to it.
"""

import math
from collections.abc import Callable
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
    index: int  # of two equal scores, the lower index wins


Measure = Callable[[Box, Box], np.float32]
Weight = Callable[[np.float32], float]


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


def ios(a: Box, b: Box) -> np.float32:
    """Intersection over the smaller area."""
    shared = intersection(a, b)
    return shared / min(area(a), area(b)) if shared else ZERO


def diou(a: Box, b: Box, beta: float) -> np.float32:
    dx, dy = (a.x1 + a.x2) / 2 - (b.x1 + b.x2) / 2, (a.y1 + a.y2) / 2 - (b.y1 + b.y2) / 2
    width, height = max(a.x2, b.x2) - min(a.x1, b.x1), max(a.y2, b.y2) - min(a.y1, b.y1)
    distance2, diagonal2 = dx * dx + dy * dy, width * width + height * height
    return iou(a, b) - np.float32(float(distance2 / diagonal2) ** beta if distance2 else 0)


def linear(overlap: np.float32, iou_thres: np.float32) -> float:
    return 1 - float(overlap) if overlap > iou_thres else 1


def gaussian(overlap: np.float32, sigma: float) -> float:
    return math.exp(-(float(overlap) ** 2) / sigma)


def pop_best(queue: list[Box]) -> Box:
    queue.sort(key=lambda box: (-np.float32(box.score), box.index))
    return queue.pop(0)


def greedy(queue: list[Box], iou_thres: np.float32, max_det: int, iou: Measure = iou) -> list[Box]:
    """With `ios` or `diou` in the place of `iou`, this is the loop of those methods too."""
    kept: list[Box] = []
    while queue and len(kept) < max_det:
        best = queue.pop(0)
        kept.append(best)
        for box in rivals(best, queue):
            if iou(best, box) > iou_thres:
                queue.remove(box)
    return kept


def fast(queue: list[Box], iou_thres: np.float32, max_det: int) -> list[Box]:
    """A removed box stays in the queue, so it still removes others."""
    kept: list[Box] = []
    removed: set[Box] = set()
    while queue and len(kept) < max_det:
        best = queue.pop(0)
        if best not in removed:
            kept.append(best)
        for box in rivals(best, queue):
            if iou(best, box) > iou_thres:
                removed.add(box)
    return kept


def soft(queue: list[Box], conf_thres: np.float32, max_det: int, weight: Weight) -> list[Box]:
    """`weight` is `linear` or `gaussian`. A score is carried in float64 and read as a float32."""
    kept: list[Box] = []
    while queue and len(kept) < max_det:
        best = pop_best(queue)
        kept.append(best)
        for box in rivals(best, queue):
            box.score *= weight(iou(best, box))
            if box.score <= conf_thres:
                queue.remove(box)
    return kept
