"""Rows on which NMS has already been run."""

import numpy as np
import pytest

from nms_core.errors import InputError, NeedsChoice
from tests.files.test_bare_tensors import found, read

ROWS = np.array([[100, 200, 200, 300, 0.9, 3], [300, 150, 340, 190, 0.5, 0]])
FROM_640 = [[200, 120, 400, 320, 0.9, 3], [600, 20, 680, 100, 0.5, 0]]  # 140 pixels of padding
NAMED = {"labels": ROWS[:, 5].astype(int), "boxes": ROWS[:, :4], "scores": ROWS[:, 4]}


@pytest.mark.parametrize(
    "arrays",
    [
        ROWS,
        NAMED,
        dict(zip("012", NAMED.values(), strict=True)),
        ROWS / [1280, 720, 1280, 720, 1, 1],
    ],
    ids=["rows", "dict", "tuple", "0 to 1"],
)
def test_a_library_answers_in_the_photo(arrays):
    capture, reading = read(arrays)
    assert (found(capture), capture.finished) == (ROWS.tolist(), True)
    assert (reading.used.fit, reading.guessed) == ("photo", {"fit", "box_format"})


@pytest.mark.parametrize(
    "array",
    [
        np.vstack([ROWS, np.zeros((298, 6))])[None],
        np.hstack([ROWS, -np.ones((2, 32))])[None],
        np.insert(ROWS, 0, 0, axis=1),
        np.insert(ROWS[:, [0, 1, 2, 3, 5, 4]], 0, 0, axis=1),
    ],
    ids=["padded", "with masks", "score then class", "class then score"],
)
def test_an_export_answers_in_its_input(array):
    capture, reading = read(array)
    assert (found(capture), capture.predictions.row_count) == (FROM_640, 2)
    assert {"fit", "input_size"} <= reading.guessed


def test_an_input_size_implies_a_letterbox():
    assert found(read(ROWS, input_size=(640, 640))[0]) == FROM_640


@pytest.mark.parametrize(
    "arrays",
    [
        {"0": ROWS[:1], "1": ROWS[1:]},
        {f"{i}.{key}": array[i : i + 1] for i in (0, 1) for key, array in NAMED.items()},
        np.insert(ROWS, 0, [0, 1], axis=1),
    ],
    ids=["list of rows", "list of dicts", "image column"],
)
def test_several_images(arrays):
    with pytest.raises(NeedsChoice):
        read(arrays)
    capture, reading = read(arrays, image="1", fit="photo")
    assert (found(capture), reading.images) == (ROWS[1:].tolist(), ("0", "1"))


@pytest.mark.parametrize("shape", [(0, 6), (0, 7), (1, 300, 6)])
def test_no_detections(shape):
    capture, _ = read(np.zeros(shape))
    assert (found(capture), capture.finished) == ([], True)


def test_rt_detr_gives_centres_from_0_to_1():
    assert found(read([[[0.5, 0.5, 0.25, 0.5, 0.9, 2]]])[0]) == [[480, 180, 800, 540, 0.9, 2]]


def test_names_must_reach_the_highest_class():
    assert read(ROWS, names=tuple("abcdef"))[0].names == tuple("abcdef")
    with pytest.raises(InputError, match="4 classes, but there are 2 class names"):
        read(ROWS, names=("a", "b"))


@pytest.mark.parametrize("cls", [0.5, -1, 1e12])
def test_a_class_must_be_a_class_number(cls):
    with pytest.raises(InputError, match="no column of class numbers"):
        read([[1, 2, 30, 40, 0.9, cls]], layout="finished")


def test_boxes_beyond_the_picture_get_a_remark():
    assert "outside the picture" in str(read(ROWS, photo=(100, 100))[1].remarks[0])


@pytest.mark.parametrize(("ids", "layout"), [([7, 12], None), ([1, 1], None), ([1, 2], "finished")])
def test_a_tracker_s_ids_are_left_aside(ids, layout):
    capture, reading = read(np.insert(ROWS, 4, ids, axis=1), layout=layout)
    assert (found(capture), capture.finished) == (ROWS.tolist(), True)
    assert "track ids" in str(reading.remarks[0])


def test_a_list_for_each_class_is_not_called_a_batch():
    per_class = {"0": ROWS[1:, :5], "1": np.zeros((0, 5)), "2": ROWS[:1, :5]}
    with pytest.raises(NeedsChoice, match=r"3 lists .* one class, as in mmdetection"):
        read(per_class)
    assert found(read(per_class, image="2")[0]) == [[100, 200, 200, 300, 0.9, 0]]


def test_one_stray_row_does_not_change_the_units():
    rows = np.vstack([ROWS / [1280, 720, 1280, 720, 1, 1], [0, 0, 50, 50, 0.01, 0]])
    assert found(read(rows)[0]) == ROWS.tolist()
