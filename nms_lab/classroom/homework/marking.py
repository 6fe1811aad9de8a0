"""Reading a student's answer, and finding the mistake that leads to it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import combinations

from nms_core.errors import InputError
from nms_lab.classroom.homework.exercise import Exercise
from nms_lab.classroom.homework.mistakes import COMBINABLE, SOLITARY, Mistake, mistaken_answer
from nms_lab.i18n import N_, _, listed, sentences
from nms_lab.narration.narrator import letter

FILLERS = {"AND", "ANSWER", "ARE", "BOX", "BOXES", "IS", "KEEP", "KEEPS", "KEPT", "NMS", "THEN"}
OPPOSITE = Mistake(
    N_("These are the boxes that go"), N_("The question asks for the boxes that are kept.")
)


def letters(rows: Iterable[int]) -> str:
    return listed([letter(row) for row in rows])


def read_answer(text: str, exercise: Exercise) -> frozenset[int]:
    """The rows named by "A, C and D", "acd" or their like, in any order and any width of type."""
    board = exercise.board
    words = re.findall("[A-Z]+", unicodedata.normalize("NFKC", text).upper())
    named = "".join(word for word in words if word not in FILLERS)
    if not named or not set(named) <= set(board.letters):
        raise InputError(
            "Type the letters of the kept boxes. This sheet has A to {last}.",
            last=board.letters[-1],
        )
    return frozenset(map(board.row, named))


def explanations(exercise: Exercise, given: frozenset[int]) -> list[tuple[Mistake, ...]]:
    """The sets of mistakes that give exactly this answer, with no mistake to spare."""
    if given == exercise.answer:
        return []
    if given == frozenset(range(len(exercise.board.boxes))) - exercise.answer:
        return [(OPPOSITE,)]

    def matching(choices: Sequence[Mistake], size: int) -> list[tuple[Mistake, ...]]:
        tried = combinations(choices, size)
        return [each for each in tried if mistaken_answer(exercise, each) == given]

    by_size = (matching(COMBINABLE, size) for size in range(1, len(COMBINABLE) + 1))
    return next(filter(None, by_size), []) + matching(SOLITARY, 1)


def corrections(exercise: Exercise, given: frozenset[int]) -> list[str]:
    """What the trace says of each box that was wrongly kept or wrongly left out."""
    view = exercise.view
    return [
        sentences(
            _("{box} should go.", box=letter(row))
            if row in given
            else _("{box} should stay.", box=letter(row)),
            view.narrator.fate(view.trace.fate(row)),
            "" if row in given else _why_it_stays(exercise, row),
        )
        for row in sorted(given ^ exercise.answer)
    ]


def _why_it_stays(exercise: Exercise, row: int) -> str:
    trace, narrator = exercise.view.trace, exercise.view.narrator
    fate = trace.fate(row)
    met = [
        (float(overlap), step.winner)
        for step in map(trace.step, range(1, fate.iteration or 1))
        for overlap in step.overlaps[step.queue == fate.rank]
    ]
    overlap, winner = max(met, default=(0, 0))
    if not overlap:
        return _("No kept box of its class with a higher score overlaps it.")
    return _(
        "{winner} does not remove it: {overlap}.",
        winner=narrator.candidate(winner),
        overlap=narrator.overlap(overlap),
    )
