"""The other implementations. Each gets its input in its own form before the clock starts."""

import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime
import torch
import torchvision
from onnx import TensorProto, helper

from nms_core.arrays import Floats, Ints

sys.path.append(str(Path(__file__).resolve().parents[1] / ".peers"))
# Both would send telemetry: Ultralytics unless it is offline, OpenVINO from its converter.
os.environ |= {"YOLO_OFFLINE": "1", "YOLO_CONFIG_DIR": tempfile.gettempdir()}
sys.modules["openvino.tools.ovc"] = None  # type: ignore[assignment]

import lsnms  # noqa: E402
import openvino  # noqa: E402
import powerboxes  # noqa: E402
from openvino import opset9  # noqa: E402
from ultralytics.utils.nms import non_max_suppression  # noqa: E402

Peer = Callable[[], Any]  # returns the kept indices
CLASS_OFFSET = 8192
QUADRATIC_UP_TO = 30_000  # beyond this, a peer that compares all pairs takes about a minute


def ultralytics(batch: torch.Tensor, **options: Any) -> list[torch.Tensor]:
    """Its time limit is lifted, or it would return early. It overwrites the boxes of `batch`."""
    detections: list[torch.Tensor] = non_max_suppression(batch, max_time_img=1000, **options)
    return detections


def hard(boxes: Floats, scores: Floats, classes: Ints | None, iou: float) -> dict[str, Peer]:
    """With classes, each peer runs on offset boxes, and also in its own way if it has one."""
    apart = boxes if classes is None else boxes + classes[:, None].astype(np.float32) * CLASS_OFFSET
    wide = apart.astype(np.float64), scores.astype(np.float64)
    peers: dict[str, Peer] = {
        "powerboxes (R-tree)": partial(powerboxes.rtree_nms, *wide, iou, 0.0),
        "lsnms": partial(lsnms.nms, boxes.astype(np.float64), wide[1], iou, 0.0, classes),
    }
    if classes is None or len(boxes) <= QUADRATIC_UP_TO:
        peers["OpenVINO"] = _openvino(apart, scores[None], iou)
    if classes is not None:
        by_class = np.where(classes == np.unique(classes)[:, None], scores, np.float32(0))
        peers["OpenVINO (by class)"] = _openvino(boxes, by_class, iou)
    if len(boxes) > QUADRATIC_UP_TO:
        return peers
    tensors = torch.from_numpy(apart), torch.from_numpy(scores)
    peers |= {
        "torchvision": partial(torchvision.ops.nms, *tensors, float(np.float32(iou))),
        "OpenCV": partial(cv2.dnn.NMSBoxes, _rects(wide[0]), scores, 0.0, iou),  # type: ignore[arg-type]
        "onnxruntime": _onnxruntime(apart, scores[None], iou),
        "powerboxes": partial(powerboxes.nms, apart, wide[1], iou, 0.0),
    }
    if classes is not None:
        batched = torch.from_numpy(boxes), tensors[1], torch.from_numpy(classes)
        peers["torchvision (batched)"] = partial(torchvision.ops.batched_nms, *batched, iou)
        peers["onnxruntime (by class)"] = _onnxruntime(boxes, by_class, iou)
    return peers


def soft(boxes: Floats, scores: Floats, sigma: float, conf: float) -> dict[str, Peer]:
    """Gaussian Soft-NMS. OpenCV takes whole pixels, and OpenVINO half of our sigma."""
    inputs: list[Any] = [_rects(boxes).astype(np.int32), scores, conf, 0, 0, sigma]
    return {
        "OpenCV": lambda: cv2.dnn.softNMSBoxes(*inputs)[1],
        "OpenVINO": _openvino(boxes, scores[None], 1.0, conf, sigma / 2),
    }


def _rects(boxes: Any) -> Any:
    return np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])


def _openvino(boxes: Floats, scores: Floats, iou: float, conf: float = 0, sigma: float = 0) -> Peer:
    arrays = [boxes[None], scores[None]]
    inputs = [opset9.parameter(list(array.shape), np.float32) for array in arrays]
    limits = [np.int64(len(boxes)), np.float32(iou), np.float32(conf), np.float32(sigma)]
    node = opset9.non_max_suppression(*inputs, *map(opset9.constant, limits))
    model = openvino.Model([node.output(0), node.output(2)], inputs)
    config = {"INFERENCE_NUM_THREADS": 1, "INFERENCE_PRECISION_HINT": "f32"}
    request = openvino.Core().compile_model(model, "CPU", config).create_infer_request()

    def run() -> Any:
        found = request.infer(arrays, share_inputs=True, share_outputs=True)
        return found[0][: found[1][0], 2]

    return run


def _onnxruntime(boxes: Floats, scores: Floats, iou: float) -> Peer:
    feed = {
        "boxes": boxes[None],
        "scores": scores[None],
        "most": np.array([len(boxes)]),
        "iou": np.array([iou], np.float32),
        "conf": np.zeros(1, np.float32),
    }
    inputs = [
        helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), None)
        for name, array in feed.items()
    ]
    output = helper.make_tensor_value_info("kept", TensorProto.INT64, None)
    node = helper.make_node("NonMaxSuppression", list(feed), ["kept"])
    graph = helper.make_graph([node], "nms", inputs, [output])
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 11)])
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    return lambda: session.run(None, feed)[0][:, 2]
