"""How a user's file is to be read, and how it was."""

from dataclasses import dataclass
from typing import Literal, get_args

from nms_core.geometry import Fit, Size

# What a tensor's columns mean. Each is turned into one of the two layouts that the core runs.
FileLayout = Literal[
    "yolov5",  # also YOLOv7 with several classes
    "yolov7",  # one class, whose column is not trained: the score is the objectness
    "yolov8",  # also YOLO11
    "yolox",
    "scores",  # boxes and a matrix of scores, as two arrays
    "finished",  # a row for each detection, after NMS
]
FILE_LAYOUTS: tuple[FileLayout, ...] = get_args(FileLayout)
# Two corners; left, top, width, height; centre, width, height.
BoxFormat = Literal["xyxy", "xywh", "cxcywh"]
BOX_FORMATS: tuple[BoxFormat, ...] = get_args(BoxFormat)
USUAL_INPUT: Size = (640, 640)  # the guess, where nothing tells the network's input size


@dataclass(frozen=True)
class Hints:
    """What the user says about a file. None leaves it to the reader."""

    layout: FileLayout | None = None
    input_size: Size | None = None
    fit: Fit | None = None
    box_format: BoxFormat | None = None
    image: str | None = None  # of a batch or a list with several: its index, id or name
    names: tuple[str, ...] | None = None


NO_HINTS = Hints()


class Remark:
    """A sentence for the user. It and its values stay apart, so that a page can translate it."""

    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        return self.template.format(**self.values)


@dataclass(frozen=True)
class Reading:
    used: Hints
    """The value that was used for each hint, or None where it does not apply to this file."""
    guessed: frozenset[str] = frozenset()
    """The hints that neither the user nor the file gave, and that took their usual value."""
    remarks: tuple[Remark, ...] = ()
    images: tuple[str, ...] = ()
    """The images to choose from, if the file has several."""
