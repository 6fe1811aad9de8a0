"""Argument checks. Each returns the value in its plain form, or says what was expected."""

import math
from collections.abc import Collection
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from nms_core.arrays import Ints, as_array, is_tensor, to_numpy

Choice = TypeVar("Choice", bound=str)
LARGEST_COUNT = 2**31 - 1  # the kernels count in 32 bits, and a larger cap cuts nothing more


def _plain(value: Any) -> Any:
    """Unwrap a NumPy scalar or a tensor without axes."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _real(value: Any) -> float:
    """`value` as a float, or NaN, which fails every range check."""
    value = _plain(value)
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan


def fraction(name: str, value: Any) -> float:
    number = value if type(value) is float else _real(value)
    if not 0.0 <= number <= 1.0:
        raise ValueError(f"{name} must be a number from 0 to 1, got {value!r}")
    return number


def positive(name: str, value: Any) -> float:
    number = value if type(value) is float else _real(value)
    if not 1e-30 < number < 1e30:  # stays positive and finite as a float32
        raise ValueError(f"{name} must be a finite number above 0, got {value!r}")
    return number


def count(name: str, value: Any) -> int:
    if type(value) is not int:
        value = _plain(value)
    if type(value) is not int or value < 0:
        raise ValueError(f"{name} must be a whole number, 0 or more, got {value!r}")
    return min(value, LARGEST_COUNT)


def flag(name: str, value: Any) -> bool:
    if type(value) is not bool and (np.ndim(value) or value not in (True, False)):
        raise ValueError(f"{name} must be True or False, got {value!r}")
    return bool(value)


def choice(name: str, value: Choice, choices: Collection[str]) -> Choice:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}; got {value!r}")
    return value


def whole_numbers(name: str, value: Any) -> Ints:
    """Class ids as int64. Whole floats pass, since detections carry the class as a float."""
    if type(value) is np.ndarray and value.dtype.kind == "i":
        return np.ascontiguousarray(value, np.int64)
    array = as_array(name, value)
    if is_tensor(array):
        array = to_numpy(array.float() if array.is_floating_point() else array)
    if array.dtype.kind == "f" and not (np.isfinite(array) & (array == np.floor(array))).all():
        raise ValueError(f"{name} must hold whole numbers")
    return np.ascontiguousarray(array, np.int64)


def class_ids(name: str, value: Any) -> tuple[int, ...]:
    ids = whole_numbers(name, list(value) if isinstance(value, set | frozenset) else value)
    if ids.ndim > 1 or (ids < 0).any():
        raise ValueError(f"{name} must be a list of class ids, 0 or more, got {value!r}")
    return tuple(sorted(set(ids.tolist())))
