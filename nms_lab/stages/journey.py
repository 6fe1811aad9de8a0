"""One row's own numbers at every stage, up to its fate."""

from collections.abc import Mapping

import numpy as np

from nms_core import Fate, Verdict
from nms_lab.i18n import _, ngettext, sentences
from nms_lab.narration import numbers
from nms_lab.options import index_in
from nms_lab.stages.place import Stage
from nms_lab.stages.tables import cell
from nms_lab.stages.tour import Tour
from nms_lab.stages.wording import why_skipped
from nms_lab.viewer.storyboard import Message


def followed_in(tour: Tour, query: Mapping[str, str]) -> Fate | None:
    """The row that the visitor chose, or else the best one."""
    predictions = tour.capture.predictions
    row = index_in(query, "row", predictions.row_count)
    if row is not None:
        return tour.trace.fate(row, index_in(query, "cls", predictions.class_count))
    best = tour.sheets[Stage.RAW].best(1)
    return tour.trace.fate(int(best[0])) if len(best) else None


def journey(tour: Tour, fate: Fate) -> list[Message]:
    """A line for each stage. The last is the output, or the stage that lost the row."""
    lines: list[Message] = []
    for stage in Stage:
        position = tour.sheets[stage].find(fate.row, fate.cls)
        if fate.row >= tour.first_prior and stage < Stage.PRIORS:
            lines.append({"state": "idle", "text": _("not here yet")})
        elif position is None:
            return [*lines, {"state": "lost", "text": tour.view.narrator.fate(fate)}]
        elif why_skipped(tour, stage):
            lines.append({"state": "idle", "text": _("skipped")})
        else:
            lines.append({"state": "passed", "text": _passing(tour, fate, stage, position)})
    return lines


def _passing(tour: Tour, fate: Fate, stage: Stage, position: int) -> str:
    sheet, settings, name = tour.sheets[stage], tour.settings, tour.name(fate.cls)
    line, raw = sheet.read(np.array([position]))[0], tour.capture.predictions.table[fate.row]
    box = ", ".join(f"{head} {cell(head, line[i])}" for i, head in enumerate(sheet.heads[:4]))
    match stage:
        case Stage.OBJECTNESS:
            return _("objectness {test}", test=numbers.against(line[4], settings.conf_thres, 3))
        case Stage.PRIORS:
            return box if fate.row >= tour.first_prior else _("unchanged")
        case Stage.SCORE:
            factors = (cell("score", value) for value in (raw[4], raw[5 + fate.cls], fate.score))
            return "{} × {} = {}".format(*factors)
        case Stage.CLASS:
            return f"{name} {numbers.against(fate.score, settings.conf_thres, 3)}"
        case Stage.FILTER:
            return _("{name} is among the chosen classes", name=name)
        case Stage.SORT:
            return _("place {place} of {count}", place=position + 1, count=f"{len(sheet):,}")
        case Stage.SEPARATE if settings.max_wh is None:
            size = np.count_nonzero(sheet.classes == fate.cls)
            return _("in the group {name}, of {count}", name=name, count=f"{size:,}")
        case Stage.SEPARATE:
            return f"+ {fate.cls} × {settings.max_wh:g}: x1 {cell('x1', line[0])}, …"
        case Stage.LOOP:
            return in_the_loop(tour, fate)
        case Stage.LIMIT:
            return _(
                "number {place} of at most {count}", place=position + 1, count=settings.max_det
            )
        case Stage.MERGE:
            return _("mean of {count}: {box}", count=len(fate.merged) + 1, box=box)
        case Stage.OUTPUT:
            corners = ", ".join(cell("x1", side) for side in line[:4])
            return f"{corners}, {cell('score', line[4])}, {name}"
    return box


def in_the_loop(tour: Tour, fate: Fate) -> str:
    """What the loop did with a candidate that it did not remove."""
    if fate.verdict is Verdict.CUT_BY_MAX_DET:
        return _("still waiting when the loop ends")
    victims = int((tour.trace.decider == fate.rank).sum()) - 1
    removes = ngettext("It removes {count} other box.", "It removes {count} other boxes.", victims)
    lowered = fate.decays and numbers.score(fate.decays[-1].score)
    return sentences(
        _("Kept in iteration {iteration}.", iteration=fate.iteration),
        _("Its score has fallen to {score}.", score=lowered) if lowered else "",
        removes if victims else "",
    )
