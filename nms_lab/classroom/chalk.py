"""A board as the viewer draws it: where each box is, and how it stands at one moment."""

from nms_core import Fate, Step, Verdict
from nms_lab.i18n import N_, _
from nms_lab.narration import numbers
from nms_lab.narration.narrator import letter
from nms_lab.viewer.frames import View
from nms_lab.viewer.storyboard import Message

GONE = {
    Verdict.SUPPRESSED: N_("✗ by {by}"),
    Verdict.FADED: N_("faded"),
    Verdict.CUT_BY_MAX_DET: N_("cut"),
    Verdict.CUT_BY_MAX_NMS: N_("cut"),
    Verdict.NOT_REDUNDANT: N_("dropped"),
}


def marks(view: View, step: int | None = None, judged: bool = True) -> list[Message]:
    """Every box, best first: at the end, before the loop (step 0), or in one iteration.

    Until an iteration is `judged`, it shows its overlaps but has removed nothing.
    """
    fates = [view.trace.fate(row) for row in range(view.trace.counts.rows)]
    if step is None or step > len(view.trace.winners):
        standing = [_at_the_end(view, fate) for fate in fates]
    elif step == 0:
        standing = [_mark(view, fate, "waiting") for fate in fates]
    else:
        iteration = view.trace.step(step)
        standing = [_during(view, fate, iteration, judged) for fate in fates]
    return sorted(standing, key=lambda mark: -mark["bar"])


def last_score(fate: Fate) -> float:
    """After any softening."""
    return fate.decays[-1].score if fate.decays else fate.score


def _mark(view: View, fate: Fate, state: str, note: str = "", score: float = -1) -> Message:
    score = fate.score if score < 0 else score
    if fate.rank is None:
        state, note, box = "out", _("too low"), view.trace.predictions.summary.boxes[fate.row]
    else:
        box = view.trace.compared_boxes[fate.rank]
    return {
        "letter": letter(fate.row),
        "row": fate.row,
        "cls": fate.cls,
        "box": box.tolist(),
        "state": state,
        "note": note,
        "score": numbers.score(score),
        "bar": score,
    }


def _at_the_end(view: View, fate: Fate, merging: bool = True) -> Message:
    score = last_score(fate)
    if fate.verdict is not Verdict.KEPT:
        by = "" if fate.by is None else letter(view.trace.candidates.rows[fate.by])
        return _mark(view, fate, "removed", _(GONE.get(fate.verdict, ""), by=by), score)
    mark = _mark(view, fate, "kept", _("✓ kept"), score)
    if view.trace.merged is None or not merging:
        return mark
    merged = view.trace.merged[view.trace.keep.tolist().index(fate.rank)]
    return mark | {"from": mark["box"], "box": merged}


def _during(view: View, fate: Fate, step: Step, judged: bool) -> Message:
    if fate.rank == step.winner and fate.verdict is not Verdict.SUPPRESSED:
        return _at_the_end(view, fate, merging=False) | {"state": "winner", "note": _("winner")}
    if fate.rank is None or (fate.iteration or step.iteration) < step.iteration:
        decided = _at_the_end(view, fate, merging=False)
        return decided | {"state": "gone"} if decided["state"] == "removed" else decided
    place = step.queue.tolist().index(fate.rank)
    overlap = numbers.beside(step.overlaps[place], view.trace.settings.iou_thres)
    note = f"{view.narrator.measure} {overlap}" if step.compared[place] else _("other class")
    state = "removed" if judged and step.removed[place] else "waiting"
    return _mark(view, fate, state, note, float((step.softened if judged else step.scores)[place]))
