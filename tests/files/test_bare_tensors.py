"""Raw output: its layout, its units and the network's input size are worked out, or guessed."""

import re

import numpy as np
import pytest

from nms_core import explain
from nms_core.errors import InputError, NeedsChoice
from nms_core.io.tensors import read_tensor
from nms_core.predictions import LAYOUTS
from nms_core.reading import Hints
from tests.files.helpers import detector_output

PHOTO = (1280, 720)
OUTPUT = detector_output(320, 320)
V5, V8 = detector_output(640, 384), detector_output(640, 384, "yolov8")
FOUND = [[200, 100, 400, 300, 0.75, 1]]  # of those two, in the photo


def read(arrays, photo=PHOTO, **hints):
    arrays = arrays if isinstance(arrays, dict) else {"": np.asarray(arrays)}
    return read_tensor("raw.npy", arrays, photo, Hints(**hints))


def found(capture):
    return capture.in_photo(explain(capture.predictions).detections).astype(float).round(2).tolist()


def with_columns(output, extras):
    """`output` has a prediction in each row."""
    extras = np.broadcast_to(extras, (*output.shape[:-1], np.shape(extras)[-1]))
    return np.concatenate([output, extras], axis=-1, dtype=np.float32)


def with_corners(output):
    centre, half = output[..., :2], output[..., 2:4] / 2
    return np.concatenate([centre - half, centre + half, output[..., 4:]], axis=-1)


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
    capture, reading = read(detector_output(*size, layout))
    assert (reading.guessed, reading.remarks, capture.finished) == ({"fit"}, (), False)
    assert (reading.used.layout, reading.used.input_size) == (layout, size)
    assert found(capture) == [[*box, 0.75, 1]]


@pytest.mark.parametrize("size", [(384, 640), (512, 128), (640, 352), (576, 256)])
def test_the_centres_tell_the_size_where_the_photo_would_mislead(size):
    assert read(detector_output(*size))[0].geometry.network == size


@pytest.mark.parametrize(("rows", "size"), [(25200, (640, 640)), (15120, (640, 384))])
def test_without_centres_a_square_or_the_shape_of_the_photo_is_guessed(rows, size):
    capture, reading = read(np.zeros((1, rows, 6), np.float32))
    assert (capture.geometry.network, "input_size" in reading.guessed) == (size, True)


@pytest.mark.parametrize("box_scale", [1, 640])
@pytest.mark.parametrize(("shape", "classes"), [((1, 13860, 10), 5), ((1, 9072, 31), 26)])
def test_random_values_load(shape, classes, box_scale):
    output = np.random.default_rng(0).random(shape)
    output[..., :4] *= box_scale
    capture, reading = read(output)
    assert (reading.used.layout, capture.predictions.class_count) == ("yolov5", classes)


def test_a_model_with_a_fourth_grid():
    cells = [
        (x + 32, y + 32, 9, 9, 0, 0, 0, 0) for y in range(0, 384, 64) for x in range(0, 640, 64)
    ]
    assert found(read(np.vstack([V5[0], cells * 3]))[0]) == FOUND


@pytest.mark.parametrize(
    "array",
    [OUTPUT[0], OUTPUT.astype(np.float16), OUTPUT.astype(">f8"), OUTPUT[None], OUTPUT[0].T],
    ids=["no batch axis", "float16", "big-endian float64", "list of outputs", "transposed"],
)
def test_other_ways_to_save_a_tensor(array):
    np.testing.assert_array_equal(read(array)[0].predictions.values, OUTPUT[0], strict=True)


@pytest.mark.parametrize("hints", [{}, {"layout": "yolov8"}])
def test_yolov8_the_other_way_round(hints):
    np.testing.assert_array_equal(read(V8.swapaxes(1, 2), **hints)[0].predictions.values, V8[0])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "extras", [np.linspace(-4, 4, 32), [50, 60, 0.5] * 17, [50, 60] * 4], ids=len
)
def test_masks_and_keypoints_are_left_aside(layout, extras):
    output = with_columns(V5, extras) if layout == "yolov5" else with_columns(V8[0].T, extras).T
    capture, reading = read(output)
    assert (found(capture), capture.names) == (FOUND, ("0", "1", "2"))
    assert [remark.values["count"] for remark in reading.remarks] == [len(extras)]


def test_boxes_from_0_to_1_become_pixels_in_a_copy():
    output = (V5 / [640, 384, 640, 384, 1, 1, 1, 1]).astype(np.float32)
    capture, reading = read(output)
    assert (found(capture), "input_size" in reading.guessed, output.max()) == (FOUND, True, 1)


def test_corners_are_noticed_in_a_whole_grid():
    capture, reading = read(with_corners(V5))
    assert (found(capture), reading.used.box_format) == (FOUND, "xyxy")


