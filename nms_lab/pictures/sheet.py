"""One whole picture: the counts, the two photos side by side, a title and a sentence."""

import numpy as np

from nms_core.scene import Image
from nms_lab.i18n import _
from nms_lab.pictures.panels import Panels
from nms_lab.pictures.slides import Slide, settings_line
from nms_lab.pictures.styles import INK, MUTED, WHITE, bgr
from nms_lab.pictures.text import Font
from nms_lab.viewer.frames import View

MARGIN, GAP = 16, 8


class Sheet:
    """The layout that a set of slides shares, so that nothing jumps from one to the next."""

    def __init__(self, view: View, panels: Panels, slides: list[Slide]) -> None:
        self.panels = panels
        self.large, self.plain, self.small = Font(20), Font(17), Font(14)
        self.width = 2 * panels.backdrop.image.shape[1] + MARGIN
        self.counts = "  →  ".join(f"{count:,} {stage}" for count, stage in view.narrator.funnel())
        self.settings = settings_line(view.trace.settings)
        self.text_lines = max(len(self.plain.wrap(slide.text, self.width)) for slide in slides)

    def draw(self, slide: Slide) -> Image:
        before = self._panel(_("Before"), self.panels.before(slide))
        after = self._panel(_("After"), self.panels.after(slide))
        rows = [
            self._paragraph(self.counts, self.plain),
            self._paragraph(self.settings, self.small, MUTED),
            _paper(self.width, GAP),
            np.hstack([before, _paper(MARGIN, len(before)), after]),
            _paper(self.width, GAP),
            self._paragraph(slide.title, self.large),
            self._paragraph(slide.text, self.plain, least_lines=self.text_lines),
        ]
        border = (MARGIN, MARGIN), (MARGIN, MARGIN), (0, 0)
        return np.pad(np.vstack(rows), border, constant_values=255)

    def _panel(self, heading: str, photo: Image) -> Image:
        above = _paper(photo.shape[1], self.plain.line_height + 2)
        self.plain.write(above, heading, 0, 0)
        return np.vstack([above, photo])

    def _paragraph(self, text: str, font: Font, colour: str = INK, least_lines: int = 1) -> Image:
        lines = font.wrap(text, self.width)
        paper = _paper(self.width, max(len(lines), least_lines) * font.line_height)
        for place, line in enumerate(lines):
            font.write(paper, line, 0, place * font.line_height, colour)
        return paper


def _paper(width: int, height: int) -> Image:
    return np.full((height, width, 3), bgr(WHITE), np.uint8)
