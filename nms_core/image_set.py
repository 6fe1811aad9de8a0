"""Many photos, each paired with its predictions and labels, and none of them read yet."""

from collections.abc import Callable
from dataclasses import dataclass

from nms_core.labels import Labels
from nms_core.reading import Remark
from nms_core.scene import Capture, Image, Scene


@dataclass(frozen=True, eq=False)
class Item:
    """The functions read the files afresh, from any thread, and may raise `InputError`."""

    stem: str
    read: Callable[[], tuple[Capture, Labels | None]]  # quick, since it decodes no photo
    photo: Callable[[], Image]  # quick, since it reads no predictions
    scene: Callable[[], Scene]


@dataclass(frozen=True, eq=False)
class ImageSet:
    items: tuple[Item, ...]  # in the order of their stems
    names: tuple[str, ...]  # the classes of every item
    labelled: bool
    remarks: tuple[Remark, ...] = ()  # what was left out or guessed
