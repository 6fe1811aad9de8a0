"""Class names."""

from typing import Any

import numpy as np
import yaml

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.text import encodable, read_text

YAML_SUFFIXES = (".yaml", ".yml")
NAME_SUFFIXES = (".txt", ".names", *YAML_SUFFIXES)

COCO_NAMES = (
    "person", "bicycle", "car", "motorcycle", "airplane", "bus", "train", "truck", "boat",
    "traffic light", "fire hydrant", "stop sign", "parking meter", "bench", "bird", "cat",
    "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe", "backpack",
    "umbrella", "handbag", "tie", "suitcase", "frisbee", "skis", "snowboard", "sports ball",
    "kite", "baseball bat", "baseball glove", "skateboard", "surfboard", "tennis racket",
    "bottle", "wine glass", "cup", "fork", "knife", "spoon", "bowl", "banana", "apple",
    "sandwich", "orange", "broccoli", "carrot", "hot dog", "pizza", "donut", "cake", "chair",
    "couch", "potted plant", "bed", "dining table", "toilet", "tv", "laptop", "mouse", "remote",
    "keyboard", "cell phone", "microwave", "oven", "toaster", "sink", "refrigerator", "book",
    "clock", "vase", "scissors", "teddy bear", "hair drier", "toothbrush",
)  # fmt: skip
# COCO numbered 91 categories, and labelled 80 of them.
COCO_IDS = np.setdiff1d(np.arange(1, 91), [12, 26, 29, 30, 45, 66, 68, 69, 71, 83])
MAX_CLASSES = 100_000


def usual_names(class_count: int) -> tuple[str, ...]:
    """COCO's names where there are 80 classes, and otherwise the class numbers."""
    return COCO_NAMES if class_count == len(COCO_NAMES) else tuple(map(str, range(class_count)))


def guarded(name: str) -> str:
    """For a CSV: a spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name


def unguarded(cell: str) -> str:
    return cell[1:] if cell == guarded(cell[1:]) else cell


def check_names(file: str, class_count: int, names: tuple[str, ...] | None) -> None:
    """Names that a user gives must be as many as the classes that the file scores."""
    if names is not None and len(names) != class_count:
        raise InputError(
            "{file} has {count} classes, but there are {names} class names.",
            file=file,
            count=class_count,
            names=len(names),
        )


def read_names(file: File) -> tuple[str, ...]:
    """One name a line, or the `names` of a data.yaml."""
    if file.name.lower().endswith(YAML_SUFFIXES):
        document = read_yaml(file)
        return _listed(file.name, document.get("names") if isinstance(document, dict) else document)
    return tuple(line.strip() for line in read_text(file).splitlines() if line.strip())


def read_yaml(file: File) -> Any:
    text = read_text(file)
    try:
        # This loader builds only text, lists and dicts: `no` and `007` stay as they were typed.
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        raise InputError(
            "{file} is not valid YAML at line {line}. Correct it, or list one name a line in a "
            ".txt file.",
            file=file.name,
            line=mark.line + 1 if mark else 1,
        ) from error


def _listed(file: str, names: Any) -> tuple[str, ...]:
    if isinstance(names, dict):
        names = [names.get(str(number)) for number in range(len(names))]
    if not (isinstance(names, list) and names and all(n and isinstance(n, str) for n in names)):
        raise InputError(
            "{file} does not name every class. Give it a key “names” with a list, or with names "
            "numbered from 0 without gaps.",
            file=file,
        )
    return tuple(map(encodable, names))
