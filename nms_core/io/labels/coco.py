"""COCO's JSON: one file with the labels of every photo."""

import math
from collections import Counter
from collections.abc import Iterable

import msgspec

from nms_core.errors import InputError
from nms_core.io.files import File, stem_of
from nms_core.io.labels.objects import Corners, LabelSet, Object, Objects, told_size
from nms_core.io.text import read_text


class Photo(msgspec.Struct):
    id: int | str
    file_name: str
    width: float | None = None
    height: float | None = None


class Annotation(msgspec.Struct):
    """Its own `id` is of no use here, so an id of 0 does no harm."""

    image_id: int | str
    category_id: int
    bbox: tuple[float, float, float, float]
    iscrowd: bool | None = False
    ignore: bool | None = False  # what converters make of Pascal VOC's `difficult`


class Category(msgspec.Struct):
    id: int
    name: str


class Document(msgspec.Struct):
    images: list[Photo]
    annotations: list[Annotation]
    categories: list[Category]


def read_coco(file: File) -> LabelSet:
    document = _decode(file)
    _check_unique(file.name, "images.id", (str(photo.id) for photo in document.images))
    _check_unique(file.name, "images.file_name", (stem_of(p.file_name) for p in document.images))
    _check_unique(file.name, "categories.id", (str(each.id) for each in document.categories))
    names = {each.id: each.name for each in sorted(document.categories, key=lambda c: c.id)}
    stems = {str(photo.id): stem_of(photo.file_name) for photo in document.images}
    photos = {stems[str(photo.id)]: _without_objects(photo) for photo in document.images}
    for place, each in enumerate(document.annotations):
        if str(each.image_id) not in stems:
            raise _undeclared(file.name, place, "image_id", each.image_id)
        if each.category_id not in names:
            raise _undeclared(file.name, place, "category_id", each.category_id)
        corners = _corners(file.name, place, each.bbox)
        found = Object(names[each.category_id], corners, bool(each.iscrowd), bool(each.ignore))
        photos[stems[str(each.image_id)]].listed.append(found)
    return LabelSet(photos, tuple(names.values()), stems=stems, category_ids=tuple(names))


def _decode(file: File) -> Document:
    text = read_text(file)
    try:
        # Not strict, since tools write 1, true and "1" alike.
        return msgspec.json.decode(text, type=Document, strict=False)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(
            "{file} is not a COCO file of labels, with images, annotations and categories: "
            "{reason}.",
            file=file.name,
            reason=str(error)[:200],
        ) from error


def _without_objects(photo: Photo) -> Objects:
    return Objects(photo.file_name, [], told_size(photo.width, photo.height))


def _corners(file: str, place: int, box: tuple[float, ...]) -> Corners:
    left, top, width, height = box
    if not math.isfinite(sum(box)) or min(width, height) < 0:
        raise InputError(
            "Annotation {number} of {file} has the bbox {box}. It must be left, top, width and "
            "height, and no size may be negative.",
            file=file,
            number=place + 1,
            box=list(box),
        )
    return left, top, left + width, top + height


def _check_unique(file: str, key: str, values: Iterable[str]) -> None:
    for value, count in Counter(values).most_common(1):
        if count > 1:
            raise InputError(
                "{file} has “{value}” more than once under {key}. Give each its own.",
                file=file,
                key=key,
                value=value[:80],
            )


def _undeclared(file: str, place: int, key: str, value: int | str) -> InputError:
    return InputError(
        "Annotation {number} of {file} has the {key} {value}, which the file does not list. "
        "Correct or remove that annotation.",
        file=file,
        number=place + 1,
        key=key,
        value=str(value)[:40],
    )
