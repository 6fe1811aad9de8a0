"""A photo together with what a detector made of it."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Floats
from nms_core.geometry import Geometry
from nms_core.labels import Labels
from nms_core.predictions import Predictions
from nms_core.reading import Reading

Image: TypeAlias = NDArray[np.uint8]  # (height, width, 3), blue first as OpenCV has it


@dataclass(frozen=True, eq=False)
class Capture:
    """Raw predictions, and what it takes to lay them over their photo."""

    predictions: Predictions
    geometry: Geometry
    names: tuple[str, ...]
    floor: float = 0.0
    """A class that is not its row's best may be stored as 0 if it scored under this."""
    whole_rows: bool = False
    """Rows whose best class scored under `floor` were left out too."""
    finished: bool = False
    """NMS has already been run on these boxes."""

    @property
    def row_floor(self) -> float:
        """The file leaves out the rows that score under this."""
        return self.floor if self.whole_rows else 0.0

    def in_photo(self, detections: Floats) -> Floats:
        """(n, 6) detections in the photo's pixels, clipped to its edges."""
        return self.geometry.detections_in_photo(detections)


@dataclass(frozen=True, eq=False)
class Scene:
    image: Image
    capture: Capture
    reading: Reading | None = None
    """None for a captured file, which records all that there is to know."""
    photo_name: str = ""
    labels: Labels | None = None
