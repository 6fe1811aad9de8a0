"""What the photo shows at a stage: the boxes that remain, and those that the stage lost."""

import numpy as np

from nms_core import Fate
from nms_core.arrays import Ints
from nms_lab.i18n import _
from nms_lab.narration import numbers
from nms_lab.stages.place import Stage
from nms_lab.stages.tour import Tour
from nms_lab.viewer.storyboard import Message

MOST_DRAWN = 1500
MOST_LOST = 200


def picture(tour: Tour, stage: Stage, followed: Fate | None) -> Message:
    sheet = tour.sheets[stage]
    remain = marks(tour, stage, sheet.best(MOST_DRAWN))
    caption = _("The best {shown} of {count}", shown=f"{len(remain):,}", count=f"{len(sheet):,}")
    return {
        "remain": remain,
        "lost": _victims_of_priors(tour) if stage is Stage.PRIORS else _lost(tour, stage),
        "ghosts": _before_merge(tour) if stage is Stage.MERGE and tour.settings.merge else [],
        "followed": followed and _followed(tour, stage, followed),
        "caption": caption if len(sheet) > MOST_DRAWN else "",
    }


def marks(tour: Tour, stage: Stage, at: Ints) -> list[Message]:
    """These lines of a stage's tensor, in the photo's pixels."""
    sheet = tour.sheets[Stage.SORT if stage is Stage.SEPARATE else stage]  # without the offset
    summary = tour.capture.predictions.summary
    at = at[summary.finite[sheet.rows[at]]]
    rows = sheet.rows[at]
    if sheet.classes is None:
        boxes, classes = summary.boxes[rows], summary.best_class[rows]
    else:
        boxes, classes = sheet.read(at)[:, :4], sheet.classes[at]
    in_photo = tour.capture.geometry.to_photo(boxes).astype(float).round(1)
    columns = (column.tolist() for column in (rows, classes, in_photo, sheet.scores[at]))
    return [
        {"row": row, "cls": cls, "box": box, "score": numbers.score(score)}
        for row, cls, box, score in zip(*columns, strict=True)
    ]


def _lost(tour: Tour, stage: Stage) -> list[Message]:
    """The nearest misses."""
    if stage is Stage.RAW:
        return []
    before, after = tour.sheets[stage - 1], tour.sheets[stage]
    best = before.best(MOST_DRAWN)
    return marks(tour, Stage(stage - 1), best[~after.holds(before, best)][:MOST_LOST])


def _victims_of_priors(tour: Tour) -> list[Message]:
    """A label's effect lies seven stages ahead, so it is shown at once."""
    is_prior = tour.trace.candidates.rows >= tour.first_prior
    victims = np.isin(tour.trace.decider, np.flatnonzero(is_prior)) & ~is_prior
    return marks(tour, Stage.SORT, np.flatnonzero(victims)[:MOST_LOST])


def _before_merge(tour: Tour) -> list[Message]:
    return marks(tour, Stage.LIMIT, tour.sheets[Stage.LIMIT].best(MOST_LOST))


def _followed(tour: Tour, stage: Stage, fate: Fate) -> Message | None:
    position = tour.sheets[stage].find(fate.row, fate.cls)
    if position is not None:
        return next(iter(marks(tour, stage, np.array([position]))), None)
    if not tour.capture.predictions.summary.finite[fate.row]:
        return None
    return {"row": fate.row, "cls": fate.cls, "box": tour.view.card(fate)["box"], "gone": True}
