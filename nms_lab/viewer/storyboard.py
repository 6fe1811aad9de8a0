"""The stepper's steps: the overview, each iteration, and with merge a last one."""

from typing import Any

import numpy as np

from nms_core import Step, boxes
from nms_core.arrays import Floats
from nms_core.settings import Method
from nms_lab.i18n import _
from nms_lab.narration import Narrator, numbers, steps

Message = dict[str, Any]
QUEUE_SHOWN = 12
FOLLOWED = 8  # of those, how many stay in view when Soft-NMS sorts the queue again
STAYERS_SHOWN = 200
STEPS_AROUND = 150  # sent to each side of the cursor, so that stepping needs no server


class Storyboard:
    def __init__(self, narrator: Narrator, photo_boxes: Floats) -> None:
        self.narrator, self.trace, self.boxes = narrator, narrator.trace, photo_boxes
        self.iterations = len(self.trace.winners)
        self.last = self.iterations + (self.trace.merged is not None)

    def around(self, step: int) -> Message:
        first = max(0, min(step - STEPS_AROUND, self.last - 2 * STEPS_AROUND - 1))
        stop = min(self.last, first + 2 * STEPS_AROUND + 1)
        return {str(each): self.step(each) for each in sorted({0, self.last, *range(first, stop)})}

    def step(self, number: int) -> Message:
        if number == 0:
            return self._overview()
        return self._merge() if number > self.iterations else self._iteration(number)

    def _overview(self) -> Message:
        waiting = self.trace.counts.sorted
        return {
            "kind": "overview",
            "title": _("Overview"),
            "text": {"whole": steps.overview(self.narrator)},
            "heading": _("Queue, best first"),
            "queue": [self._row(rank) for rank in range(min(waiting, QUEUE_SHOWN))],
            "more": _more(waiting),
        }

    def _merge(self) -> Message:
        keep = self.trace.keep.tolist()
        return {
            "kind": "merge",
            "title": _("Merge"),
            "text": {"whole": steps.merging(self.narrator)},
            "heading": _("Kept boxes, and what goes into each mean"),
            "queue": [
                self._row(rank) | {"aside": steps.support(self.narrator, rank)}
                for rank in keep[:QUEUE_SHOWN]
            ],
            "more": _more(len(keep)),
        }

    def _iteration(self, number: int) -> Message:
        step, settings = self.trace.step(number), self.trace.settings
        call = steps.closest_call(step)
        return {
            "kind": "iteration",
            "title": _("Iteration {number} of {count}", number=number, count=self.iterations),
            "text": steps.iteration(self.narrator, step),
            "endsIn": steps.last_phase(step),
            "winner": self._row(step.winner, self.narrator.final_score(step.winner)),
            "stays": step.queue[steps.staying(step)][:STAYERS_SHOWN],
            "pair": None if call is None else self._pair(step, call),
            "heading": steps.queue_heading(self.narrator),
            "limit": None if settings.method == "soft_gaussian" else settings.iou_thres,
            "queue": [self._compared(step, i) for i in range(min(len(step.queue), QUEUE_SHOWN))],
            "more": _more(len(step.queue)),
            "resorted": self._resorted(step) if settings.is_soft else None,
        }

    def _row(self, rank: int, score: float | None = None) -> Message:
        score = self.trace.candidates.scores[rank] if score is None else score
        return {"rank": int(rank), "score": numbers.score(score)}

    def _compared(self, step: Step, place: int) -> Message:
        rank = step.queue[place]
        row = self._row(rank, step.scores[place])
        if not step.compared[place]:
            gone = self.trace.decided_in[rank] < step.iteration
            return row | {"aside": _("removed earlier") if gone else _("other class")}
        overlap = float(step.overlaps[place])
        return row | {
            "bar": round(max(overlap, 0), 4),
            "text": numbers.briefly(overlap, self.trace.settings.iou_thres),
            "removed": bool(step.removed[place]),
        }

    def _resorted(self, step: Step) -> Message:
        """The head of the old queue and of the new one together, in their new order."""
        conf = self.trace.settings.conf_thres
        order = np.argsort(-step.softened, kind="stable")
        risen = order[order >= FOLLOWED][: QUEUE_SHOWN - FOLLOWED]
        places = order[(order < FOLLOWED) | np.isin(order, risen)]
        rows = [
            self._row(step.queue[place], step.scores[place])
            | {
                "was": {"place": min(place, QUEUE_SHOWN), "bar": float(step.scores[place])},
                "bar": float(step.softened[place]),
                "text": numbers.briefly(step.softened[place], conf),
                "removed": bool(step.removed[place]),
            }
            for place in places.tolist()
        ]
        heading = _("Sorted again: score before, and after against {conf}", conf=conf)
        return {"heading": heading, "limit": conf, "queue": rows}

    def _pair(self, step: Step, call: int) -> Message:
        drawn = drawn_pair(self.boxes[[step.winner, step.queue[call]]], self.trace.settings.method)
        return self._row(step.queue[call], step.scores[call]) | drawn


def drawn_pair(pair: Floats, method: Method) -> Message:
    """The parts of two boxes' overlap, to be drawn out."""
    drawn = {"both": pair, "shared": boxes.intersection(*pair)}
    if method == "ios":
        drawn["smaller"] = pair[boxes.area(pair).argmin()]
    if method == "diou":
        drawn["enclosing"] = np.concatenate([pair.min(axis=0)[:2], pair.max(axis=0)[2:]])
        drawn["centres"] = ((pair[:, :2] + pair[:, 2:]) / 2).ravel()
    return drawn


def _more(waiting: int) -> str:
    hidden = waiting - QUEUE_SHOWN
    return _("and {count} more", count=f"{hidden:,}") if hidden > 0 else ""
