"""Stages 3 and 4: boxes and scores from a block of raw rows. `rows` points at each row's start."""

import triton.language as tl

from nms_core.backends.gpu.jit import Block, Pointer, Stride, helper


@helper
def is_finite(values: Block) -> Block:
    return tl.abs(values) < float("inf")  # false for NaN too


@helper
def corners(rows: Pointer, step: Stride, wanted: Block) -> tuple[Block, Block, Block, Block]:
    x = tl.load(rows, wanted, 0.0)
    y = tl.load(rows + step, wanted, 0.0)
    half_width = tl.abs(tl.load(rows + step + step, wanted, 0.0)) * 0.5
    half_height = tl.abs(tl.load(rows + step + step + step, wanted, 0.0)) * 0.5
    return x - half_width, y - half_height, x + half_width, y + half_height


@helper
def class_scores(
    first_class: Pointer, step: Stride, objectness: Block, classes: Block, wanted: Block
) -> Block:
    """(rows, classes). What is not wanted scores 0, which is above no threshold."""
    places = first_class[:, None] + classes[None, :].to(tl.int64) * step
    return tl.where(wanted, objectness[:, None] * tl.load(places, wanted, 0.0), 0.0)
