"""Stages 9 and 10: the greedy loop for a whole batch, without a table of all pairs.

A box's fate depends on every better box, so the loop cannot simply be shared out. It goes through
the ranks in rounds, and a round is two launches:

1. `settle_round`: one program for each image decides the round's boxes, a tile at a time.
2. `strike_rest`: many programs compare the round's winners with every later box.

The second has most of the work. In neither does a program read what another one writes.
A winner is a box that removes others: a kept box, or under `fast` any box whose turn comes.
"""

from math import isqrt

import torch
import triton.language as tl
from torch import Tensor

from nms_core import results
from nms_core.backends.gpu.jit import (
    EXACT,
    Block,
    Pointer,
    count_before,
    helper,
    kernel,
    spread,
    this_image,
)
from nms_core.backends.gpu.overlap import removes
from nms_core.backends.stages import as_float32

WAITING = tl.constexpr(results.WAITING)
TILE = tl.constexpr(64)  # boxes that are decided together; at 128 the pairs overflow the registers
PAIRS_ALONE = 2**20  # about the most that one program compares in a round


def greedy(
    boxes: Tensor, groups: Tensor, counts: Tensor, iou_thres: float, max_det: int, method: str
) -> tuple[Tensor, Tensor, Tensor]:
    """The kept ranks, how many those are, and the deciders, with a row for each image.

    `boxes` is (images, room, 4), best first, and the first `counts[i]` of image i are real.
    """
    images, room = groups.shape
    max_det = min(max_det, room)
    length = round_length(room if method == "fast" else max_det)
    starts = range(0, room, length)
    decider = counts.new_full((images, room), results.WAITING)
    keep, winners = counts.new_zeros((images, max_det)), torch.empty_like(decider)
    # Each image's number of winners and of kept boxes, before each round and after the last.
    tallies = counts.new_zeros((len(starts) + 1, images, 2)).unbind()
    state = boxes, groups, counts, room, decider, winners, as_float32(iou_thres)
    for start, before, after in zip(starts, tallies, tallies[1:], strict=False):
        stop = min(start + length, room)
        settle_round[(images,)](
            *state, before, after, start, stop, keep, max_det, method, num_warps=16, **EXACT
        )
        if stop < room:
            grid = spread(images, room - stop, TILE.value)
            strike_rest[grid](*state, before, after, stop, method, num_warps=16, **EXACT)
    return keep, tallies[-1][:, 1], decider


def round_length(most_winners: int) -> int:
    """Few winners allow long rounds, and so few launches."""
    return PAIRS_ALONE // max(1, min(most_winners, isqrt(PAIRS_ALONE)))


@helper
def first_of(hits: Block, winners: Block) -> Block:
    """For each column, the best winner that hits it."""
    return tl.min(tl.where(hits, winners[:, None], WAITING), axis=0)


@helper
def first_remover(
    boxes: Pointer,
    groups: Pointer,
    winners: Pointer,
    first: Block,
    last: Block,
    ranks: Block,
    count: Block,
    iou_thres: Block,
    method: tl.constexpr,
) -> Block:
    """For each of a tile's ranks, the best of `winners[first:last]` that removes it."""
    remover = tl.full([TILE], WAITING, tl.int32)
    while first < last:
        slots = first + tl.arange(0, TILE)
        some = tl.load(winners + slots, slots < last, WAITING)
        hits = removes(boxes, groups, some, ranks, count, iou_thres, method)
        remover = tl.minimum(remover, first_of(hits, some))
        first += TILE
    return remover


@helper
def spared(hits: Block, winning: Block) -> Block:
    return tl.max((hits & winning[:, None]).to(tl.int32), axis=0) == 0


@helper
def survivors(hits: Block, waiting: Block) -> Block:
    """The boxes of a tile that the greedy loop keeps.

    Guess that all win, and see whom the guess spares: that is the next guess. The best box is
    right at once, and each pass puts at least one more right. A few passes are usually enough.
    """
    guess = waiting
    changes = 1
    while changes > 0:
        better = waiting & spared(hits, guess)
        changes = tl.sum((better != guess).to(tl.int32), axis=0)
        guess = better
    return guess


@kernel
def settle_round(
    boxes: Pointer,
    groups: Pointer,
    counts: Pointer,
    room: tl.int32,
    decider: Pointer,
    winners: Pointer,
    iou_thres: tl.float32,
    before: Pointer,
    after: Pointer,
    start: tl.int32,
    stop: tl.int32,
    keep: Pointer,
    max_det: tl.int32,
    method: tl.constexpr,
) -> None:
    image = this_image()
    boxes, groups, keep = boxes + image * room * 4, groups + image * room, keep + image * max_det
    decider, winners = decider + image * room, winners + image * room
    first, kept = tl.load(before + 2 * image), tl.load(before + 2 * image + 1)
    last, stop = first, tl.minimum(stop, tl.load(counts + image))
    while start < stop:
        ranks = start + tl.arange(0, TILE)
        real = ranks < stop
        fate = first_remover(boxes, groups, winners, first, last, ranks, stop, iou_thres, method)
        fate = tl.minimum(fate, tl.load(decider + ranks, real, WAITING))
        if kept < max_det:
            hits = removes(boxes, groups, ranks, ranks, stop, iou_thres, method)
            waiting = real & (fate == WAITING)
            winning = real if method == "fast" else survivors(hits, waiting)
            keeping = waiting & spared(hits, winning)
            place = kept + count_before(keeping)
            winning &= place < max_det
            keeping &= place < max_det
            fate = tl.minimum(fate, first_of(hits & winning[:, None], ranks))
            fate = tl.where(keeping, ranks, fate)
            tl.store(keep + place, ranks, keeping)
            tl.store(winners + last + count_before(winning), ranks, winning)
            kept += tl.sum(keeping.to(tl.int32), axis=0)
            last += tl.sum(winning.to(tl.int32), axis=0)
        # A program is many threads. All must have read this tile's deciders before any writes
        # them, and have written its winners before any reads them for the next tile.
        tl.debug_barrier()
        tl.store(decider + ranks, fate, real)
        start += TILE
    tl.store(after + 2 * image, last)
    tl.store(after + 2 * image + 1, kept)


@kernel
def strike_rest(
    boxes: Pointer,
    groups: Pointer,
    counts: Pointer,
    room: tl.int32,
    decider: Pointer,
    winners: Pointer,
    iou_thres: tl.float32,
    before: Pointer,
    after: Pointer,
    start: tl.int32,
    method: tl.constexpr,
) -> None:
    image = this_image()
    boxes, groups = boxes + image * room * 4, groups + image * room
    decider, winners = decider + image * room, winners + image * room
    first, last = tl.load(before + 2 * image), tl.load(after + 2 * image)
    count = tl.load(counts + image)
    start += tl.program_id(1) * TILE
    while start < count:
        ranks = start + tl.arange(0, TILE)
        fate = first_remover(boxes, groups, winners, first, last, ranks, count, iou_thres, method)
        tl.atomic_min(decider + ranks, fate, fate != WAITING, sem="relaxed")
        start += tl.num_programs(1) * TILE
