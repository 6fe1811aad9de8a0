"""NumPy's own format. Every header is checked before any array is given memory."""

import math
import threading
from collections.abc import Callable, Mapping
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from nms_core.errors import InputError
from nms_core.io.limits import check_size

PIECE = 2**18  # bytes: few enough to stay in the processor's cache while they are unpacked
# A header is a Python literal, and some releases of Python 3.11 fail at random when two threads
# parse one at once. `np.load` would parse it out of this lock's reach.
_parsing = threading.Lock()


class Header(NamedTuple):
    shape: tuple[int, ...]
    columns_first: bool
    dtype: np.dtype[Any]
    length: int


def read_npy(file: str, openers: Mapping[str, Callable[[], IO[bytes]]]) -> dict[str, NDArray[Any]]:
    headers = {key: _header(file, opener()) for key, opener in openers.items()}
    check_size(file, ((header.shape, header.dtype.itemsize) for header in headers.values()))
    return {key: _array(openers[key](), header) for key, header in headers.items()}


def _header(file: str, stream: IO[bytes]) -> Header:
    first_version = npy.read_magic(stream) == (1, 0)
    read = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    with _parsing:
        header = Header(*read(stream), stream.tell())
    if header.dtype.hasobject:
        raise InputError(
            "{file} holds Python objects, which are not safe to open. "
            "Save the prediction alone, as one array of numbers.",
            file=file,
        )
    return header


def _array(stream: IO[bytes], header: Header) -> NDArray[Any]:
    stream.seek(header.length)
    data = np.empty(math.prod(header.shape) * header.dtype.itemsize, np.uint8)
    for start in range(0, len(data), PIECE):
        piece = data[start : start + PIECE].data
        piece[:] = stream.read(len(piece))
    array: NDArray[Any] = np.ndarray(
        header.shape, header.dtype, data, order="F" if header.columns_first else "C"
    )
    if array.dtype == "V2":  # how NumPy saves bfloat16, which is the upper half of a float32
        return (array.view("<u2").astype(np.uint32) << 16).view(np.float32)
    return array
