"""A slide as a list of moments, one for each press of the clicker.

A moment depends only on the file, never on how it was reached, so going back is exact.
"""

from dataclasses import dataclass

from nms_lab.classroom.lesson.facts import Facts, evaluate, fill, written
from nms_lab.classroom.lesson.schema import Beat, Slide
from nms_lab.classroom.lesson.shot import Shot
from nms_lab.viewer.storyboard import Message


@dataclass(frozen=True)
class Moment:
    beat: Beat
    shot: Shot
    facts: Facts  # what the beat's text speaks of
    outcome: Facts  # and its choices and bars: the facts once the answer is revealed
    earlier: Shot  # what was on screen before
    revealed: bool = False

    def words(self) -> Message:
        beat = self.beat
        choices = [
            {"say": fill(choice.say, self.outcome)}
            | {"why": fill(choice.why, self.outcome), "right": choice.right}
            for choice in beat.choices
        ]
        return {
            "text": fill(beat.text, self.facts).strip().splitlines(),
            "choices": choices,
            "revealed": self.revealed,
            "bars": self._bars(),
        }

    @property
    def asking(self) -> bool:
        return bool(self.beat.choices) and not self.revealed

    def check(self) -> None:
        """Hold the beat's claims and answers against the core."""
        for claim in self.beat.check:
            if not evaluate(claim, self.outcome):
                raise ValueError(f"this is not true: {claim}")
        if self.beat.choices and not any(choice.right for choice in self.beat.choices):
            raise ValueError("no choice is marked `right: true`")
        for choice in self.beat.choices:
            if choice.when and bool(evaluate(choice.when, self.outcome)) != choice.right:
                raise ValueError(f"`right` and `when` disagree: {choice.when}")

    def _bars(self) -> list[Message]:
        values = [evaluate(bar.value, self.outcome) for bar in self.beat.bars]
        full = max([1, *values])
        return [
            {"label": fill(bar.label, self.outcome), "text": written(value), "bar": value / full}
            for bar, value in zip(self.beat.bars, values, strict=True)
        ]


def moments_of(slide: Slide) -> list[Moment]:
    moments: list[Moment] = []
    for beat in slide.beats:
        moments += _beat(beat, moments[-1] if moments else None)
    return moments


def _beat(beat: Beat, last: Moment | None) -> list[Moment]:
    shot = (last.shot if last else Shot({})).changed(beat.set)
    facts, earlier = Facts(shot, last.outcome if last else None), last.shot if last else shot
    if beat.iterate:
        steps = range(1, len(shot.view.trace.winners) + 1)
        # A winner with no rival near it has nothing to show between its two phases.
        turns = [
            shot.changed({"step": step, "phase": phase})
            for step in steps
            for phase in ("compare", "remove")
            if phase == "remove" or shot.view.trace.step(step).overlaps.any()
        ]
        return [Moment(beat, turn, facts, facts, shot) for turn in turns]
    if not beat.choices:
        return [Moment(beat, shot, facts, facts, earlier)]
    answer = shot.changed(beat.reveal)
    outcome = facts.after = Facts(answer, facts)
    return [
        Moment(beat, shot, facts, outcome, shot),
        Moment(beat, answer, facts, outcome, shot, revealed=True),
    ]
