"""The Tune page's first tab: the map, the recommendation and the two curves."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from nms_core.tuning.advice import Advice
from nms_core.tuning.dataset import FLOOR
from nms_core.tuning.metrics import Tally
from nms_core.tuning.sweep import CONFS, Sweep, at, axis
from nms_lab import charts, state
from nms_lab.i18n import N_, _, class_name
from nms_lab.tune import choices, figures
from nms_lab.tune.recommendation import recommendation
from nms_lab.tune.study import Study

MEASURES = {"f1": "F1", "precision": N_("Precision"), "recall": N_("Recall")}
EVERY_CLASS = -1


def overview(study: Study) -> None:
    visit, labelled = state.visit(), study.dataset.labelled
    swept = study.swept(visit.settings, visit.match_iou)
    left, right = st.columns([5, 2])
    with right, st.container(border=True, key="advice"):
        advice = recommendation(study, swept)
    with left:
        with st.container(horizontal=True, vertical_alignment="center"):
            measure = _choose_measure() if labelled else "boxes"
            cls = _choose_class(study, swept)
        _map(swept, measure, cls, advice if cls == EVERY_CLASS else None)
    if labelled:
        _curves(study, swept, cls)


def _choose_measure() -> str:
    titles = {key: _(title) for key, title in MEASURES.items()}
    return choices.segments("measure", _("Measure"), titles)


def _choose_class(study: Study, swept: Sweep) -> int:
    dataset = study.dataset
    counts = dataset.objects_by_class if dataset.labelled else swept.by_class.boxes[0, 0]
    titles = {EVERY_CLASS: _("All classes")} | {
        cls: class_name(dataset.names[cls]) + (f" ({counts[cls]:,})" if dataset.labelled else "")
        for cls in np.argsort(-counts, kind="stable").tolist()
        if counts[cls]
    }
    return choices.dropdown(f"class_{study.key}", _("Class"), titles, width=220)


def _of_class(by_class: Tally, cls: int) -> Tally:
    return by_class.pooled() if cls == EVERY_CLASS else Tally(*(n[..., cls] for n in by_class))


def _map(swept: Sweep, measure: str, cls: int, advice: Advice | None) -> None:
    def apply(point: dict[str, Any]) -> None:
        visit = state.visit()
        visit.apply(at(visit.settings, point["y"], point["x"]))

    values = getattr(_of_class(swept.by_class, cls), measure)
    name = _(MEASURES[measure]) if measure in MEASURES else _("Boxes kept")
    figure = figures.map_figure(swept, values, name, state.visit().settings, advice)
    _clickable(figure, "map", apply)


def _curves(study: Study, swept: Sweep, cls: int) -> None:
    visit = state.visit()
    settings = visit.settings

    def apply_iou(point: dict[str, Any]) -> None:
        visit.apply(replace(visit.settings, **{axis(visit.settings): point["x"]}))

    def apply_conf(point: dict[str, Any]) -> None:
        visit.apply(replace(visit.settings, conf_thres=CONFS[point["point_index"]]))

    present = np.flatnonzero(study.dataset.objects_by_class) if cls == EVERY_CLASS else [cls]
    if not len(present):
        return
    left, right = st.columns(2)
    with left:
        figure = figures.map_line_figure(swept, swept.precisions[:, present].mean(axis=1), settings)
        figure.update_yaxes(title=_("At confidence {conf}", conf=FLOOR))
        _clickable(figure, "mean_ap", apply_iou)
    with right:
        line, row = study.curve(settings, visit.match_iou)
        now = study.judged(settings, visit.match_iou).by_class().at(0)
        figure = figures.curve_figure(_of_class(line.by_class.at(row), cls), _of_class(now, cls))
        _clickable(figure, "curve", apply_conf)


def _clickable(figure: go.Figure, key: str, on_click: Callable[[dict[str, Any]], None]) -> None:
    def selected() -> None:
        for point in st.session_state[key].selection.points[:1]:
            on_click(point)

    figure.update_xaxes(fixedrange=True, title_standoff=10).update_yaxes(fixedrange=True)
    figure.update_layout(hovermode="closest", hoverdistance=-1)
    charts.show(figure, key, None, on_select=selected, selection_mode="points")
