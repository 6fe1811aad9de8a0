"""How much memory a file may ask for."""

import math
from collections.abc import Iterable, Sequence

from nms_core.errors import InputError

MAX_BYTES = 2**30  # of a file, and of the arrays that it becomes


def check_size(name: str, arrays: Iterable[tuple[Sequence[int], int]]) -> None:
    """Each array is a shape and the bytes of one value. Narrow values will become float32."""
    check_bytes(name, sum(abs(math.prod(shape)) * max(width, 4) for shape, width in arrays))


def check_matrix(file: str, rows: int, classes: int) -> None:
    """A list of boxes becomes a matrix, with a float32 score for every row and class."""
    if rows * (4 + classes) * 4 > MAX_BYTES:
        raise InputError(
            "The {rows} boxes and {classes} classes of {file} need over 1 GB. Number the classes "
            "from 0 without gaps, or save fewer boxes.",
            file=file,
            rows=rows,
            classes=classes,
        )


def check_bytes(name: str, count: int) -> None:
    if count > MAX_BYTES:
        raise InputError(
            "{file} would take more than 1 GB once decoded. Save the output for one image.",
            file=name,
        )
