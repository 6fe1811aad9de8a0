"""A labelled board's precision-recall curve, and the part that the confidence cuts off."""

from typing import NamedTuple

import numpy as np

from nms_core.labels import Labels
from nms_core.tuning.matching import FALSE, IGNORED, MATCH_IOU, match
from nms_core.tuning.metrics import Tally, curve_area
from nms_lab.classroom.lesson.shot import Shot
from nms_lab.i18n import _
from nms_lab.narration import numbers
from nms_lab.narration.narrator import letter
from nms_lab.viewer.storyboard import Message

LEFT, RIGHT, TOP, BOTTOM = 34, 262, 26, 152  # the plot's edges on the board


class Curve(NamedTuple):
    """A point for each kept box, best first."""

    letters: list[str]
    tally: Tally  # of that box and all before it

    @property
    def recall(self) -> float:
        return float(self.tally.recall.max(initial=0))

    @property
    def area(self) -> float:
        when_found = self.tally.precision[np.diff(self.tally.right, prepend=0) > 0]
        return float(curve_area(np.pad(when_found, (0, self.tally.objects - len(when_found)))))


def curve_of(shot: Shot) -> Curve:
    trace, labels = shot.view.trace, _labels(shot)
    found = match(trace.detections, labels, np.array([MATCH_IOU]))[:, 0]
    rows, found = trace.candidates.rows[trace.detected][found != IGNORED], found[found != IGNORED]
    tally = Tally(np.cumsum(found >= 0), np.cumsum(found == FALSE), len(labels.boxes))
    return Curve([letter(row) for row in rows.tolist()], tally)


def plot(shot: Shot) -> Message:
    """In the board's coordinates. Each point spans a box with the origin: their union is the AP."""
    curve, whole = curve_of(shot), curve_of(shot.changed({"conf": 0}))
    points = _on_board(whole.tally)
    return {
        "axes": [[LEFT, TOP, LEFT, BOTTOM], [LEFT, BOTTOM, RIGHT, BOTTOM]],
        "area": [[LEFT, y, x, BOTTOM] for x, y in _on_board(curve.tally)],
        "wholeArea": [[LEFT, y, x, BOTTOM] for x, y in points],
        "points": [
            {"at": at, "letter": name, "kept": name in curve.letters}
            for at, name in zip(points, whole.letters, strict=True)
        ],
        "texts": [
            {"text": "0", "at": [LEFT - 8, BOTTOM + 8]},
            {"text": "1", "at": [LEFT - 8, TOP]},
            {"text": "1", "at": [RIGHT, BOTTOM + 10]},
            {"text": _("Recall"), "at": [(LEFT + RIGHT) / 2, BOTTOM + 12]},
            {"text": _("Precision"), "at": [LEFT - 14, (TOP + BOTTOM) / 2], "upright": True},
            {"text": f"AP {numbers.score(curve.area)}", "at": [RIGHT - 20, TOP]},
        ],
    }


def _on_board(tally: Tally) -> list[tuple[float, float]]:
    xs, ys = LEFT + tally.recall * (RIGHT - LEFT), BOTTOM - tally.precision * (BOTTOM - TOP)
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _labels(shot: Shot) -> Labels:
    """A board's objects are dogs, so boxes of the other classes are not judged."""
    boxes = np.array(shot.labels, np.float64)
    no_flags, scored = np.zeros(len(boxes), np.bool_), np.arange(len(shot.board.names)) == 0
    return Labels(boxes, np.zeros(len(boxes), np.int64), no_flags, no_flags, scored)
