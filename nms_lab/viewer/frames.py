"""A trace as the viewer draws it: boxes in the photo's pixels, and finished sentences."""

from functools import cached_property
from typing import Any

from nms_core import Fate, Settings, Step, boxes, explain
from nms_core.arrays import Floats
from nms_core.scene import Capture
from nms_lab.i18n import _
from nms_lab.narration import Narrator, numbers, steps
from nms_lab.options import to_query

Message = dict[str, Any]
QUEUE_SHOWN = 12
STAYERS_SHOWN = 200
ROWS_AT_A_SPOT = 3
STEPS_AROUND = 150  # sent to each side of the cursor, so that stepping needs no server


class View:
    """One scene at one setting."""

    def __init__(self, capture: Capture, settings: Settings) -> None:
        self.geometry = capture.geometry
        self.trace = explain(capture.predictions, settings)
        self.narrator = Narrator(self.trace, capture.names, capture.floor)
        self.iterations = len(self.trace.winners)
        self.last_step = self.iterations + (self.trace.merged is not None)

    def frame(self, step: int) -> Message:
        """Every box, but only the step that is on screen: this is sent all through a drag."""
        trace, step = self.trace, min(step, self.last_step)
        return {
            "settings": to_query(trace.settings),
            "counts": trace.counts._asdict(),
            "funnel": [(f"{count:,}", label) for count, label in self.narrator.funnel()],
            "notes": self.narrator.notes(),
            "boxes": self._boxes.ravel(),
            "classes": trace.candidates.classes,
            "decidedIn": trace.decided_in,
            "kept": self._kept(),
            "iterations": self.iterations,
            "lastStep": self.last_step,
            "steps": {str(step): self.step(step)},
        }

    def steps_around(self, step: int) -> Message:
        first = max(0, min(step - STEPS_AROUND, self.last_step - 2 * STEPS_AROUND - 1))
        last = min(self.last_step, first + 2 * STEPS_AROUND + 1)
        return {str(each): self.step(each) for each in {0, self.last_step, *range(first, last)}}

    def step(self, number: int) -> Message:
        if number == 0:
            return self._overview()
        if number > self.iterations:
            return self._merge()
        return self._iteration(self.trace.step(number))

    def candidate(self, rank: int) -> Message:
        return {"cards": [self._card(self.trace.candidate_fate(rank))]}

    def spot(self, x: float, y: float) -> Message:
        """The best rows at a point of the photo, and why they are gone."""
        fates = self.trace.best_rows(ROWS_AT_A_SPOT, self.geometry.point_to_network(x, y))
        title = _("The best rows here") if fates else _("No row has a box here.")
        return {"title": title, "cards": [self._card(fate) for fate in fates]}

    @cached_property
    def _boxes(self) -> Floats:
        return self._in_photo(self.trace.candidates.boxes)

    def _in_photo(self, corners: Floats) -> Floats:
        return self.geometry.to_photo(corners).round(1)

    def _kept(self) -> list[Message]:
        trace = self.trace
        final = self._boxes[trace.keep] if trace.merged is None else self._in_photo(trace.merged)
        dropped = set(trace.dropped.tolist())
        return [
            {
                "rank": rank,
                "box": box,
                "score": numbers.score(trace.candidates.scores[rank]),
                "dropped": rank in dropped,
            }
            for rank, box in zip(trace.keep.tolist(), final.tolist(), strict=True)
        ]

    def _overview(self) -> Message:
        waiting = self.trace.counts.sorted
        return {
            "kind": "overview",
            "title": _("Overview"),
            "text": {"whole": steps.overview(self.narrator)},
            "queue": [self._queue_row(rank) for rank in range(min(waiting, QUEUE_SHOWN))],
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
                self._queue_row(rank) | {"aside": steps.support(self.narrator, rank)}
                for rank in keep[:QUEUE_SHOWN]
            ],
            "more": _more(len(keep)),
        }

    def _iteration(self, step: Step) -> Message:
        shown = range(min(len(step.queue), QUEUE_SHOWN))
        call = steps.closest_call(step)
        return {
            "kind": "iteration",
            "title": _(
                "Iteration {number} of {count}", number=step.iteration, count=self.iterations
            ),
            "text": steps.iteration(self.narrator, step),
            "endsIn": steps.last_phase(step),
            "heading": steps.queue_heading(self.narrator),
            "winner": self._queue_row(step.winner),
            "stays": step.queue[~step.removed & (step.overlaps > 0)][:STAYERS_SHOWN],
            "queue": [self._compared_row(step, place) for place in shown],
            "more": _more(len(step.queue)),
            "pair": None if call is None else self._pair(step.winner, int(step.queue[call])),
        }

    def _queue_row(self, rank: int) -> Message:
        return {"rank": rank, "score": numbers.score(self.trace.candidates.scores[rank])}

    def _compared_row(self, step: Step, place: int) -> Message:
        row = self._queue_row(int(step.queue[place]))
        if not step.compared[place]:
            return row | {"aside": _("other class")}
        overlap = float(step.overlaps[place])
        text = numbers.beside(overlap, self.trace.settings.iou_thres)
        return row | {
            "overlap": round(overlap, 4),
            "text": text,
            "removed": bool(step.removed[place]),
        }

    def _pair(self, winner: int, other: int) -> Message:
        """The two boxes whose intersection and union slow mode shades."""
        shared = boxes.intersection(self._boxes[winner], self._boxes[other])
        return self._queue_row(other) | {"shared": shared}

    def _card(self, fate: Fate) -> Message:
        box = self.trace.predictions.summary.boxes[fate.row]
        return {
            "box": self._in_photo(box),
            "cls": fate.cls,
            "label": self.narrator.label(fate.cls, fate.score),
            "origin": self.narrator.origin(fate),
            "fate": self.narrator.fate(fate),
            "by": None if fate.by is None else self._boxes[fate.by],
            "iteration": fate.iteration,
            "jump": fate.iteration and _("Go to iteration {number}", number=fate.iteration),
        }


def _more(waiting: int) -> str:
    hidden = waiting - QUEUE_SHOWN
    return _("and {count} more", count=f"{hidden:,}") if hidden > 0 else ""
