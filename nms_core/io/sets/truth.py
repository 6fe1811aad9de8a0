"""The labels of a whole set, in whichever one format they have."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from nms_core.errors import InputError
from nms_core.io.files import File, suffix_of
from nms_core.io.labels import BY_NUMBER, SUFFIXES
from nms_core.io.labels.coco import read_coco
from nms_core.io.labels.objects import LabelSet, Objects
from nms_core.io.labels.voc import read_voc
from nms_core.io.labels.yolo import read_yolo
from nms_core.io.members import Member, by_stem, members_of
from nms_core.io.names import YAML_SUFFIXES, read_names, read_yaml
from nms_core.io.sets.data_yaml import validation_labels
from nms_core.io.sets.roles import names_classes, role_of
from nms_core.reading import Remark


def members_at(path: Path) -> list[Member]:
    """YOLO keeps its data.yaml apart from the text files, so either leads to the other."""
    members = members_of(path)
    if suffix_of(path.name) in YAML_SUFFIXES:
        return members + validation_labels(path)
    if path.is_dir() and not any(map(names_classes, members)):
        above = (folder / "data.yaml" for folder in path.absolute().parents[:2])
        return members + [Member.at(each) for each in above if each.is_file()][:1]
    return members


def label_files(where: str, members: list[Member]) -> list[Member]:
    """Of the files that a user calls labels, those that are. A README may lie among them."""
    possible = [each for each in members if each.suffix in SUFFIXES and not names_classes(each)]
    if not possible:
        raise InputError(
            "{path} holds no labels. Give COCO's .json, YOLO's .txt files or Pascal VOC's .xml "
            "files.",
            path=where,
        )
    sure = [each for each in possible if role_of(each) == "labels"]
    if {each.suffix for each in sure} == {".txt"}:  # an empty or a damaged one counts too
        return [each for each in possible if each.suffix == ".txt"]
    return sure or possible  # whose reader will say what is wrong


def one_list_of_names(members: list[Member]) -> File | None:
    files = {read_names(file): file for file in (each.read() for each in members)}
    if len(files) > 1:
        first, second, *_ = files.values()
        raise InputError(
            "{first} and {second} list different classes. Remove one of them.",
            first=first.name,
            second=second.name,
        )
    return next(iter(files.values()), None)


def read_truth(members: list[Member], names: File | None) -> LabelSet:
    kinds = list({each.suffix: each for each in members}.values())
    rivals = members if kinds[0].suffix == ".json" else kinds
    if len(rivals) > 1:
        raise InputError(
            "There are two sets of labels, {first} and {second}. Give only one of them.",
            first=rivals[0].name,
            second=rivals[-1].name,
        )
    if kinds[0].suffix == ".json":
        return read_coco(members[0].read())
    if kinds[0].suffix == ".xml":
        return _read_each(members, read_voc)
    return _read_yolo(members, names)


def _read_yolo(members: list[Member], names: File | None) -> LabelSet:
    if names is None:
        labels = _read_each(members, partial(read_yolo, names=None))
        return replace(labels, sparse=True, numbered=True, remarks=(BY_NUMBER,))
    vocabulary = read_names(names)
    keypoints = suffix_of(names.name) in YAML_SUFFIXES and "kpt_shape" in read_yaml(names)
    labels = _read_each(members, partial(read_yolo, names=vocabulary, keypoints=keypoints))
    remark = Remark("The labels' class names come from {file}.", file=names.name)
    return replace(labels, sparse=True, vocabulary=vocabulary, remarks=(remark,))


def _read_each(members: list[Member], read: Callable[[File], Objects]) -> LabelSet:
    """A damaged file costs only its own photo."""
    photos, unread = {}, {}
    for stem, member in by_stem(members).items():
        try:
            photos[stem] = read(member.read())
        except InputError as error:
            unread[stem] = InputError(error.template, **error.values)
    if unread and not any(objects.listed for objects in photos.values()):
        raise next(iter(unread.values()))
    return LabelSet(photos, unread=unread)
