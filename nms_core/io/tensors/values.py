"""What a column's values say about its meaning. NaN and infinity say nothing, so are skipped."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Flags, Floats

SAMPLE_ROWS = 512


def finite_rows(table: Floats) -> Floats:
    finite = np.isfinite(table)
    return table if finite.all() else table[finite.all(axis=1)]


def sample(table: Floats) -> Floats:
    """Evenly spread rows: as telling as the whole table, and far quicker to look at."""
    spread = finite_rows(table[:: len(table) // SAMPLE_ROWS + 1])
    return spread if len(spread) else finite_rows(table)


def outside_0_to_1(values: Floats) -> Flags:
    """With a margin for the rounding of a quantised model."""
    outside: Flags = np.isfinite(values) & ((values < -0.01) | (values > 1.01))
    return outside


def are_ids(values: NDArray[Any]) -> bool:
    finite = values[np.isfinite(values)]
    return bool(((finite >= 0) & (finite == np.floor(finite))).all())


def are_corners(boxes: Floats) -> bool:
    """Whether these can be x1, y1, x2, y2. Nothing can prove that they are."""
    starts, ends = boxes[:, :2], boxes[:, 2:]
    return not (ends < starts).any() and bool((ends > starts).any())
