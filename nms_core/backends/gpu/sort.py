"""Stage 7: a merge sort whose work follows the number of keys that passed.

torch would sort the whole buffer, since the host does not know how full it is: two million slots
an image with multi-label, when a few hundred hold a key.

A pass merges `WAYS` sorted runs into one. A key's place in the merged run is the number of smaller
keys in all of them, so every key finds its place alone. Only the best `limit` of a run can end up
among the best `limit` of all, and the rest are dropped on the way.
"""

import torch
import triton.language as tl
from torch import Tensor

from nms_core.backends.gpu.jit import Block, Pointer, helper, kernel, spread, this_image

WAYS = tl.constexpr(32)
KEYS = tl.constexpr(32)  # that a program places at once


def best_first(keys: Tensor, found: Tensor, limit: int) -> Tensor:
    """Sort the first `found[i]` of `keys[i]`, as far as `limit`. `keys` is overwritten."""
    images, room = keys.shape
    merged, run = torch.empty_like(keys), 1
    while run < room:
        grid = spread(images, room, KEYS.value)
        merge_runs[grid](keys, merged, room, found, run, limit, num_warps=8)
        keys, merged, run = merged, keys, run * WAYS.value
    return keys


@helper
def count_smaller(runs: Pointer, lengths: Block, keys: Block, longest: Block) -> Block:
    """A binary search for each key in each of its runs."""
    low, high = tl.zeros_like(lengths), lengths
    while longest > 0:
        middle = low + ((high - low) >> 1)
        searching = low < high
        smaller = searching & (tl.load(runs + middle, searching, 0) < keys)
        low = tl.where(smaller, middle + 1, low)
        high = tl.where(smaller, high, middle)
        longest >>= 1
    return low


@kernel
def merge_runs(
    keys: Pointer, merged: Pointer, room: tl.int32, found: Pointer, run: tl.int32, limit: tl.int32
) -> None:
    image = this_image()
    keys, merged, count = keys + image * room, merged + image * room, tl.load(found + image)
    longest = tl.minimum(tl.minimum(run, limit), count)
    start = tl.program_id(1) * KEYS
    while start < count:
        slots = start + tl.arange(0, KEYS)
        real = (slots < count) & (slots % run < limit)
        key = tl.load(keys + slots, real, 0)
        first_run = (slots // run // WAYS * WAYS).to(tl.int64)
        starts = (first_run[:, None] + tl.arange(0, WAYS)[None, :]) * run
        lengths = tl.minimum(tl.maximum(count - starts, 0), longest).to(tl.int32)
        lengths = tl.where(real[:, None], lengths, 0)
        place = tl.sum(count_smaller(keys + starts, lengths, key[:, None], longest), axis=1)
        tl.store(merged + first_run * run + place, key, real & (place < limit))
        start += tl.num_programs(1) * KEYS
