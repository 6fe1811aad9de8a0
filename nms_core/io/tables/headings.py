"""The headings that detectors and people give their columns."""

import re
from collections.abc import Collection
from functools import lru_cache

from nms_core.reading import BoxFormat

Heads = tuple[str, ...]

SCORE = ("confidence", "conf", "score", "scores", "probability", "prob", "置信度", "得分")
COCO_CLASS = "categoryid"
CLASS_NUMBER = ("classid", "classindex", "clsid", "labelid", COCO_CLASS)
CLASS_EITHER = ("class", "cls", "classes", "label", "labels", "category", "类别")
CLASS_NAME = ("classname", "categoryname", "labelname", "name", "名称", "类别名称")
IMAGE = (
    "imageid", "imagename", "image", "img", "imagepath", "imagefile", "filename", "file", "path",
    "photo", "frame", "frameid", "frameindex", "framenumber", "batch", "图片", "文件名",
)  # fmt: skip
ROTATION = ("x3", "angle", "theta", "rotation")
WHOLE_BOX = ("box", "bbox")  # all four numbers in one cell
UNNAMED_BOX = ("box0", "box1", "box2", "box3")

_SIZES = (("w", "h"), ("width", "height"))
_CENTRES = (
    ("cx", "cy"), ("xc", "yc"), ("xcenter", "ycenter"), ("centerx", "centery"),
    ("xcentre", "ycentre"), ("centrex", "centrey"),
)  # fmt: skip
_TOP_LEFTS = (("left", "top"), ("xmin", "ymin"), ("x1", "y1"))
# Corners come first: beside them, a width and a height may be the image's.
_BOXES: list[tuple[Heads, BoxFormat | None]] = [
    (("xmin", "ymin", "xmax", "ymax"), "xyxy"),
    (("x0", "y0", "x1", "y1"), "xyxy"),
    (("x1", "y1", "x2", "y2"), "xyxy"),
    (("left", "top", "right", "bottom"), "xyxy"),
    *((centre + size, "cxcywh") for centre in _CENTRES for size in _SIZES),
    *((corner + size, "xywh") for corner in _TOP_LEFTS for size in _SIZES),
    *((("x", "y", *size), None) for size in _SIZES),  # a corner to OpenCV, the centre to YOLO
    (UNNAMED_BOX, None),
]
KNOWN = frozenset(
    SCORE + CLASS_NUMBER + CLASS_EITHER + CLASS_NAME + IMAGE + ROTATION + WHOLE_BOX
).union(*(heads for heads, _ in _BOXES))


@lru_cache(maxsize=256)  # a JSON list repeats its keys for every box
def plain(heading: str) -> str:
    """`X_min`, `x min` and `xmin (px)` are all `xmin`."""
    return re.sub(r"\((px|pixels)\)|[\W_]", "", heading.lower())


def find_box(headings: Collection[str]) -> tuple[Heads, BoxFormat | None] | None:
    """The four columns of the box, and its format if their headings tell it."""
    return next((box for box in _BOXES if all(head in headings for head in box[0])), None)
