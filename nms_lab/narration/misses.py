"""Sentences about labels: why an object was missed, what recovers it, and what a detection is."""

from dataclasses import dataclass

from nms_core import Fate, Verdict
from nms_core.tuning.diagnosis import Cause, Diagnosis, Miss
from nms_core.tuning.matching import Mark
from nms_core.tuning.remedies import Remedy
from nms_lab.i18n import N_, _, class_name, sentences
from nms_lab.narration import numbers
from nms_lab.narration.methods import WORDINGS
from nms_lab.narration.narrator import Narrator
from nms_lab.options import OPTIONS, Option, to_query

CAUSES = {
    Cause.NO_ROW: N_("No row near it"),
    Cause.LOW_OBJECTNESS: N_("Low objectness"),
    Cause.LOW_SCORE: N_("Low score"),
    Cause.OTHER_CLASS: N_("Another class won"),
    Cause.FILTERED: N_("Class filtered out"),
    Cause.SUPPRESSED: N_("Suppressed"),
    Cause.CAPPED: N_("Cut by a cap"),
    Cause.DROPPED: N_("Dropped by merge"),
    Cause.BADLY_PLACED: N_("Kept but badly placed"),
    Cause.TAKEN: N_("Taken by a neighbour"),
}
MARKS = {
    Mark.RIGHT: N_("Right: it finds the {name} with IoU {overlap}."),
    Mark.DUPLICATE: N_("Duplicate: a better-scoring box has found this {name} already."),
    Mark.WRONG_CLASS: N_("Wrong class: the label here says {name}."),
    Mark.FALSE: N_("False: it overlaps no object by IoU {needed} or more."),
    Mark.IGNORED: N_("Not counted: it lies on a crowd or a difficult object."),
}


@dataclass(frozen=True)
class Examiner:
    """Both parts are about the same trace."""

    narrator: Narrator
    diagnosis: Diagnosis

    def name(self, label: int) -> str:
        return class_name(self.narrator.capture.names[self.diagnosis.labels.classes[label]])

    def detection(self, place: int) -> str:
        return self.narrator.candidate(self.diagnosis.trace.detected[place])

    def mark(self, place: int) -> str:
        """What one detection is."""
        review, cls = self.diagnosis.review, int(self.diagnosis.trace.detections[place, 5])
        if not self.diagnosis.labels.scored[cls]:
            return _("Not counted: the labels do not cover this class.")
        label, said = int(review.about[place]), MARKS[review.marks[place]]
        if label < 0:
            return _(said, needed=self._needed)
        return _(said, name=self.name(label), overlap=self._iou(review.overlaps[place, label]))

    def cause(self, miss: Miss) -> str:
        if miss.fate is None or miss.cause is Cause.NO_ROW:
            return sentences(self._closest(miss), self._left_out())
        if miss.detection is not None:
            return self._kept_in_vain(miss, miss.detection)
        overlap, fate = self._iou(miss.overlap), miss.fate
        box = self.narrator.label(fate.row, fate.cls, fate.score)
        fits = _("{box} fits it with IoU {overlap}.", box=box, overlap=overlap)
        if miss.cause is Cause.OTHER_CLASS:
            return sentences(fits, self._winner(fate))
        return sentences(fits, self.narrator.fate(fate), self._remover(miss.label, fate))

    def _closest(self, miss: Miss) -> str:
        if miss.fate is None:
            return _("No row's box touches it.")
        return _(
            "The closest row has IoU {overlap} with it, and a match needs {needed}.",
            overlap=self._iou(miss.overlap),
            needed=self._needed,
        )

    def _left_out(self) -> str:
        floor = self.narrator.capture.row_floor
        said = N_("This file leaves out the rows under {floor}, and one of those may fit.")
        return _(said, floor=floor) if floor else ""

    def _winner(self, fate: Fate) -> str:
        best = self.diagnosis.trace.fate(fate.row)
        label = self.narrator.label(best.row, best.cls, best.score)
        return _("But its row's best class is {best}, and multi-label is off.", best=label)

    def _remover(self, label: int, fate: Fate) -> str:
        """Why the box that removed a good one does not find the object itself."""
        place, review = self.diagnosis.detection_of(fate.by), self.diagnosis.review
        if fate.verdict is not Verdict.SUPPRESSED or place is None:
            return ""
        if review.marks[place] is Mark.RIGHT:
            return _("That box counts for another object.")
        if self.diagnosis.trace.detections[place, 5] != fate.cls:
            return _("That box has another class.")
        return _(
            "That box has only IoU {overlap} with the object.", overlap=self._fit(place, label)
        )

    def _kept_in_vain(self, miss: Miss, place: int) -> str:
        if miss.cause is Cause.TAKEN:
            said = N_("{box} fits it with IoU {overlap}, but already counts for a neighbour.")
        elif miss.overlap >= self.diagnosis.match_iou:
            said = N_("{box} fitted it with IoU {before}, until merge moved it to IoU {overlap}.")
        else:
            said = N_("{box} is kept, but has IoU {overlap} with it, and a match needs {needed}.")
        return _(
            said,
            box=self.detection(place),
            before=self._iou(miss.overlap),
            overlap=self._fit(place, miss.label),
            needed=self._needed,
        )

    def remedy(self, remedy: Remedy | None, label: int, floor: float) -> str:
        if remedy is None:
            return _(
                "No single setting recovers it, even with the confidence down to {floor}.",
                floor=floor,
            )
        option, value = option_of(remedy), getattr(remedy.settings, remedy.field)
        if option.kind == "switch":
            said = N_("Turn on {setting}") if value else N_("Turn off {setting}")
        elif option.kind == "classes":
            added = self.diagnosis.trace.settings.classes is not None and len(value) > 1
            said = (
                N_("Let the class {name} take part") if added else N_("Keep only the class {name}")
            )
        else:
            said = N_("Unset {setting}") if value is None else N_("Set {setting} to {value}")
        shown = _(WORDINGS[value].title) if option.kind == "choice" else change(remedy)[option.key]
        action = _(said, setting=_(option.label), value=shown, name=self.name(label))
        return _("{action} to recover it.", action=action)

    @property
    def _needed(self) -> str:
        return numbers.threshold(self.diagnosis.match_iou)

    def _iou(self, overlap: float) -> str:
        return numbers.beside(overlap, self.diagnosis.match_iou)

    def _fit(self, place: int, label: int) -> str:
        return self._iou(self.diagnosis.review.overlaps[place, label])


def option_of(remedy: Remedy) -> Option:
    return next(option for option in OPTIONS if option.field == remedy.field)


def change(remedy: Remedy) -> dict[str, str]:
    """The one setting that changes, as the address has it."""
    key = option_of(remedy).key
    return {key: to_query(remedy.settings)[key]}
