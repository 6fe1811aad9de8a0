"""A YOLOv5 or YOLOv8 detector exported to ONNX without its NMS."""

import ast

import numpy as np
import onnxruntime

from nms_core.errors import InputError
from nms_core.geometry import Geometry, Size
from nms_core.io.files import File
from nms_core.io.images import letterbox, size_of
from nms_core.io.layouts import to_predictions
from nms_core.io.names import usual_names
from nms_core.predictions import Layout
from nms_core.scene import Capture, Image

USUAL_INPUT: Size = (640, 640)


class OnnxDetector:
    def __init__(
        self,
        model: File,
        names: tuple[str, ...] | None = None,
        layout: Layout | None = None,
        input_size: Size | None = None,
    ) -> None:
        self.name, self.layout = model.name, layout
        self.session = _open(model)
        self.input = self.session.get_inputs()[0]
        self.input_size = input_size or self._fixed_size() or USUAL_INPUT
        self.names = self._stored_names() if names is None else names

    def capture(self, image: Image) -> Capture:
        """Letterbox the image, run the model, and record how to get back to the photo."""
        geometry = Geometry.centred(size_of(image), self.input_size)
        rgb_planes = letterbox(image, geometry)[None, :, :, ::-1].transpose(0, 3, 1, 2)
        dtype = np.float16 if self.input.type == "tensor(float16)" else np.float32
        try:
            output = self.session.run(
                None, {self.input.name: np.divide(rgb_planes, 255, dtype=dtype)}
            )[0]
        except Exception as error:  # onnxruntime's errors share no other base
            raise InputError(
                "{file} does not run on one RGB image of {size} pixels. Its input is {shape}.",
                file=self.name,
                size="{}×{}".format(*self.input_size),
                shape=self.input.shape,
            ) from error
        predictions = to_predictions(self.name, np.asarray(output), self.layout)
        names = usual_names(predictions.class_count) if self.names is None else self.names
        if len(names) != predictions.class_count:
            raise InputError(
                "{file} has {count} classes, but there are {names} class names.",
                file=self.name,
                count=predictions.class_count,
                names=len(names),
            )
        return Capture(predictions, geometry, names)

    def _fixed_size(self) -> Size | None:
        sides = self.input.shape[2:]
        fixed = len(sides) == 2 and all(isinstance(side, int) for side in sides)
        return (sides[1], sides[0]) if fixed else None

    def _stored_names(self) -> tuple[str, ...] | None:
        """The exporters write the names as a Python literal: a list, or a dict by class id."""
        text = self.session.get_modelmeta().custom_metadata_map.get("names", "")
        try:
            names = ast.literal_eval(text)
            return tuple(str(names[cls]) for cls in range(len(names)))
        except (SyntaxError, ValueError, TypeError, KeyError):
            return None


def _open(model: File) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # failures reach the user as our own errors
    try:
        return onnxruntime.InferenceSession(model.data, options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise InputError(
            "{file} is not an ONNX model that onnxruntime can open.", file=model.name
        ) from error
