"""How much boxes overlap: the CPU's float32 arithmetic, operation for operation."""

from typing import TypeAlias

import triton.language as tl

from nms_core.backends.gpu.jit import Block, Pointer, helper

Boxes: TypeAlias = tl.tuple  # four blocks: x1, y1, x2, y2


@helper
def boxes_at(boxes: Pointer, ranks: Block, real: Block) -> Boxes:
    """What is not real becomes a box without area, which overlaps nothing."""
    first = boxes + 4 * ranks.to(tl.int64)
    x1, y1 = tl.load(first, real, 0.0), tl.load(first + 1, real, 0.0)
    return x1, y1, tl.load(first + 2, real, 0.0), tl.load(first + 3, real, 0.0)


@helper
def share(part: Block, whole: Block) -> Block:
    """`/` is approximate on a GPU, and `div_rn` is exact. 0 / 0 counts as 0."""
    ratio = tl.div_rn(part, whole)
    return tl.where(ratio > 0, ratio, 0.0)


@helper
def area(box: Boxes) -> Block:
    return (box[2] - box[0]) * (box[3] - box[1])


@helper
def shared_area(a: Boxes, b: Boxes) -> Block:
    width = tl.minimum(a[2], b[2]) - tl.maximum(a[0], b[0])
    height = tl.minimum(a[3], b[3]) - tl.maximum(a[1], b[1])
    return tl.maximum(width, 0.0) * tl.maximum(height, 0.0)


@helper
def distance_penalty(a: Boxes, b: Boxes) -> Block:
    """The squared distance of the centres over the enclosing box's squared diagonal."""
    dx = (a[0] + a[2]) * 0.5 - (b[0] + b[2]) * 0.5
    dy = (a[1] + a[3]) * 0.5 - (b[1] + b[3]) * 0.5
    width = tl.maximum(a[2], b[2]) - tl.minimum(a[0], b[0])
    height = tl.maximum(a[3], b[3]) - tl.minimum(a[1], b[1])
    return share(dx * dx + dy * dy, width * width + height * height)


@helper
def overlap(a: Boxes, b: Boxes, method: tl.constexpr) -> Block:
    shared = shared_area(a, b)
    if method == "ios":
        result = share(shared, tl.minimum(area(a), area(b)))
    else:
        result = share(shared, (area(a) + area(b)) - shared)
    if method == "diou":
        result -= distance_penalty(a, b)
    return result


@helper
def removes(
    boxes: Pointer,
    groups: Pointer,
    winners: Block,
    ranks: Block,
    count: Block,
    iou_thres: Block,
    method: tl.constexpr,
) -> Block:
    """(winners, ranks): which would remove which. A rank of `count` or more stands for nobody."""
    one, other = winners[:, None], ranks[None, :]
    a, b = boxes_at(boxes, one, one < count), boxes_at(boxes, other, other < count)
    rivals = tl.load(groups + one, one < count, 0) == tl.load(groups + other, other < count, 0)
    return rivals & (one < other) & (overlap(a, b, method) > iou_thres)
