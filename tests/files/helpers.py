"""Small photos, tensors and captures, made in memory."""

import io

import cv2
import numpy as np

from nms_core.geometry import Geometry
from nms_core.io.files import File
from nms_core.predictions import Predictions
from nms_core.scene import Capture
from tests.core.helpers import in_layout


def photo(width=1280, height=720, colour=(0, 0, 0)):
    """A PNG of one colour: blue, green, red."""
    image = np.full((height, width, 3), colour, np.uint8)
    return File("photo.png", cv2.imencode(".png", image)[1].tobytes())


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return File("raw.npy", buffer.getvalue())


def npz(**arrays):
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return File("raw.npz", buffer.getvalue())


def detector_output(width, height, layout="yolov5", classes=3):
    """A row for each cell and anchor. Only (100, 62, 200, 162) scores: 0.75 for class 1."""
    centres = [
        (x + stride / 2, y + stride / 2)
        for stride in (8, 16, 32)
        for _ in range(3 if layout == "yolov5" else 1)
        for y in range(0, height, stride)
        for x in range(0, width, stride)
    ]
    table = np.zeros((len(centres), 5 + classes), np.float32)
    table[:, :2], table[:, 2:4] = centres, 16
    table[5, :7] = 150, 112, 100, 100, 1, 0, 0.75
    return in_layout(table, layout)[None]


def small_capture(layout="yolov5", names=("cat", "狗", "hen")):
    """Of a 1280 x 720 photo in a 640 x 384 input. Its one box is (200, 100, 400, 300) there."""
    predictions = Predictions(detector_output(640, 384, layout)[0], layout)
    return Capture(predictions, Geometry((1280, 720), (640, 384), (640, 360), (0, 12)), names)


SCRAPS = [b"", b"nan", b"1e999", b"null", b"\\ud800", b"9" * 400, b"\xff" * 4]
SCRAPS += [bytes([each]) for each in b'\0\n\r ,;"<[{-.09\xff']


def damaged(data, chance):
    """A copy with a few bytes overwritten, put in or taken out, often in its header."""
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(min(len(data), chance.choice([150, len(data)])) + 1)
        scrap = chance.choice([chance.choice(SCRAPS), chance.randbytes(1)])
        data[start : start + chance.choice([len(scrap)] * 4 + [0, 4, 40, len(data)])] = scrap
    return bytes(data)
