"""A YOLOv5, YOLOv8, YOLO11 or YOLOX detector exported to ONNX without its NMS."""

import ast
import os
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import onnxruntime

from nms_core.errors import InputError
from nms_core.geometry import FITS, Geometry, Size
from nms_core.io.files import File
from nms_core.io.images import PADDING_GREY, letterbox, size_of
from nms_core.io.limits import check_size
from nms_core.io.tensors import read_tensor
from nms_core.io.tensors.columns import rotated_boxes
from nms_core.io.tensors.loading import Arrays
from nms_core.io.text import encodable
from nms_core.reading import NO_HINTS, USUAL_INPUT, FileLayout, Hints, Reading
from nms_core.scene import Capture, Image


class Input(NamedTuple):
    name: str
    type: str
    shape: list[int | str | None]  # a side that may have any length has a name, or none


class OnnxDetector:
    def __init__(self, model: File) -> None:
        self.name = model.name
        try:
            self.session = _open(model)
            metadata: dict[str, str] = self.session.get_modelmeta().custom_metadata_map
            inputs = [Input(i.name, i.type, i.shape) for i in self.session.get_inputs()]
            self.output_keys = [each.name.replace(".", "_") for each in self.session.get_outputs()]
        except Exception as error:  # onnxruntime's errors share no other base
            raise InputError(
                "{file} is not an ONNX model that onnxruntime can open. "
                "Export it again as one file, with its weights inside.",
                file=self.name,
            ) from error
        if metadata.get("task") == "obb":
            raise rotated_boxes(self.name)
        if len(inputs) != 1:
            raise InputError(
                "{file} does not take an image as its only input. "
                "Use a YOLOv5, YOLOv8, YOLO11 or YOLOX model.",
                file=self.name,
            )
        self.input, self.names = inputs[0], _stored_names(metadata)
        self._families: dict[Size, FileLayout | None] = {}

    def capture(self, image: Image) -> Capture:
        return self.reader(image)(NO_HINTS)[0]

    def reader(self, image: Image) -> Callable[[Hints], tuple[Capture, Reading]]:
        """Reads the image with any hints. The model runs again only if it sees other pixels."""

        @lru_cache(maxsize=len(FITS))
        def outputs(geometry: Geometry, is_yolox: bool) -> Arrays:
            return self._run(letterbox(image, geometry), is_yolox)

        def read(hints: Hints) -> tuple[Capture, Reading]:
            known_size = hints.input_size or self._fixed_size()
            size = known_size or USUAL_INPUT
            check_size(self.name, [((3, *size), 4)])
            is_yolox = (hints.layout or self._family(size)) == "yolox"
            fit = hints.fit or ("top-left" if is_yolox else "centred")
            geometry = Geometry.of(fit, size_of(image), size)
            names = self.names if hints.names is None else hints.names
            hints = replace(hints, input_size=size, fit=fit, names=names, image=None)
            arrays = outputs(geometry, is_yolox)
            capture, reading = read_tensor(self.name, arrays, geometry.photo, hints)
            guessed = reading.guessed if known_size else reading.guessed | {"input_size"}
            return capture, replace(reading, guessed=guessed)

        return read

    def _family(self, size: Size) -> FileLayout | None:
        """YOLOX wants other pixels, and only an output tells the family: try a blank picture."""
        if size not in self._families:
            arrays = self._run(np.full((*size[::-1], 3), PADDING_GREY, np.uint8), is_yolox=False)
            _, reading = read_tensor(self.name, arrays, size, Hints(input_size=size))
            self._families[size] = reading.used.layout
        return self._families[size]

    def _run(self, picture: Image, is_yolox: bool) -> Arrays:
        """YOLOX takes blue, green, red from 0 to 255; the others, red, green, blue from 0 to 1."""
        dtype = np.float16 if self.input.type == "tensor(float16)" else np.float32
        planes = picture.transpose(2, 0, 1)
        pixels = planes.astype(dtype) if is_yolox else np.divide(planes[::-1], 255, dtype=dtype)
        try:
            outputs = self.session.run(None, {self.input.name: pixels[None]})
        except Exception as error:
            raise InputError(
                "{file} does not run on one RGB image of {size} pixels. Its input is {shape}.",
                file=self.name,
                size="{}×{}".format(*size_of(picture)),
                shape=self.input.shape,
            ) from error
        return dict(zip(self.output_keys, map(np.asarray, outputs), strict=True))

    def _fixed_size(self) -> Size | None:
        match self.input.shape:
            case [_, _, int(height), int(width)] if min(height, width) > 0:
                return width, height
        return None


def _stored_names(metadata: dict[str, str]) -> tuple[str, ...] | None:
    """The exporters write the names as a Python literal: a list, or a dict by class id."""
    try:
        names: Any = ast.literal_eval(metadata.get("names", ""))
        return tuple(encodable(str(names[cls])) for cls in range(len(names)))
    except (SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError):
        return None


def _open(model: File) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # failures reach the user as our own errors
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # idle threads rest
    # A model can name other files as its weights. They are looked for where no file can be.
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", os.devnull
    )
    # With a fallback, onnxruntime would print each failure and try the same provider again.
    return onnxruntime.InferenceSession(
        model.data, options, providers=["CPUExecutionProvider"], enable_fallback=False
    )
