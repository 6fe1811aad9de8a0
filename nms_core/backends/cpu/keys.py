"""A score and an index in one 64-bit key, so that a plain sort puts the best first.

The score fills the high half and the index the low half, which sends equal scores to the lower
index. NumPy sorts plain integers with SIMD instructions, far faster than it argsorts floats.
"""

import numpy as np

from nms_core.arrays import Ints
from nms_core.backends.cpu.jit import helper

LOW_HALF = 0xFFFFFFFF
MAGNITUDE = 0x7FFFFFFF
WORST = 2**63 - 1


@helper
def pack(score: np.float32, index: int) -> int:
    """The key of a finite score. Floats of one sign are in the same order as their bits."""
    bits = np.int64(np.float32(score).view(np.int32))
    descending = bits & MAGNITUDE if bits < 0 else -bits
    return (descending << 32) | index  # type: ignore[return-value]


@helper
def index_of(key: int) -> int:
    return key & LOW_HALF


@helper
def score_of(key: int) -> np.float32:
    """The score back out of a key, if it was positive."""
    return np.int32(-(key >> 32)).view(np.float32)


@helper
def replace_top(heap: Ints, size: int, key: int) -> None:
    """Take the best key off a binary heap, and let `key` sink to its place.

    `heapq` does the same, but its comparisons are branches that the processor cannot predict.
    The heap needs one spare place after its end, holding a key worse than any.
    """
    place, child = np.uint64(0), np.uint64(1)
    while child < np.uint64(size):
        child += np.uint64(heap[child + np.uint64(1)] < heap[child])
        if heap[child] >= key:
            break
        heap[place] = heap[child]
        place, child = child, child + child + np.uint64(1)
    heap[place] = key


def best_first(keys: Ints, limit: int) -> Ints:
    """The `limit` best keys in order. The rest are never sorted. Reorders `keys`."""
    if len(keys) > limit:
        keys.partition(limit)
        keys = keys[:limit]
    keys.sort()
    return keys
