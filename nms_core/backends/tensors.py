"""The `torchvision` backend: the torch stages joined up. It runs wherever the tensor is."""

from typing import NamedTuple

import torch
from torch import Tensor

from nms_core.arrays import Array, Floats, Ints, is_tensor, like, to_float32
from nms_core.backends import cpu, stages
from nms_core.predictions import Layout
from nms_core.results import WAITING, Candidates, Outcome
from nms_core.settings import Settings

PAIRS_AT_ONCE = 2**21  # bounds the memory of anything that compares many boxes with many


def load(values: Array) -> Tensor:
    if is_tensor(values):
        return values.detach().float()  # type: ignore[no-any-return]
    array = to_float32(values)
    # A reversed axis of length 1 is contiguous to NumPy, but torch takes no negative stride.
    shareable = array.flags.writeable and min(array.strides) >= 0
    return torch.from_numpy(array if shareable else array.copy())


def beside(values: Array, other: Tensor) -> Tensor:
    """`values` on the device of `other`. A copy to a CUDA card need not wait for its queue."""
    tensor = values if is_tensor(values) else torch.from_numpy(values.copy())
    return tensor.to(other.device, non_blocking=other.is_cuda)


def append_rows(values: Tensor, rows: Floats, layout: Layout) -> Tensor:
    """Stage 2: prior labels become the last rows."""
    return torch.cat([values, beside(rows, values)], dim=0 if layout == "yolov5" else 1)


class Sifted(NamedTuple):
    """The candidates, and the tensors on the way to them."""

    source: Tensor  # the raw rows that are worth reading
    scores: Tensor  # for each of those, of every class
    boxes: Tensor
    rows: Tensor  # what stage 5 chose, as positions in `source`
    classes: Tensor
    usable: Tensor  # which of its choices are finite
    wanted: Tensor  # and which pass the class filter as well
    candidates: Candidates


def find_candidates(values: Tensor, layout: Layout, settings: Settings) -> Candidates:
    return sift(values, layout, settings).candidates


def sift(values: Tensor, layout: Layout, settings: Settings) -> Sifted:
    """Stages 1 and 3 to 7."""
    conf = settings.conf_thres
    if layout == "yolov5":
        source = stages.objectness(values, conf)
        table = values[source]
        scores = stages.score(table)
    else:
        source = stages.any_class(values, conf)
        table = values.T[source]
        scores = table[:, 4:]
    boxes = stages.corners(table)
    choose = stages.every_class if settings.multi_label else stages.best_class
    rows, classes = choose(scores, conf)
    usable = wanted = stages.finite(boxes, scores)[rows]
    if settings.classes is not None:
        wanted = usable & stages.class_filter(classes, settings.classes)
    candidates = _best_first(source, scores, boxes, rows[wanted], classes[wanted], settings.max_nms)
    return Sifted(source, scores, boxes, rows, classes, usable, wanted, candidates)


def _best_first(
    source: Tensor, scores: Tensor, boxes: Tensor, rows: Tensor, classes: Tensor, max_nms: int
) -> Candidates:
    scores = scores[rows, classes]
    order = stages.sort_and_cap(scores, max_nms)
    rows = rows[order]
    return Candidates(boxes[rows], scores[order], classes[order], source[rows], len(scores))


def separate_classes(candidates: Candidates, settings: Settings) -> tuple[Tensor, Tensor | None]:
    """The boxes to compare and their groups. None stands for one group."""
    if settings.agnostic:
        return candidates.boxes, None
    if settings.max_wh is None:
        return candidates.boxes, candidates.classes
    return stages.class_offset(candidates.boxes, candidates.classes, settings.max_wh), None


def suppress(
    candidates: Candidates, boxes: Tensor, groups: Tensor | None, settings: Settings, trace: bool
) -> Outcome:
    if settings.method != "greedy":  # torchvision has no other, so the CPU kernels run the loop
        host = candidates.on_host()
        outcome = cpu.suppress(host, *cpu.separate_classes(host, settings), settings, trace)
        return Outcome(*(like(part, boxes) for part in outcome))
    keep = stages.limit(_greedy(boxes, groups, settings.iou_thres), settings.max_det)
    decider = _deciders(boxes, groups, keep, settings.iou_thres) if trace else None
    return Outcome(keep, candidates.scores[keep], decider)


def merge(candidates: Candidates, keep: Tensor, settings: Settings) -> tuple[Tensor, Tensor]:
    boxes, scores, classes = candidates[:3]
    groups = torch.zeros_like(classes) if settings.agnostic else classes
    parts = [
        stages.merge(boxes, scores, part, stages.too_close(boxes, groups, part, settings.iou_thres))
        for part in _in_parts(keep, boxes)
    ]
    return torch.cat([merged for merged, _ in parts]), torch.cat([count for _, count in parts])


def output(candidates: Candidates, outcome: Outcome) -> Tensor:
    keep = outcome.keep
    return stages.output(candidates.boxes[keep], outcome.scores, candidates.classes[keep])


def nms(
    boxes: Array, scores: Array, classes: Ints | None, iou_thres: float, max_det: int
) -> Tensor:
    boxes = load(boxes)
    scores = beside(load(scores), boxes)
    usable = torch.nonzero(stages.finite(boxes, scores[:, None]))[:, 0]
    order = usable[stages.sort_and_cap(scores[usable], len(usable))]
    groups = None if classes is None else beside(classes, boxes)[order]
    return order[_greedy(corners_in_order(boxes[order]), groups, iou_thres)[:max_det]]


def corners_in_order(boxes: Tensor) -> Tensor:
    one, other = boxes[:, :2], boxes[:, 2:]
    return torch.cat([torch.minimum(one, other), torch.maximum(one, other)], dim=1)


def _greedy(boxes: Tensor, groups: Tensor | None, iou_thres: float) -> Tensor:
    if groups is None:
        return stages.greedy(boxes, iou_thres)
    return stages.greedy_by_group(boxes, groups, iou_thres)


def _deciders(boxes: Tensor, groups: Tensor | None, keep: Tensor, iou_thres: float) -> Tensor:
    """torchvision tells only what it kept. A box was removed by the first of those too close."""
    decider = torch.full((len(boxes),), WAITING, dtype=torch.int32, device=boxes.device)
    groups = torch.zeros_like(decider) if groups is None else groups
    for part in _in_parts(keep, boxes) if len(keep) else ():
        close = stages.too_close(boxes, groups, part, iou_thres)
        decider = torch.minimum(decider, stages.first_remover(close, part))
    decider[keep] = keep.int()
    return decider


def _in_parts(chosen: Tensor, boxes: Tensor) -> tuple[Tensor, ...]:
    return torch.split(chosen, max(1, PAIRS_AT_ONCE // max(1, len(boxes))))
