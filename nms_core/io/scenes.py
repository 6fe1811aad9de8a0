"""A photo and a file of predictions become a scene. The page and the command both come here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from nms_core.errors import InputError
from nms_core.geometry import Size
from nms_core.io import captures, tables, tensors
from nms_core.io.files import File, suffix_of
from nms_core.io.images import read_image, size_of
from nms_core.io.names import check_names
from nms_core.io.tensors.loading import Arrays
from nms_core.reading import NO_HINTS, Hints, Reading, Remark
from nms_core.scene import Capture, Scene

SUFFIXES = (*tensors.SUFFIXES, *tables.SUFFIXES)
Reader = Callable[[Hints], Scene]


def read_scene(photo: File | None, raw: File, hints: Hints = NO_HINTS) -> Scene:
    return scene_reader(photo, raw)(hints)


def scene_reader(photo: File | None, raw: File) -> Reader:
    """Decode both files once, to be read with any hints. A saved scene needs no photo."""
    suffix = suffix_of(raw.name)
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
    read: Callable[[Hints], tuple[Capture, Reading | None]]
    if arrays is None:
        read = tables.list_reader(raw, photo_name, size_of(image))
    else:
        read = partial(read_arrays, raw.name, arrays, photo_name, size_of(image))
    return lambda hints: Scene(image, *read(hints), photo_name)


def read_arrays(
    name: str, arrays: Arrays, photo_name: str, photo: Size, hints: Hints
) -> tuple[Capture, Reading | None]:
    """A captured file says how it is to be read. Any other tensor has to be worked out."""
    if "format_version" not in arrays:
        return tensors.read_tensor(name, arrays, photo, hints)
    capture = captures.from_arrays(name, arrays)
    if capture.geometry.photo != photo:
        raise InputError(
            "{file} was captured from a photo of {expected} pixels, but {photo} is {found}. "
            "Use the photo that it was captured from.",
            file=name,
            photo=photo_name,
            expected="{}×{}".format(*capture.geometry.photo),
            found="{}×{}".format(*photo),
        )
    check_names(name, len(capture.names), hints.names)
    capture = replace(capture, names=hints.names or capture.names)
    if replace(hints, names=None) == NO_HINTS:
        return capture, None
    remark = Remark("{file} records its own layout and geometry, so those were used.", file=name)
    return capture, Reading(NO_HINTS, remarks=(remark,))
