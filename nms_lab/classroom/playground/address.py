"""A sketch in the address, as in `boxes=20-30-100-130-0.9-0_30-45-110-145-0.8-1`."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

import msgspec
import numpy as np
from msgspec.structs import replace

from nms_lab.classroom.board import Box
from nms_lab.classroom.playground.sketch import RULES, Sketch, rules_of
from nms_lab.options import from_query, to_short_query
from nms_lab.samples import SAMPLES

KEYS = ("boxes", "rules", "photo", "size", "play")
UPLOAD = "upload-"
NO_BOXES = "none"  # an empty value would be left out of the address
LONGEST_SIDE = 100_000


class Found(NamedTuple):
    sketch: Sketch
    refused: list[str]  # the keys that made no sense
    lost_photo: bool = False


def write(sketch: Sketch) -> dict[str, str]:
    """Every one of KEYS. Those with nothing to say are empty."""
    boxes = "_".join("-".join(map(_number, box)) for box in sketch.boxes)
    sized = sketch.size or (sketch.scene and sketch.scene not in SAMPLES)
    return {
        "boxes": boxes or NO_BOXES,
        "rules": urlencode(to_short_query(sketch.settings)),
        "photo": _public_name(sketch.scene) if sketch.scene else "",
        "size": "{}x{}".format(*sketch.board().size) if sized else "",
        "play": "1" if sketch.playing else "",
    }


def read(query: Mapping[str, str], default: Sketch, upload_key: str | None = None) -> Found:
    """`upload_key` is that of the visitor's own upload, the only one that they may see."""
    rules = default.rules | dict(parse_qsl(query.get("rules", "")))
    settings, nonsense = from_query({key: rules[key] for key in RULES})
    refused = ["rules"] if nonsense or rules.keys() - set(RULES) else []
    sketch = replace(default, rules=rules_of(settings), playing=query.get("play") == "1")
    if not query.get("boxes"):
        return Found(sketch, refused)
    known = {_public_name(key): key for key in [*SAMPLES, upload_key] if key}
    photo = query.get("photo", "")
    lost = photo.startswith(UPLOAD) and photo not in known
    if photo and photo not in known and not lost:
        return Found(sketch, [*refused, "photo"])
    try:
        drawn = replace(sketch, boxes=_boxes(query["boxes"]), scene=known.get(photo))
        if lost or (query.get("size") and not photo):
            drawn = _on_bare_board(drawn, query.get("size", ""), renumber=lost)
        drawn.board()
    except (ValueError, msgspec.ValidationError):
        return Found(sketch, [*refused, "boxes"])
    return Found(drawn, refused, lost)


def _number(value: float) -> str:
    return np.format_float_positional(value, trim="-")


def _public_name(key: str) -> str:
    """An upload's key is secret, so the address has a digest that only tells it from others."""
    return key if key in SAMPLES else UPLOAD + sha256(key.encode()).hexdigest()[:8]


def _boxes(text: str) -> tuple[Box, ...]:
    rows = [] if text == NO_BOXES else [box.split("-") for box in text.split("_")]
    return msgspec.convert(rows, tuple[Box, ...], strict=False)


def _on_bare_board(sketch: Sketch, size: str, renumber: bool) -> Sketch:
    """Without the upload its classes have no names, so they are counted from 0."""
    width, height = map(int, size.split("x"))
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        raise ValueError(f"no board is {size}")
    used = sorted({box.cls for box in sketch.boxes})
    counted = tuple(box._replace(cls=used.index(box.cls)) for box in sketch.boxes)
    return replace(sketch, boxes=counted if renumber else sketch.boxes, size=(width, height))
