"""Sheets and keys as HTML files that need nothing else, one printed page for each seed."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, get_args

from jinja2 import Environment, PackageLoader, StrictUndefined

from nms_lab.classroom.homework import working
from nms_lab.classroom.homework.exercise import FORMAT, Exercise
from nms_lab.classroom.homework.marking import letters
from nms_lab.i18n import N_, _, class_name, language
from nms_lab.narration import numbers
from nms_lab.narration.narrator import letter

Kind = Literal["sheet", "key"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# The templates hold no text of their own, so that the catalogue finds all of it here.
WORDS = {
    "sheet": N_("Homework: Non-Maximum Suppression"),
    "key": N_("Key: Non-Maximum Suppression"),
    "stamp": N_("Seed {seed} · format {format}"),
    "name": N_("Name"),
    "date": N_("Date"),
    "task": N_(
        "A detector gave the boxes below. Run greedy NMS on them, class by class. "
        "Which boxes are kept?"
    ),
    "conf": N_("Confidence threshold"),
    "iou": N_("IoU threshold"),
    "corners": N_("(x₁, y₁) is a box's top left corner, and (x₂, y₂) its bottom right."),
    "show": N_("Show your working, with each IoU to two decimals. Skip pairs that do not overlap."),
    "figure": N_("The boxes of the table on a grid, each with its letter in its top left corner"),
    "box": N_("Box"),
    "class": N_("Class"),
    "score": N_("Score"),
    "area": N_("Area"),
    "order": N_("Queue, best first"),
    "iteration": N_("Iteration"),
    "keep": N_("Keep"),
    "pair": N_("Pair"),
    "intersection": N_("Intersection"),
    "union": N_("Union"),
    "decision": N_("Decision"),
    "answer": N_("Kept boxes"),
    "check": N_("To check your answer, open NMS Lab at Learn › Homework and enter seed {seed}."),
    "heavy": N_("Kept boxes are drawn heavy."),
    "trap": N_("Trap: {name}."),
    "answers": N_("Answers at a glance"),
    "seed": N_("Seed"),
}


def render(kind: Kind, exercises: Sequence[Exercise]) -> str:
    """Several keys begin with a list of the answers, for marking."""
    template = _templates().get_template(f"{kind}.html")
    return template.render(kind=kind, exercises=exercises, language=language.get())


def file_name(kind: Kind, seed: int, count: int = 1) -> str:
    return f"{kind}-{seed}.html" if count == 1 else f"all-{kind}s-{seed}-{seed + count - 1}.html"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("nms_lab.classroom.homework"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "say": lambda word, **values: _(WORDS[word], **values),
        "working": working,
        "format": FORMAT,
    }
    templates.filters |= {
        "letter": letter,
        "letters": letters,
        "class_name": class_name,
        "score": numbers.score,
    }
    return templates
