"""A shot as the viewer draws it."""

from nms_lab.classroom import chalk
from nms_lab.classroom.lesson.curve import plot
from nms_lab.classroom.lesson.shot import Shot
from nms_lab.colours import PALETTE
from nms_lab.i18n import _, ngettext, sentences
from nms_lab.narration import steps
from nms_lab.narration.methods import listing
from nms_lab.options import to_query
from nms_lab.viewer.storyboard import Message, drawn_pair

CHALKS = (*PALETTE[:4], "#DDDDDD", "#A99BFF")  # no amber, which could pass for a removed box


def picture(shot: Shot, earlier: Shot, asking: bool = False) -> Message:
    """What has changed since `earlier` is marked, so that the back row need not search for it."""
    view, framing = shot.view, shot.framing
    step = min(framing.step, len(view.trace.winners))
    common = {
        "settings": to_query(shot.settings) | {"shift": f"{framing.shift:g}"},
        "counts": view.trace.counts._asdict(),
        "funnel": _funnel(shot),
        "show": framing.show,
        "step": step,
        "phase": framing.phase,
        "lit": "compare" if _comparing(shot) else view.storyboard.step(step).get("endsIn"),
        "caption": _caption(shot, step, asking),
        "curve": plot(shot) if framing.show == "curve" else None,
        "code": listing(shot.settings.method) if step else [],
    }
    return common | (_board(shot, step) if shot.blackboard else _photo(shot, earlier, step))


def _funnel(shot: Shot) -> list[tuple[str, str]]:
    """Only as much as the picture shows, or it would give a question's answer away."""
    counts, framing = shot.view.trace.counts, shot.framing
    if shot.blackboard or framing.show == "photo":
        return []
    candidates = ngettext("candidate", "candidates", counts.candidates)
    shown = [(counts.candidates, candidates), (counts.detections, _("kept"))]
    return [(f"{count:,}", label) for count, label in shown[: 1 + (framing.show == "kept")]]


def _caption(shot: Shot, step: int, asking: bool) -> str:
    view, framing = shot.view, shot.framing
    if step:
        told = view.storyboard.step(step)["text"]
        return sentences(told["pick"], told["compare"]) if _comparing(shot) else told["whole"]
    if framing.show == "curve":
        return _("Each box adds a point, and AP fills in the dips. The hatched part is cut off.")
    if framing.pair:
        return steps.arithmetic(shot.pair(*framing.pair.split()), shot.settings)
    # A note could give the answer away.
    return sentences(*view.narrator.notes()) if framing.show == "kept" and not asking else ""


def _comparing(shot: Shot) -> bool:
    return shot.framing.phase == "compare"


def _board(shot: Shot, step: int) -> Message:
    view, framing, pair = shot.view, shot.framing, None
    if framing.pair:
        pair = drawn_pair(shot.pair(*framing.pair.split()), shot.settings.method)
    elif step and _comparing(shot):
        pair = view.storyboard.step(step)["pair"]
    moment = step or (None if framing.show in ("kept", "curve") else 0)
    marks = chalk.marks(view, moment, judged=not _comparing(shot))
    if len({box.cls for box in shot.board.boxes}) == 1:  # colour is then free to tell boxes apart
        marks = [mark | {"colour": CHALKS[mark["row"] % len(CHALKS)]} for mark in marks]
    return {
        "scene": "",
        "marks": marks,
        "labels": shot.blackboard and shot.blackboard.labels,
        "pair": pair,
    }


def _photo(shot: Shot, earlier: Shot, step: int) -> Message:
    same = (earlier.framing.scene, earlier.framing.show) == (shot.framing.scene, "kept")
    now, then = shot.view.detections(), (earlier if same else shot).view.detections()
    return {
        "scene": shot.framing.scene,
        "frame": shot.view.frame(step),
        "gained": [mark["rank"] for who, mark in now.items() if who not in then],
        "lost": [mark for who, mark in then.items() if who not in now],
    }
