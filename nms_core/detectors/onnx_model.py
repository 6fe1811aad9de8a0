"""A YOLOv5, YOLOv8, YOLO11 or YOLOX detector exported to ONNX without its NMS."""

import ast
import os
from dataclasses import replace
from typing import Any

import numpy as np
import onnxruntime

from nms_core.errors import InputError
from nms_core.geometry import Geometry, Size
from nms_core.io.files import File
from nms_core.io.images import PADDING_GREY, letterbox, size_of
from nms_core.io.tensors import read_tensor
from nms_core.io.tensors.columns import rotated_boxes
from nms_core.io.tensors.loading import Arrays
from nms_core.reading import NO_HINTS, USUAL_INPUT, Hints, Reading
from nms_core.scene import Capture, Image


class OnnxDetector:
    def __init__(self, model: File, hints: Hints = NO_HINTS) -> None:
        self.name = model.name
        self.session = _open(model)
        self.metadata: dict[str, str] = self.session.get_modelmeta().custom_metadata_map
        if self.metadata.get("task") == "obb":
            raise rotated_boxes(self.name)
        if len(self.session.get_inputs()) != 1:
            raise InputError(
                "{file} does not take an image as its only input. "
                "Use a YOLOv5, YOLOv8, YOLO11 or YOLOX model.",
                file=self.name,
            )
        self.input = self.session.get_inputs()[0]
        known_size = hints.input_size or self._fixed_size()
        self.input_size = known_size or USUAL_INPUT
        self.guessed = frozenset(() if known_size else {"input_size"})
        names = self._stored_names() if hints.names is None else hints.names
        self.hints = replace(hints, input_size=self.input_size, names=names, image=None)
        self.is_yolox = hints.layout == "yolox"
        if hints.layout is None:
            # YOLOX wants other pixels, and only an output tells the family: try a blank picture.
            blank = np.full((*self.input_size[::-1], 3), PADDING_GREY, np.uint8)
            self.is_yolox = self.read(blank)[1].used.layout == "yolox"

    def read(self, image: Image) -> tuple[Capture, Reading]:
        """Fit the image to the input, run the model, and record how to get back to the photo."""
        fit = self.hints.fit or ("top-left" if self.is_yolox else "centred")
        geometry = Geometry.of(fit, size_of(image), self.input_size)
        outputs = self._run(letterbox(image, geometry))
        hints = replace(self.hints, fit=fit)
        capture, reading = read_tensor(self.name, outputs, geometry.photo, hints)
        return capture, replace(reading, guessed=reading.guessed | self.guessed)

    def capture(self, image: Image) -> Capture:
        return self.read(image)[0]

    def _run(self, picture: Image) -> Arrays:
        """YOLOX takes blue, green, red from 0 to 255; the others, red, green, blue from 0 to 1."""
        dtype = np.float16 if self.input.type == "tensor(float16)" else np.float32
        planes = picture.transpose(2, 0, 1)
        pixels = (
            planes.astype(dtype) if self.is_yolox else np.divide(planes[::-1], 255, dtype=dtype)
        )
        try:
            outputs = self.session.run(None, {self.input.name: pixels[None]})
        except Exception as error:  # onnxruntime's errors share no other base
            raise InputError(
                "{file} does not run on one RGB image of {size} pixels. Its input is {shape}.",
                file=self.name,
                size="{}×{}".format(*size_of(picture)),
                shape=self.input.shape,
            ) from error
        keys = (output.name.replace(".", "_") for output in self.session.get_outputs())
        return dict(zip(keys, map(np.asarray, outputs), strict=True))

    def _fixed_size(self) -> Size | None:
        sides = self.input.shape[2:]
        fixed = len(sides) == 2 and all(isinstance(side, int) and side > 0 for side in sides)
        return (sides[1], sides[0]) if fixed else None

    def _stored_names(self) -> tuple[str, ...] | None:
        """The exporters write the names as a Python literal: a list, or a dict by class id."""
        try:
            names: Any = ast.literal_eval(self.metadata.get("names", ""))
            return tuple(str(names[cls]) for cls in range(len(names)))
        except (SyntaxError, ValueError, TypeError, KeyError):
            return None


def _open(model: File) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # failures reach the user as our own errors
    # A model can name other files as its weights. They are looked for where no file can be.
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", os.devnull
    )
    try:
        return onnxruntime.InferenceSession(model.data, options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise InputError(
            "{file} is not an ONNX model that onnxruntime can open. "
            "Export it again as one file, with its weights inside.",
            file=model.name,
        ) from error
