"""A trace as the viewer draws it: boxes in the photo's pixels, and finished sentences."""

from functools import cached_property
from time import perf_counter

from nms_core import Fate, Settings, explain
from nms_core.arrays import Floats
from nms_core.scene import Capture
from nms_lab import devices
from nms_lab.i18n import _
from nms_lab.narration import Narrator, numbers
from nms_lab.narration.methods import WORDINGS, listing
from nms_lab.options import to_query
from nms_lab.timing import duration
from nms_lab.viewer.storyboard import Message, Storyboard

ROWS_AT_A_SPOT = 3
Identity = tuple[int, int]  # row and class: a rank means nothing under other settings


class View:
    """One scene at one setting."""

    def __init__(
        self, capture: Capture, settings: Settings, device: str = "cpu", lettered: bool = False
    ) -> None:
        self.geometry = capture.geometry
        self.placed = devices.place(capture.predictions, device)
        self.device = device
        start = perf_counter()
        self.trace = explain(self.placed.predictions, settings)
        self.seconds = perf_counter() - start
        self.narrator = Narrator(self.trace, capture, lettered)

    @cached_property
    def boxes(self) -> Floats:
        return self._in_photo(self.trace.candidates.boxes)

    @cached_property
    def storyboard(self) -> Storyboard:
        return Storyboard(self.narrator, self.boxes)

    def summary(self) -> Message:
        ran = _("Ran on {device} in {time}.", device=self.placed.name, time=duration(self.seconds))
        return {
            "settings": to_query(self.trace.settings) | {"device": self.device},
            "counts": self.trace.counts._asdict(),
            "funnel": [(f"{count:,}", label) for count, label in self.narrator.funnel()],
            "notes": self.narrator.notes(),
            "ran": ran,
            "deviceProblem": self.placed.problem and _(self.placed.problem),
        }

    def frame(self, step: int) -> Message:
        """Every box, but only the step that is on screen: this is sent all through a drag."""
        trace, board = self.trace, self.storyboard
        step, method = min(step, board.last), trace.settings.method
        return self.summary() | {
            "boxes": self.boxes.ravel(),
            "classes": trace.candidates.classes,
            "decidedIn": trace.decided_in,
            "kept": self.kept(),
            "soft": trace.settings.is_soft,
            "code": listing(method),
            "formula": WORDINGS[method].formula,
            "iterations": board.iterations,
            "lastStep": board.last,
            "steps": {str(step): board.step(step)},
        }

    def kept(self) -> list[Message]:
        trace, keep = self.trace, self.trace.keep
        corners = trace.candidates.boxes[keep] if trace.merged is None else trace.merged
        dropped = set(trace.dropped.tolist())
        columns = (
            keep,
            trace.candidates.rows[keep],
            trace.candidates.classes[keep],
            self._in_photo(corners),
            trace.kept_scores,
        )
        return [
            {"rank": rank, "row": row, "cls": cls, "box": box}
            | {"score": numbers.score(score), "dropped": rank in dropped}
            for rank, row, cls, box, score in zip(*(c.tolist() for c in columns), strict=True)
        ]

    def detections(self) -> dict[Identity, Message]:
        return {(mark["row"], mark["cls"]): mark for mark in self.kept() if not mark["dropped"]}

    def spot(self, x: float, y: float) -> Message:
        """The best rows at a point of the photo, and why they are gone."""
        fates = self.trace.best_rows(ROWS_AT_A_SPOT, self.geometry.point_to_network(x, y))
        title = _("The best rows here") if fates else _("No row has a box here.")
        return {"title": title, "cards": [self.card(fate) for fate in fates]}

    def card(self, fate: Fate) -> Message:
        boxes = self.trace.predictions.summary.boxes
        remover = None if fate.by is None else self.trace.candidates.boxes[fate.by]
        return {
            "box": self._in_photo(boxes[fate.row]),
            "cls": fate.cls,
            "label": self.narrator.label(fate.row, fate.cls, fate.score),
            "origin": self.narrator.origin(fate),
            "fate": self.narrator.fate(fate),
            "by": None if remover is None else self._in_photo(remover),
            "iteration": fate.iteration,
            "jump": fate.iteration and _("Go to iteration {number}", number=fate.iteration),
        }

    def _in_photo(self, corners: Floats) -> Floats:
        return self.geometry.to_photo(corners).round(1)
