"""NumPy arrays and torch tensors side by side, without importing torch to tell them apart."""

import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[Any]  # of any width
Flags: TypeAlias = NDArray[np.bool_]
# A NumPy array or a torch tensor. Naming the second would import torch.
Array: TypeAlias = Any

FLOAT32 = np.dtype(np.float32)


def is_tensor(value: object) -> bool:
    """Whoever holds a tensor has imported torch already."""
    if type(value) is np.ndarray:
        return False
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def as_array(name: str, value: Any) -> Array:
    """Pass a tensor through, and make anything else a NumPy array of real numbers."""
    if type(value) is np.ndarray and value.dtype is FLOAT32:
        return value
    if is_tensor(value):
        if value.is_complex():
            raise ValueError(f"{name} must hold real numbers, got {value.dtype}")
        return value
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise ValueError(f"{name} must be one array or tensor of numbers: {error}") from error
    if array.dtype.kind not in "fiu":
        raise ValueError(f"{name} must hold real numbers, got {array.dtype}")
    return array


def to_numpy(array: Array) -> NDArray[Any]:
    """The same values on the host. Memory is shared where it can be."""
    host: NDArray[Any] = array.numpy(force=True) if is_tensor(array) else array
    return host


def to_float32(array: Array) -> Floats:
    """A contiguous float32 NumPy array, copied only if `array` is not one already."""
    if type(array) is not np.ndarray and is_tensor(array):
        array = array.float().numpy(force=True)  # NumPy has no bfloat16
    if array.dtype is FLOAT32:
        return np.ascontiguousarray(array)
    with np.errstate(over="ignore"):  # too large becomes infinite, and is then left out
        return np.ascontiguousarray(array, np.float32)


def like(result: Array, given: Array) -> Array:
    """Answer in the caller's kind: NumPy for NumPy, a tensor on its device for a tensor."""
    if type(given) is np.ndarray:
        return result if type(result) is np.ndarray else to_numpy(result)
    tensor = result if is_tensor(result) else sys.modules["torch"].from_numpy(result)
    return tensor if tensor.is_cpu and given.is_cpu else tensor.to(given.device)
