"""What became of each box, and of the run as a whole."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from nms_core import Fate, Settings, Trace, Verdict
from nms_core.results import WAITING
from nms_core.scene import Capture
from nms_lab.i18n import N_, _, class_name, listed, ngettext, sentences
from nms_lab.narration import numbers
from nms_lab.narration.methods import WORDINGS

DECAYS_NAMED = 3
FATES = {
    Verdict.NOT_FINITE: N_("Left out: its row holds NaN or infinity."),
    Verdict.LOW_OBJECTNESS: N_("Below the confidence threshold: objectness {objectness}."),
    Verdict.LOW_SCORE: N_("Below the confidence threshold: score {score}."),
    Verdict.NOT_BEST_CLASS: N_("Another class of its row scores higher, and multi-label is off."),
    Verdict.CLASS_FILTERED: N_("Its class is filtered out."),
    Verdict.CUT_BY_MAX_NMS: N_("Cut by max_nms: only the best {max_nms} enter the loop."),
    Verdict.SUPPRESSED: N_("Removed by {by} in iteration {iteration}: {overlap}."),
    Verdict.FADED: N_("Faded in iteration {iteration}: no longer above {conf}."),
    Verdict.CUT_BY_MAX_DET: N_("Cut by max_det: the loop ended at {max_det} kept."),
    Verdict.NOT_REDUNDANT: N_(
        "Kept in iteration {iteration}, then dropped by merge: no other box supports it."
    ),
    Verdict.KEPT: N_("Kept in iteration {iteration}."),
}


def letter(row: int) -> str:
    return ascii_uppercase[row]


def overlap_text(value: float, settings: Settings, digits: int = 2, judged: bool = True) -> str:
    """As in "IoU 0.52 > 0.45". The Gaussian rule has no threshold to hold it against."""
    measure = WORDINGS[settings.method].measure
    if not judged:
        return f"{measure} {value:.{digits}f}"
    if settings.method == "soft_gaussian":
        return f"{measure} {numbers.score(value)}"
    return f"{measure} {numbers.against(value, settings.iou_thres, digits)}"


@dataclass(frozen=True)
class Narrator:
    trace: Trace
    capture: Capture
    lettered: bool = False  # a board's boxes go by their letters, not by their classes

    def label(self, row: int, cls: int, score: float) -> str:
        if self.lettered:
            return letter(row)
        return f"{class_name(self.capture.names[cls])} {numbers.score(score)}"

    def unquoted(self, text: str) -> str:
        """Chinese puts a box's name in quotes. A board's letter stands between spaces instead."""
        if not self.lettered:
            return text
        spaced = re.sub("“([A-Z])”", r" \1 ", text)
        return re.sub("(?<=[。，：；]) | (?=[。，：；])", "", spaced).strip()

    def candidate(self, rank: int, score: float | None = None) -> str:
        row, cls = self.trace.candidates.rows[rank], self.trace.candidates.classes[rank]
        return self.label(row, cls, self.final_score(rank) if score is None else score)

    def final_score(self, rank: int) -> float:
        """A candidate's score, softened if Soft-NMS kept it so."""
        return self._kept_scores.get(rank, self.trace.candidates.scores[rank])

    @cached_property
    def _kept_scores(self) -> dict[int, float]:
        return dict(zip(self.trace.keep.tolist(), self.trace.kept_scores.tolist(), strict=True))

    @property
    def measure(self) -> str:
        return WORDINGS[self.trace.settings.method].measure

    def overlap(self, value: float) -> str:
        return overlap_text(value, self.trace.settings)

    def fate(self, fate: Fate) -> str:
        settings = self.trace.settings
        objectness = self.trace.predictions.summary.objectness[fate.row]
        what = _(
            FATES[fate.verdict],
            objectness=numbers.against(objectness, settings.conf_thres),
            score=numbers.against(fate.score, settings.conf_thres),
            by="" if fate.by is None else self.candidate(fate.by),
            overlap=self.overlap(fate.overlap or 0),
            conf=numbers.threshold(settings.conf_thres),
            iteration=fate.iteration,
            max_nms=f"{settings.max_nms:,}",
            max_det=f"{settings.max_det:,}",
        )
        merged = ngettext(
            "{count} box merged into it.", "{count} boxes merged into it.", len(fate.merged)
        )
        return sentences(self.unquoted(what), merged if fate.merged else "", self._decays(fate))

    def _decays(self, fate: Fate) -> str:
        """The winners that lowered a score, those that took most first."""
        if not fate.decays:
            return ""
        causes = [
            f"{self.candidate(decay.by)} (IoU {numbers.score(decay.overlap)})"
            for decay in sorted(fate.decays, key=lambda decay: -decay.overlap)[:DECAYS_NAMED]
        ]
        if unnamed := len(fate.decays) - len(causes):
            causes.append(_("and {count} more", count=unnamed))
        score = numbers.beside(fate.decays[-1].score, self.trace.settings.conf_thres)
        return _("Lowered to {score} by {causes}.", score=score, causes=listed(causes))

    def origin(self, fate: Fate) -> str:
        """Which row a box came from, and how its score was made."""
        predictions = self.trace.predictions
        if not predictions.has_objectness:
            return _("row {row}", row=fate.row)
        row = predictions.table[fate.row]
        return _(
            "row {row}: objectness {objectness} × class {probability}",
            row=fate.row,
            objectness=numbers.score(row[4]),
            probability=numbers.score(row[5 + fate.cls]),
        )

    def funnel(self) -> list[tuple[int, str]]:
        """The count after each stage that is at work."""
        counts, settings = self.trace.counts, self.trace.settings
        passed = ngettext("passes objectness", "pass objectness", counts.objectness)
        scored = ngettext("passes the score", "pass the score", counts.scored)
        stages = [
            (counts.rows, ngettext("row", "rows", counts.rows), True),
            (counts.objectness, passed, self.trace.predictions.has_objectness),
            (counts.scored, scored, settings.classes is not None),
            (counts.candidates, ngettext("candidate", "candidates", counts.candidates), True),
            (counts.sorted, _("within max_nms"), counts.sorted < counts.candidates),
            (counts.kept, _("before merge"), counts.detections < counts.kept),
            (counts.detections, _("kept"), True),
        ]
        return [(count, label) for count, label, at_work in stages if at_work]

    def notes(self) -> list[str]:
        """Whatever was lost in a way that the user may not expect."""
        return [self.unquoted(note) for note in self._notes()]

    def _notes(self) -> Iterator[str]:
        trace, counts = self.trace, self.trace.counts
        if not counts.kept:
            yield self._why_empty()
        if broken := int(trace.not_finite.sum()):
            yield ngettext(
                "{count} row holds NaN or infinity and was left out.",
                "{count} rows hold NaN or infinity and were left out.",
                broken,
            )
        if cut := counts.candidates - counts.sorted:
            yield ngettext("max_nms cut {count} candidate.", "max_nms cut {count} candidates.", cut)
        if cut := int((trace.decider == WAITING).sum()):
            yield ngettext(
                "max_det ended the loop with {count} box still waiting.",
                "max_det ended the loop with {count} boxes still waiting.",
                cut,
            )
        if len(trace.dropped):
            yield ngettext(
                "Merge dropped {count} box that stood alone, {best}; "
                "turn off redundant to keep it.",
                "Merge dropped {count} boxes that stood alone, the best {best}; "
                "turn off redundant to keep them.",
                len(trace.dropped),
                best=self.candidate(trace.dropped[0]),
            )
        yield from self._about_the_file()

    def _about_the_file(self) -> Iterator[str]:
        capture, settings = self.capture, self.trace.settings
        if settings.conf_thres < capture.row_floor:
            yield _("This file leaves out what scores under {floor}.", floor=capture.floor)
        elif settings.conf_thres < capture.floor and settings.multi_label:
            yield _("This file leaves out second classes under {floor}.", floor=capture.floor)
        if capture.finished:
            yield _("These boxes are a finished result, so NMS has little left to do.")

    def _why_empty(self) -> str:
        best = self.trace.best_rows(1)
        if not best:
            return _("No box is left: there is no usable row.")
        label = self.label(best[0].row, best[0].cls, best[0].score)
        missed = _("No box is left. The best that missed is {best}.", best=label)
        return sentences(missed, self.fate(best[0]))
