"""Each method at its own best cell, with agnostic off and on."""

import html
from dataclasses import replace
from functools import partial
from itertools import product

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from nms_core import Settings
from nms_core.io.progress import Progress
from nms_core.settings import METHODS
from nms_core.tuning.advice import Goal, best_cell
from nms_core.tuning.dataset import Dataset
from nms_core.tuning.metrics import Tally
from nms_core.tuning.sweep import Sweep, base_of, sweep
from nms_lab import state
from nms_lab.i18n import _
from nms_lab.narration import advice as wording
from nms_lab.narration.methods import WORDINGS
from nms_lab.options import DEFAULTS
from nms_lab.tune.recommendation import goal
from nms_lab.tune.study import Study
from nms_lab.widgets import plain_text

Row = tuple[Settings, Tally, float]  # the best settings, their counts, and their mAP


def methods(study: Study) -> None:
    visit = state.visit()
    # Without all that a row sets, so that applying one does not start the sweeps again.
    plain = replace(visit.settings, method="greedy", agnostic=False, merge=False)
    base = base_of(replace(plain, sigma=DEFAULTS.sigma))
    work = partial(_sweep_each, study.dataset, base, visit.match_iou)
    sweeps = study.remember(("methods", base, visit.match_iou), work)
    rows = _best_of_each(sweeps, visit.settings, goal())
    if not any(tally.right for _settings, tally, _map in rows):
        plain_text(wording.nothing_found(), "remark")
        return
    st.caption(
        _(
            "Each method at the cell that is best for your goal, without merge. Small differences "
            "are noise: see the interval on the Map tab."
        )
    )
    with st.container(key="methods"):
        _line(_("Method"), _("Recommended"), "F1", _("Precision"), _("Recall"), "mAP")
        for place, (settings, tally, mean_ap) in enumerate(rows):
            title = _(WORDINGS[settings.method].title) + (" · " + _("Agnostic")) * settings.agnostic
            scores = (f"{each:.3f}" for each in (tally.f1, tally.precision, tally.recall, mean_ap))
            _line(title, wording.choice(settings), *scores).button(
                "✓ " + _("In use") if settings == visit.settings else _("Apply"),
                f"apply_method_{place}",
                on_click=visit.apply,
                args=(settings,),
            )


def _line(*cells: str) -> DeltaGenerator:
    """A row of the table, with room for a button. Streamlit's own tables are only a canvas."""
    line = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    line.html("".join(f"<span>{html.escape(cell)}</span>" for cell in cells))
    return line


def _sweep_each(
    dataset: Dataset, base: Settings, match_iou: float, progress: Progress
) -> list[Sweep]:
    sweeps, variants = [], list(product(METHODS, (False, True)))
    for method, agnostic in variants:
        swept = sweep(dataset, replace(base, method=method, agnostic=agnostic), match_iou)
        sweeps.append(swept.pooled())
        progress(len(sweeps), len(variants))
    return sweeps


def _best_of_each(sweeps: list[Sweep], now: Settings, goal: Goal) -> list[Row]:
    rows = []
    for swept in sweeps:
        cell = best_cell(goal.rating(swept.total), swept.nearness(now))
        rows.append((swept.settings(cell), swept.total.at(cell), swept.maps[cell[0]].map))
    return sorted(rows, key=lambda row: -float(goal.rating(row[1])))
