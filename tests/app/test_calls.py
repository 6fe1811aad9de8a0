"""The settings as a call to paste."""

import numpy as np
import pytest

import nms_core
from nms_core import Settings
from nms_lab.calls import call
from nms_lab.samples import load_sample


@pytest.mark.parametrize("scene", ["bison_herd", "dog_bicycle_truck_v8"])
@pytest.mark.parametrize(
    "settings",
    [
        Settings(0.1, 0.6, classes=(1, 16, 19), multi_label=True, max_det=9),
        Settings(merge=True, redundant=False, agnostic=True, max_wh=4096, max_nms=50),
        Settings(method="soft_gaussian", sigma=2.0),
    ],
)
def test_our_call_gives_what_the_page_shows(scene, settings):
    predictions = load_sample(scene).capture.predictions
    names = {"nms_core": nms_core, "prediction": predictions.batch}
    exec(call("nms_core", settings, predictions.layout), names)
    expected = nms_core.explain(predictions, settings).detections
    np.testing.assert_array_equal(names["detections"][0], expected)


def test_each_runtime_has_its_own_names():
    settings = Settings(0.3, 0.5, classes=(0, 2), agnostic=True, max_wh=7680, sigma=9.0)
    assert call("Ultralytics", settings, "yolov8") == (
        "results = model.predict(image, conf=0.3, iou=0.5, classes=[0, 2], agnostic_nms=True)"
    )
    assert call("YOLOv5", settings, "yolov5") == (
        "detections = non_max_suppression(prediction, conf_thres=0.3, iou_thres=0.5, "
        "classes=[0, 2], agnostic=True)"
    )


def test_what_a_runtime_lacks_is_named():
    settings = Settings(multi_label=True, method="diou")
    assert call("YOLOv5", settings, "yolov5").startswith("# YOLOv5 lacks method='diou', so")
    assert call("Ultralytics", settings, "yolov8").startswith(
        "# Ultralytics lacks multi_label=True, method='diou', so"
    )
