"""What every kind of label file is first turned into: named boxes, photo by photo."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from nms_core.errors import InputError
from nms_core.geometry import Size
from nms_core.reading import Remark

Corners = tuple[float, float, float, float]


class Object(NamedTuple):
    name: str
    corners: Corners
    crowd: bool = False
    difficult: bool = False


class Objects(NamedTuple):
    """The objects of one photo."""

    source: str  # how to name them to the user: their own file, or their photo in a COCO file
    listed: list[Object]
    size: Size | None = None  # of the photo that they were drawn on, if the file tells
    fractions: bool = False  # the corners run from 0 to 1


@dataclass(frozen=True, eq=False)
class LabelSet:
    photos: dict[str, Objects]  # by stem
    vocabulary: tuple[str, ...] | None = None
    """The classes that the labellers looked for, where the format declares them."""
    remarks: tuple[Remark, ...] = ()
    sparse: bool = False
    """A photo without objects may have no entry, as in YOLO's format."""
    numbered: bool = False
    """The objects' names are class numbers, for want of a file of names."""
    unread: dict[str, InputError] = field(default_factory=dict)  # by stem
    stems: dict[str, str] = field(default_factory=dict)
    """By COCO's image id, which is all that a list of results knows of a photo."""
    category_ids: tuple[int, ...] = ()  # of the vocabulary, in a COCO file

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.vocabulary or self.counts))

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(each.name for objects in self.photos.values() for each in objects.listed)


def told_size(width: float | None, height: float | None) -> Size | None:
    """Tools that do not know a photo's size leave it out, or write 0."""
    if width and height and 1 <= width < math.inf and 1 <= height < math.inf:
        return round(width), round(height)
    return None
