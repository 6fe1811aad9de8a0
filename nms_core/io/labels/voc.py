"""Pascal VOC: an XML file for each photo."""

import math
from xml.etree.ElementTree import Element, ParseError, fromstring

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.labels.objects import Object, Objects, told_size
from nms_core.io.tables.table import to_number
from nms_core.io.text import read_text

SIDES = ("xmin", "ymin", "xmax", "ymax")


def read_voc(file: File) -> Objects:
    root = _parse(file)
    # Only the root's own children: a `part`, such as a hand, has a name and a box too.
    listed = [_object(file.name, n, each) for n, each in enumerate(root.findall("object"), 1)]
    size = told_size(_number(root, "size/width"), _number(root, "size/height"))
    return Objects(file.name, listed, size)


def _parse(file: File) -> Element:
    text = read_text(file).lstrip()
    try:
        # An entity could name another file or expand without end. No label needs one.
        root = None if "<!ENTITY" in text else fromstring(text)
    except ParseError as error:
        raise InputError(
            "{file} is not valid XML at line {line}. Correct it, or save the file again if it "
            "was cut short.",
            file=file.name,
            line=error.position[0],
        ) from error
    if root is None or root.tag != "annotation":
        raise InputError(
            "{file} is not a Pascal VOC file: one <annotation>, without entities.", file=file.name
        )
    return root


def _number(element: Element, path: str) -> float | None:
    number = to_number(element.findtext(path, ""))
    return number if number is not None and math.isfinite(number) else None


def _object(file: str, place: int, element: Element) -> Object:
    name = element.findtext("name", "").strip()
    sides = [_number(element, f"bndbox/{side}") for side in SIDES]
    box = [side - 1 for side in sides if side is not None]  # VOC's first pixel is 1
    if not name or len(box) < 4 or box[2] < box[0] or box[3] < box[1]:
        raise InputError(
            "Object {number} of {file} needs a name, and a bndbox with the numbers xmin, ymin, "
            "xmax and ymax, each maximum at least its minimum.",
            file=file,
            number=place,
        )
    difficult = element.findtext("difficult", "").strip().lower() in ("1", "1.0", "true")
    return Object(name, (box[0], box[1], box[2], box[3]), difficult=difficult)
