"""A photo and a file of predictions become a scene."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nms_core.errors import InputError
from nms_core.geometry import Geometry, Size
from nms_core.io import captures, layouts
from nms_core.io.files import File
from nms_core.io.images import read_image, size_of
from nms_core.io.names import usual_names
from nms_core.predictions import Layout
from nms_core.reading import Hints, Reading
from nms_core.scene import Capture, Scene


def read_scene(
    photo: File, raw: File, layout: Layout | None = None, input_size: Size | None = None
) -> Scene:
    """`raw` is a captured .npz, or a bare tensor. `layout` and `input_size` are for the second."""
    image = read_image(photo)
    arrays = _read_arrays(raw)
    if "format_version" in arrays:
        capture = captures.from_arrays(raw.name, arrays)
        _check_same_photo(capture, size_of(image), photo.name, raw.name)
        return Scene(image, capture)
    if len(arrays) != 1:
        raise InputError(
            "{file} holds {count} arrays. Save the raw prediction alone.",
            file=raw.name,
            count=len(arrays),
        )
    predictions = layouts.to_predictions(raw.name, arrays.popitem()[1], layout)
    network = input_size or layouts.input_size(raw.name, predictions, size_of(image))
    reading = Reading(Hints(predictions.layout, network, "centred"), frozenset({"fit"}))
    geometry = Geometry.centred(size_of(image), network)
    return Scene(
        image, Capture(predictions, geometry, usual_names(predictions.class_count)), reading
    )


def _read_arrays(file: File) -> dict[str, NDArray[Any]]:
    try:
        loaded = np.load(io.BytesIO(file.data), allow_pickle=False)
        arrays = {"": loaded} if isinstance(loaded, np.ndarray) else loaded
        return {key: np.asarray(array) for key, array in arrays.items()}
    except Exception as error:  # a damaged file fails in NumPy, zipfile or zlib, each its own way
        raise InputError(
            "{file} is not a whole .npy or .npz file of numbers. "
            "Save the raw output with numpy.save, or use nms-lab capture.",
            file=file.name,
        ) from error


def _check_same_photo(capture: Capture, size: Size, photo: str, raw: str) -> None:
    if capture.geometry.photo != size:
        raise InputError(
            "{file} was captured from a photo of {expected} pixels, but {photo} is {found}. "
            "Use the photo that it was captured from.",
            file=raw,
            photo=photo,
            expected="{}×{}".format(*capture.geometry.photo),
            found="{}×{}".format(*size),
        )
