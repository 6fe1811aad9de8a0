"""Where the objects of one photo really are."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Flags, Ints


@dataclass(frozen=True, eq=False)
class Labels:
    """Parallel arrays, in the photo's pixels and in the detector's class numbers."""

    boxes: NDArray[np.float64]  # (n, 4) corners. COCO's evaluation is in float64 too
    classes: Ints  # int64
    crowd: Flags
    """A region of many objects: a detection is held against it by the share that lies inside."""
    ignored: Flags
    """A crowd or a difficult object. To find it earns nothing, and to miss it costs nothing."""
    scored: Flags
    """For each class of the detector, whether the labels cover it. Other classes are not judged."""

    @classmethod
    def none(cls, class_count: int) -> Self:
        """A photo without objects."""
        no_flags = np.empty(0, np.bool_)
        scored = np.ones(class_count, np.bool_)
        return cls(np.empty((0, 4)), np.empty(0, np.int64), no_flags, no_flags, scored)
