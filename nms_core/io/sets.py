"""A folder of predictions, their photos and their labels."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from nms_core.image_set import ImageSet, Item
from nms_core.io.files import File
from nms_core.io.images import SUFFIXES
from nms_core.io.labels.classes import match_classes
from nms_core.io.labels.coco import read_coco
from nms_core.io.scenes import read_scene
from nms_core.labels import Labels
from nms_core.reading import NO_HINTS, Hints
from nms_core.scene import Capture, Scene


def open_set(
    predictions: Path, images: Path, labels: Path | None = None, hints: Hints = NO_HINTS
) -> ImageSet:
    photos = {path.stem: path for path in images.rglob("*") if path.suffix in SUFFIXES}
    raws = {path.stem: path for path in predictions.rglob("*.np[yz]")}
    truth = read_coco(File.read(labels)) if labels else None
    stems = sorted(photos.keys() & raws.keys() & (truth.photos if truth else raws).keys())

    def scene(stem: str) -> Scene:
        found = read_scene(File.read(photos[stem]), File.read(raws[stem]), hints)
        if truth is None:
            return found
        matching = match_classes(truth, found.capture.names)
        size = found.capture.geometry.photo
        return replace(found, labels=matching.labels(truth.photos[stem], size))

    def read(stem: str) -> tuple[Capture, Labels | None]:
        found = scene(stem)
        return found.capture, found.labels

    items = tuple(Item(stem, partial(read, stem), partial(scene, stem)) for stem in stems)
    return ImageSet(items, items[0].read()[0].names, truth is not None)
