"""The code behind each stage, read from the functions that ran."""

import inspect
from collections.abc import Callable
from functools import cache

from nms_core import pipeline
from nms_core.backends import stages, tensors
from nms_core.predictions import prior_rows
from nms_lab.i18n import _
from nms_lab.narration.methods import WORDINGS
from nms_lab.stages.place import Stage
from nms_lab.stages.tour import Tour
from nms_lab.viewer.storyboard import Message

Function = Callable[..., object]
_text_of = cache(inspect.getsource)


def source(tour: Tour, stage: Stage) -> Message:
    method = tour.settings.method
    if method != "greedy" and stage in (Stage.LOOP, Stage.LIMIT):
        title = _("torch has no such loop. The CPU kernel that ran is tested against this one.")
        return {"title": title, "files": "", "code": _text_of(WORDINGS[method].loop)}
    functions = _functions(tour, stage)
    files = dict.fromkeys(f"{each.__module__.rpartition('.')[2]}.py" for each in functions)
    code = "\n".join(_text_of(each) for each in functions)
    return {"title": _("The code"), "files": ", ".join(files), "code": code}


def _functions(tour: Tour, stage: Stage) -> list[Function]:
    settings = tour.settings
    choose = stages.every_class if settings.multi_label else stages.best_class
    ahead = [] if tour.capture.predictions.has_objectness else [stages.any_class]
    functions: dict[Stage, list[Function]] = {
        Stage.RAW: [pipeline.run, tensors.sift],
        Stage.OBJECTNESS: [stages.objectness, stages.as_float32],
        Stage.PRIORS: [tensors.append_rows, prior_rows],
        Stage.SCORE: [stages.score],
        Stage.CORNERS: [stages.corners],
        Stage.CLASS: [choose, *ahead, stages.finite],
        Stage.FILTER: [stages.class_filter],
        Stage.SORT: [stages.sort_and_cap],
        Stage.SEPARATE: [stages.class_offset if settings.max_wh else stages.greedy_by_group],
        Stage.LOOP: [stages.greedy],
        Stage.LIMIT: [stages.limit],
        Stage.MERGE: [stages.merge, stages.too_close],
        Stage.OUTPUT: [stages.output],
    }
    return functions[stage]
