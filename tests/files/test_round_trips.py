"""Each export, read again by the command, gives the same boxes."""

import json
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

from nms_core import explain
from nms_core.io import exports
from nms_lab.samples import SAMPLES, load_sample

SAMPLE = SAMPLES["dog_bicycle_truck"]
EXPORTS = {
    "found.json": lambda found, capture: exports.to_json(found, capture.names).encode(),
    "found.csv": lambda found, capture: exports.to_csv(found, capture.names),
    "found.coco.json": lambda found, capture: exports.to_coco(found, capture.names, "7").encode(),
    "found.txt": lambda found, capture: exports.to_yolo(found, capture.geometry.photo).encode(),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_loads_again(command, name):
    capture = load_sample(SAMPLE.key).capture
    found = capture.in_photo(explain(capture.predictions).detections)
    Path(name).write_bytes(EXPORTS[name](found, capture))
    Path("names.txt").write_text("\n".join(capture.names))
    result = command("run", SAMPLE.photo_path, name, "--json", "--names", "names.txt")
    records = json.loads(result.out)
    assert [each["name"] for each in records] == [capture.names[int(c)] for c in found[:, 5]]
    np.testing.assert_allclose([list(r["box"].values()) for r in records], found[:, :4], atol=0.02)
    assert "a finished result" in result.err


def test_coco_results_have_coco_s_ids_and_box_format():
    names = load_sample(SAMPLE.key).capture.names
    dog = np.float32([[10, 20, 40, 60, 0.5, names.index("dog")]])
    assert json.loads(exports.to_coco(dog, names, "000000000139")) == [
        {"image_id": 139, "category_id": 18, "bbox": [10, 20, 30, 40], "score": 0.5}
    ]


def test_a_question_names_the_option_that_answers_it(command):
    Path("boxes.csv").write_text("100,50,300,200,0.9,0\n400,60,500,160,0.8,1\n")
    asked = command("run", SAMPLE.photo_path, "boxes.csv")
    assert (asked.status, asked.out) == (2, "")
    assert "Add --box-format with one of: xyxy, xywh, cxcywh." in asked.err
    told = command("run", SAMPLE.photo_path, "boxes.csv", "--box-format", "xyxy", "--json")
    assert json.loads(told.out)[0]["box"] == {"x1": 100, "y1": 50, "x2": 300, "y2": 200}


def test_run_writes_the_picture_and_the_animation(command):
    files = SAMPLE.photo_path, SAMPLE.predictions_path
    assert command("run", *files, "--picture", "a.png", "--animation", "b.gif").status == 0
    assert [PIL.Image.open(name).format for name in ("a.png", "b.gif")] == ["PNG", "GIF"]


def test_run_will_not_write_over_the_photo(command):
    Path("photo.png").write_bytes(b"mine")
    result = command("run", "photo.png", SAMPLE.predictions_path, "--picture", "./photo.png")
    assert (result.status, Path("photo.png").read_bytes()) == (2, b"mine")
    assert "would overwrite the photo" in result.err


@pytest.mark.parametrize("model", ["yolov5n", "yolov8n_int8", "yolox_nano"])
def test_a_folder_leaves_out_faint_scores_and_loses_no_detection(command, shared, model):
    Path("photos").mkdir()
    Path("photos/dog.jpg").write_bytes(SAMPLE.photo_path.read_bytes())
    capture = "capture", shared / "models" / f"{model}.onnx", "photos", "--out"
    assert "under 0.001" in command(*capture, "thin").err
    assert "under 0.001" not in command(*capture, "full", "--full").err
    assert Path("thin/dog.npz").stat().st_size * 3 < Path("full/dog.npz").stat().st_size
    thin, full = (("run", "photos/dog.jpg", f"{out}/dog.npz") for out in ("thin", "full"))
    low = "--conf", 0.001, "--multi-label"
    assert command(*thin, *low).out == command(*full, *low).out
    assert "dog" in command(*thin).out
    assert "leaves out what scores under 0.001" in command(*thin, "--conf", 0).err
