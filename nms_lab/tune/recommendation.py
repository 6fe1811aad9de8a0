"""The card beside the map: the user's goal, and the settings that serve it best."""

import streamlit as st

from nms_core.tuning.advice import Advice, Goal, advise
from nms_core.tuning.sweep import Sweep
from nms_lab import state
from nms_lab.i18n import _
from nms_lab.narration import advice as wording
from nms_lab.tune import choices
from nms_lab.tune.study import Study
from nms_lab.widgets import plain_text

USUAL_FLOOR = 0.9


def goal() -> Goal:
    """As last chosen. It outlives its widgets, which exist only on the first tab."""
    chosen: Goal = st.session_state.get("goal", Goal())
    return chosen


def advice_for(study: Study, swept: Sweep) -> Advice:
    visit = state.visit()
    return advise(swept, study.judged(visit.settings, visit.match_iou), goal())


def recommendation(study: Study, swept: Sweep) -> Advice | None:
    if not study.dataset.labelled:
        plain_text(
            _("Without labels the map counts boxes. Add labels to get a recommendation."), "hint"
        )
        return None
    _choose_goal()
    visit, advice = state.visit(), advice_for(study, swept)
    if not advice.finds_objects:
        plain_text(wording.nothing_found(), "remark")
        return None
    best = swept.settings(advice.cell)
    plain_text(wording.choice(best), "lead")
    plain_text(wording.scores(advice.best), "hint")
    if advice.reached:
        plain_text(wording.plateau(advice, swept), "hint")
    verdict = wording.gain(advice, goal())
    convincing = advice.reached and advice.gain and advice.gain.low > 0
    plain_text(verdict, "gain" if convincing else "remark")
    st.button(
        _("Apply"),
        "apply_advice",
        on_click=visit.apply,
        args=(best,),
        type="primary",
        disabled=best == visit.settings,
        width="stretch",
    )
    return advice


def _choose_goal() -> None:
    titles = {"f1": _("Best F1"), "recall": _("Best recall at precision")}
    floor = None
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        if choices.dropdown("goal_kind", _("Goal"), titles, filter_mode=None) == "recall":
            floor = st.number_input(
                _("Precision floor"),
                0.0,
                1.0,
                USUAL_FLOOR,
                0.01,
                key="goal_floor",
                label_visibility="collapsed",
                width=60,
                persist_state="session",
            )
    st.session_state["goal"] = Goal(floor)
