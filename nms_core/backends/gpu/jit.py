"""How the kernels are compiled and launched.

The host never learns how many candidates an image has until the end of a call. So every buffer has
room for the most that there can be, and a kernel reads the real count from the device.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import torch
import triton
import triton.language as tl

Pointer: TypeAlias = tl.tensor  # to a torch tensor's first element
Block: TypeAlias = tl.tensor  # the values that one program works on together
Stride: TypeAlias = tl.tensor  # compiled in when it is 1, which lets neighbours share a read

INTERPRETED: bool = triton.knobs.runtime.interpret
# A fused multiply-add rounds once where the CPU rounds twice, and that flips borderline pairs.
EXACT = {"enable_fp_fusion": False}
PROGRAMS = 4096  # enough to fill a large card


def kernel(function: Callable[..., None]) -> Any:
    """A function that the host launches. It is compiled once for all values of its int32s."""
    counts = [name for name, kind in function.__annotations__.items() if kind is tl.int32]
    return triton.jit(function, do_not_specialize=counts)


def helper(function: Callable[..., Any]) -> Any:
    """A function that kernels call."""
    return triton.jit(function)


def card_of(tensor: torch.Tensor) -> torch.cuda.device:
    """A context to launch in: Triton uses the current card, wherever its arguments are."""
    return torch.cuda.device(tensor.get_device())


def spread(images: int, room: int, block: int) -> tuple[int, int]:
    """A launch grid: for each image, some programs that take its blocks in turn."""
    return images, max(1, min(triton.cdiv(room, block), PROGRAMS // max(1, images)))


@helper
def this_image() -> Block:
    """In 64 bits, since an offset into a large batch passes 2**31."""
    return tl.program_id(0).to(tl.int64)


@helper
def count_before(flags: Block) -> Block:
    """For each place in a line, the sum of those before it: where it goes when packed."""
    numbers = flags.to(tl.int32)
    return tl.cumsum(numbers, axis=0) - numbers
