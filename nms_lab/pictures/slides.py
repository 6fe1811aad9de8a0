"""Which steps an exported picture shows, and what it says about each."""

from dataclasses import dataclass, field

from nms_core import Settings
from nms_lab.i18n import _, sentences
from nms_lab.narration import numbers
from nms_lab.narration.methods import WORDINGS
from nms_lab.narration.steps import totals
from nms_lab.viewer.frames import View
from nms_lab.viewer.storyboard import Message

MOST_ITERATIONS = 36  # nobody watches more, and each one adds to the file


@dataclass(frozen=True)
class Slide:
    kind: str  # one of the storyboard's, or "result"
    title: str
    text: str
    seconds: float = 2.5
    number: int = 0  # of the iteration
    step: Message = field(default_factory=dict)


def story(view: View) -> list[Slide]:
    board = view.storyboard
    shown = min(board.iterations, MOST_ITERATIONS)
    steps = [*range(1, shown + 1), *range(board.iterations + 1, board.last + 1)]
    cut = _(
        "This animation shows the first {shown} of {count} iterations.",
        shown=shown,
        count=f"{board.iterations:,}",
    )
    remark = cut if shown < board.iterations else ""
    overview = Slide("overview", board.step(0)["title"], sentences(totals(view.narrator), remark))
    return [overview, *(_step(view, number) for number in steps), result(view, remark)]


def result(view: View, remark: str = "") -> Slide:
    text = sentences(totals(view.narrator), *view.narrator.notes(), remark)
    return Slide("result", _("Result"), text, seconds=5)


def _step(view: View, number: int) -> Slide:
    step = view.storyboard.step(number)
    return Slide(step["kind"], step["title"], step["text"]["whole"], number=number, step=step)


def settings_line(settings: Settings) -> str:
    """A picture travels without the page, so it names the main settings itself."""
    rule = f"{_('IoU threshold')} {numbers.threshold(settings.iou_thres)}"
    parts = [
        _(WORDINGS[settings.method].title),
        f"{_('Confidence')} {numbers.threshold(settings.conf_thres)}",
        f"σ {settings.sigma:g}" if settings.method == "soft_gaussian" else rule,
        _("Agnostic") if settings.agnostic else "",
        _("Multi-label") if settings.multi_label else "",
        _("Merge") if settings.merge else "",
    ]
    return "  ·  ".join(part for part in parts if part)
