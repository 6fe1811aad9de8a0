"""Once a table is understood, its boxes are laid over the photo and its classes named."""

from dataclasses import dataclass, field

import numpy as np

from nms_core.geometry import Fit, Geometry, Size
from nms_core.io.names import check_names, usual_names
from nms_core.io.tensors import grids, values
from nms_core.predictions import Predictions
from nms_core.reading import BoxFormat, FileLayout, Hints, Reading, Remark
from nms_core.scene import Capture


@dataclass(frozen=True)
class Understood:
    """What a reader made of a table. The user's hints override its size and its fit."""

    predictions: Predictions
    layout: FileLayout
    box_format: BoxFormat | None
    input_size: Size
    fit: Fit
    fractions: bool  # the boxes run from 0 to 1, and are not yet in pixels
    told: set[str] = field(default_factory=set)  # the hints that the file itself settles
    remarks: tuple[Remark, ...] = ()


def place(name: str, found: Understood, photo: Size, hints: Hints) -> tuple[Capture, Reading]:
    fit = hints.fit or found.fit
    size = None if fit == "photo" else hints.input_size or found.input_size
    geometry = Geometry.of(fit, photo, size or photo)
    predictions = found.predictions
    if found.fractions:
        predictions = Predictions(predictions.values.copy(), predictions.layout)
        predictions.table[:, :4] *= np.tile(np.array(geometry.network, np.float32), 2)
    check_names(name, predictions.class_count, hints.names)
    names = hints.names or usual_names(predictions.class_count)
    capture = Capture(predictions, geometry, names, finished=found.layout == "finished")
    used = Hints(found.layout, size, fit, found.box_format, names=names)
    guessed = frozenset(
        hint
        for hint in {"layout", "input_size", "fit", "box_format"} - found.told
        if getattr(used, hint) is not None and getattr(hints, hint) is None
    )
    return capture, Reading(
        used, guessed, found.remarks + _misplaced(name, capture) + _sideways(name, geometry)
    )


def _sideways(name: str, geometry: Geometry) -> tuple[Remark, ...]:
    """A minimal rectangle has its photo's shape."""
    (width, height), (photo_width, photo_height) = geometry.network, geometry.photo
    if (width - height) * (photo_width - photo_height) >= 0:
        return ()
    remark = Remark(
        "The input of {file} and the photo lie different ways up. "
        "Check that it is the same photo, and that the detector saw it upright.",
        file=name,
    )
    return (remark,)


def _misplaced(name: str, capture: Capture) -> tuple[Remark, ...]:
    """Centres far beyond the input's edges show that a guess or a hint is wrong."""
    centres = values.sample(capture.predictions.table)[:, :2]
    beyond = (centres > np.add(capture.geometry.network, grids.STRIDES[-1])).any(axis=1)
    if beyond.sum() <= len(centres) / 20:
        return ()
    remark = Remark(
        "Some boxes in {file} lie outside the picture. Check the input size and the fit.", file=name
    )
    return (remark,)
