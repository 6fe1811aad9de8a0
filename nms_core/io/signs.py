"""What the numbers of boxes give away, whether they come from a tensor or from a list."""

import numpy as np

from nms_core.arrays import Floats
from nms_core.reading import Remark

LARGEST_FRACTION = 2  # a box in 0..1 units may reach over the edge


def are_fractions(boxes: Floats) -> bool:
    """Whether most boxes are in 0..1 units. Rows of zeros are padding, and tell nothing."""
    largest = np.abs(boxes).max(axis=1)
    small = (largest > 0) & (largest <= LARGEST_FRACTION)
    return bool(small.sum() > (largest > LARGEST_FRACTION).sum())


def inverted_corners(file: str, centres: Floats) -> tuple[Remark, ...]:
    """A remark, if any box has a negative width or height."""
    count = int((centres[:, 2:] < 0).any(axis=1).sum())
    remark = Remark(
        "Boxes with inverted corners in {file}: {count} of {total}. They were put in order, "
        "but this usually means that the box format is wrong.",
        file=file,
        count=count,
        total=len(centres),
    )
    return (remark,) if count else ()
