"""A detector's output for many photos, whichever form it has."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from nms_core.errors import InputError
from nms_core.geometry import Size
from nms_core.io.images import read_size
from nms_core.io.members import Member
from nms_core.reading import Reading, Remark
from nms_core.scene import Capture

JPEG_HEADER = 2**17  # bytes that hold nearly every one, with its EXIF data


class Photo(NamedTuple):
    name: str
    size: Size


Read = Callable[[Photo], tuple[Capture, Reading | None]]


@dataclass(frozen=True, eq=False)
class Outputs:
    readers: dict[str, Read]  # by the photo's stem
    names: tuple[str, ...]
    remarks: tuple[Remark, ...]
    unpaired: list[str]  # files, or images in a list, that have no photo
    nothing: Read | None = None
    """For a photo without an entry, where that means that nothing was detected."""


def measure_photo(member: Member) -> Photo:
    if member.suffix in (".jpg", ".jpeg"):
        with suppress(InputError):
            return Photo(member.name, read_size(member.read(JPEG_HEADER)))
    return Photo(member.name, read_size(member.read()))


def other_classes(file: str) -> InputError:
    return InputError(
        "{file} has other classes than the rest of the set. Use the output of one detector.",
        file=file,
    )
