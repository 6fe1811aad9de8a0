"""Be the algorithm: a student's clicks, held against the trace.

The browser sends every move so far and the game is replayed, so the server remembers nothing.
"""

from collections.abc import Iterable
from enum import Enum
from typing import Literal

from nms_core import Fate, Step
from nms_lab.i18n import N_, _, class_name
from nms_lab.narration import numbers
from nms_lab.narration.narrator import letter
from nms_lab.viewer.frames import View

Move = int | Literal["done"]  # a click on a box's row, or the end of a winner's victims
Tone = Literal["right", "wrong", "plain"]


class Mistake(Enum):
    NOT_BEST = N_("Not the best score")
    TOO_LOW = N_("Under the confidence threshold")
    DECIDED = N_("Already kept or removed")
    OTHER_CLASS = N_("Another class")
    NOT_ABOVE = N_("Too little overlap")
    MISSED = N_("Missed a box")


class Game:
    def __init__(self, view: View, moves: Iterable[Move] = ()) -> None:
        self.trace, self.narrator = view.trace, view.narrator
        self.iteration = 1
        self.picked = False  # this iteration's winner has been found
        self.found: set[int] = set()  # the rows of its victims so far
        self.right = 0
        self.mistakes: dict[tuple[int, bool, int], Mistake] = {}  # a repeated one counts once
        self.feedback: list[tuple[Tone, str]] = []  # on the last move
        self.pair: tuple[int, int] | None = None  # the rows whose overlap that speaks of
        for move in moves:
            self.play(move)

    @property
    def over(self) -> bool:
        return self.iteration > len(self.trace.winners)

    @property
    def step(self) -> Step:
        return self.trace.step(self.iteration)

    def row_of(self, rank: int) -> int:
        return int(self.trace.candidates.rows[rank])

    def play(self, move: Move) -> None:
        if self.over or (move == "done" and not self.picked):
            return
        self.feedback, self.pair = [], None
        if move == "done":
            self._finish(self.step)
        elif (fate := self.trace.fate(move)).rank is None:
            self._wrong(move, Mistake.TOO_LOW, self._too_low(fate))
        elif self.picked:
            self._strike(self.step, fate)
        else:
            self._pick(self.step, fate)

    def _pick(self, step: Step, fate: Fate) -> None:
        box, best = letter(fate.row), self.narrator.final_score(step.winner)
        if fate.rank == step.winner:
            self.picked = True
            text = _("{box} has the best score left, {score}.", box=box, score=numbers.score(best))
            return self._right(text)
        if fate.rank not in step.queue:
            return self._wrong(fate.row, Mistake.DECIDED, self._decided(fate))
        score = step.scores[step.queue == fate.rank][0]
        if score == best:
            why = N_("{box} ties with {winner} at {best}, and a tie goes to the earlier letter.")
        else:
            why = N_("{box} scores {score}, but {winner} is still waiting with {best}.")
        shown = numbers.score(best)
        alike = score != best and numbers.score(score) == shown  # softened scores can be close
        text = _(
            why,
            box=box,
            winner=self.narrator.candidate(step.winner),
            score=numbers.threshold(score) if alike else numbers.score(score),
            best=numbers.threshold(best) if alike else shown,
        )
        return self._wrong(fate.row, Mistake.NOT_BEST, text)

    def _strike(self, step: Step, fate: Fate) -> None:
        row, box = fate.row, letter(fate.row)
        # A double click is no mistake.
        if fate.rank == step.winner:
            return self.feedback.append(("plain", _("{box} is the winner itself.", box=box)))
        if row in self.found:
            return self.feedback.append(("plain", _("You have marked {box} already.", box=box)))
        if (fate.iteration or step.iteration) < step.iteration:
            return self._wrong(row, Mistake.DECIDED, self._decided(fate))
        place = step.queue.tolist().index(fate.rank)
        if not step.compared[place]:
            return self._wrong(row, Mistake.OTHER_CLASS, self._other_class(step, fate))
        self.pair = self.row_of(step.winner), row
        if place not in _victims(step):
            return self._wrong(row, Mistake.NOT_ABOVE, self._outcome(step, place))
        self.found.add(row)
        return self._right(self._outcome(step, place))

    def _finish(self, step: Step) -> None:
        rows = {place: self.row_of(step.queue[place]) for place in _victims(step)}
        missed = {place: row for place, row in rows.items() if row not in self.found}
        for place, row in missed.items():
            outcome = self._outcome(step, place)
            text = _("You missed {box}. {outcome}", box=letter(row), outcome=outcome)
            self._wrong(row, Mistake.MISSED, text)
            self.pair = self.pair or (self.row_of(step.winner), row)
        if not missed:
            winner = self.narrator.candidate(step.winner)
            self._right(_("{winner} affects no other box.", winner=winner))
        self.iteration, self.picked, self.found = self.iteration + 1, False, set()

    def _right(self, text: str) -> None:
        self.right += 1
        self.feedback.append(("right", text))

    def _wrong(self, row: int, mistake: Mistake, text: str) -> None:
        self.mistakes[self.iteration, self.picked, row] = mistake
        self.feedback.append(("wrong", text))

    def _outcome(self, step: Step, place: int) -> str:
        """What the winner does to one rival, and why."""
        if place not in _victims(step):
            text = N_("{winner} leaves {box} alone: {overlap}.")
        elif not self.trace.settings.is_soft:
            text = N_("{winner} removes {box}: {overlap}.")
        elif step.removed[place]:
            text = N_("{winner} lowers {box} from {before} to {after}, and it fades: {overlap}.")
        else:
            text = N_("{winner} lowers {box} from {before} to {after}: {overlap}.")
        return _(
            text,
            winner=self.narrator.candidate(step.winner),
            box=self.narrator.candidate(step.queue[place]),
            overlap=self.narrator.overlap(step.overlaps[place]),
            before=numbers.score(step.scores[place]),
            after=numbers.beside(step.softened[place], self.trace.settings.conf_thres),
        )

    def _too_low(self, fate: Fate) -> str:
        score = numbers.against(fate.score, self.trace.settings.conf_thres)
        return _("{box} never enters the loop: score {score}.", box=letter(fate.row), score=score)

    def _decided(self, fate: Fate) -> str:
        why = self.narrator.fate(fate)
        return _("{box} is decided already. {fate}", box=letter(fate.row), fate=why)

    def _other_class(self, step: Step, fate: Fate) -> str:
        names = self.narrator.capture.names
        return _(
            "{box} ({name}) and {winner} ({other}) differ in class, so they are never compared.",
            box=letter(fate.row),
            name=class_name(names[fate.cls]),
            winner=self.narrator.candidate(step.winner),
            other=class_name(names[self.trace.candidates.classes[step.winner]]),
        )


def _victims(step: Step) -> list[int]:
    """The places in the queue of the boxes that the winner removes or softens."""
    hit = step.removed | (step.softened < step.scores)
    return [place for place, is_hit in enumerate(hit) if is_hit]
