"""A score and an index in one 64-bit key, so that a plain sort puts the best first.

The score fills the high half and the index the low half, which sends equal scores to the lower
index. NumPy sorts plain integers with SIMD instructions, far faster than it argsorts floats.
"""

import numpy as np

from nms_core.arrays import Ints
from nms_core.backends.cpu.jit import helper

LOW_HALF = 0xFFFFFFFF
MAGNITUDE = 0x7FFFFFFF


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


def best_first(keys: Ints, limit: int) -> Ints:
    """The `limit` best keys in order. The rest are never sorted. Reorders `keys`."""
    if len(keys) > limit:
        keys.partition(limit)
        keys = keys[:limit]
    keys.sort()
    return keys
