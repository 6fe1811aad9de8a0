"""The `triton` backend: kernels that take a whole batch through filter, sort and suppression.

The host queues all the work and then waits for the device once, in `tolist`, to learn how long
the answers are. What has no kernel is left to the torch stages.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from nms_core.arrays import Array, Floats, is_tensor
from nms_core.backends import stages, tensors
from nms_core.backends.gpu.candidates import Batch, find_candidates
from nms_core.backends.gpu.greedy import greedy
from nms_core.backends.gpu.jit import INTERPRETED, card_of
from nms_core.predictions import Layout
from nms_core.results import Candidates, Outcome
from nms_core.settings import Settings


def check_device(data: Array) -> None:
    if not INTERPRETED and not (is_tensor(data) and data.is_cuda):
        raise ValueError(
            "backend 'triton' needs a tensor on a CUDA device. To run its kernels slowly on the "
            "CPU, set TRITON_INTERPRET=1 before starting Python"
        )


def has_kernel(settings: Settings) -> bool:
    """Whether the method's loop has one. A GPU's power function does not round as the CPU's."""
    return not settings.is_soft and (settings.method != "diou" or settings.beta == 1)


def load(batch: Array, priors: Sequence[Floats | None], layout: Layout) -> Tensor:
    """Stage 2. Images with fewer prior labels get rows of zeros, which pass no threshold."""
    values = tensors.load(batch)
    if all(prior is None for prior in priors):
        return values
    axis = 0 if layout == "yolov5" else 1
    shape = list(values.shape)
    shape[1 + axis] = max(prior.shape[axis] for prior in priors if prior is not None)
    extra = torch.zeros(shape, dtype=torch.float32)
    for rows, prior in zip(extra, priors, strict=True):
        if prior is not None:
            rows[: prior.shape[0], : prior.shape[1]] = tensors.load(prior)
    return torch.cat([values, extra.to(values.device, non_blocking=True)], dim=1 + axis)


def detect(values: Tensor, layout: Layout, settings: Settings) -> list[Tensor]:
    """Each image's detections, for a method that has a kernel and without merge."""
    with card_of(values):
        batch = find_candidates(values, layout, settings)
        keep, kept, _ = _suppress(batch, settings)
    chosen = torch.arange(len(keep), device=keep.device)[:, None], keep
    table = stages.output(*(part[chosen].flatten(0, 1) for part in batch[:3])).view(*keep.shape, 6)
    return [table[index, :count] for index, count in enumerate(kept.tolist())]


def decide(
    values: Tensor, layout: Layout, settings: Settings
) -> list[tuple[Candidates, Outcome | None]]:
    """Each image's candidates and, if the method has a kernel, what the loop did with them."""
    with card_of(values):
        batch = find_candidates(values, layout, settings)
        if not has_kernel(settings):
            return [(batch.image(*each), None) for each in enumerate(batch.found.tolist())]
        keep, kept, decider = _suppress(batch, settings)
    keep = keep.long()
    decided: list[tuple[Candidates, Outcome | None]] = []
    for index, (found, count) in enumerate(torch.stack([batch.found, kept], dim=1).tolist()):
        candidates, ranks = batch.image(index, found), keep[index, :count]
        outcome = Outcome(ranks, candidates.scores[ranks], decider[index, :found])
        decided.append((candidates, outcome))
    return decided


def nms(
    boxes: Array, scores: Array, classes: Array | None, iou_thres: float, max_det: int
) -> Tensor:
    """torch sorts here, since the host knows how many boxes there are."""
    boxes = tensors.load(boxes)
    scores = tensors.beside(tensors.load(scores), boxes)
    usable = stages.finite(boxes, scores[:, None])
    order = stages.sort_and_cap(torch.where(usable, scores, -torch.inf), len(scores))
    ordered = tensors.corners_in_order(boxes[order]).contiguous()
    groups = torch.zeros_like(order) if classes is None else tensors.beside(classes, boxes)
    groups, count = groups.long()[order], usable.sum(dtype=torch.int32)
    with card_of(boxes):
        keep, kept, _ = greedy(
            ordered[None], groups[None], count[None], iou_thres, max_det, "greedy"
        )
    return order[keep[0, : kept.tolist()[0]]]


def _suppress(batch: Batch, settings: Settings) -> tuple[Tensor, Tensor, Tensor]:
    boxes, groups = tensors.separate_classes(batch.end_to_end(), settings)
    groups = torch.zeros_like(batch.classes) if groups is None else groups.view_as(batch.classes)
    counts = batch.found.clamp(max=groups.shape[1])
    rule = settings.iou_thres, settings.max_det, settings.method
    return greedy(boxes.view_as(batch.boxes), groups, counts, *rule)
