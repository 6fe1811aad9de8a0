"""Where a list's boxes lie on the photo, and what their places give away."""

from collections.abc import Iterator

import numpy as np

from nms_core import boxes
from nms_core.arrays import Floats, Ints
from nms_core.geometry import Geometry
from nms_core.io import signs
from nms_core.reading import Remark

HEAVY_OVERLAP = 0.75  # Ultralytics keeps pairs up to 0.7, and clipping then adds a little
BEST_BOXES = 500


def doubts(file: str, centres: Floats, geometry: Geometry) -> Iterator[Remark]:
    """The signs of a wrong box format, fit or photo."""
    yield from signs.inverted_corners(file, centres)
    corners = geometry.to_photo(boxes.corners(centres))
    if outside := int((boxes.area(geometry.clip(corners)) < boxes.area(corners) / 2).sum()):
        yield Remark(
            "Boxes mostly outside the photo in {file}: {count} of {total}. Check the photo, the "
            "box format and the fit.",
            file=file,
            count=outside,
            total=len(centres),
        )


def looks_finished(centres: Floats, scores: Floats, classes: Ints) -> bool:
    """Before NMS the best boxes come in clusters, so it is enough to compare those."""
    best = np.argsort(-scores, kind="stable")[:BEST_BOXES]
    corners, classes = boxes.corners(centres[best]), classes[best]
    shared = boxes.area(boxes.intersection(corners[:, None], corners))
    union = boxes.area(corners)[:, None] + boxes.area(corners) - shared
    duplicates = (shared > HEAVY_OVERLAP * union) & (classes[:, None] == classes)
    return len(best) > 0 and not np.triu(duplicates, 1).any()
