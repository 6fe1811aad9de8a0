"""The numbers that a lesson may speak of. All are read from the trace, so none is ever stale."""

from functools import cache, cached_property
from typing import Any

from jinja2 import StrictUndefined, meta
from jinja2.sandbox import SandboxedEnvironment

from nms_core import Fate
from nms_lab.classroom.chalk import last_score
from nms_lab.classroom.files import Words
from nms_lab.classroom.lesson.curve import curve_of
from nms_lab.classroom.lesson.schema import Claim
from nms_lab.classroom.lesson.shot import Shot
from nms_lab.i18n import listed
from nms_lab.narration import numbers


class Facts:
    """Each public name here can be used in a lesson's {{ … }}, `when`, `check` and `value`."""

    def __init__(self, shot: Shot, before: "Facts | None" = None) -> None:
        self._shot, self._trace = shot, shot.view.trace
        self.before = before or self
        self.after = self  # for a question, the facts once it is answered
        self.conf, self.iou = shot.settings.conf_thres, shot.settings.iou_thres
        self.max_det, self.max_wh = shot.settings.max_det, shot.settings.max_wh
        counts = self._trace.counts
        self.rows, self.candidates, self.kept = counts.rows, counts.candidates, counts.detections
        self.overlap = shot.overlap

    def at(self, **changes: object) -> "Facts":
        """The same picture with other settings."""
        return Facts(self._shot.changed(changes))

    @property
    def letters(self) -> list[str]:
        """Of the kept boxes."""
        return [self._shot.board.letters[fate.row] for fate in self._detections]

    @property
    def names(self) -> list[str]:
        """The kept boxes' classes."""
        return [self._shot.view.narrator.capture.names[fate.cls] for fate in self._detections]

    @property
    def recall(self) -> float:
        return curve_of(self._shot).recall

    @property
    def average_precision(self) -> float:
        return curve_of(self._shot).area

    def score(self, box: str | int) -> float:
        """Of the box with this letter, or of the nth kept box, after any softening."""
        return last_score(self._fate(box))

    def row(self, box: str | int) -> int:
        return self._fate(box).row

    def objectness(self, box: str | int) -> float | None:
        predictions = self._trace.predictions
        return float(predictions.table[self.row(box), 4]) if predictions.has_objectness else None

    def probability(self, box: str | int) -> float:
        predictions, fate = self._trace.predictions, self._fate(box)
        return float(predictions.table[fate.row, fate.cls - predictions.class_count])

    def corners(self, box: str) -> list[int]:
        """Where the loop saw it, after any class offset."""
        return [round(side) for side in self._trace.compared_boxes[self._fate(box).rank].tolist()]

    @cached_property
    def comparisons(self) -> int:
        """How many overlaps the textbook loop works out."""
        iterations = range(1, len(self._trace.winners) + 1)
        return sum(int(self._trace.step(number).compared.sum()) for number in iterations)

    @cached_property
    def _detections(self) -> list[Fate]:
        return [self._trace.candidate_fate(rank) for rank in self._trace.detected.tolist()]

    def _fate(self, box: str | int) -> Fate:
        if isinstance(box, int):
            if not 1 <= box <= self.kept:
                raise ValueError(f"there is no kept box {box}: they count from 1 to {self.kept}")
            return self._detections[box - 1]
        return self._trace.fate(self._shot.board.row(box))


def written(value: object) -> str:
    if isinstance(value, list):
        return listed([written(each) for each in value])
    if isinstance(value, float):
        return numbers.score(value)
    return f"{value:,}" if isinstance(value, int) else str(value)


_JINJA = SandboxedEnvironment(undefined=StrictUndefined, finalize=written)
_template, _expression = cache(_JINJA.from_string), cache(_JINJA.compile_expression)


def fill(words: Words, facts: Facts) -> str:
    return _template(str(words)).render(_named_in(str(words), facts))


def evaluate(claim: Claim, facts: Facts) -> Any:
    return _expression(claim, undefined_to_none=False)(_named_in("{{" + claim + "}}", facts))


def _named_in(template: str, facts: Facts) -> dict[str, object]:
    """Only what its expressions name: some facts are costly, and a photo has no letters."""
    names = _variables(template).intersection(dir(facts))
    return {name: getattr(facts, name) for name in names if name[0] != "_"}


@cache
def _variables(template: str) -> set[str]:
    return meta.find_undeclared_variables(_JINJA.parse(template))
