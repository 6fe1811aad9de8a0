"""A scene for each cause of a miss, small enough to work out on paper."""

from dataclasses import replace

import numpy as np
import pytest

from nms_core import Settings, Verdict, explain
from nms_core.geometry import Geometry
from nms_core.labels import Labels
from nms_core.tuning.diagnosis import Cause, Diagnosis
from nms_core.tuning.remedies import Cost, remedy
from tests.core.helpers import in_layout

GEOMETRY = Geometry.of("photo", (1000, 100), (1000, 100))
OBJECT, FAR = (0, 100), (500, 600)  # every box is a strip of full height, so IoU is one of lengths


def row(strip, objectness, *probabilities):
    left, right = strip
    return [(left + right) / 2, 50, right - left, 100, objectness, *(probabilities or (1, 0))]


def diagnosis(rows, objects=(OBJECT,), layout="yolov5", match_iou=0.5, **settings):
    """The objects are of class 0, and the first is the one in question."""
    boxes = np.array([(left, 0, right, 100) for left, right in objects], np.float64)
    no = np.zeros(len(boxes), bool)
    labels = Labels(boxes, np.zeros(len(boxes), np.int64), no, no, np.ones(2, bool))
    table = in_layout(np.array(rows, np.float32), layout)
    trace = explain(table, Settings(**settings), layout=layout)
    return Diagnosis(trace, GEOMETRY, labels, match_iou)


NEIGHBOUR = (30, 130)  # IoU 70 / 130 = 0.538 with OBJECT
CROWDED = {"rows": [row(NEIGHBOUR, 0.9), row(OBJECT, 0.4)], "objects": [OBJECT, NEIGHBOUR]}
THIRD = {"rows": [row(FAR, 0.9), row((700, 800), 0.8), row(OBJECT, 0.7), row((850, 950), 0.6)]}
# fmt: off
SCENES = {
    "no row": ({"rows": [row((70, 170), 0.1)]}, Cause.NO_ROW, None),
    "only a broken row": ({"rows": [row(OBJECT, np.nan)]}, Cause.NO_ROW, None),
    "objectness": ({"rows": [row(OBJECT, 0.187)]}, Cause.LOW_OBJECTNESS, {"conf_thres": 0.18}),
    "a score on a step": ({"rows": [row(OBJECT, 0.2)]}, Cause.LOW_OBJECTNESS, {"conf_thres": 0.19}),
    "a tiny score": ({"rows": [row(OBJECT, 0.0057)]}, Cause.LOW_OBJECTNESS, {"conf_thres": 0.005}),
    "under the floor": ({"rows": [row(OBJECT, 0.0005)]}, Cause.LOW_OBJECTNESS, None),
    "score": ({"rows": [row(OBJECT, 0.5, 0.31, 0)]}, Cause.LOW_SCORE, {"conf_thres": 0.15}),
    "score, YOLOv8": (
        {"rows": [row(OBJECT, 1, 0.155, 0)], "layout": "yolov8"},
        Cause.LOW_SCORE, {"conf_thres": 0.15}),
    "other class": ({"rows": [row(OBJECT, 1, 0.4, 0.6)]}, Cause.OTHER_CLASS, {"multi_label": True}),
    "other class, and low": ({"rows": [row(OBJECT, 1, 0.1, 0.9)]}, Cause.OTHER_CLASS, None),
    "filtered": ({"rows": [row(OBJECT, 0.9)], "classes": [1]}, Cause.FILTERED, {"classes": (0, 1)}),
    "suppressed": (CROWDED, Cause.SUPPRESSED, {"iou_thres": 0.54}),
    # 0.4 exp(-0.29 / sigma) passes 0.25 from sigma 0.617, and at sigma 0.5 it is 0.224.
    "faded": (CROWDED | {"method": "soft_gaussian"}, Cause.SUPPRESSED, {"conf_thres": 0.22}),
    "faded, over a false box": (
        CROWDED | {"rows": [*CROWDED["rows"], row(FAR, 0.24)], "method": "soft_gaussian"},
        Cause.SUPPRESSED, {"sigma": 0.62}),
    "agnostic": (
        {"rows": [row(OBJECT, 0.9, 0, 1), row(OBJECT, 0.5), row((1, 100), 0.4)], "agnostic": True},
        Cause.SUPPRESSED, {"agnostic": False}),
    "max_det": (THIRD | {"max_det": 1}, Cause.CAPPED, {"max_det": 3}),
    "max_nms": (THIRD | {"max_nms": 1}, Cause.CAPPED, {"max_nms": 3}),
    "both caps": (THIRD | {"max_nms": 1, "max_det": 1}, Cause.CAPPED, None),
    "merge drops": (
        {"rows": [row(OBJECT, 0.9), row(FAR, 0.8)], "merge": True},
        Cause.DROPPED, {"redundant": False}),
    "badly placed": ({"rows": [row((0, 40), 0.9)]}, Cause.BADLY_PLACED, None),
    "merge moves": (
        {"rows": [row((0, 52), 0.9), row((0, 30), 0.8)], "merge": True},
        Cause.BADLY_PLACED, {"merge": False}),
    "taken": (CROWDED | {"rows": [row(NEIGHBOUR, 0.9)]}, Cause.TAKEN, None),
    "a stricter match": (
        {"rows": [row((0, 70), 0.9)], "match_iou": 0.75}, Cause.BADLY_PLACED, None),
}
# fmt: on


