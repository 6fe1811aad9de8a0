"""The textbook loop as the page shows it, and the lines that each phase of an iteration runs."""

import inspect
from functools import cache

from nms_core import textbook

PHASES = ("pick", "compare", "remove")
# What tells a line of each phase from the others.
MARKS = {
    "pick": ("best =", "kept.append"),
    "compare": ("for box", "if iou"),
    "remove": (".remove",),
}


@cache
def listing() -> list[dict[str, str | None]]:
    """The loop's body, each line with its phase."""
    body = inspect.getsource(textbook.greedy).splitlines()[2:-1]
    return [{"text": line.removeprefix("    "), "phase": _phase_of(line)} for line in body]


def _phase_of(line: str) -> str | None:
    return next((phase for phase in PHASES if any(mark in line for mark in MARKS[phase])), None)
