"""Real raw output: two detectors run on COCO photos."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np

from nms_core.arrays import Floats
from nms_core.io.files import File
from nms_core.io.images import read_image
from nms_core.predictions import Layout

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT / os.environ.get("NMS_LAB_SHARED", "../shared")
MODELS: dict[Layout, str] = {"yolov5": "yolov5n.onnx", "yolov8": "yolov8n_int8.onnx"}
COCO_IMAGES, COCO_LABELS = SHARED / "coco" / "images", SHARED / "coco" / "instances.json"
BATCH = 32


@cache
def raw_batch(layout: Layout) -> Floats:
    """The last 32 photos by name. The kernels were tuned on the first 32."""
    from nms_core.detectors.onnx_model import OnnxDetector

    if not (SHARED / "models").is_dir():
        raise SystemExit("Set NMS_LAB_SHARED to a folder with models/ and coco/images/.")
    detector = OnnxDetector(File.read(SHARED / "models" / MODELS[layout]))
    photos = sorted(COCO_IMAGES.iterdir())[-BATCH:]
    captures = [detector.capture(read_image(File.read(photo))) for photo in photos]
    return np.stack([capture.predictions.values for capture in captures])


def captured(model: str) -> Path:
    """A folder with this model's output on every photo. It is made once, and kept."""
    folder = ROOT / ".captures" / Path(model).stem
    if len(list(folder.glob("*.npz"))) != len(list(COCO_IMAGES.iterdir())):
        command = [sys.executable, "-m", "nms_lab", "capture", str(SHARED / "models" / model)]
        subprocess.run(
            [*command, COCO_IMAGES, "--out", folder],
            check=True,
            cwd=ROOT,
            stdout=subprocess.DEVNULL,
        )
    return folder
