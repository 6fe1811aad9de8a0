"""A plain .npy: its layout and the network's input size are worked out, or asked for."""

import re

import numpy as np
import pytest

from nms_core import explain
from nms_core.errors import InputError
from nms_core.io.scenes import read_scene
from nms_core.predictions import LAYOUTS
from tests.files.helpers import detector_output, npy, npz, photo

PHOTO = photo(1280, 720)
OUTPUT = detector_output(320, 320)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("size", "box"),
    [
        ((640, 384), [200, 100, 400, 300]),
        ((640, 640), [200, 0, 400, 44]),
        ((320, 320), [400, 0, 800, 368]),
    ],
)
def test_layout_and_size_are_worked_out(layout, size, box):
    scene = read_scene(PHOTO, npy(detector_output(*size, layout)))
    capture = scene.capture
    assert scene.guessed
    assert (capture.predictions.layout, capture.geometry.network) == (layout, size)
    assert capture.in_photo(explain(capture.predictions).detections).tolist() == [[*box, 0.75, 1]]


@pytest.mark.parametrize("size", [(384, 640), (512, 128), (640, 352), (576, 256)])
def test_the_centres_tell_the_size_where_the_photo_would_mislead(size):
    assert read_scene(PHOTO, npy(detector_output(*size))).capture.geometry.network == size


@pytest.mark.parametrize(("rows", "size"), [(25200, (640, 640)), (15120, (640, 384))])
def test_without_centres_a_square_or_the_shape_of_the_photo_is_taken(rows, size):
    blank = np.zeros((1, rows, 6), np.float32)
    assert read_scene(PHOTO, npy(blank)).capture.geometry.network == size


@pytest.mark.parametrize(
    "file",
    [npy(OUTPUT[0]), npy(OUTPUT.astype(np.float16)), npy(OUTPUT.astype(">f8")), npz(out=OUTPUT)],
    ids=["no batch axis", "float16", "big-endian float64", "alone in an .npz"],
)
def test_other_ways_to_save_a_tensor(file):
    values = read_scene(PHOTO, file).capture.predictions.values
    np.testing.assert_array_equal(values, OUTPUT[0], strict=True)


def test_a_transposed_yolov8_tensor_is_read_once_its_layout_is_named():
    output = detector_output(640, 640, "yolov8")
    scene = read_scene(PHOTO, npy(output.swapaxes(1, 2)), layout="yolov8")
    np.testing.assert_array_equal(scene.capture.predictions.values, output[0])


def test_a_few_rows_need_their_layout_and_size():
    file = npy(OUTPUT[:, :10])
    with pytest.raises(InputError, match="name the layout"):
        read_scene(PHOTO, file)
    with pytest.raises(InputError, match="Give the size"):
        read_scene(PHOTO, file, "yolov5")
    assert read_scene(PHOTO, file, "yolov5", (416, 416)).capture.geometry.network == (416, 416)


def test_eighty_classes_get_the_names_of_coco_and_others_their_numbers():
    names = read_scene(PHOTO, npy(detector_output(64, 64, classes=80))).capture.names
    assert (len(names), names[0], names[16], names[79]) == (80, "person", "dog", "toothbrush")
    assert read_scene(PHOTO, npy(OUTPUT)).capture.names == ("0", "1", "2")


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (npy(OUTPUT.astype(np.uint8)), "holds uint8 values"),
        (npy(np.vstack([OUTPUT, OUTPUT])), "a batch of 2 images"),
        (npy(np.zeros((1, 300, 6))), "has shape (1, 300, 6). Expected (1, rows, 5 + classes)"),
        (npy(np.zeros((1, 3, 8, 8, 85))), "has shape (1, 3, 8, 8, 85)"),
        (npy(np.zeros((0, 6300, 8))), "has shape (0, 6300, 8)"),
        (npy(np.zeros((1, 6300, 5))), "has shape (1, 6300, 5)"),
        (npy(np.float32(1)), "has shape ()"),
        (npy(OUTPUT - 4), "scores outside 0 to 1"),
        (npy(OUTPUT / 320), "not in pixels"),
        (npz(boxes=OUTPUT, scores=OUTPUT), "holds 2 arrays"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused(file, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_scene(PHOTO, file)
