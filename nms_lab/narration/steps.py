"""What happens in one step of the stepper."""

import numpy as np

from nms_core import Step, boxes
from nms_lab.i18n import _, ngettext, sentences
from nms_lab.narration import numbers
from nms_lab.narration.narrator import Narrator


def overview(narrator: Narrator) -> str:
    counts = narrator.trace.counts
    if not counts.candidates:
        return ""
    found = ngettext(
        "{count} box scores above {conf}, and NMS keeps {kept}.",
        "{count} boxes score above {conf}, and NMS keeps {kept}.",
        counts.candidates,
        conf=numbers.threshold(narrator.trace.settings.conf_thres),
        kept=f"{counts.detections:,}",
    )
    return sentences(found, "" if narrator.notes() else _("Press → to see how, or click any box."))


def merging(narrator: Narrator) -> str:
    return _(
        "Merge: each kept box moves to the mean of the boxes that overlap it by more than {iou}, "
        "weighted by their scores.",
        iou=numbers.threshold(narrator.trace.settings.iou_thres),
    )


def support(narrator: Narrator, rank: int) -> str:
    others = len(narrator.trace.supporters(rank))
    return ngettext("and {count} other", "and {count} others", others) if others else _("alone")


def closest_call(step: Step) -> int | None:
    """The place in the queue of the box that was removed most narrowly, or else nearly was."""
    if step.removed.any():
        return int(np.where(step.removed, step.overlaps, np.inf).argmin())
    return int(step.overlaps.argmax()) if step.overlaps.any() else None


def last_phase(step: Step) -> str:
    """How far into the loop's code this iteration gets."""
    if step.removed.any():
        return "remove"
    return "compare" if step.compared.any() else "pick"


def queue_heading(narrator: Narrator) -> str:
    limit = numbers.threshold(narrator.trace.settings.iou_thres)
    return _("Queue: score, and IoU with the winner against {limit}", limit=limit)


def iteration(narrator: Narrator, step: Step) -> dict[str, str]:
    """A sentence for the whole iteration, and one for each of its phases."""
    winner = narrator.candidate(step.winner)
    return {
        "whole": sentences(_("Keep {winner}.", winner=winner), _outcome(narrator, step)),
        "pick": _("Pick the best box in the queue, {winner}, and keep it.", winner=winner),
        "compare": _comparison(narrator, step),
        "remove": sentences(_outcome(narrator, step), _still_waiting(step)),
    }


def _outcome(narrator: Narrator, step: Step) -> str:
    call = closest_call(step)
    if call is None:
        return _("No rival overlaps it, so it removes nothing.")
    limit = narrator.trace.settings.iou_thres
    overlap = numbers.against(step.overlaps[call], limit)
    if not step.removed.any():
        return _("It removes nothing: its largest overlap is IoU {overlap}.", overlap=overlap)
    removes = ngettext(
        "It removes {count} box, at IoU {overlap}.",
        "It removes {count} boxes; the closest call is IoU {overlap}.",
        int(step.removed.sum()),
        overlap=overlap,
    )
    staying = step.overlaps[~step.removed & (step.overlaps > 0)]
    if not len(staying):
        return removes
    stays = ngettext(
        "{count} box overlaps it and stays, at {overlap}.",
        "{count} boxes overlap it and stay, at up to {overlap}.",
        len(staying),
        overlap=numbers.beside(staying.max(), limit),
    )
    return sentences(removes, stays)


def _comparison(narrator: Narrator, step: Step) -> str:
    rivals = int(step.compared.sum())
    if not rivals:
        return _("No rival is waiting, so there is nothing to compare.")
    compare = ngettext("Compare it with {count} rival.", "Compare it with {count} rivals.", rivals)
    call = closest_call(step)
    if call is None:
        return sentences(compare, _("None touches it."))
    one, other = narrator.trace.compared_boxes[[step.winner, step.queue[call]]]
    shared = boxes.area(boxes.intersection(one, other))
    sum_ = _(
        "For {other}: intersection {shared} ÷ union {union} = IoU {overlap}.",
        other=narrator.candidate(step.queue[call]),
        shared=f"{shared:,.0f}",
        union=f"{boxes.area(one) + boxes.area(other) - shared:,.0f}",
        overlap=numbers.against(step.overlaps[call], narrator.trace.settings.iou_thres),
    )
    return sentences(compare, sum_)


def _still_waiting(step: Step) -> str:
    waiting = int((~step.removed).sum())
    if not waiting:
        return _("The queue is empty: the loop ends.")
    return ngettext(
        "{count} box is left in the queue.", "{count} boxes are left in the queue.", waiting
    )
