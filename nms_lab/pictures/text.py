"""Writing on a picture, in English or Chinese."""

import re

import cv2

from nms_core.scene import Image
from nms_lab.paths import PACKAGE
from nms_lab.pictures.styles import INK, bgr

FONT_FILE = PACKAGE / "pictures" / "font" / "NotoSansSC-subset.otf"
# What a line must not break: a word, or one Chinese character, with the punctuation around it.
UNBROKEN = re.compile(r"[（“]*(?:[^\s\u3000-\uffef“”]{1,40}|.)[，。；：、）”]*\s*")


class Font:
    def __init__(self, size: int) -> None:
        self.face, self.size = cv2.FontFace(str(FONT_FILE)), size
        self.line_height = round(size * 1.45)

    def width(self, text: str) -> int:
        return cv2.getTextSize((0, 0), text, (0, 0), self.face, self.size)[2]

    def write(self, image: Image, text: str, left: int, top: int, colour: str = INK) -> None:
        baseline = top + round(self.size * 1.1)
        cv2.putText(image, text, (left, baseline), bgr(colour), self.face, self.size)

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines that fit this width. Chinese has no spaces, and breaks between characters."""
        lines = [""]
        for piece in UNBROKEN.findall(text):
            if lines[-1] and self.width(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
        return [line.rstrip() for line in lines]
