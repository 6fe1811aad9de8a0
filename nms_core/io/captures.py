"""The .npz of a capture or of a saved scene: plain arrays, no pickle, and a format version."""

import io
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any

import numpy as np

from nms_core.arrays import to_float32
from nms_core.errors import InputError
from nms_core.geometry import Geometry
from nms_core.io.files import File
from nms_core.io.images import size_of, to_jpeg
from nms_core.io.text import encodable
from nms_core.predictions import Predictions, class_count
from nms_core.scene import Capture, Image

FORMAT_VERSION = 1


def to_bytes(capture: Capture, image: Image | None = None) -> bytes:
    """With `image`, a whole scene. The photo is encoded afresh, which leaves its EXIF data out."""
    buffer = io.BytesIO()
    arrays: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "prediction": capture.predictions.values[None],
        "layout": capture.predictions.layout,
        "names": capture.names,
        "floor": capture.floor,
        "whole_rows": capture.whole_rows,
        "finished": capture.finished,
        **asdict(capture.geometry),
    }
    if image is not None:
        arrays["jpeg"] = np.frombuffer(to_jpeg(image, max(size_of(image))), np.uint8)
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def photo_in(name: str, arrays: Mapping[str, Any]) -> File | None:
    saved = "format_version" in arrays and "jpeg" in arrays
    return File(name, arrays["jpeg"].tobytes()) if saved else None


def from_arrays(name: str, arrays: Mapping[str, Any]) -> Capture:
    version = arrays["format_version"].tolist()
    if version != FORMAT_VERSION:
        raise InputError(
            "{file} has format version {version}. Upgrade NMS Lab to open it.",
            file=name,
            version=version,
        )
    try:
        return Capture(
            _predictions(arrays),
            _geometry(arrays),
            tuple(encodable(str(each)) for each in arrays["names"]),
            float(arrays["floor"]),
            bool(arrays["whole_rows"]),
            bool(arrays["finished"]),
        )
    except (KeyError, TypeError, ValueError, IndexError, OverflowError) as error:
        raise InputError("{file} is damaged. Capture it again.", file=name) from error


def _predictions(arrays: Mapping[str, Any]) -> Predictions:
    (values,), layout = arrays["prediction"], arrays["layout"].item()
    whole = values.ndim == 2 and values.dtype.kind == "f" and layout in ("yolov5", "yolov8")
    if not whole or not 0 < len(arrays["names"]) == class_count(values.shape, layout):
        raise ValueError("the prediction does not fit its layout and names")
    return Predictions(to_float32(values), layout)


def _geometry(arrays: Mapping[str, Any]) -> Geometry:
    pairs = (arrays[field.name] for field in fields(Geometry))
    geometry = Geometry(*((int(first), int(second)) for first, second in pairs))
    if min(*geometry.photo, *geometry.network, *geometry.resized) < 1:
        raise ValueError("a size is not positive")
    return geometry


def thinned(capture: Capture, floor: float, whole_rows: bool = False) -> Capture:
    """Zero what scores under `floor`. Zeros compress well, and every row keeps its number.

    A row keeps its box and its best class, unless `whole_rows` is set.
    """
    original, summary = capture.predictions, capture.predictions.summary
    faint = original.scores() < np.float32(floor)
    faint[np.arange(len(faint)), summary.best_class] = False
    faint[~summary.finite] = False
    copy = Predictions(original.values.copy(), original.layout)
    copy.table[:, -copy.class_count :][faint] = 0
    if whole_rows:
        copy.table[summary.finite & (summary.best_score < np.float32(floor))] = 0
    return replace(capture, predictions=copy, floor=floor, whole_rows=whole_rows)
