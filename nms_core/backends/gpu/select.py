"""Stages 1 and 3 to 6: every candidate's key, packed at the front of its image's buffer.

Programs reserve their slots with an atomic add, so the keys land in any order. The sort that
follows has no ties, which makes the result the same on every run.
"""

import triton.language as tl

from nms_core.backends.gpu.jit import (
    Block,
    Pointer,
    Stride,
    count_before,
    helper,
    kernel,
    this_image,
)
from nms_core.backends.gpu.keys import pack, unpack
from nms_core.backends.gpu.rows import class_scores, corners, is_finite

ROWS = tl.constexpr(64)  # that a program reads at once
CLASSES = tl.constexpr(16)


@helper
def best_class(
    first_class: Pointer, step: Stride, objectness: Block, class_count: Block, alive: Block
) -> tuple[Block, Block, Block]:
    """Each row's best score, the first class that has it, and whether all scores are finite."""
    best, chosen = tl.zeros([ROWS], tl.float32), tl.zeros([ROWS], tl.int32)
    broken = tl.zeros([ROWS], tl.int32)
    start = 0
    while start < class_count:
        classes = start + tl.arange(0, CLASSES)
        wanted = alive[:, None] & (classes < class_count)[None, :]
        scores = class_scores(first_class, step, objectness, classes, wanted)
        broken += tl.sum(tl.where(is_finite(scores), 0, 1), axis=1)
        top = tl.max(tl.where(is_finite(scores), scores, 0.0), axis=1)
        first = tl.min(tl.where(scores == top[:, None], classes[None, :], class_count), axis=1)
        chosen = tl.where(top > best, first, chosen)
        best = tl.maximum(best, top)
        start += CLASSES
    return best, chosen, broken == 0


@helper
def append(buffer: Pointer, count: Pointer, keys: Block, passes: Block) -> None:
    """Store the (rows, classes) keys that pass, in slots that no other program gets."""
    ones = passes.to(tl.int32)
    in_row = tl.sum(ones, axis=1)
    total = tl.sum(in_row, axis=0)
    if total > 0:
        row_start = tl.atomic_add(count, total) + count_before(in_row)
        tl.store(buffer + row_start[:, None] + (tl.cumsum(ones, axis=1) - 1), keys, passes)


@kernel
def select_keys(
    values: Pointer,
    image_step: Stride,
    row_step: Stride,
    step: Stride,
    row_count: tl.int32,
    class_count: tl.int32,
    allowed: Pointer,
    conf_thres: tl.float32,
    keys: Pointer,
    room: tl.int32,
    found: Pointer,
    has_objectness: tl.constexpr,
    multi_label: tl.constexpr,
) -> None:
    image = this_image()
    start = tl.program_id(1) * ROWS
    while start < row_count:
        numbers = start + tl.arange(0, ROWS)
        rows = values + image * image_step + numbers.to(tl.int64) * row_step
        alive = numbers < row_count
        first_class = rows + tl.full([], 4, tl.int64) * step
        objectness = tl.full([ROWS], 1.0, tl.float32)
        if has_objectness:
            objectness = tl.load(first_class, alive, 0.0)
            alive &= objectness > conf_thres
            first_class += step

        # A row that has failed is not read again, and most blocks have no other kind.
        if tl.max(alive.to(tl.int32), axis=0) > 0:
            best, chosen, finite = best_class(first_class, step, objectness, class_count, alive)
            alive &= finite & (best > conf_thres)
            x1, y1, x2, y2 = corners(rows, step, alive)
            alive &= is_finite(x1) & is_finite(y1) & is_finite(x2) & is_finite(y2)

            first = 0
            while first < class_count:
                classes = first + tl.arange(0, CLASSES)
                listed = tl.load(allowed + classes, classes < class_count, 0) != 0
                wanted = alive[:, None] & listed[None, :]
                if not multi_label:
                    wanted &= classes[None, :] == chosen[:, None]
                scores = class_scores(first_class, step, objectness, classes, wanted)
                packed = pack(scores, numbers[:, None], classes[None, :], class_count)
                append(keys + image * room, found + image, packed, scores > conf_thres)
                first += CLASSES
        start += tl.num_programs(1) * ROWS


@kernel
def decode_keys(
    values: Pointer,
    image_step: Stride,
    row_step: Stride,
    step: Stride,
    class_count: tl.int32,
    keys: Pointer,
    room: tl.int32,
    found: Pointer,
    boxes: Pointer,
    scores: Pointer,
    classes: Pointer,
    rows: Pointer,
    limit: tl.int32,
) -> None:
    """Turn each image's first `limit` sorted keys back into candidates."""
    image = this_image()
    count = tl.minimum(tl.load(found + image), limit)
    start = tl.program_id(1) * ROWS
    while start < count:
        ranks = start + tl.arange(0, ROWS)
        real, slots = ranks < count, image * limit + ranks
        score, row, cls = unpack(tl.load(keys + image * room + ranks, real, 0), class_count)
        box = corners(values + image * image_step + row * row_step, step, real)
        for side in tl.static_range(4):
            tl.store(boxes + 4 * slots + side, box[side], real)
        tl.store(scores + slots, score, real)
        tl.store(classes + slots, cls, real)
        tl.store(rows + slots, row, real)
        start += tl.num_programs(1) * ROWS
