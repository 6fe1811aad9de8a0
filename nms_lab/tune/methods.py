"""Each method at its own best cell, with agnostic off and on."""

from dataclasses import replace
from functools import partial
from itertools import product

import streamlit as st

from nms_core import Settings
from nms_core.io.progress import Progress
from nms_core.settings import METHODS
from nms_core.tuning.advice import Goal, best_cell
from nms_core.tuning.dataset import Dataset
from nms_core.tuning.metrics import Tally
from nms_core.tuning.sweep import base_of, sweep
from nms_lab import state
from nms_lab.i18n import _
from nms_lab.narration import advice as wording
from nms_lab.narration.methods import WORDINGS
from nms_lab.tune.recommendation import goal
from nms_lab.tune.study import Study

Row = tuple[Settings, Tally, float]  # the best settings, their counts, and their mAP


def methods(study: Study) -> None:
    visit = state.visit()
    base = base_of(replace(visit.settings, merge=False, method="greedy", agnostic=False))
    work = partial(_best_of_each, study.dataset, base, visit.match_iou, goal())
    rows = study.remember(("methods", base, visit.match_iou, goal()), work)

    def apply() -> None:
        for place in st.session_state["methods"].selection.rows:
            visit.apply(rows[place][0])

    st.caption(
        _(
            "Each method at the cell that is best for your goal, without merge. Choose a row to "
            "apply it. Small differences are noise: see the interval on the Map tab."
        )
    )
    table = [
        {
            _("Method"): _(WORDINGS[settings.method].title),
            _("Agnostic"): "✓" * settings.agnostic,
            _("Recommended"): wording.choice(settings),
            "F1": f"{tally.f1:.3f}",
            _("Precision"): f"{tally.precision:.3f}",
            _("Recall"): f"{tally.recall:.3f}",
            "mAP": f"{mean_ap:.3f}",
        }
        for settings, tally, mean_ap in rows
    ]
    st.dataframe(
        table, height="content", key="methods", on_select=apply, selection_mode="single-row"
    )


def _best_of_each(
    dataset: Dataset, base: Settings, match_iou: float, goal: Goal, progress: Progress
) -> list[Row]:
    rows, variants = [], list(product(METHODS, (False, True)))
    for done, (method, agnostic) in enumerate(variants, 1):
        swept = sweep(dataset, replace(base, method=method, agnostic=agnostic), match_iou)
        cell = best_cell(goal.rating(swept.total), swept.nearness(base))
        rows.append((swept.settings(cell), swept.total.at(cell), swept.maps[cell[0]].map))
        progress(done, len(variants))
    return sorted(rows, key=lambda row: -float(goal.rating(row[1])))
