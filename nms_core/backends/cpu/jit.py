"""How the kernels are compiled."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it would move pairs across the threshold. No `parallel`: it is not safe when
# two threads call at once. NumPy's error model lets 0 / 0 be NaN, so that loops vectorise.
OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}

# Numba's cache notices a change in a kernel's own file, but not in a helper from another. With
# this in every kernel's name, an edit or an upgrade anywhere in the folder compiles afresh.
SOURCE = zlib.crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the result on disk."""
    function.__qualname__ += f"_{SOURCE:x}"
    compiled = numba.njit(**OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written to, so each start compiles afresh
        compiled.enable_caching()
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, into each of them."""
    return cast(Function, register_jitable(forceinline=True, **OPTIONS)(function))
