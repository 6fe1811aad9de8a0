"""What every kind of label file is first turned into: named boxes, photo by photo."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from nms_core.geometry import Size
from nms_core.reading import Remark

WHOLE: Size = (1, 1)  # the size of a photo whose boxes are in 0..1 units


class Object(NamedTuple):
    name: str
    corners: tuple[float, float, float, float]
    crowd: bool = False
    difficult: bool = False


class Objects(NamedTuple):
    """The objects of one photo."""

    source: str  # how to name them to the user: their own file, or their photo in a COCO file
    listed: list[Object]
    size: Size | None = None  # of the photo that they were drawn on, if the file tells


@dataclass(frozen=True, eq=False)
class LabelSet:
    photos: dict[str, Objects]  # by stem
    vocabulary: tuple[str, ...] | None = None
    """The classes that the labellers looked for, where the format declares them."""
    remarks: tuple[Remark, ...] = ()
    sparse: bool = False
    """A photo without objects may have no entry, as in YOLO's format."""
    stems: dict[str, str] | None = None
    """By COCO's image id, which is all that a list of results knows of a photo."""
    category_ids: tuple[int, ...] | None = None  # of the vocabulary, in a COCO file

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(each.name for objects in self.photos.values() for each in objects.listed)