def test_decoded_yolox_sits_top_left():
    rows = np.insert(V8[0].T, 4, 0.001, axis=1)
    rows[5, 4] = 1
    capture, reading = read(rows)
    assert (reading.used.layout, reading.guessed) == ("yolox", {"layout", "fit"})
    assert found(capture) == [[200, 124, 400, 324, 0.75, 1]]


@pytest.mark.parametrize("keys", [("0", "1"), ("boxes", "scores"), ("0.0", "0.1")])
def test_boxes_and_a_matrix_of_scores(keys):
    table = with_corners(V8.swapaxes(1, 2))
    capture, reading = read(dict(zip(keys, (table[..., :4], table[..., 4:]), strict=True)))
    assert (found(capture), reading.used.layout, reading.guessed) == (FOUND, "scores", {"fit"})


def test_a_list_of_boxes_with_one_score_each():
    capture, reading = read([[10, 20, 50, 60, 0.9]])
    assert found(capture) == [[10, 20, 50, 60, 0.9, 0]]
    assert reading.guessed == {"layout", "fit", "box_format"}


def test_rt_detr_is_stretched():
    output = np.full((1, 300, 84), 0.03)
    output[0, 0, :5] = 0.5, 0.5, 0.25, 0.5, 0.9
    capture, reading = read(output)
    assert found(capture) == [[480, 180, 800, 540, 0.9, 0]]
    assert found(read(output, **vars(reading.used))[0]) == found(capture)


@pytest.mark.parametrize("output", [V5, V8], ids=LAYOUTS)
@pytest.mark.parametrize(
    ("hints", "box"),
    [
        ({"fit": "top-left"}, [200, 124, 400, 324]),
        ({"fit": "stretch"}, [200, 116.25, 400, 303.75]),
        ({"fit": "photo"}, [100, 62, 200, 162]),
        ({"input_size": (1280, 720), "box_format": "xywh"}, [150, 112, 250, 212]),
    ],
)
def test_hints_are_honoured(output, hints, box):
    capture, reading = read(output, **hints)
    assert found(capture) == [[*box, 0.75, 1]]
    assert not reading.guessed & set(hints)


def test_a_size_that_the_rows_contradict_gets_a_remark():
    assert "fit an input of 640×384" in str(read(V5, input_size=(640, 640))[1].remarks[0])


def test_a_few_rows_take_640_as_a_guess():
    capture, reading = read(OUTPUT[:, :10])
    assert capture.geometry.network == (640, 640)
    assert {"layout", "input_size"} <= reading.guessed


def test_nan_rows_do_not_derail_detection():
    output = V5.copy()
    output[0, ::3], output[0, 1::6, 0] = np.nan, np.inf
    capture, reading = read(output)
    assert (found(capture), reading.guessed) == (FOUND, {"fit"})


def test_the_user_chooses_from_a_batch():
    batch = np.vstack([V5 * 0, V5])
    with pytest.raises(NeedsChoice) as caught:
        read(batch)
    assert (caught.value.hint, caught.value.choices) == ("image", ("0", "1"))
    with pytest.raises(NeedsChoice):
        read(batch, image="2")
    capture, reading = read(batch, image="1")
    assert (found(capture), reading.used.image, reading.images) == (FOUND, "1", ("0", "1"))


def test_names():
    names = read(detector_output(64, 64, classes=80))[0].names
    assert (len(names), names[0], names[16], names[79]) == (80, "person", "dog", "toothbrush")
    assert read(OUTPUT, names=("a", "b", "c"))[0].names == ("a", "b", "c")
    with pytest.raises(InputError, match="3 classes, but there are 2 class names"):
        read(OUTPUT, names=("a", "b"))


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        (OUTPUT.astype(np.uint8), "holds uint8 values, as a quantised model"),
        (np.zeros((1, 3, 8, 8, 85)), "(1, 3, 8, 8, 85), as undecoded head maps"),
        (np.zeros((1, 144, 8, 8)), "head maps"),
        (np.zeros((0, 6300, 8)), "has shape (0, 6300, 8)"),
        (np.zeros((3, 4)), "has shape (3, 4)"),
        (np.float32(1), "has shape ()"),
        (OUTPUT * np.nan, "Every row of raw.npy has NaN"),
        (OUTPUT - 4, "as logits do"),
        ({"pred_logits": -np.ones((1, 9, 4)), "pred_boxes": np.ones((1, 9, 4))}, "as logits do"),
        (with_columns(V8[0].T, [1.5]).T, "rotated boxes"),
        ([[[90, 90, 20, 10, 0.9, 3, 0.4]]], "rotated boxes"),
        (np.array(["text"]), "no array of numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(arrays, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(arrays)
