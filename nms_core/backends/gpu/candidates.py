"""Stages 1 to 7 for a batch: the buffers, and the launches that fill them."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from nms_core.backends.gpu.jit import EXACT, spread
from nms_core.backends.gpu.select import ROWS, decode_keys, select_keys
from nms_core.backends.gpu.sort import best_first
from nms_core.backends.stages import as_float32
from nms_core.predictions import Layout, class_count
from nms_core.results import Candidates
from nms_core.settings import Settings

KEYS_AT_ONCE = 2**24  # 128 MiB, and as much again to sort them


class Batch(NamedTuple):
    """`Candidates` with an axis for the images. Slots past an image's count hold rubbish."""

    boxes: Tensor
    scores: Tensor
    classes: Tensor
    rows: Tensor
    found: Tensor

    def image(self, index: int, found: int) -> Candidates:
        boxes, scores, classes, rows = (part[index, :found] for part in self[:4])
        return Candidates(boxes, scores, classes, rows, found)

    def end_to_end(self) -> Candidates:
        """Every slot, as if of one image: for the torch stages that treat each box alone."""
        boxes, scores, classes, rows = (part.flatten(0, 1) for part in self[:4])
        return Candidates(boxes, scores, classes, rows, len(scores))


def find_candidates(values: Tensor, layout: Layout, settings: Settings) -> Batch:
    classes = class_count(values.shape, layout)
    tables = values if layout == "yolov5" else values.mT
    images, rows, _ = tables.shape
    room = rows * classes if settings.multi_label else rows
    shape = images, min(room, settings.max_nms)
    batch = Batch(
        boxes=values.new_empty((*shape, 4)),
        scores=values.new_empty(shape),
        classes=values.new_empty(shape, dtype=torch.int64),
        rows=values.new_empty(shape, dtype=torch.int64),
        found=values.new_zeros(images, dtype=torch.int32),
    )
    allowed = _allowed(classes, settings.classes).to(values.device, non_blocking=True)
    at_once = max(1, KEYS_AT_ONCE // max(1, room))
    for start in range(0, images, at_once):
        some = slice(start, start + at_once)
        part = Batch(*(buffer[some] for buffer in batch))
        _fill(part, tables[some], room, allowed, layout == "yolov5", settings)
    return batch


def _fill(
    batch: Batch,
    tables: Tensor,
    room: int,
    allowed: Tensor,
    has_objectness: bool,
    settings: Settings,
) -> None:
    images, rows, _ = tables.shape
    source, classes, limit = (tables, *tables.stride()), len(allowed), batch.scores.shape[1]
    keys = tables.new_empty((images, room), dtype=torch.int64)
    select_keys[spread(images, rows, ROWS.value)](
        *source, rows, classes, allowed, as_float32(settings.conf_thres), keys, room, batch.found,
        has_objectness, settings.multi_label, num_warps=8, **EXACT,
    )  # fmt: skip
    keys = best_first(keys, batch.found, limit)
    decode_keys[spread(images, limit, ROWS.value)](
        *source, classes, keys, room, batch.found, *batch[:4], limit, **EXACT
    )


def _allowed(count: int, classes: tuple[int, ...] | None) -> Tensor:
    if classes is None:
        return torch.ones(count, dtype=torch.int8)
    return torch.from_numpy(np.isin(np.arange(count), classes).astype(np.int8))
