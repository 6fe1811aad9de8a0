"""Files that could be taken for something else are read right, or with a remark."""

import os
import subprocess
import sys

import numpy as np
import pytest

from nms_core import Settings
from nms_core.io.files import File
from nms_core.io.names import COCO_NAMES
from nms_core.io.scenes import read_scene
from nms_core.reading import Hints
from nms_lab.intake.desk import Desk
from nms_lab.samples import SAMPLES, load_sample
from nms_lab.state import Visit
from tests.files.helpers import npy, photo
from tests.files.test_bare_tensors import V5, found, read

LIST = File("boxes.csv", "x1,y1,x2,y2,score,name\n100,62,200,162,0.75,马\n".encode())


def said(reading):
    return " ".join(map(str, reading.remarks))


def test_similar_classes_are_not_taken_for_an_objectness():
    table = load_sample("dog_bicycle_truck_v8").capture.predictions.table
    truck_and_car = table[:, [0, 1, 2, 3, 4 + 7, 4 + 2]]
    assert read(truck_and_car[None], photo=(768, 576))[1].used.layout == "yolov8"


def test_zeroed_rows_do_not_hide_the_objectness():
    table = load_sample("horse_herd").capture.predictions.table
    one_class = np.column_stack([table[:, :5], table[:, 5:].max(axis=1), 0 * table[:, :2]])
    one_class[table[:, 4] < 0.001] = 0
    scene = read_scene(photo(), npy(one_class))
    assert (scene.reading.used.layout, len(scene.capture.names)) == ("yolov5", 3)


def test_finished_rows_with_the_class_before_the_score():
    capture, reading = read([[10, 10, 100, 100, 0, 0.9], [200, 210, 300, 300, 1, 0.7]])
    assert found(capture) == [[10, 10, 100, 100, 0.9, 0], [200, 210, 300, 300, 0.7, 1]]
    assert "before the score" in said(reading)


@pytest.mark.parametrize(
    ("options", "remark"),
    [({"photo": (720, 1280)}, "different ways up"), ({"layout": "yolov8"}, "looks like YOLOv5")],
)
def test_a_tensor_that_contradicts_what_it_is_given(options, remark):
    assert said(read(V5)[1]) == ""
    assert remark in said(read(V5, **options)[1])


def test_torchvision_s_labels_with_80_names():
    arrays = {
        "boxes": np.float32([[1, 1, 9, 9]]),
        "scores": np.float32([1]),
        "labels": np.array([19]),
    }
    assert "91 names" in said(read(arrays, names=COCO_NAMES)[1])


def test_an_input_size_moves_a_list_of_boxes():
    scene = read_scene(photo(1280, 720), LIST, Hints(input_size=(640, 384)))
    assert found(scene.capture) == [[200, 100, 400, 300, 0.75, 0]]


def test_a_new_photo_does_not_get_the_last_one_s_boxes():
    desk = Desk()
    desk.take("raw", npy(V5))
    assert desk.take("photo", photo()) is not None
    assert desk.take("photo", photo(900, 500)) is None
    assert (list(desk.files), desk.error) == (["photo"], None)


def test_a_class_filter_goes_only_with_its_classes():
    visit = Visit("en")
    visit.settings = Settings(classes=(17,))
    visit.choose("four_hens")
    assert visit.settings.classes == (17,)
    visit.show_upload("photo.png", LIST.name, read_scene(photo(), LIST))
    assert visit.settings.classes is None


def test_a_terminal_that_cannot_write_a_name_still_gets_the_boxes(tmp_path):
    (tmp_path / LIST.name).write_bytes(LIST.data)
    files = [SAMPLES["horse_herd"].photo_path, tmp_path / LIST.name]
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "nms_lab", "run", *files]
    done = subprocess.run(command, env=western, capture_output=True, check=True)
    assert done.stdout.rstrip().endswith(rb"\u9a6c")


def test_a_reader_that_stops_early_causes_no_traceback():
    sample = SAMPLES["horse_herd"]
    command = [sys.executable, "-m", "nms_lab", "run", sample.photo_path, sample.predictions_path]
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    done = subprocess.run(command, stdout=writing_end, stderr=subprocess.PIPE, check=False)
    os.close(writing_end)
    assert (done.returncode, done.stderr) == (141, b"")
