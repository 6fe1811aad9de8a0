"""Drawing boxes, given in the photo's own pixels, on a copy of screen size."""

from dataclasses import replace
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from nms_core.arrays import Flags, Floats, Ints
from nms_core.io.images import size_of
from nms_core.scene import Image
from nms_lab.pictures.labels import Label, draw_labels
from nms_lab.pictures.styles import INK, SURFACE, Style, bgr
from nms_lab.pictures.text import Font

Pixels = NDArray[np.int32]
CROWD = 400  # past this many boxes, plain hairlines: they stay legible, and are quick to draw
LOWEST_PANEL = 120  # room for labels around a very flat photo
LABEL_SIZE = 13


class Marks(NamedTuple):
    boxes: Floats
    colours: NDArray[np.str_]

    def only(self, which: Flags | Ints | list[int]) -> "Marks":
        return Marks(self.boxes[which], self.colours[which])


class Backdrop:
    """The photo at screen size, centred in a panel that is `side` pixels wide."""

    def __init__(self, photo: Image, side: int) -> None:
        ratio = side / max(size_of(photo))
        width, height = (max(1, round(length * ratio)) for length in size_of(photo))
        self.image: Image = np.full((max(height, LOWEST_PANEL), side, 3), bgr(SURFACE), np.uint8)
        left, top = (side - width) // 2, (len(self.image) - height) // 2
        self.area = np.s_[top : top + height, left : left + width]
        self.image[self.area] = cv2.resize(photo, (width, height), interpolation=cv2.INTER_AREA)
        self.start, self.size = np.tile((left, top), 2), np.tile((width, height), 2)
        self.scale = self.size / np.tile(size_of(photo), 2)
        self.font = Font(LABEL_SIZE)

    def pixels(self, boxes: Floats) -> Pixels:
        """Where boxes lie in the panel, clipped to the photo."""
        inside = np.clip(boxes * self.scale, 0, self.size - 1)
        return np.asarray(inside.round() + self.start, np.int32)


class Pen:
    def __init__(self, backdrop: Backdrop, shade: float = 0) -> None:
        self.backdrop, self.image = backdrop, backdrop.image.copy()
        photo = self.image[backdrop.area]
        photo[:] = _blend(np.full_like(photo, bgr(INK)), photo, shade)
        self.labels: list[Label] = []

    def spotlight(self, box: Floats) -> None:
        """Lift the shade off the photo inside a box."""
        x1, y1, x2, y2 = self.backdrop.pixels(box)
        self.image[y1:y2, x1:x2] = self.backdrop.image[y1:y2, x1:x2]

    def outline(self, marks: Marks, style: Style) -> None:
        if len(marks.boxes) > CROWD:
            style = replace(style, width=1, alpha=style.alpha * 0.6, dash=None, halo=None)
        boxes, layer = self.backdrop.pixels(marks.boxes), self.image.copy()
        if style.halo:
            _stroke(layer, boxes, style.halo, style.width + 2, style.dash)
        # The first mark is the best, so its colour is drawn last, on top.
        for colour in reversed(dict.fromkeys(marks.colours.tolist())):
            chosen = boxes[marks.colours == colour]
            _stroke(layer, chosen, style.colour or colour, style.width, style.dash)
        self.image = _blend(layer, self.image, style.alpha)

    def label(self, box: Floats, colour: str, name: str, score: str) -> None:
        """Ask for a label. It is placed at the end, when all of them are known."""
        x1, y1, x2, y2 = self.backdrop.pixels(box).tolist()
        self.labels.append(Label((x1, y1, x2, y2), colour, name, score))

    def finish(self) -> Image:
        draw_labels(self.image, self.labels, self.backdrop.font)
        return self.image


def _blend(top: Image, bottom: Image, alpha: float) -> Image:
    return cast(Image, cv2.addWeighted(top, alpha, bottom, 1 - alpha, 0))


def _stroke(
    image: Image, boxes: Pixels, colour: str, width: int, dash: tuple[int, int] | None
) -> None:
    """OpenCV's thick lines come in odd widths only, so this nests thin ones."""
    for inset in range(-(width // 2), width - width // 2):
        x1, y1, x2, y2 = (boxes + np.array([inset, inset, -inset, -inset], np.int32)).T
        lines = np.stack([x1, y1, x2, y1, x2, y2, x1, y2], axis=1).reshape(-1, 4, 2)
        if dash is None:
            cv2.polylines(image, list(lines), True, bgr(colour))
        else:
            _dashed(image, lines, colour, dash)


def _dashed(image: Image, lines: Pixels, colour: str, dash: tuple[int, int]) -> None:
    """OpenCV has no dashes: draw solid lines on a stencil, and paint through diagonal stripes."""
    stencil = np.zeros(image.shape[:2], np.uint8)
    cv2.polylines(stencil, list(lines), True, (1,))
    ys, xs = np.nonzero(stencil.view(bool))
    on = (xs + ys) % sum(dash) < dash[0]
    image[ys[on], xs[on]] = bgr(colour)
