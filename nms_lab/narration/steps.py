"""What happens in one step of the stepper."""

import numpy as np

from nms_core import Settings, Step, boxes
from nms_core.arrays import Flags, Floats
from nms_core.backends import cpu
from nms_lab.i18n import _, ngettext, sentences
from nms_lab.narration import numbers
from nms_lab.narration.narrator import Narrator, overlap_text


def totals(narrator: Narrator) -> str:
    counts = narrator.trace.counts
    if not counts.candidates:
        return ""
    return ngettext(
        "{count} box scores above {conf}, and NMS keeps {kept}.",
        "{count} boxes score above {conf}, and NMS keeps {kept}.",
        counts.candidates,
        conf=numbers.threshold(narrator.trace.settings.conf_thres),
        kept=f"{counts.detections:,}",
    )


def overview(narrator: Narrator) -> str:
    hint = "" if narrator.notes() else _("Press → to see how, or click any box.")
    return sentences(totals(narrator), hint)


def merging(narrator: Narrator) -> str:
    return _(
        "Merge: each kept box moves to the mean of the boxes that overlap it by more than {iou}, "
        "weighted by their scores.",
        iou=numbers.threshold(narrator.trace.settings.iou_thres),
    )


def support(narrator: Narrator, rank: int) -> str:
    others = len(narrator.trace.supporters(rank))
    return ngettext("and {count} other", "and {count} others", others) if others else _("alone")


def staying(step: Step) -> Flags:
    return ~step.removed & (step.overlaps > 0)


def closest_call(step: Step) -> int | None:
    """The place in the queue of the box that best shows this iteration's rule at work.

    That is the one that falls furthest and stays, or the one removed most narrowly, or else the
    one that came nearest to it.
    """
    softened = (step.softened < step.scores) & ~step.removed
    if softened.any():
        return int(np.where(softened, step.scores - step.softened, 0).argmax())
    if step.removed.any():
        return int(np.where(step.removed, step.overlaps, np.inf).argmin())
    return int(step.overlaps.argmax()) if (step.overlaps > 0).any() else None


def last_phase(step: Step) -> str:
    """How far into the loop's code this iteration gets."""
    if step.removed.any() or (step.softened < step.scores).any():
        return "remove"
    return "compare" if step.compared.any() else "pick"


def queue_heading(narrator: Narrator) -> str:
    settings = narrator.trace.settings
    if settings.method == "soft_gaussian":
        return _("Queue: score, and IoU with the winner")
    limit = numbers.threshold(settings.iou_thres)
    return _(
        "Queue: score, and {measure} with the winner against {limit}",
        measure=narrator.measure,
        limit=limit,
    )


def iteration(narrator: Narrator, step: Step) -> dict[str, str]:
    """A sentence for the whole iteration, and one for each of its phases."""
    winner, trace = narrator.candidate(step.winner), narrator.trace
    keep = _("Keep {winner}.", winner=winner)
    pick = _("Pick the best box in the queue, {winner}, and keep it.", winner=winner)
    if trace.decider[step.winner] != step.winner:
        keep = pick = _(
            "Fast NMS gives {winner} its turn, though iteration {number} removed it.",
            winner=winner,
            number=trace.decided_in[step.winner],
        )
    call = closest_call(step)
    if call is None:
        outcome = _("No rival is close to it, so nothing changes.")
    else:
        outcome = (_softening if trace.settings.is_soft else _removal)(narrator, step, call)
    told = {
        "whole": sentences(keep, outcome),
        "pick": pick,
        "compare": _comparison(narrator, step, call),
        "remove": sentences(outcome, _still_waiting(narrator, step)),
    }
    return {phase: narrator.unquoted(text) for phase, text in told.items()}


def _removal(narrator: Narrator, step: Step, call: int) -> str:
    overlap = narrator.overlap(step.overlaps[call])
    if not step.removed.any():
        return _("It removes nothing: its largest overlap is {overlap}.", overlap=overlap)
    removes = ngettext(
        "It removes {count} box, at {overlap}.",
        "It removes {count} boxes; the closest call is {overlap}.",
        int(step.removed.sum()),
        overlap=overlap,
    )
    stayers = step.overlaps[staying(step)]
    if not len(stayers):
        return removes
    stays = ngettext(
        "{count} box overlaps it and stays, at {overlap}.",
        "{count} boxes overlap it and stay, at up to {overlap}.",
        len(stayers),
        overlap=numbers.beside(stayers.max(), narrator.trace.settings.iou_thres),
    )
    return sentences(removes, stays)


def _softening(narrator: Narrator, step: Step, call: int) -> str:
    overlap, conf = narrator.overlap(step.overlaps[call]), narrator.trace.settings.conf_thres
    lowered = int((step.softened < step.scores).sum())
    if not lowered:
        return _("It lowers no score: its largest overlap is {overlap}.", overlap=overlap)
    lowers = ngettext(
        "It lowers {count} score, from {before} to {after} at {overlap}.",
        "It lowers {count} scores, one from {before} to {after} at {overlap}.",
        lowered,
        before=numbers.score(step.scores[call]),
        after=numbers.beside(step.softened[call], conf),
        overlap=overlap,
    )
    fade = ngettext(
        "{count} box fades to {conf} or less and leaves.",
        "{count} boxes fade to {conf} or less and leave.",
        int(step.removed.sum()),
        conf=numbers.threshold(conf),
    )
    return sentences(lowers, fade if step.removed.any() else "")


def _comparison(narrator: Narrator, step: Step, call: int | None) -> str:
    rivals = int(step.compared.sum())
    if not rivals:
        return _("No rival is waiting, so there is nothing to compare.")
    compare = ngettext("Compare it with {count} rival.", "Compare it with {count} rivals.", rivals)
    if call is None:
        return sentences(compare, _("None is close to it."))
    other = narrator.candidate(step.queue[call], step.scores[call])
    pair = narrator.trace.compared_boxes[[step.winner, step.queue[call]]]
    worked = arithmetic(pair, narrator.trace.settings, judged=True)
    return sentences(compare, _("For {other}: {sum}.", other=other, sum=worked))


def arithmetic(pair: Floats, settings: Settings, judged: bool = False) -> str:
    """How the overlap of two boxes comes about. If `judged`, it is held against the threshold."""
    (value,) = cpu.overlaps(pair, 0, np.array([1]), settings)
    if settings.method == "diou":
        (iou,) = cpu.overlaps(pair, 0, np.array([1]))
        return _(
            "IoU {iou} − distance penalty {penalty} = {overlap}",
            iou=f"{iou:.3f}",
            penalty=f"{round(iou, 3) - round(value, 3):.3f}",
            overlap=overlap_text(value, settings, 3, judged),
        )
    areas, shared = boxes.area(pair), boxes.area(boxes.intersection(*pair))
    if settings.method == "ios":
        whole = _("smaller area {area}", area=f"{areas.min():,.0f}")
    else:
        whole = _("union {area}", area=f"{areas.sum() - shared:,.0f}")
    return _(
        "intersection {shared} ÷ {whole} = {overlap}",
        shared=f"{shared:,.0f}",
        whole=whole,
        overlap=overlap_text(value, settings, 2, judged),
    )


def _still_waiting(narrator: Narrator, step: Step) -> str:
    fast = narrator.trace.settings.method == "fast"
    waiting = len(step.queue) if fast else int((~step.removed).sum())
    if not waiting:
        return _("The queue is empty: the loop ends.")
    return ngettext(
        "{count} box is left in the queue.", "{count} boxes are left in the queue.", waiting
    )
