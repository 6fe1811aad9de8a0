"""A tensor, a captured file or a saved scene for each photo."""

import io
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import partial

from nms_core.errors import InputError
from nms_core.io import captures, tensors
from nms_core.io.members import Member
from nms_core.io.names import usual_names
from nms_core.io.progress import Progress, counted
from nms_core.io.scenes import read_arrays
from nms_core.io.sets.naming import Names, Offer
from nms_core.io.sets.outputs import Outputs, Photo, Read, measure_photo, other_classes
from nms_core.reading import Hints, Reading
from nms_core.scene import Capture

TRIES = 20  # if this many files in a row cannot be read, the rest will be no better


def photo_inside(member: Member) -> Member | None:
    """The photo of a saved scene. Anything else has none."""
    if member.suffix == ".npz":
        with suppress(Exception):  # a damaged zip fails in many ways
            if "jpeg.npy" in zipfile.ZipFile(io.BytesIO(member.read().data)).namelist():
                return replace(member, fetch=lambda limit: _saved_photo(member))
    return None


def _saved_photo(member: Member) -> bytes:
    photo = captures.photo_in(member.name, tensors.load_arrays(member.read()))
    return photo.data if photo else b""


def open_arrays(
    pairs: dict[str, tuple[Member, Member]], offer: Offer, hints: Hints, progress: Progress
) -> Outputs:
    """`pairs` has each stem's predictions and photo. The first file sets the classes for all."""
    capture, reading = _first(list(pairs.values()), hints)
    own, finished = capture.names, reading is not None and reading.used.layout == "finished"
    if finished:  # a few rows can pass for anything, and show only the classes that were found
        hints = replace(hints, layout="finished")
        own = hints.names or usual_names(_most_classes(list(pairs.values()), hints, progress))
    nameless = hints.names is None and own == usual_names(len(own))
    names, remarks = offer.taken(own, len(own), finished) if nameless else (own, ())
    if finished:
        own, hints = names, replace(hints, names=names)
    readers: dict[str, Read] = {
        stem: partial(_read_named, raw, hints, own, names) for stem, (raw, _) in pairs.items()
    }
    return Outputs(readers, names, remarks, [])


def _read(raw: Member, hints: Hints, photo: Photo) -> tuple[Capture, Reading | None]:
    return read_arrays(raw.name, tensors.load_arrays(raw.read()), *photo, hints)


def _read_named(
    raw: Member, hints: Hints, own: Names, names: Names, photo: Photo
) -> tuple[Capture, Reading | None]:
    capture, reading = _read(raw, hints, photo)
    if capture.names != own:
        raise other_classes(raw.name)
    return replace(capture, names=names), reading


def _first(pairs: list[tuple[Member, Member]], hints: Hints) -> tuple[Capture, Reading | None]:
    errors = []
    for raw, photo in pairs[:TRIES]:
        try:
            return _read(raw, hints, measure_photo(photo))
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _most_classes(pairs: list[tuple[Member, Member]], hints: Hints, progress: Progress) -> int:
    most = 1
    for raw, photo in counted(pairs, progress):
        with suppress(InputError):  # it is reported when its item is read
            most = max(most, len(_read(raw, hints, measure_photo(photo))[0].names))
    return most
