"""Timing our backends against torchvision and OpenCV, on the machine that serves the page."""

import threading
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np
import streamlit as st

from nms_core import nms
from nms_core.arrays import Floats
from nms_core.predictions import Predictions
from nms_lab import charts, devices, state
from nms_lab.i18n import _
from nms_lab.timing import Call, duration, race

BOX_COUNTS = (30, 100, 300, 1000, 3000, 10_000, 25_000)
IOU = 0.45
_one_at_a_time = threading.Lock()  # two at once would slow each other, and everyone else


@st.fragment
def speed_test() -> None:
    predictions = state.visit().scene.capture.predictions
    st.subheader(_("Speed on this machine"), anchor=False)
    st.caption(_("Greedy NMS at IoU 0.45 on this scene's best rows, all as one class."))
    if st.button(_("Time it"), type="primary"):
        bar = st.progress(0.0, _("Loading torch…"))
        with _one_at_a_time:
            st.session_state["times"] = measure(predictions, bar.progress)
        bar.empty()
    if times := st.session_state.get("times"):
        charts.show(charts.speed_figure(times), "speed")
        count = max(times)
        each = ", ".join(f"{name} {duration(time)}" for name, time in times[count].items())
        st.caption(_("At {count} boxes: {times}.", count=f"{count:,}", times=each))


def measure(
    predictions: Predictions, progress: Callable[[float, str], object]
) -> dict[int, dict[str, float]]:
    summary = predictions.summary
    usable = np.flatnonzero(summary.finite)
    best = usable[np.argsort(-summary.best_score[usable], kind="stable")]
    counts = sorted({min(count, len(best)) for count in BOX_COUNTS} - {0})
    times = {}
    for done, count in enumerate(counts):
        rows = np.sort(best[:count])
        calls = _contestants(summary.boxes[rows], summary.best_score[rows])
        progress(done / len(counts), _("Timing {count} boxes…", count=f"{count:,}"))
        times[count] = race(calls)
    return times


def _contestants(boxes: Floats, scores: Floats) -> dict[str, Call]:
    """Each gets its input in its own form beforehand, so only the NMS is timed."""
    import torch
    import torchvision

    tensors = torch.from_numpy(boxes), torch.from_numpy(scores)
    rects = np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]]).astype(np.float64)
    calls: dict[str, Call] = {
        "NMS Lab · cpu": partial(nms, boxes, scores, IOU),
        "NMS Lab · torchvision": partial(nms, *tensors, IOU, backend="torchvision"),
        "torchvision": partial(torchvision.ops.nms, *tensors, IOU),
        "OpenCV": partial(cv2.dnn.NMSBoxes, rects, scores, 0.0, IOU),  # type: ignore[arg-type]
    }
    if gpu := devices.may_have_gpu() and devices.torch_gpu():
        on_gpu = tensors[0].to(gpu[0]), tensors[1].to(gpu[0])
        calls[f"NMS Lab · {gpu[1]}"] = lambda: nms(*on_gpu, IOU).cpu()
    return calls
