"""A scene small enough to work out by hand. Its photo is twice the size of the input.

The best cat overlaps the second by 8000 / 10000, the third by 5000 / 15000, and the dog wholly.
"""

import numpy as np

from nms_core import Settings
from nms_core.geometry import Geometry
from nms_core.predictions import Predictions
from nms_core.scene import Capture
from nms_lab.viewer.frames import View

ROWS = [
    # centre, size, objectness, cat, dog
    [50, 50, 100, 100, 1, 0.9, 0],
    [50, 40, 100, 80, 1, 0.8, 0],
    [100, 50, 100, 100, 1, 0.7, 0],
    [50, 50, 100, 100, 1, 0, 0.6],
    [300, 300, 20, 20, 0.1, 1, 0],
    [500, 500, 20, 20, 0.5, 0, 0.4],
]


def view(rows=ROWS, **settings):
    geometry = Geometry((1280, 1280), (640, 640), (640, 640), (0, 0))
    capture = Capture(Predictions(np.array(rows, np.float32), "yolov5"), geometry, ("cat", "dog"))
    return View(capture, Settings(**settings))
