"""The viewer's picture drawn in the two usual ways, for `benchmarks.drawing` to time.

Both use our own NMS, a fragment and our Streamlit settings, so only the drawing differs.
"""

import base64
from dataclasses import replace

import cv2
import numpy as np
import plotly.graph_objects as go
import streamlit as st

from nms_core.arrays import Floats
from nms_core.io.images import size_of, to_jpeg
from nms_lab.options import from_query
from nms_lab.samples import load_sample
from nms_lab.viewer.frames import View

SCENE = load_sample(st.query_params["scene"])


def view_at_the_slider() -> View:
    settings = from_query(st.query_params.to_dict())[0]
    iou = st.slider("IoU", 0.0, 1.0, 0.45, 0.01)
    return View(SCENE.capture, replace(settings, iou_thres=iou))


@st.fragment
def with_opencv() -> None:
    view = view_at_the_slider()
    step = st.session_state["step"] = st.session_state.get("step", 1) + st.button("Next")
    trace, before, after = view.trace, SCENE.image.copy(), SCENE.image.copy()
    for image, ranks, colour, width in (
        (before, slice(None), (233, 180, 86), 1),
        (before, trace.decided_in == step, (43, 106, 255), 2),
        (after, trace.keep[:step], (233, 180, 86), 3),
    ):
        for x1, y1, x2, y2 in view.boxes[ranks].astype(int).tolist():
            cv2.rectangle(image, (x1, y1), (x2, y2), colour, width)
    st.image(np.hstack([before, after]), channels="BGR", width=1000)


def outlines(boxes: Floats, side: int) -> go.Scatter:
    """One trace for all the boxes, which is far quicker than a shape for each."""
    gap = np.full((len(boxes), 1), np.nan, np.float32)
    x, y = (np.hstack([boxes[:, at], gap]).ravel() for at in ([0, 2, 2, 0, 0], [1, 1, 3, 3, 1]))
    return go.Scatter(x=x + side * size_of(SCENE.image)[0], y=y, mode="lines", line={"width": 1})


@st.cache_data
def photo() -> str:
    return "data:image/jpeg;base64," + base64.b64encode(to_jpeg(SCENE.image, 2048)).decode()


@st.fragment
def with_plotly() -> None:
    """The steps are frames, so stepping stays in the browser."""
    view, (width, height) = view_at_the_slider(), size_of(SCENE.image)
    trace, boxes = view.trace, view.boxes
    steps = [
        [outlines(boxes[trace.decided_in == step], 0), outlines(boxes[trace.keep[:step]], 1)]
        for step in range(1, len(trace.keep) + 1)
    ]
    frames = [go.Frame(data=data, traces=[1, 2], name=str(i)) for i, data in enumerate(steps)]
    at_once = {"mode": "immediate", "frame": {"duration": 0, "redraw": False}}
    at_once["transition"] = {"duration": 0}
    buttons = [
        {"label": f"Step {i}", "method": "animate", "args": [[str(i)], at_once]} for i in range(4)
    ]
    placed = {"xref": "x", "yref": "y", "y": 0, "sizex": width, "sizey": height, "layer": "below"}
    figure = go.Figure([outlines(boxes, 0), *steps[0]], frames=frames)
    figure.update_layout(
        images=[{"source": photo(), "x": x, **placed} for x in (0, width)],
        updatemenus=[{"type": "buttons", "buttons": buttons}],
        xaxis_range=[0, 2 * width],
        yaxis_range=[height, 0],
        showlegend=False,
        title=f"IoU {trace.settings.iou_thres}",
    )
    st.plotly_chart(figure, width=1000, key="figure")


st.set_page_config(layout="wide")
(with_plotly if st.query_params["way"] == "plotly" else with_opencv)()
