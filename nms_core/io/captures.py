"""The .npz that `nms-lab capture` writes: plain arrays, no pickle, and a format version."""

import io
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any

import numpy as np

from nms_core.errors import InputError
from nms_core.geometry import Geometry
from nms_core.io.layouts import to_predictions
from nms_core.predictions import LAYOUTS, Predictions
from nms_core.scene import Capture

FORMAT_VERSION = 1


def to_bytes(capture: Capture) -> bytes:
    buffer = io.BytesIO()
    arrays: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "prediction": capture.predictions.values[None],
        "layout": capture.predictions.layout,
        "names": capture.names,
        "floor": capture.floor,
        **asdict(capture.geometry),
    }
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def from_arrays(name: str, arrays: Mapping[str, Any]) -> Capture:
    version = arrays["format_version"].tolist()
    if version != FORMAT_VERSION:
        raise InputError(
            "{file} has format version {version}. Upgrade NMS Lab to open it.",
            file=name,
            version=version,
        )
    try:
        layout = LAYOUTS[LAYOUTS.index(arrays["layout"].item())]
        geometry = Geometry(*(_pair(arrays[field.name]) for field in fields(Geometry)))
        predictions = to_predictions(name, arrays["prediction"], layout)
        names = tuple(map(str, arrays["names"]))
        shortest = min(*geometry.photo, *geometry.network, *geometry.resized)
        if len(names) != predictions.class_count or shortest < 1:
            raise ValueError("its parts do not fit together")
        return Capture(predictions, geometry, names, float(arrays["floor"]))
    except (KeyError, OverflowError, TypeError, ValueError) as error:
        raise InputError("{file} is damaged. Capture it again.", file=name) from error


def _pair(array: Any) -> tuple[int, int]:
    first, second = array
    return int(first), int(second)


def thinned(capture: Capture, floor: float) -> Capture:
    """Zero the classes that score under `floor`, but for each row's best. Zeros compress well."""
    original = capture.predictions
    faint = original.scores() < np.float32(floor)
    faint[np.arange(len(faint)), original.summary.best_class] = False
    copy = Predictions(original.values.copy(), original.layout)
    copy.table[:, -copy.class_count :][faint] = 0
    return replace(capture, predictions=copy, floor=floor)
