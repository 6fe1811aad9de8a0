"""`nms-lab capture`, on a tiny model made here and on real ones."""

import json
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from nms_core import explain
from nms_core.io.files import File
from nms_core.io.scenes import read_scene
from nms_core.predictions import LAYOUTS
from nms_lab.samples import SAMPLES, load_sample
from tests.files.helpers import detector_output, photo

RED, GREY = (0, 0, 255), 114 / 255


def save_model(layout="yolov5", shape=(1, 3, 384, 640), dtype=np.float32, names=None):
    """A detector that finds one box, and scores it by the mean of its input's first channel."""
    rows = detector_output(640, 384, layout)
    scored = rows == 0.75
    constants = {"rows": rows.astype(dtype), "scored": scored, "first": np.int64(0)}
    nodes = [
        helper.make_node("Gather", ["images", "first"], ["channel"], axis=1),
        helper.make_node("ReduceMean", ["channel"], ["mean"], keepdims=0),
        helper.make_node("Where", ["scored", "mean", "rows"], ["output"]),
    ]
    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("images", kind, shape)],
        [helper.make_tensor_value_info("output", kind, rows.shape)],
        [numpy_helper.from_array(np.asarray(value), key) for key, value in constants.items()],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, {} if names is None else {"names": names})
    onnx.save(model, "model.onnx")


@pytest.fixture
def capture(command):
    """Runs model.onnx on photos/, which holds a red photo of 1280 x 720."""
    Path("photos").mkdir()
    Path("photos/red.png").write_bytes(photo(colour=RED).data)
    return lambda *options: command("capture", "model.onnx", "photos", "--out", "out", *options)


def captured(image=Path("photos/red.png")):
    return read_scene(File.read(image), File.read(Path("out", f"{image.stem}.npz"))).capture


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_model_sees_a_letterbox_in_rgb_and_its_box_lands_on_the_photo(
    command, capture, layout, dtype
):
    save_model(layout, dtype=dtype)
    assert capture()[:2] == (0, f"{Path('out/red.npz')}\n")
    assert captured().predictions.layout == layout
    (found,) = json.loads(command("run", "photos/red.png", "out/red.npz", "--json").out)
    assert found["box"] == {"x1": 200, "y1": 100, "x2": 400, "y2": 300}
    assert found["confidence"] == pytest.approx((360 + 24 * GREY) / 384, abs=0.002)


@pytest.mark.parametrize(
    ("options", "size"), [((), (640, 640)), (("--input-size", "640x384"), (640, 384))]
)
def test_the_size_for_a_model_that_takes_any(capture, options, size):
    save_model(shape=("batch", 3, "height", "width"))
    assert capture(*options).status == 0
    assert captured().geometry.network == size


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ("{1: 'dog', 0: 'cat', 2: 'hen'}", ("cat", "dog", "hen")),
        ("['cat', 'dog', 'hen']", ("cat", "dog", "hen")),
        ("list('abc')", ("0", "1", "2")),
        (None, ("0", "1", "2")),
    ],
)
def test_names_stored_in_the_model_are_read_but_never_run(capture, stored, expected):
    save_model(names=stored)
    assert capture().status == 0
    assert captured().names == expected


def test_a_file_of_names_comes_first(capture):
    save_model(names="['cat', 'dog', 'hen']")
    Path("names.txt").write_text("猫\n狗\n鸡\n", encoding="utf-8")
    assert capture("--names", "names.txt").status == 0
    assert captured().names == ("猫", "狗", "鸡")


def test_one_bad_photo_does_not_lose_the_rest(capture):
    save_model()
    for name in ("broken.jpg", "notes.txt", "._red.png"):
        Path("photos", name).write_text("not a picture")
    Path("photos/tall.PNG").write_bytes(photo(30, 50).data)
    status, _, err = capture()
    assert (status, err.count("nms-lab:")) == (1, 1)
    assert "broken.jpg is not a picture" in err
    assert sorted(path.name for path in Path("out").iterdir()) == ["red.npz", "tall.npz"]


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"model.onnx": "junk"}, (), "model.onnx is not an ONNX model"),
        ({"photos/red.jpg": ""}, (), "red.jpg and red.png would share one .npz"),
        ({"names.txt": "cat"}, ("--names", "names.txt"), "3 classes, but there are 1 class names"),
        ({}, ("--input-size", "320"), "does not run on one RGB image of 320×320"),
        ({}, ("--input-size", "big"), "big is not an input size"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(capture, files, options, message):
    save_model()
    for name, text in files.items():
        Path(name).write_text(text)
    status, out, err = capture(*options)
    assert (status, out, Path("out").exists()) == (2, "", False)
    assert message in err


def test_a_folder_without_photos(capture):
    save_model()
    Path("photos/red.png").unlink()
    status, _, err = capture()
    assert status == 2
    assert "photos holds no photo" in err


def test_yolov5_gives_the_shipped_sample_again(command, shared):
    image = SAMPLES["horse_herd"].photo_path
    assert command("capture", shared / "models/yolov5n.onnx", image, "--out", "out").status == 0
    fresh, shipped = captured(image), load_sample("horse_herd").capture
    assert fresh.predictions.values.shape == (25200, 85)
    assert (fresh.geometry, fresh.names) == (shipped.geometry, shipped.names)
    found, expected = (explain(each.predictions).detections for each in (fresh, shipped))
    np.testing.assert_allclose(found, expected, atol=0.01)


def test_yolov8_finds_the_dog(command, shared):
    image, model = SAMPLES["dog_bicycle_truck"].photo_path, shared / "models/yolov8n_int8.onnx"
    assert command("capture", model, image, "--out", "out").status == 0
    fresh = captured(image)
    assert (fresh.predictions.layout, fresh.predictions.values.shape) == ("yolov8", (84, 8400))
    assert "dog" in [fresh.names[int(cls)] for cls in explain(fresh.predictions).detections[:, 5]]


def test_yolox_finds_the_horses_that_yolov5_finds(command, shared):
    image, model = SAMPLES["horse_herd"].photo_path, shared / "models/yolox_nano.onnx"
    assert command("capture", model, image, "--out", "out").status == 0
    theirs, ours = (
        [
            list(each["box"].values())
            for each in json.loads(command("run", image, raw, "--json").out)
        ]
        for raw in ("out/horse_herd.npz", SAMPLES["horse_herd"].predictions_path)
    )
    assert np.abs(np.subtract(theirs, ours[0])).max(axis=1).min() < 12  # pixels
