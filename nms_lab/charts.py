"""The Compare page's charts, and the look that every chart shares."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from nms_core import Settings, non_max_suppression
from nms_core.predictions import Predictions
from nms_lab import state
from nms_lab.i18n import _
from nms_lab.narration.methods import WORDINGS
from nms_lab.viewer.comparison import LETTERS

# Nearer to IoU 1 nothing is removed, which would flatten the rest.
THRESHOLDS = np.arange(1, 48) / 50
# Colour and dash both differ, so that lines which coincide can still be told apart.
LINES = (
    {"color": "#2B86C5", "dash": "solid"},
    {"color": "#E69F00", "dash": "dash"},
    {"color": "#009E73", "dash": "dot"},
    {"color": "#CC79A7", "dash": "dashdot"},
    {"color": "#8794A3", "dash": "longdash"},
)


def kept_against_thresholds() -> None:
    visit = state.visit()
    st.subheader(_("Boxes kept against each threshold"), anchor=False)
    st.caption(_("Each line moves one threshold of one side. The dot is where that side is now."))
    axes = {"conf_thres": _("Confidence"), "iou_thres": _("IoU threshold")}
    for column, (field, title) in zip(st.columns(2), axes.items(), strict=True):
        figure = kept_figure(visit.scene.capture.predictions, visit.sides, field)
        with column:
            show(figure.update_layout(xaxis_title=title, yaxis_title=_("Boxes kept")), field)


def kept_figure(predictions: Predictions, sides: Sequence[Settings], field: str) -> go.Figure:
    figure = go.Figure(layout={"yaxis_rangemode": "tozero"})
    for letter, line, side in zip(LETTERS, LINES, sides, strict=False):
        now = getattr(side, field)
        values = np.union1d(THRESHOLDS, now)
        changes: list[dict[str, Any]] = [{field: value} for value in values]
        figure.add_scatter(
            x=values,
            y=[_kept(predictions, replace(side, **change)) for change in changes],
            name=f"{letter} · {_(WORDINGS[side.method].title)}",
            mode="lines+markers",
            line=line,
            marker={"size": np.where(values == now, 12, 0), "opacity": 1, "line_width": 0},
        )
    return figure


def _kept(predictions: Predictions, settings: Settings) -> int:
    batch = predictions.values[None]
    return len(non_max_suppression(batch, **vars(settings), layout=predictions.layout)[0])


def speed_figure(times: Mapping[int, Mapping[str, float]]) -> go.Figure:
    figure = go.Figure()
    for name, line in zip(next(iter(times.values())), LINES, strict=False):
        milliseconds = [each[name] * 1000 for each in times.values()]
        figure.add_scatter(x=list(times), y=milliseconds, name=name, line=line)
    figure.update_xaxes(type="log", title=_("Boxes"), tickvals=list(times), tickformat=",")
    return figure.update_yaxes(
        type="log", title=_("Milliseconds"), dtick=1, tickformat="~r", hoverformat=".3r"
    )


def show(figure: go.Figure, key: str, height: int | None = 320, **options: Any) -> None:
    """Without a `height`, a style sheet gives it."""
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom"}
    hover = figure.layout.hovermode or "x unified"
    figure.update_layout(height=height, margin={"t": 24, "b": 0}, legend=legend, hovermode=hover)
    options["height"] = "content" if height else "stretch"
    st.plotly_chart(figure, key=key, config={"displayModeBar": False}, **options)
