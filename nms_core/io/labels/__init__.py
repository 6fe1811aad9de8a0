"""Ground truth: COCO's JSON, YOLO's text files and Pascal VOC.

Each becomes named boxes first (`objects`). `classes` then pairs the names with the detector's.
"""

from collections.abc import Callable
from dataclasses import replace

from nms_core.errors import InputError
from nms_core.io.files import File, stem_of, suffix_of
from nms_core.io.images import size_of
from nms_core.io.labels.classes import match_classes
from nms_core.io.labels.coco import read_coco
from nms_core.io.labels.objects import LabelSet
from nms_core.io.labels.voc import read_voc
from nms_core.io.labels.yolo import read_yolo
from nms_core.labels import Labels
from nms_core.reading import Remark
from nms_core.scene import Scene

SUFFIXES = (".json", ".txt", ".xml")
BY_NUMBER = Remark("The labels have no class names, so their numbers were taken as the detector's.")


def read_labels_for(
    scene: Scene, file: File, note: Callable[[Remark], object] = lambda remark: None
) -> Labels:
    """The labels of this scene's photo. `note` is told what was left out or guessed."""
    labels = _of_one_photo(file, scene.photo_name)
    ((stem, objects),) = labels.photos.items()
    matching = match_classes(labels, scene.capture.names)
    remarks = [*labels.remarks, *matching.remarks]
    if objects.size not in (None, size_of(scene.image)):
        remarks.append(rescaled([scene.photo_name]))
    if stem != stem_of(scene.photo_name):
        remarks.append(_other_name(objects.source, scene.photo_name))
    for remark in remarks:
        note(remark)
    return matching.labels(objects, size_of(scene.image))


def rescaled(photos: list[str]) -> Remark:
    return Remark(
        "Photos of another size than their labels state ({count}). Where the shape is the same, "
        "the labels were scaled: {names}.",
        count=len(photos),
        names=", ".join(photos),
    )


def _of_one_photo(file: File, photo_name: str) -> LabelSet:
    if suffix_of(file.name) == ".xml":
        return LabelSet({stem_of(file.name): read_voc(file)})
    if suffix_of(file.name) == ".txt":
        photos = {stem_of(file.name): read_yolo(file, None)}
        return LabelSet(photos, remarks=(BY_NUMBER,), numbered=True)
    labels, stem = read_coco(file), stem_of(photo_name)
    if len(labels.photos) == 1:
        return labels
    if stem not in labels.photos:
        raise InputError(
            "{file} has no labels for {photo}. Name the photo as that file does.",
            file=file.name,
            photo=photo_name,
        )
    return replace(labels, photos={stem: labels.photos[stem]})


def _other_name(file: str, photo_name: str) -> Remark:
    return Remark(
        "These labels are named {file}, but the photo is {photo}. Check that they belong together.",
        file=file,
        photo=photo_name,
    )
