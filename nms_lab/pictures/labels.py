"""Labels that never cover each other. One that finds no room is left out."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2

from nms_core.geometry import Size
from nms_core.io.images import size_of
from nms_core.scene import Image
from nms_lab.pictures.styles import bgr
from nms_lab.pictures.text import Font

Box = tuple[int, int, int, int]  # x1, y1, x2, y2 on the picture
MOST_LABELS = 60
FEW_LABELS = 8
PADDING = 4


class Label(NamedTuple):
    box: Box
    colour: str
    name: str
    score: str


def draw_labels(image: Image, labels: list[Label], font: Font) -> None:
    for label, text, (x1, y1, x2, y2) in arrange(labels[:MOST_LABELS], font, size_of(image)):
        cv2.rectangle(image, (x1, y1), (x2 - 1, y2 - 1), bgr(label.colour), cv2.FILLED)
        font.write(image, text, x1 + PADDING, y1)


def arrange(labels: list[Label], font: Font, canvas: Size) -> Iterator[tuple[Label, str, Box]]:
    """Each label's wording and place. Earlier labels get the better places."""
    # A label must not hide a small box either.
    taken = [box for box, *_ in labels if box[3] - box[1] < 3 * font.line_height]
    for label in labels:
        free = (
            (text, place)
            for text in _wordings(label, font, crowded=len(labels) > FEW_LABELS)
            for place in _places(
                label.box, font.width(text) + 2 * PADDING, font.line_height, canvas
            )
            if not any(_collide(place, other) for other in taken)
        )
        if found := next(free, None):
            taken.append(found[1])
            yield label, *found


def _wordings(label: Label, font: Font, crowded: bool) -> list[str]:
    """In a crowd, a name much wider than its box would seem to belong to the neighbours."""
    full = f"{label.name} {label.score}"
    too_wide = crowded and font.width(full) > 4 * (label.box[2] - label.box[0])
    return [label.score] if too_wide else [full, label.score]


def _places(box: Box, width: int, height: int, canvas: Size) -> Iterator[Box]:
    """Outside each corner, then inside, always within the canvas."""
    x1, y1, x2, y2 = box
    for top in (y1 - height, y2, y1, y2 - height):
        for left in (x1 - 1, x2 - width + 1):
            x, y = max(0, min(left, canvas[0] - width)), max(0, min(top, canvas[1] - height))
            yield x, y, x + width, y + height


def _collide(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