@pytest.mark.parametrize(("scene", "cause", "change"), SCENES.values(), ids=SCENES)
def test_cause_and_remedy(scene, cause, change):
    held = diagnosis(**scene)
    assert 0 in held.review.missed
    assert held.miss(0).cause is cause
    found = remedy(held, 0)
    assert (found and found.settings) == (change and replace(held.trace.settings, **change))


@pytest.mark.parametrize(
    ("method", "verdict"), [("greedy", Verdict.SUPPRESSED), ("soft_linear", Verdict.FADED)]
)
def test_the_remover_is_named(method, verdict):
    held = diagnosis(**CROWDED, method=method)
    fate = held.miss(0).fate
    assert (fate.verdict, fate.row, held.trace.candidates.rows[fate.by]) == (verdict, 1, 0)
    assert fate.overlap == pytest.approx(70 / 130)


def test_the_row_that_got_furthest_tells():
    rows = [row(OBJECT, 0.1), row(OBJECT, 0.9, 0.1, 0), *CROWDED["rows"]]
    miss = diagnosis(rows, CROWDED["objects"]).miss(0)
    assert (miss.cause, miss.fate.row) == (Cause.SUPPRESSED, 3)


def test_a_lower_iou_threshold_can_be_the_remedy():
    """The best box then removes the middle one, which no longer removes the object's."""
    rows = [row((40, 140), 0.9), row((0, 100), 0.8), row((0, 70), 0.7)]  # IoU 0.429, 0.7 and 0.214
    found = remedy(diagnosis(rows, [(0, 45)]), 0)
    assert (found.field, found.settings.iou_thres) == ("iou_thres", 0.42)


def test_a_window_between_two_hundredths_is_found():
    """With room for two boxes, the object's must survive (0.533) and the false one not (0.538)."""
    rows = [row((100, 200), 0.9), row((130, 230), 0.8), row((69.6, 169.6), 0.7)]
    found = remedy(diagnosis(rows, [(60, 160)], match_iou=0.8, max_det=2), 0)
    assert found.settings.iou_thres == 0.534


def test_the_cost_counts_the_whole_image():
    rows = [row(OBJECT, 0.187), row(FAR, 0.2), row((700, 800), 0.19), row((850, 950), 0.1)]
    assert remedy(diagnosis(rows, [OBJECT, FAR]), 0).cost == Cost(gained=2, lost=0, false=1)
