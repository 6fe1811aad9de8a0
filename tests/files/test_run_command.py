"""`nms-lab run`: detections on standard output, and anything else on standard error."""

import json
from pathlib import Path

import numpy as np
import pytest

from nms_core import Settings
from nms_core.io import captures
from nms_core.predictions import LAYOUTS
from nms_lab.samples import SAMPLES, load_sample
from tests.core import oracle
from tests.files.helpers import detector_output, photo, small_capture

BOX = {"x1": 200, "y1": 100, "x2": 400, "y2": 300}


@pytest.fixture
def run(command):
    """Runs on photo.png, beside which lies its capture raw.npz."""
    Path("photo.png").write_bytes(photo().data)
    Path("raw.npz").write_bytes(captures.to_bytes(small_capture()))
    return lambda *arguments: command("run", "photo.png", *arguments)


def test_the_table(run):
    status, out, err = run("raw.npz")
    assert (status, err) == (0, "")
    assert [line.split() for line in out.splitlines()] == [
        ["x1", "y1", "x2", "y2", "score", "class", "name"],
        ["200.0", "100.0", "400.0", "300.0", "0.7500", "1", "狗"],
    ]


def test_json(run):
    expected = [{"name": "狗", "class": 1, "confidence": 0.75, "box": BOX}]
    assert json.loads(run("raw.npz", "--json").out) == expected


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ("--conf 0.5", Settings(conf_thres=0.5)),
        ("--iou 0.8", Settings(iou_thres=0.8)),
        ("--agnostic", Settings(agnostic=True)),
        ("--multi-label", Settings(multi_label=True)),
        ("--classes 0 18", Settings(classes=(0, 18))),
        ("--max-det 3", Settings(max_det=3)),
        ("--max-nms 20", Settings(max_nms=20)),
        ("--max-wh 0.5", Settings(max_wh=0.5)),
        ("--merge --iou 0.9", Settings(iou_thres=0.9, merge=True)),
        ("--merge --iou 0.9 --no-redundant", Settings(iou_thres=0.9, merge=True, redundant=False)),
    ],
)
def test_each_option_has_its_effect(command, options, settings):
    sample, capture = SAMPLES["bison_herd"], load_sample("bison_herd").capture
    expected = capture.in_photo(
        oracle.post_process(capture.predictions.values, settings).detections
    )
    assert len(expected) != 15  # what the defaults give
    result = command("run", sample.photo_path, sample.predictions_path, "--json", *options.split())
    found = [[*d["box"].values(), d["confidence"], d["class"]] for d in json.loads(result.out)]
    np.testing.assert_allclose(np.reshape(found, (-1, 6)), expected, atol=0.01)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_bare_tensor_is_run_and_what_was_assumed_is_said(run, layout):
    np.save("raw.npy", detector_output(640, 384, layout))
    _, out, err = run("raw.npy", "--json")
    assert [found["box"] for found in json.loads(out)] == [BOX]
    assert "384" in err
    assert "--input-size" in err


def test_layout_and_input_size_can_be_given(run):
    np.save("raw.npy", detector_output(640, 384, "yolov8")[..., :10])
    out = run("raw.npy", "--json", "--layout", "yolov8", "--input-size", "640x384").out
    assert [found["box"] for found in json.loads(out)] == [BOX]


def test_an_empty_result_names_the_best_score_that_missed(run):
    status, out, err = run("raw.npz", "--json", "--conf", "0.9")
    assert (status, json.loads(out)) == (0, [])
    assert "0.75" in err


def test_a_box_dropped_by_merge_is_reported(run):
    output = detector_output(640, 384)
    output[0, 0, 4:6] = 1
    np.save("raw.npy", output)
    _, out, err = run("raw.npy", "--json", "--merge")
    assert json.loads(out) == []
    assert "redundant" in err.lower()


def test_a_name_cannot_steer_the_terminal(run):
    Path("raw.npz").write_bytes(captures.to_bytes(small_capture(names=("a", "\x1b[2Jdog", "c"))))
    _, out, err = run("raw.npz")
    assert "dog" in out
    assert "\x1b" not in out + err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.npz", "Cannot read absent.npz"),
        ("photo.png", "photo.png is not a kind of file that holds predictions"),
        ("raw.npz --conf 25", "must be a number from 0 to 1"),
        ("raw.npz --max-det -1", "must be a whole number, 0 or more"),
        ("raw.npz --input-size 0", "0 is not an input size"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(run, arguments, message):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
