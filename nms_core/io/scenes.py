"""A photo and a file of predictions become a scene. The page and the command both come here."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from nms_core.errors import InputError
from nms_core.io import captures, tables, tensors
from nms_core.io.files import File
from nms_core.io.images import read_image, size_of
from nms_core.io.names import check_names
from nms_core.reading import NO_HINTS, Hints, Reading, Remark
from nms_core.scene import Image, Scene

SUFFIXES = (*tensors.SUFFIXES, *tables.SUFFIXES)
Reader = Callable[[Hints], Scene]


def read_scene(photo: File | None, raw: File, hints: Hints = NO_HINTS) -> Scene:
    return scene_reader(photo, raw)(hints)


def scene_reader(photo: File | None, raw: File) -> Reader:
    """Decode both files once, to be read with any hints. A saved scene needs no photo."""
    suffix = PurePath(raw.name).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(
            "{file} is not a kind of file that holds predictions. Use one of {kinds}.",
            file=raw.name,
            kinds=", ".join(SUFFIXES),
        )
    if not raw.data:
        raise InputError(
            "{file} is empty: nothing was detected, or it was not saved whole.", file=raw.name
        )
    arrays = tensors.load_arrays(raw) if suffix in tensors.SUFFIXES else None
    photo = captures.photo_in(raw.name, arrays or {}) or photo
    if photo is None:
        raise InputError("{file} holds no photo. Add the photo that it belongs to.", file=raw.name)
    image, photo_name = read_image(photo), photo.name

    def read(hints: Hints) -> Scene:
        if arrays is None:
            return Scene(image, *tables.read_box_list(raw, photo_name, size_of(image), hints))
        if "format_version" in arrays:
            return _captured(raw.name, arrays, photo_name, image, hints)
        return Scene(image, *tensors.read_tensor(raw.name, arrays, size_of(image), hints))

    return lambda hints: replace(read(hints), photo_name=photo_name)


def _captured(
    name: str, arrays: Mapping[str, Any], photo: str, image: Image, hints: Hints
) -> Scene:
    capture = captures.from_arrays(name, arrays)
    if capture.geometry.photo != size_of(image):
        raise InputError(
            "{file} was captured from a photo of {expected} pixels, but {photo} is {found}. "
            "Use the photo that it was captured from.",
            file=name,
            photo=photo,
            expected="{}×{}".format(*capture.geometry.photo),
            found="{}×{}".format(*size_of(image)),
        )
    check_names(name, len(capture.names), hints.names)
    capture = replace(capture, names=hints.names or capture.names)
    if replace(hints, names=None) == NO_HINTS:
        return Scene(image, capture)
    remark = Remark("{file} records its own layout and geometry, so those were used.", file=name)
    return Scene(image, capture, Reading(NO_HINTS, remarks=(remark,)))
