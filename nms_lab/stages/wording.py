"""What is said about each stage: its name, what it does, its formula, and why it is skipped."""

from nms_core import Settings
from nms_lab.i18n import N_, _, sentences
from nms_lab.narration import numbers
from nms_lab.narration.methods import WORDINGS
from nms_lab.stages.place import Stage
from nms_lab.stages.tour import Tour

TITLES = {
    Stage.RAW: N_("Raw output"),
    Stage.OBJECTNESS: N_("Objectness"),
    Stage.PRIORS: N_("Prior labels"),
    Stage.SCORE: N_("Score"),
    Stage.CORNERS: N_("Corners"),
    Stage.CLASS: N_("Class"),
    Stage.FILTER: N_("Class filter"),
    Stage.SORT: N_("Sort and cap"),
    Stage.SEPARATE: N_("Separate classes"),
    Stage.LOOP: N_("NMS loop"),
    Stage.LIMIT: N_("Limit"),
    Stage.MERGE: N_("Merge"),
    Stage.OUTPUT: N_("Output"),
}

ABOUT = {
    Stage.RAW: N_(
        "A YOLO network proposes a box for every cell of its grids, whether or not anything is "
        "there. Each comes with a probability for every class."
    ),
    Stage.OBJECTNESS: N_(
        "Objectness says whether a box holds anything at all. One cheap test of this column "
        "leaves {after} of {before} rows."
    ),
    Stage.PRIORS: N_("A known label joins with score 1, so the loop takes it first."),
    Stage.SCORE: N_(
        "A class's probability assumes that there is an object. Multiplied by objectness, it "
        "becomes a score that can be compared between boxes."
    ),
    Stage.CORNERS: N_(
        "The network gives a centre and a size, but overlap is easier to measure from corners. "
        "The boxes stay where they are, in the pixels of the network's input."
    ),
    Stage.CLASS: N_(
        "Each row keeps only its best class, and only if that score is above the threshold too."
    ),
    Stage.FILTER: N_("Only the chosen classes go on: {after} of {before} candidates."),
    Stage.SORT: N_(
        "The loop needs the best score first. The cap bounds its work: {after} of {before} go on."
    ),
    Stage.SEPARATE: N_("Each class is a group of its own, and only its boxes compete."),
    Stage.LOOP: N_(
        "Keep the best candidate, apply the rule to its rivals, and repeat. {after} of {before} "
        "are left."
    ),
    Stage.LIMIT: N_(
        "The loop ends once it has kept max_det boxes, and what still waits is cut: here {lost}."
    ),
    Stage.MERGE: N_("Each kept box moves to the score-weighted mean of the boxes that overlap it."),
    Stage.OUTPUT: N_(
        "One row a detection, best first. YOLOv5 also has a time limit: when a batch takes too "
        "long, its remaining images come back empty, as if they held nothing. There is none "
        "here, so the answer never depends on the machine's speed, and the two caps bound the work."
    ),
}

SETTINGS_OF = {
    Stage.CLASS: ["multi_label"],
    Stage.FILTER: ["classes"],
    Stage.SORT: ["max_nms"],
    Stage.SEPARATE: ["agnostic"],
    Stage.LIMIT: ["max_det"],
    Stage.MERGE: ["merge", "redundant"],
}


def controls(settings: Settings, stage: Stage) -> list[str]:
    """The keys of the options that govern a stage, or that turn it on."""
    if stage is Stage.MERGE and settings.is_soft:
        return ["method", "merge"]
    return SETTINGS_OF.get(stage, [])


def why_skipped(tour: Tour, stage: Stage) -> str:
    """Empty for a stage that is at work."""
    settings = tour.settings
    match stage:
        case Stage.OBJECTNESS | Stage.SCORE if not tour.capture.predictions.has_objectness:
            return _(
                "Skipped: this output has no objectness, so its class columns are the scores "
                "already. Choose a YOLOv5 scene to see this stage at work."
            )
        case Stage.PRIORS if not tour.priors:
            return _("Skipped: there is no label. Drag on the photo to draw one, or type it.")
        case Stage.FILTER if settings.classes is None:
            return _("Skipped: every class takes part. Choose some classes to filter.")
        case Stage.SEPARATE if settings.agnostic:
            return _("Skipped: agnostic is on, so all classes compete.")
        case Stage.MERGE if settings.is_soft:
            return _("Skipped: merge cannot follow Soft-NMS. Choose another method first.")
        case Stage.MERGE if not settings.merge:
            return _("Skipped: merge is off, so each kept box stays where it is.")
        case Stage.MERGE if len(tour.sheets[Stage.SORT]) <= 1:
            return _("Skipped: merge needs at least two candidates. Lower the confidence.")
    return ""


def about(tour: Tour, stage: Stage) -> str:
    settings = tour.settings
    if stage is Stage.CLASS and settings.multi_label:
        return _("A row becomes one candidate for each class whose score is above the threshold.")
    if stage is Stage.SEPARATE and settings.max_wh is not None:
        return _("Each class moves by class × max_wh, so one loop serves all.")
    before, after = len(tour.sheets[max(stage - 1, 0)]), len(tour.sheets[stage])
    text = _(ABOUT[stage], before=f"{before:,}", after=f"{after:,}", lost=f"{before - after:,}")
    if stage is Stage.RAW and not tour.capture.predictions.has_objectness:
        return sentences(text, _("This layout stores a box as a column; the table turns it."))
    if stage is Stage.LOOP and settings.max_wh is not None and not settings.agnostic:
        return sentences(text, _("The loop returns positions, so the offset is gone again."))
    return text


def formula(settings: Settings, stage: Stage) -> str:
    conf = numbers.threshold(settings.conf_thres)
    wanted = "…" if settings.classes is None else ", ".join(map(str, settings.classes))
    offset = settings.max_wh
    return {
        Stage.RAW: "(cx, cy, w, h, …, p₀, p₁, …)",
        Stage.OBJECTNESS: f"objectness > {conf}",
        Stage.PRIORS: "objectness = 1,  p[class] = 1",
        Stage.SCORE: "score = objectness × p",
        Stage.CORNERS: "x1, x2 = cx ∓ w / 2,  y1, y2 = cy ∓ h / 2",
        Stage.CLASS: f"{'score[class]' if settings.multi_label else 'max(score)'} > {conf}",
        Stage.FILTER: f"class ∈ {{{wanted}}}",
        Stage.SORT: f"sort(−score)[:{settings.max_nms}]",
        Stage.SEPARATE: f"box + class × {offset:g}" if offset else "group = class",
        Stage.LOOP: _rule(settings),
        Stage.LIMIT: f"keep[:{settings.max_det}]",
        Stage.MERGE: "box = Σ scoreᵢ × boxᵢ / Σ scoreᵢ",
        Stage.OUTPUT: "(x1, y1, x2, y2, score, class)",
    }[stage]


def _rule(settings: Settings) -> str:
    measure = WORDINGS[settings.method].formula or "iou = (A ∩ B) / (A ∪ B)"
    return measure if settings.is_soft else f"{measure} > {numbers.threshold(settings.iou_thres)}"
