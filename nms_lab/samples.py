"""The scenes that come with the app."""

import csv
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from nms_core.image_set import ImageSet, Item
from nms_core.io import captures
from nms_core.io.files import File
from nms_core.io.images import read_image
from nms_core.io.labels.classes import match_classes
from nms_core.io.labels.coco import read_coco
from nms_core.io.labels.objects import LabelSet
from nms_core.io.names import COCO_NAMES
from nms_core.io.scenes import read_scene
from nms_core.io.tensors import load_arrays
from nms_core.labels import Labels
from nms_core.scene import Capture, Image, Scene
from nms_lab.i18n import N_
from nms_lab.paths import SAMPLE_DATA


@dataclass(frozen=True)
class Sample:
    key: str
    title: str
    hint: str
    model: str = "yolov5n"
    photo: str = ""  # where it is not named after the key
    in_picker: bool = True  # the others are reached from the demo set, or by their address

    @property
    def photo_path(self) -> Path:
        return SAMPLE_DATA / f"{self.photo or self.key}.jpg"

    @property
    def predictions_path(self) -> Path:
        return SAMPLE_DATA / f"{self.key}.npz"


def _of_demo(key: str, title: str) -> Sample:
    hint = N_("From the demo set of the Tune page. Its objects are model-labelled.")
    return Sample(key, title, hint, in_picker=False)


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
    _of_demo("three_cows", N_("Three cows")),
    _of_demo("horses_and_foals", N_("Horses and foals")),
    _of_demo("two_giraffes", N_("Two giraffes")),
    _of_demo("folk_band", N_("Folk band")),
    _of_demo("mariachi_band", N_("Mariachi band")),
    _of_demo("wine_bottle_and_glass", N_("Bottle and glass")),
    _of_demo("five_spoons", N_("Five spoons")),
    _of_demo("knife_fork_spoon", N_("Knife, fork, spoon")),
    _of_demo("parked_cars_trier", N_("Parked cars")),
    _of_demo("brandenburg_gate_visitors", N_("Brandenburg Gate")),
    _of_demo("berlin_cathedral_street", N_("Berlin Cathedral")),
    _of_demo("worms_cathedral_benches", N_("Benches in Worms")),
    _of_demo("hawa_mahal_visitors", N_("Hawa Mahal")),
)}
# fmt: on
IN_PICKER = {key: sample for key, sample in SAMPLES.items() if sample.in_picker}
FIRST_SAMPLE = "horse_herd"


@cache
def load_sample(key: str) -> Scene:
    sample = SAMPLES[key]
    scene = read_scene(File.read(sample.photo_path), File.read(sample.predictions_path))
    return replace(scene, labels=_labels(sample, scene.capture))


@cache
def demo_set() -> ImageSet:
    """The labelled samples. Each item's stem is its sample's key."""
    items = (
        Item(key, partial(_read, SAMPLES[key]), partial(_photo, key), partial(load_sample, key))
        for key in sorted(_labelled().photos)
    )
    return ImageSet(tuple(items), COCO_NAMES, labelled=True)


def _read(sample: Sample) -> tuple[Capture, Labels | None]:
    """Past the cache, which would hold on to the raw tensors of the whole set."""
    file = File.read(sample.predictions_path)
    capture = captures.from_arrays(file.name, load_arrays(file))
    return capture, _labels(sample, capture)


def _photo(key: str) -> Image:
    return read_image(File.read(SAMPLES[key].photo_path))


def _labels(sample: Sample, capture: Capture) -> Labels | None:
    objects = _labelled().photos.get(sample.photo_path.stem)
    if objects is None:
        return None
    return match_classes(_labelled(), capture.names).labels(objects, capture.geometry.photo)


@cache
def _labelled() -> LabelSet:
    return read_coco(File.read(SAMPLE_DATA / "labels.json"))


@cache
def credit(key: str) -> dict[str, str]:
    """The photo's row of credits.csv."""
    with (SAMPLE_DATA / "credits.csv").open(encoding="utf-8", newline="") as table:
        by_file = {row["file"]: row for row in csv.DictReader(table)}
    return by_file[SAMPLES[key].photo_path.name]
