"""A bad shape or argument is a ValueError that says what was expected."""

import re

import numpy as np
import pytest
import torch

from nms_core import explain, nms, non_max_suppression

BATCH = np.zeros((1, 4, 8), np.float32)
BOXES, SCORES = np.zeros((3, 4)), np.zeros(3)


def refused(message):
    return pytest.raises(ValueError, match=re.escape(message))


@pytest.mark.parametrize(
    ("names", "values", "expected"),
    [
        ("conf_thres iou_thres", (-0.1, 45, np.nan, "0.5", None, True, [0.5]), "a number from 0"),
        ("max_det max_nms", (-1, 2.5, "3", None, True), "a whole number, 0 or more"),
        ("agnostic multi_label merge redundant", ("yes", 2, None), "True or False"),
        ("agnostic merge", (np.array([0, 2]), torch.tensor([0, 2])), "True or False"),
        ("max_wh", (0, -1, np.inf, np.nan, "7680"), "a finite number above 0"),
        ("classes", ([-1], [[0, 1]]), "a list of class ids"),
        ("layout", ("yolov9", None), "one of yolov5, yolov8"),
        ("backend", ("gpu", None), "one of auto, cpu"),
    ],
)
def test_options(names, values, expected):
    for name in names.split():
        for value in values:
            with refused(f"{name} must be {expected}"):
                non_max_suppression(BATCH, **{name: value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": [0.5]}, "classes must hold whole numbers"),
        ({"classes": ["dog"]}, "classes must hold real numbers"),
        ({"labels": 3}, "labels must hold a table of (class, cx, cy, w, h)"),
        ({"labels": [[], []]}, "a table for each of 1 images, got 2"),
        ({"labels": [[[0, 1, 2, 3]]]}, "rows of (class, cx, cy, w, h), got shape (1, 4)"),
        ({"labels": [[[3, 5, 5, 2, 2]]]}, "classes from 0 to 2"),
        ({"labels": [[[-1, 5, 5, 2, 2]]]}, "classes from 0 to 2"),
        ({"labels": [[[0.5, 5, 5, 2, 2]]]}, "classes from 0 to 2"),
    ],
)
def test_classes_and_labels(options, message):
    with refused(message):
        non_max_suppression(BATCH, **options)


@pytest.mark.parametrize("zeros", [np.zeros, torch.zeros])
@pytest.mark.parametrize(
    ("shape", "layout", "message"),
    [
        ((100, 85), "yolov5", "(batch, rows, 5 + classes) for layout 'yolov5', got (100, 85)"),
        ((1, 3, 8, 8, 85), "yolov5", "(batch, rows, 5 + classes)"),
        ((1, 100, 5), "yolov5", "(batch, rows, 5 + classes)"),
        ((1, 4, 100), "yolov8", "(batch, 4 + classes, rows)"),
        ((1, 84, 8400), "yolov5", "pass layout='yolov8'"),
        ((1, 25200, 85), "yolov8", "pass layout='yolov5'"),
        ((1, 8400, 84), "yolov8", "swap its last two axes"),
    ],
)
def test_shapes(zeros, shape, layout, message):
    with refused(message):
        non_max_suppression(zeros(shape), layout=layout)


@pytest.mark.parametrize(
    ("prediction", "message"),
    [
        (None, "prediction must hold real numbers"),
        ("output.npy", "prediction must hold real numbers"),
        (BATCH.astype(complex), "prediction must hold real numbers"),
        (torch.zeros(1, 4, 8, dtype=torch.complex64), "prediction must hold real numbers"),
        ([[[1, 2], [3]]], "prediction must be one array or tensor of numbers"),
    ],
)
def test_predictions_that_are_not_arrays_of_numbers(prediction, message):
    with refused(message):
        non_max_suppression(prediction)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"boxes": np.zeros((3, 5))}, "boxes must have shape (n, 4), got (3, 5)"),
        ({"boxes": np.zeros(4)}, "boxes must have shape (n, 4), got (4,)"),
        ({"scores": np.zeros(2)}, "scores must have shape (3,), one a box, got (2,)"),
        ({"scores": np.zeros((3, 1))}, "scores must have shape (3,), one a box, got (3, 1)"),
        ({"classes": [0, 1]}, "classes must have shape (3,), one a box, got (2,)"),
        ({"classes": [0, 1, np.nan]}, "classes must hold whole numbers"),
        ({"iou_thres": 1.5}, "iou_thres must be a number from 0 to 1, got 1.5"),
        ({"max_det": -1}, "max_det must be a whole number, 0 or more, got -1"),
    ],
)
def test_bare_nms(backend, change, message):
    with refused(message):
        nms(**{"boxes": BOXES, "scores": SCORES, "iou_thres": 0.5} | change, backend=backend)


def test_explain():
    with refused("must hold one image, got a batch of 2"):
        explain(np.zeros((2, 4, 8)))
    with refused("settings must be an nms_core.Settings, got 0.25"):
        explain(BATCH, 0.25)


def test_caps_beyond_64_bits_cut_nothing(backend):
    batch = np.float32([[[5, 5, 2, 2, 1, 0.5]]])
    (found,) = non_max_suppression(batch, max_det=10**30, max_nms=10**30, backend=backend)
    assert found.tolist() == [[4, 4, 6, 6, 0.5, 0]]
