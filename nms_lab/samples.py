"""The scenes that come with the app."""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from nms_core.io.files import File
from nms_core.io.scenes import read_scene
from nms_core.scene import Scene
from nms_lab.i18n import N_
from nms_lab.paths import SAMPLE_DATA


@dataclass(frozen=True)
class Sample:
    key: str
    title: str
    hint: str
    model: str = "yolov5n"
    photo: str = ""  # where it is not named after the key

    @property
    def photo_path(self) -> Path:
        return SAMPLE_DATA / f"{self.photo or self.key}.jpg"

    @property
    def predictions_path(self) -> Path:
        return SAMPLE_DATA / f"{self.key}.npz"


# fmt: off
SAMPLES = {sample.key: sample for sample in (
    Sample("horse_herd", N_("Horse herd"),
           N_("Raise the IoU threshold to 0.6, and a duplicate gets back in.")),
    Sample("kingfisher", N_("Kingfisher"),
           N_("One bird, 13 boxes. Turn on slow mode and follow the only iteration.")),
    Sample("person_dog_horse", N_("Person, dog, horse"),
           N_("Three clean clusters. Turn on merge and go to the last step.")),
    Sample("four_hens", N_("Four hens"),
           N_("Neighbours of one class. Lower the IoU threshold until a hen is lost.")),
    Sample("opera_chorus", N_("Opera chorus"),
           N_("One singer is lost to her neighbour. IoU 0.6 brings her back.")),
    Sample("dog_bicycle_truck", N_("Dog, bicycle, truck"),
           N_("Turn on multi-label, and the car is a truck as well.")),
    Sample("red_panda", N_("Red panda"),
           N_("A bear and a dog on one animal. Turn on agnostic to leave one.")),
    Sample("coffee_on_table", N_("Coffee on a table"),
           N_("Turn on agnostic, and the cup removes the table under it.")),
    Sample("bison_herd", N_("Bison herd"),
           N_("Small objects. Scroll on the picture to zoom, then try agnostic and multi-label.")),
    Sample("palace_square_tourists", N_("Palace square"),
           N_("Many small people. Click one without a box to learn why it has none.")),
    Sample("dog_bicycle_truck_v8", N_("Dog, bicycle (YOLOv8)"),
           N_("YOLOv8 has fewer rows and no objectness. Try the preset Ultralytics predict."),
           model="yolov8n_int8", photo="dog_bicycle_truck"),
)}
# fmt: on
FIRST_SAMPLE = "horse_herd"


@cache
def load_sample(key: str) -> Scene:
    sample = SAMPLES[key]
    return read_scene(File.read(sample.photo_path), File.read(sample.predictions_path))


@cache
def credit(key: str) -> dict[str, str]:
    """The photo's row of credits.csv."""
    with (SAMPLE_DATA / "credits.csv").open(encoding="utf-8", newline="") as table:
        by_file = {row["file"]: row for row in csv.DictReader(table)}
    return by_file[SAMPLES[key].photo_path.name]
