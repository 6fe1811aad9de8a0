"""The Tune page's charts. A point that can be clicked carries its cell of the map."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from nms_core import Settings
from nms_core.arrays import Flags
from nms_core.tuning.advice import Advice
from nms_core.tuning.matching import Doubles
from nms_core.tuning.metrics import Tally
from nms_core.tuning.sweep import CONFS, Sweep, axis
from nms_lab.charts import LINES
from nms_lab.i18n import _

NOW = {"symbol": "circle-open", "size": 16, "color": "#FF6A2B", "line_width": 3}
BEST = {"symbol": "star", "size": 17, "color": "#FFFFFF", "line": {"width": 1.5, "color": "#000"}}


def axis_title(settings: Settings) -> str:
    return _("Sigma σ") if axis(settings) == "sigma" else _("IoU threshold")


def map_figure(
    swept: Sweep, values: Doubles, name: str, now: Settings, advice: Advice | None
) -> go.Figure:
    """`values` has a number for each cell. Counts span decades, so they get a log scale."""
    counts = values.dtype.kind == "i"
    scale: dict[str, Any] = {"thickness": 10, "outlinewidth": 0}
    if counts:
        ticks = 10 ** np.arange(len(str(values.max())))
        scale |= {"tickvals": np.log10(ticks + 1), "ticktext": [f"{tick:,}" for tick in ticks]}
    figure = go.Figure(layout={"xaxis_title": _("Confidence"), "yaxis_title": axis_title(now)})
    figure.add_heatmap(
        x=np.arange(len(CONFS)) / len(CONFS),
        y=swept.values,
        z=np.log10(values + 1) if counts else values,
        colorscale="Viridis",
        **({} if values.any() else {"zmin": 0, "zmax": 1}),  # or 0 would lie mid-scale
        colorbar=scale,
        hoverinfo="skip",
    )
    if advice:
        figure.add_scatter(**_outline(advice.plateau, swept), name=_("As good"), hoverinfo="skip")
        _mark(figure, CONFS[advice.cell[1]], swept.values[advice.cell[0]], _("Recommended"), BEST)
    _mark(figure, now.conf_thres, getattr(now, axis(now)), _("Now"), NOW)
    # Streamlit reports a click on a point, but not on a heatmap: so each cell gets an unseen one.
    confs, rows = np.meshgrid(CONFS, swept.values)
    figure.add_scatter(
        x=confs.ravel(),
        y=rows.ravel(),
        customdata=values.ravel(),
        mode="markers",
        marker={"color": "rgba(0,0,0,0)"},
        showlegend=False,
        hovertemplate=f"{name} <b>%{{customdata:{',' if counts else '.3f'}}}</b><br>"
        f"{_('Confidence')} %{{x}}<br>{axis_title(now)} %{{y}}<extra></extra>",
    )
    half = (swept.values[1] - swept.values[0]) / 2
    figure.update_xaxes(range=[-0.005, 0.995], dtick=0.1)
    return figure.update_yaxes(range=[swept.values[0] - half, swept.values[-1] + half])


def _outline(cells: Flags, swept: Sweep) -> dict[str, Any]:
    """The edges between chosen cells and the others, as one broken line."""
    padded, step = np.pad(cells, 1), swept.values[1] - swept.values[0]
    upright = np.argwhere(np.diff(padded, axis=1)[1:-1])
    level = np.argwhere(np.diff(padded, axis=0)[:, 1:-1])
    starts = np.concatenate([upright, level])
    ends = np.concatenate([np.add(upright, (1, 0)), np.add(level, (0, 1))])
    points = np.stack([starts, ends, np.full_like(starts, np.nan, float)], axis=1).reshape(-1, 2)
    rows, columns = (points - 0.5).T
    line = {"color": "#E0409A", "width": 2.5}
    return {"x": columns / len(CONFS), "y": swept.values[0] + rows * step, "line": line}


def _mark(figure: go.Figure, x: float, y: float, name: str, marker: dict[str, Any]) -> None:
    figure.add_scatter(
        x=[x],
        y=[y],
        name=name,
        mode="markers",
        marker=marker,
        hoverinfo="skip",
        cliponaxis=False,
        unselected={"marker": {"opacity": 1}},
    )


def map_line_figure(swept: Sweep, precisions: Doubles, now: Settings) -> go.Figure:
    """`precisions` is (values, matching IoUs)."""
    figure = go.Figure(layout={"xaxis_title": axis_title(now), "yaxis_hoverformat": ".3f"})
    lines = {"mAP": precisions.mean(axis=1), "mAP50": precisions[:, 0]}
    for (name, values), line in zip(lines.items(), LINES, strict=False):
        figure.add_scatter(x=swept.values, y=values, name=name, line=line, mode="lines+markers")
    return figure.add_vline(getattr(now, axis(now)), line={"color": NOW["color"], "width": 2})


def curve_figure(along: Tally, now: Tally) -> go.Figure:
    """`along` has the counts at each of CONFS."""
    figure = go.Figure(layout={"xaxis_title": _("Recall"), "yaxis_title": _("Precision")})
    figure.add_scatter(
        x=along.recall,
        y=np.where(along.boxes > 0, along.precision, np.nan),
        customdata=CONFS,
        mode="lines+markers",
        line=LINES[0],
        marker={"size": 4},
        showlegend=False,
        hovertemplate=f"{_('Confidence')} %{{customdata}}<br>{_('Precision')} %{{y:.3f}}<br>"
        f"{_('Recall')} %{{x:.3f}}<extra></extra>",
    )
    _mark(figure, now.recall, now.precision, _("Now"), NOW)
    return figure.update_xaxes(range=[0, 1]).update_yaxes(range=[0, 1.03])
