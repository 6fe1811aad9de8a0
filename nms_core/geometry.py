"""Where a photo sat inside the network's input, and the way between the two."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Floats

Size = tuple[int, int]  # width, height
# How the photo was fitted to the input. With "photo", the boxes are in its own pixels already.
Fit = Literal["centred", "top-left", "stretch", "photo"]
FITS: tuple[Fit, ...] = get_args(Fit)


@dataclass(frozen=True)
class Geometry:
    photo: Size
    network: Size
    resized: Size  # the photo inside the input
    padding: Size  # the whole pixels left of it and above it

    @classmethod
    def of(cls, fit: Fit, photo: Size, network: Size) -> Self:
        if fit == "centred":
            return cls.centred(photo, network)
        if fit == "top-left":  # YOLOX's, which rounds down
            ratio = min(network[0] / photo[0], network[1] / photo[1])
            resized = max(1, int(photo[0] * ratio)), max(1, int(photo[1] * ratio))
            return cls(photo, network, resized, (0, 0))
        size = network if fit == "stretch" else photo
        return cls(photo, size, size, (0, 0))

    @classmethod
    def centred(cls, photo: Size, network: Size) -> Self:
        """YOLO's letterbox: as large as fits, centred, any odd pixel on the right or below."""
        ratio = min(network[0] / photo[0], network[1] / photo[1])
        width, height = max(1, round(photo[0] * ratio)), max(1, round(photo[1] * ratio))
        padding = (network[0] - width) // 2, (network[1] - height) // 2
        return cls(photo, network, (width, height), padding)

    @cached_property
    def _scale(self) -> Floats:
        """Each axis has its own, since each was rounded to whole pixels."""
        scale: Floats = np.tile(np.divide(self.photo, self.resized), 2)
        return scale

    @cached_property
    def _origin(self) -> NDArray[np.float64]:
        return np.array(self.padding * 2, float)

    @cached_property
    def _far_edges(self) -> Floats:
        return np.array(self.photo * 2, np.float32)

    def to_photo(self, boxes: Floats) -> Floats:
        """(..., 4) corners from the network's pixels to the photo's, not clipped."""
        return np.asarray((boxes - self._origin) * self._scale, np.float32)

    def detections_in_photo(self, detections: Floats) -> Floats:
        """(n, 6) detections in the photo's pixels, clipped to its edges."""
        placed = detections.copy()
        corners = np.asfortranarray(placed[:, :4])  # NumPy is slow along rows as short as these
        placed[:, :4] = self.clip(self.to_photo(corners))
        return placed

    def point_to_network(self, x: float, y: float) -> tuple[float, float]:
        scale_x, scale_y = self._scale[:2].tolist()
        return x / scale_x + self.padding[0], y / scale_y + self.padding[1]

    def clip(self, boxes: Floats) -> Floats:
        return np.minimum(np.maximum(boxes, 0), self._far_edges, dtype=np.float32)
