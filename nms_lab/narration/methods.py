"""How each method is named and described, and its loop as the page shows it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from nms_core import textbook
from nms_core.settings import Method
from nms_lab.i18n import N_


@dataclass(frozen=True)
class Wording:
    title: str
    help: str
    loop: Callable[..., object] = textbook.greedy
    measure: str = "IoU"
    formula: str = ""


# fmt: off
WORDINGS: dict[Method, Wording] = {
    "greedy": Wording(N_("Greedy"), N_("Remove what overlaps a kept box.")),
    "diou": Wording(N_("DIoU-NMS"), N_("Spare boxes whose centres are apart."),
                    measure="DIoU", formula="diou = iou − (d² / c²)^β"),
    "ios": Wording(N_("IoS (nested)"), N_("Measure against the smaller box."),
                   measure="IoS", formula="ios = (A ∩ B) / min(A, B)"),
    "soft_linear": Wording(N_("Soft, linear"), N_("Lower the scores of close rivals."),
                           textbook.soft, formula="weight = 1 − iou if iou > iou_thres"),
    "soft_gaussian": Wording(N_("Soft, Gaussian"), N_("Lower every overlapping score."),
                             textbook.soft, formula="weight = exp(−iou² / σ)"),
    "fast": Wording(N_("Fast NMS"), N_("A removed box still removes others."), textbook.fast),
}
# fmt: on

# What tells a line of each phase from the others.
MARKS = {
    "pick": ("best =", "if best", "kept.append"),
    "compare": ("for box", "if iou"),
    "remove": ("box.score", "queue.remove", "removed.add"),
}


@cache
def listing(method: Method) -> list[dict[str, str | None]]:
    """The method's textbook loop, each line with its phase."""
    wording = WORDINGS[method]
    source = inspect.getsource(wording.loop)
    loop = source[source.index("    while") : source.index("    return")]
    measure = f"{wording.measure.lower()}("  # the function that is passed in the place of `iou`
    return [
        {"text": line.removeprefix("    ").replace("iou(", measure), "phase": _phase_of(line)}
        for line in loop.splitlines()
    ]


def _phase_of(line: str) -> str | None:
    found = (phase for phase, marks in MARKS.items() if any(mark in line for mark in marks))
    return next(found, None)
