"""A candidate as one int64 that sorts best first: its score above, its row and class below."""

import triton.language as tl

from nms_core.backends.gpu.jit import Block, helper


@helper
def pack(scores: Block, rows: Block, classes: Block, class_count: Block) -> Block:
    """A positive float's bits rise with it, so their negative falls. No two keys are equal."""
    falling = -scores.to(tl.int32, bitcast=True).to(tl.int64)
    return (falling << 32) + (rows.to(tl.int64) * class_count + classes)


@helper
def unpack(keys: Block, class_count: Block) -> tuple[Block, Block, Block]:
    """The scores, rows and classes."""
    falling = keys >> 32
    place = keys - (falling << 32)
    scores = (-falling).to(tl.int32).to(tl.float32, bitcast=True)
    return scores, place // class_count, place % class_count
