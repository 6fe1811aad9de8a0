"""Which files are photos, predictions, labels and class names."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from nms_core.errors import InputError
from nms_core.io import images, tensors
from nms_core.io.labels.yolo import parse_line
from nms_core.io.members import Member
from nms_core.io.names import YAML_SUFFIXES
from nms_core.io.tables.table import to_number

START = 65_536  # the bytes that are enough to tell what a text file is
Role = Literal["photos", "predictions", "labels", "names", "others"]


@dataclass(frozen=True)
class Roles:
    photos: list[Member] = field(default_factory=list)
    predictions: list[Member] = field(default_factory=list)
    labels: list[Member] = field(default_factory=list)
    names: list[Member] = field(default_factory=list)
    others: list[Member] = field(default_factory=list)


def sort(members: list[Member]) -> Roles:
    found: dict[Role, list[Member]] = defaultdict(list)
    texts = defaultdict(list)
    for member in members:
        if member.suffix == ".txt" and not names_classes(member):
            texts[PurePosixPath(member.name).parent].append(member)
        else:
            found[role_of(member)].append(member)
    for folder in texts.values():
        found[_shared_role(folder)] += folder
    return Roles(**{str(role): members for role, members in found.items()})


def names_classes(member: Member) -> bool:
    if member.suffix in YAML_SUFFIXES:  # a training run leaves other YAML files about
        return member.stem == "data" or bool(re.search(r"(?m)^\W*names\W*:", _start(member)))
    listed = member.suffix == ".txt" and member.stem.lower() in ("classes", "names")
    return listed or member.suffix == ".names"


def role_of(member: Member) -> Role:
    if member.suffix in images.SUFFIXES:
        return "photos"
    if member.suffix in (*tensors.SUFFIXES, ".csv", ".tsv"):
        return "predictions"
    if names_classes(member):
        return "names"
    if member.suffix == ".xml":
        return "labels"
    if member.suffix == ".json":
        return _json_role(_start(member))
    return _text_role(_start(member)) if member.suffix == ".txt" else "others"


def _start(member: Member) -> str:
    """Only its ASCII characters matter here, and this finds them in every encoding."""
    return member.read(START).data.decode("ascii", "ignore").replace("\0", "")


def _json_role(start: str) -> Role:
    """Results are a list, and COCO's labels an object."""
    if start.lstrip().startswith("["):
        return "predictions"
    return "labels" if re.search(r'"(images|annotations|categories)"\s*:\s*\[', start) else "others"


def _text_role(start: str) -> Role:
    """By its first line of numbers. A prediction has a confidence, which a label lacks."""
    for line in start.splitlines():
        cells = line.partition("#")[0].split()
        if parse_line(cells):
            is_tracked = len(cells) == 7 and cells[6] == "1"  # a box, a confidence and an id
            return "predictions" if is_tracked else "labels"
        if sum(to_number(cell) is not None for cell in re.split(r"[\s,;|]+", line)) >= 5:
            return "labels" if len(cells) > 7 else "predictions"  # so many are keypoints
    return "others"


def _shared_role(folder: list[Member]) -> Role:
    """An empty or damaged text file tells nothing, and goes with the others in its folder."""
    examples = {role_of(member): member.name for member in reversed(folder)}
    if "labels" in examples and "predictions" in examples:
        raise InputError(
            "{labels} looks like labels, but {predictions} beside it like predictions. Keep the "
            "two in separate folders, and give every prediction a confidence.",
            labels=examples["labels"],
            predictions=examples["predictions"],
        )
    return next((role for role in examples if role != "others"), "others")
