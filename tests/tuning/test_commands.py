"""`evaluate` and `tune`, on real detectors' output and on the demo's files."""

import csv
import json
import shutil

import pytest

from benchmarks.data import COCO_IMAGES, COCO_LABELS, captured
from nms_core import Settings
from nms_core.io import captures
from nms_core.io.files import File
from nms_core.io.names import COCO_IDS, COCO_NAMES
from nms_core.io.tensors import load_arrays
from nms_lab.paths import SAMPLE_DATA
from tests.tuning import helpers

DEMO = (SAMPLE_DATA, "--images", SAMPLE_DATA, "--labels", SAMPLE_DATA / "labels.json")


@pytest.fixture
def answer(command):
    def run(*arguments):
        result = command(*arguments, "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return run


@pytest.mark.parametrize("model", ["yolov5n", "yolov8n_int8", "yolox_nano"])
def test_map_agrees_with_pycocotools(shared, answer, model):
    folder, settings = captured(f"{model}.onnx"), Settings(0.001, 0.6, multi_label=True)
    read = ((path, load_arrays(File.read(path))) for path in sorted(folder.glob("*.npz")))
    runs = (
        (int(path.stem), helpers.direct_run(captures.from_arrays(path.name, arrays), settings))
        for path, arrays in read
    )
    truth = json.loads(COCO_LABELS.read_text())
    assert any(each["iscrowd"] for each in truth["annotations"])
    expected = helpers.pycocotools(truth, helpers.results_of(runs, COCO_IDS))
    where = folder, "--images", COCO_IMAGES, "--labels", COCO_LABELS
    found = answer("evaluate", *where, "--iou", 0.6, "--multi-label")
    assert (found["map"], found["map50"]) == pytest.approx(expected[:2], abs=1e-4)
    assert (found["map_conf"], found["conf"], found["images"]) == (0.001, 0.25, 128)


def test_a_given_confidence_holds_for_map_too(answer, command):
    usual, given = answer("evaluate", *DEMO), answer("evaluate", *DEMO, "--conf", 0.25)
    assert given["map_conf"] == 0.25 and given["map"] < usual["map"]
    assert given["f1"] == usual["f1"]
    assert f"mAP50 {usual['map50']:.4f} at confidence 0.001" in command("evaluate", *DEMO).out


def test_the_best_cell_is_the_best_and_is_what_evaluate_finds(answer, tmp_path):
    best = answer("tune", *DEMO, "--csv", "map.csv")["best"]
    with (tmp_path / "map.csv").open() as file:
        cells = [(float(row["f1"]), float(row["conf"])) for row in csv.DictReader(file)]
    assert len(cells) == 1300
    assert max(cells) == pytest.approx((best["f1"], best["conf"]), abs=1e-6)
    direct = answer("evaluate", *DEMO, "--conf", best["conf"], "--iou", best["iou"])
    assert [direct[key] for key in ("f1", "recall")] == [best[key] for key in ("f1", "recall")]


def test_without_labels_tune_counts_boxes(answer, tmp_path):
    for suffix in (".jpg", ".npz"):
        shutil.copy(SAMPLE_DATA / f"horse_herd{suffix}", tmp_path)
    found = answer("tune", tmp_path, "--images", tmp_path)
    at = found["conf"].index(0.25)
    assert [found["boxes"][found["iou"].index(iou)][at] for iou in (0.45, 0.6)] == [4, 5]


def test_evaluate_finds_the_labels_that_lie_with_the_predictions(answer, command, tmp_path):
    for suffix in (".jpg", ".npz"):
        shutil.copy(SAMPLE_DATA / f"horse_herd{suffix}", tmp_path)
    assert "needs --labels" in command("evaluate", tmp_path).err
    apart = answer("evaluate", tmp_path, "--labels", SAMPLE_DATA / "labels.json")
    shutil.copy(SAMPLE_DATA / "labels.json", tmp_path)
    assert answer("evaluate", tmp_path) == apart and apart["right"] > 0
    assert command("evaluate", tmp_path).out.startswith("1 image, ")


def test_nothing_is_recommended_where_no_object_is_found(answer, command):
    toasters = "--classes", COCO_NAMES.index("toaster")
    assert "nothing to recommend" in command("tune", *DEMO, *toasters).out
    assert answer("tune", *DEMO, *toasters)["best"]["meets_goal"] is False


@pytest.mark.parametrize(
    "bad", [("--match-iou", 0), ("--precision-floor", 90), ("--csv", "labels.json")]
)
def test_a_bad_option_is_named(command, bad):
    result = command("tune", *DEMO, *bad)
    assert (result.status, result.out) == (2, "") and bad[0] in result.err
