"""What the Before and After photos show on each kind of slide."""

import numpy as np

from nms_core.arrays import Flags
from nms_core.scene import Image, Scene
from nms_lab.colours import class_colours
from nms_lab.i18n import class_name
from nms_lab.narration import numbers
from nms_lab.pictures import styles
from nms_lab.pictures.labels import MOST_LABELS
from nms_lab.pictures.pen import Backdrop, Marks, Pen
from nms_lab.pictures.slides import Slide
from nms_lab.pictures.styles import Style
from nms_lab.viewer.frames import View

LIGHT_SHADE, DEEP_SHADE = 0.3, 0.55


class Panels:
    def __init__(self, scene: Scene, view: View, side: int) -> None:
        self.backdrop = Backdrop(scene.image, side)
        self.narrator, self.trace = view.narrator, view.trace
        colours = class_colours(scene.capture.predictions)
        classes = self.trace.candidates.classes.tolist()
        self.candidates = Marks(view.boxes, np.array([colours[cls] for cls in classes], str))
        # The same again, with each kept box where merge has moved it.
        self.moved = self.candidates._replace(boxes=view.boxes.copy())
        self.kept, self.dropped = np.zeros((2, len(classes)), bool)
        for each in view.kept():
            self.moved.boxes[each["rank"]] = each["box"]
            self.kept[each["rank"]], self.dropped[each["rank"]] = True, each["dropped"]

    def before(self, slide: Slide) -> Image:
        pen = Pen(self.backdrop, DEEP_SHADE if slide.step else LIGHT_SHADE)
        if slide.kind == "iteration":
            self._iteration(pen, slide)
        elif slide.kind == "merge":
            pen.outline(self.candidates, styles.ASIDE)
            pen.outline(self.candidates.only(self.kept), styles.KEPT)
        else:
            pen.outline(self.candidates, styles.WAITING)
        return pen.finish()

    def after(self, slide: Slide) -> Image:
        pen, detections = Pen(self.backdrop), self.kept & ~self.dropped
        if slide.kind == "iteration":
            self._kept_so_far(pen, slide)
        elif slide.kind == "merge":
            pen.outline(self.candidates.only(detections), styles.GHOST)
            self._labelled(pen, self.moved, detections, styles.KEPT)
            self._labelled(pen, self.moved, self.dropped, styles.DROPPED)
        else:
            self._labelled(pen, self.moved, detections, styles.KEPT)
        return pen.finish()

    def _iteration(self, pen: Pen, slide: Slide) -> None:
        marks, decided_in, rank = (
            self.candidates,
            self.trace.decided_in,
            slide.step["winner"]["rank"],
        )
        winner = self._winner(slide)
        pen.spotlight(marks.boxes[rank])
        pen.outline(marks.only(decided_in < slide.number), styles.DONE)
        pen.outline(marks.only(decided_in > slide.number), styles.ASIDE)
        pen.outline(marks.only(slide.step["stays"]), styles.WAITING)
        # Under Fast NMS, a box that was removed earlier has its turn too.
        style = styles.DROPPED if decided_in[rank] < slide.number else styles.WINNER
        self._labelled(pen, marks, winner, style)
        # Last, because many of them lie on the winner's own line.
        pen.outline(marks.only((decided_in == slide.number) & ~winner), styles.REMOVED)

    def _kept_so_far(self, pen: Pen, slide: Slide) -> None:
        so_far, winner = self.kept & (self.trace.decided_in <= slide.number), self._winner(slide)
        self._labelled(pen, self.candidates, so_far & winner, styles.WINNER)
        self._labelled(pen, self.candidates, so_far & ~winner, styles.KEPT)

    def _winner(self, slide: Slide) -> Flags:
        winner: Flags = np.arange(len(self.kept)) == slide.step["winner"]["rank"]
        return winner

    def _labelled(self, pen: Pen, marks: Marks, which: Flags, style: Style) -> None:
        ranks = np.flatnonzero(which).tolist()
        pen.outline(marks.only(which), styles.WAITING if len(ranks) > MOST_LABELS else style)
        for rank in ranks[:MOST_LABELS]:
            name = class_name(self.narrator.capture.names[self.trace.candidates.classes[rank]])
            score = numbers.score(self.narrator.final_score(rank))
            pen.label(marks.boxes[rank], style.colour or marks.colours[rank], name, score)
