"""Each stage as one short torch function, on any device. These are the ones to read first."""

import numpy as np
import torch
import torchvision
from torch import Tensor

from nms_core.results import WAITING


def as_float32(threshold: float) -> float:
    """Round a threshold as the data is rounded, so that an equal value is not above it."""
    return float(np.float32(threshold))


def objectness(rows: Tensor, conf_thres: float) -> Tensor:
    """Stage 1: the indices of the rows that probably hold an object."""
    return torch.nonzero(rows[:, 4] > as_float32(conf_thres))[:, 0]


def any_class(columns: Tensor, conf_thres: float) -> Tensor:
    """Without objectness: the indices of the rows in which some class can pass stage 5."""
    return torch.nonzero(columns[4:].amax(dim=0) > as_float32(conf_thres))[:, 0]


def score(rows: Tensor) -> Tensor:
    """Stage 3: objectness times each class's probability."""
    return rows[:, 4:5] * rows[:, 5:]


def corners(rows: Tensor) -> Tensor:
    """Stage 4: centre and size become x1, y1, x2, y2."""
    centre, half = rows[:, :2], rows[:, 2:4].abs() / 2
    return torch.cat([centre - half, centre + half], dim=1)


def finite(boxes: Tensor, scores: Tensor) -> Tensor:
    """Which rows hold no NaN and no infinity. Either one times 0 is NaN, and spoils the sum."""
    return (boxes * 0).sum(dim=1) == (scores * 0).sum(dim=1)


def best_class(scores: Tensor, conf_thres: float) -> tuple[Tensor, Tensor]:
    """Stage 5: the row and the class of each candidate, one for a row at most."""
    best, classes = scores.max(dim=1)
    rows = torch.nonzero(best > as_float32(conf_thres))[:, 0]
    return rows, classes[rows]


def every_class(scores: Tensor, conf_thres: float) -> tuple[Tensor, Tensor]:
    """Stage 5 with multi-label: a candidate for each class that passes."""
    rows, classes = torch.nonzero(scores > as_float32(conf_thres), as_tuple=True)
    return rows, classes


def class_filter(classes: Tensor, wanted: tuple[int, ...]) -> Tensor:
    """Stage 6: which candidates are of a wanted class."""
    return (classes[:, None] == classes.new_tensor(wanted)).any(dim=1)


def sort_and_cap(scores: Tensor, max_nms: int) -> Tensor:
    """Stage 7: best first. A stable sort sends ties to the lower row, then the lower class."""
    return scores.argsort(descending=True, stable=True)[:max_nms]


def class_offset(boxes: Tensor, classes: Tensor, max_wh: float) -> Tensor:
    """Stage 8 as YOLOv5 has it: move each class so far away that it meets no other."""
    return boxes + classes[:, None].float() * as_float32(max_wh)


def greedy(boxes: Tensor, iou_thres: float) -> Tensor:
    """Stage 9 for boxes that come best first. Ranks stand in for scores, so nothing ties."""
    falling = torch.arange(len(boxes), 0, -1, dtype=torch.float32, device=boxes.device)
    keep: Tensor = torchvision.ops.nms(boxes, falling, as_float32(iou_thres))
    return keep


def greedy_by_group(boxes: Tensor, groups: Tensor, iou_thres: float) -> Tensor:
    """Stages 8 and 9 without an offset: one loop for each group."""
    by_group = groups.argsort(stable=True)
    sizes = torch.unique(groups, return_counts=True)[1].tolist()
    kept = [group[greedy(boxes[group], iou_thres)] for group in torch.split(by_group, sizes)]
    return torch.cat(kept).sort().values if kept else by_group


def limit(keep: Tensor, max_det: int) -> Tensor:
    """Stage 10: the first boxes that were kept, which are the best."""
    return keep[:max_det]


def too_close(boxes: Tensor, groups: Tensor, chosen: Tensor, iou_thres: float) -> Tensor:
    """(chosen, n): which boxes of its own group each chosen box overlaps by more than allowed."""
    overlap: Tensor = torchvision.ops.box_iou(boxes[chosen], boxes)
    return (overlap > as_float32(iou_thres)) & (groups[chosen, None] == groups)


def first_remover(close: Tensor, chosen: Tensor) -> Tensor:
    """For each box, the best chosen box that is too close to it."""
    return torch.where(close, chosen[:, None].int(), WAITING).amin(dim=0)


def merge(boxes: Tensor, scores: Tensor, keep: Tensor, close: Tensor) -> tuple[Tensor, Tensor]:
    """Stage 11: each kept box's score-weighted mean, and how many boxes are in it."""
    close = close.scatter(1, keep[:, None], True)  # a box always supports itself
    weights = close * scores
    weights = weights / weights.sum(dim=1, keepdim=True)
    # Averaging the small moves, not the corners, keeps the mean exact far from the origin.
    moves = [
        torch.where(close, weights * (side - side[keep, None]), 0).sum(dim=1) for side in boxes.T
    ]
    return boxes[keep] + torch.stack(moves, dim=1), close.sum(dim=1)


def output(boxes: Tensor, scores: Tensor, classes: Tensor) -> Tensor:
    """Stage 12: x1, y1, x2, y2, score, class."""
    return torch.cat([boxes, scores[:, None], classes[:, None].float()], dim=1)
