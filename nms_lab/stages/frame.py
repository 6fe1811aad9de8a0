"""Everything that the Pipeline page shows at one stage."""

from collections.abc import Mapping
from math import log1p

from nms_core import Fate, Verdict
from nms_lab.i18n import _, sentences
from nms_lab.options import to_query
from nms_lab.stages import offsets, wording
from nms_lab.stages.journey import followed_in, in_the_loop, journey
from nms_lab.stages.marks import picture
from nms_lab.stages.place import Stage, priors_text, stage_in
from nms_lab.stages.sources import source
from nms_lab.stages.tables import tables
from nms_lab.stages.tour import Tour
from nms_lab.viewer.storyboard import Message


def frame(tour: Tour, query: Mapping[str, str]) -> Message:
    stage, followed = stage_in(query), followed_in(tour, query)
    counts = tour.trace.counts
    return {
        "settings": to_query(tour.settings) | {"prior": priors_text(tour.priors)},
        "counts": counts._asdict(),
        "kept": _("{count} kept", count=f"{counts.detections:,}"),
        "firstPrior": tour.first_prior,
        "stage": int(stage),
        "funnel": _funnel(tour),
        "about": wording.why_skipped(tour, stage) or wording.about(tour, stage),
        "notes": [note for note in _notes(tour, stage) if note],
        "formula": wording.formula(tour.settings, stage),
        "controls": wording.controls(tour.settings, stage),
        "source": source(tour, stage),
        "tables": tables(tour, stage, followed),
        "picture": picture(tour, stage, followed),
        "offsets": offsets.drawing(tour) if stage is Stage.SEPARATE else None,
        "followed": followed and _followed(tour, followed),
    }


def _funnel(tour: Tour) -> list[Message]:
    """The bars are logarithmic, or all but the first would be too thin to see."""
    widest = log1p(max(1, *map(len, tour.sheets)))
    return [
        {
            "title": _(wording.TITLES[stage]),
            "shape": str(sheet.shape),
            "bar": log1p(len(sheet)) / widest,
            "skipped": bool(wording.why_skipped(tour, stage)),
        }
        for stage, sheet in zip(Stage, tour.sheets, strict=True)
    ]


def _followed(tour: Tour, fate: Fate) -> Message:
    label = tour.view.narrator.label(fate.row, fate.cls, fate.score)
    return {"row": fate.row, "cls": fate.cls, "label": label, "lines": journey(tour, fate)}


def _notes(tour: Tour, stage: Stage) -> list[str]:
    if stage is Stage.PRIORS and tour.priors:
        return [_fate_of_newest_prior(tour)]
    if stage is Stage.SEPARATE:
        return [offsets.collisions(tour)]
    if stage is Stage.LOOP or (stage is Stage.MERGE and len(tour.trace.dropped)):
        return tour.view.narrator.notes()
    return []


def _fate_of_newest_prior(tour: Tour) -> str:
    fate = tour.trace.fate(tour.capture.predictions.row_count - 1)
    won = fate.verdict is Verdict.KEPT
    outcome = in_the_loop(tour, fate) if won else tour.view.narrator.fate(fate)
    return sentences(_("Your {name}:", name=tour.name(fate.cls)), outcome)
