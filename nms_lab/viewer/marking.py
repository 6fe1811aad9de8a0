"""A view held against its scene's labels: marks, counts, and the cards that explain them."""

from collections import Counter

from nms_core import Fate
from nms_core.labels import Labels
from nms_core.tuning.dataset import FLOOR
from nms_core.tuning.diagnosis import Diagnosis
from nms_core.tuning.matching import Mark
from nms_core.tuning.metrics import Tally
from nms_core.tuning.remedies import remedy
from nms_lab.i18n import _
from nms_lab.narration.advice import trade
from nms_lab.narration.misses import CAUSES, Examiner, change
from nms_lab.viewer.frames import View
from nms_lab.viewer.storyboard import Message


class Marking:
    def __init__(self, view: View, labels: Labels, match_iou: float) -> None:
        self.view, self.labels = view, labels
        self.diagnosis = Diagnosis(view.trace, view.geometry, labels, match_iou)
        self.examiner = Examiner(view.narrator, self.diagnosis)

    def frame(self, step: int) -> Message:
        frame, review = self.view.frame(step), self.diagnosis.review
        marks = [mark.value for mark in review.marks]
        counts = Counter(marks) + Counter(missed=len(review.missed))
        right = counts[Mark.RIGHT.value]
        false = len(marks) - right - counts[Mark.IGNORED.value]
        tally = Tally(right, false, right + len(review.missed))
        frame["settings"] |= {"labels": "1", "match": str(self.diagnosis.match_iou)}
        frame["review"] = {
            "objects": [self._object(label) for label in range(len(self.labels.classes))],
            "marks": dict(zip(map(str, self.view.trace.detected.tolist()), marks, strict=True)),
            "counts": counts,
            "rates": _(
                "precision {precision:.2f}, recall {recall:.2f}",
                precision=tally.precision,
                recall=tally.recall,
            ),
        }
        return frame

    def _object(self, label: int) -> Message:
        name, kind = self.examiner.name(label), "found"
        if self.labels.crowd[label]:
            name, kind = _("{name} (crowd)", name=name), "region"
        elif self.labels.ignored[label]:
            name, kind = _("{name} (difficult)", name=name), "region"
        elif label in self.diagnosis.review.missed:
            kind = "missed"
        return {"box": self._box(label), "name": name, "kind": kind}

    def card(self, fate: Fate) -> Message:
        """A candidate's card, with its mark if it is a detection."""
        place = self.diagnosis.detection_of(fate.rank)
        return self.view.card(fate) | {"mark": None if place is None else self.examiner.mark(place)}

    def object_card(self, label: int, with_remedy: bool) -> Message:
        """A remedy takes up to some hundred runs, so it waits for a click."""
        card = {"box": self._box(label), "cls": int(self.labels.classes[label])}
        name = self.examiner.name(label)
        if label not in self.diagnosis.review.missed:
            return card | {"label": name, "fate": self._not_missed(label)}
        miss = self.diagnosis.miss(label)
        card |= {
            "label": _("Missed: {name}", name=name),
            "origin": _(CAUSES[miss.cause]),
            "fate": self.examiner.cause(miss),
            "object": label,
        }
        if miss.fate:
            told = self.view.card(miss.fate)
            card |= {"row": told["box"]} | {key: told[key] for key in ("by", "iteration", "jump")}
        return card | (self._remedy(label) if with_remedy else {"cost": [_("Click for a remedy.")]})

    def _not_missed(self, label: int) -> str:
        review = self.diagnosis.review
        for place, (mark, about) in enumerate(zip(review.marks, review.about, strict=True)):
            if mark is Mark.RIGHT and about == label:
                return _("Found by {box}.", box=self.examiner.detection(place))
        return _("Not counted, whether it is found or not.")

    def _remedy(self, label: int) -> Message:
        found = remedy(self.diagnosis, label)
        advice: Message = {"remedy": self.examiner.remedy(found, label, FLOOR)}
        if found:
            cost = [_("In this photo:"), trade(*found.cost)]
            advice |= {"cost": cost, "change": change(found)}
        return advice

    def _box(self, label: int) -> list[float]:
        corners: list[float] = self.labels.boxes[label].round(1).tolist()
        return corners
