"""A file's arrays become a capture, with an account of how they were read."""

from dataclasses import replace

import numpy as np

from nms_core.geometry import Size
from nms_core.io.tensors import finished, raw
from nms_core.io.tensors.loading import Arrays
from nms_core.io.tensors.placement import Understood, place
from nms_core.io.tensors.selection import Selection, select
from nms_core.reading import Hints, Reading
from nms_core.scene import Capture


def read_tensor(name: str, arrays: Arrays, photo: Size, hints: Hints) -> tuple[Capture, Reading]:
    """What `hints` leaves open is worked out from the arrays, or else guessed and said to be."""
    with np.errstate(all="ignore"):  # a row that overflows is left out later, as a NaN row is
        chosen = _select(name, arrays, hints)
        capture, reading = place(name, _understand(name, chosen, photo, hints), photo, hints)
    used = replace(reading.used, image=chosen.image)
    return capture, replace(reading, used=used, images=chosen.images)


def _select(name: str, arrays: Arrays, hints: Hints) -> Selection:
    """A batch is an axis or a list, except in finished rows that each name their image."""
    tables = [array for array in arrays.values() if array.ndim == 2 and array.dtype.kind == "f"]
    may_be_finished = len(arrays) == len(tables) == 1 and hints.layout in (None, "finished")
    if may_be_finished and finished.has_image_column(tables[0]):
        return finished.one_image(name, select(name, arrays, None), hints.image)
    return select(name, arrays, hints.image)


def _understand(name: str, chosen: Selection, photo: Size, hints: Hints) -> Understood:
    layout = hints.layout or chosen.layout
    if layout == "finished" or (layout is None and finished.looks_finished(chosen.table)):
        return finished.read(name, chosen, hints)
    return raw.read(name, chosen, photo, hints)
