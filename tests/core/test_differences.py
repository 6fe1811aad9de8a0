"""Where we differ from YOLOv5 on purpose: a test or two for each difference."""

import itertools
import time

import numpy as np
import pytest
import torch

from nms_core import Settings, Verdict, explain, nms, non_max_suppression
from tests.core.helpers import raw, torchvision_keep

BOX, NEAR, FAR = [0, 0, 100, 100], [10, 0, 110, 100], [300, 300, 340, 340]


def test_no_time_limit_leaves_images_empty(backend, monkeypatch):
    batch = np.repeat(raw([BOX], [0.5]), 50, axis=0)
    hours = itertools.count(time.time(), 3600)
    with monkeypatch.context() as patch:
        for clock in ("time", "monotonic", "perf_counter"):
            patch.setattr(time, clock, lambda: next(hours))
        found = non_max_suppression(batch, backend=backend)
    assert [each.tolist() for each in found] == [[[*BOX, 0.5, 0]]] * 50


@pytest.mark.parametrize(
    ("boxes", "classes", "exact", "with_offset"),
    [
        pytest.param([[0, 0, 10, 10], [0, 0, 4.51, 10]], [79, 79], 1, 2, id="rounded to 1/16 px"),
        pytest.param([[0.5, 0.5, 0.52, 0.52]] * 2, [79, 79], 1, 2, id="boxes from 0 to 1"),
        pytest.param([np.add(BOX, 7680), BOX], [0, 1], 2, 1, id="classes collide"),
    ],
)
def test_the_class_offset_does_harm_only_if_asked_for(backend, boxes, classes, exact, with_offset):
    batch = raw(boxes, [0.9, 0.8], classes)
    assert len(non_max_suppression(batch, backend=backend)[0]) == exact
    assert len(non_max_suppression(batch, max_wh=7680, backend=backend)[0]) == with_offset


def test_max_wh_keeps_what_one_pass_over_the_moved_boxes_keeps(backend):
    rng = np.random.default_rng(0)
    corner = rng.integers(0, 256, (500, 2)) / 256
    boxes = np.float32(np.hstack([corner, corner + rng.integers(16, 128, (500, 2)) / 256]))
    scores, classes = np.float32(rng.uniform(0.3, 1, 500)), rng.integers(77, 80, 500)
    keep = torchvision_keep(boxes + np.float32(classes[:, None] * 7680), scores, 0.45)
    assert keep != torchvision_keep(boxes, scores, 0.45, classes)
    batch = raw(boxes, scores, classes)
    (found,) = non_max_suppression(batch, max_det=500, max_wh=7680, backend=backend)
    np.testing.assert_array_equal(found, np.column_stack([boxes, scores, classes])[keep])


def test_merge_works_from_3000_candidates_on(backend):
    batch = raw([BOX, NEAR] * 2000, [0.75, 0.5] * 2000)
    (found,) = non_max_suppression(batch, merge=True, backend=backend)
    np.testing.assert_allclose(found, [[4, 0, 104, 100, 0.75, 0]], atol=0.01)


@pytest.mark.parametrize(("box", "iou"), [([5, 5, 5, 5], 0.45), (BOX, 1.0)])
def test_merge_gives_no_nan_since_a_box_supports_itself(backend, box, iou):
    batch = raw([box, FAR], [0.75, 0.5])
    (found,) = non_max_suppression(batch, 0.25, iou, merge=True, redundant=False, backend=backend)
    assert found.tolist() == [[*box, 0.75, 0], [*FAR, 0.5, 0]]


def test_rows_that_are_not_finite_are_left_out_and_named(backend):
    batch = raw([BOX] * 5, [0.5, np.inf, 0.9, 0.9, 0.1])
    batch[0, 2, 0] = batch[0, 3, 5] = batch[0, 4, 0] = np.nan
    trace = explain(batch, backend=backend)
    assert trace.detections.tolist() == [[*BOX, 0.5, 0]]
    assert trace.not_finite.tolist() == [False, True, True, True, False]
    assert trace.fate(1).verdict is Verdict.NOT_FINITE
    assert trace.fate(4).verdict is Verdict.LOW_OBJECTNESS  # no stage reads its box


def test_finite_values_whose_corners_overflow_are_left_out(backend):
    batch = np.float32([[[3e38, 0, 3e38, 1, 0.9, 1], [50, 50, 100, 100, 0.5, 1]]])
    trace = explain(batch, backend=backend)
    assert trace.detections.tolist() == [[*BOX, 0.5, 0]]
    assert trace.fate(0).verdict is Verdict.NOT_FINITE


def test_half_precision_is_widened_before_any_arithmetic(backend):
    half = np.float16([[[1001, 1001, 601, 601, 0.9, 0.7]] * 2])  # the area overflows float16
    score = np.float32(half[0, 0, 4]) * np.float32(half[0, 0, 5])
    assert score != half[0, 0, 4] * half[0, 0, 5]
    for batch in (half, torch.from_numpy(half)):
        (found,) = non_max_suppression(batch, backend=backend)
        assert found.tolist() == [[700.5, 700.5, 1301.5, 1301.5, score, 0]]


def test_ties_go_to_the_lower_row_and_then_the_lower_class(backend):
    batch = np.float32([[[row * 20, 0, 10, 10, 1, 0.5, 0.5, 0.5] for row in range(100)]])
    (best,) = non_max_suppression(batch, backend=backend)
    assert best[:, [2, 5]].tolist() == [[row * 20 + 5, 0] for row in range(100)]
    (every,) = non_max_suppression(batch, multi_label=True, max_nms=200, backend=backend)
    in_order = [[row * 20 + 5, cls] for row in range(100) for cls in range(3)]
    assert every[:, [2, 5]].tolist() == in_order[:200]


def test_reversed_corners_are_put_in_order(backend):
    boxes, scores = [[60, 20, 10, 70], [10, 70, 60, 20]], [0.75, 0.5]
    assert nms(boxes, scores, 0.5, backend=backend).tolist() == [0]
    (found,) = non_max_suppression(raw(boxes, scores), backend=backend)
    assert found.tolist() == [[10, 20, 60, 70, 0.75, 0]]


def test_the_trace_names_what_each_cap_cut(backend):
    batch = raw([BOX, FAR, NEAR, NEAR], [0.9, 0.8, 0.7, 0.6])
    trace = explain(batch, Settings(max_det=1, max_nms=3), backend=backend)
    assert [trace.fate(row).verdict for row in range(4)] == [
        Verdict.KEPT,
        Verdict.CUT_BY_MAX_DET,
        Verdict.SUPPRESSED,
        Verdict.CUT_BY_MAX_NMS,
    ]


def test_a_bad_argument_is_a_value_error_that_names_it(backend):
    with pytest.raises(ValueError, match=r"conf_thres must be a number from 0 to 1, got 25"):
        non_max_suppression(raw([BOX], [0.5]), 25, backend=backend)


@pytest.mark.parametrize("zeros", [np.zeros, torch.zeros])
def test_empty_images_get_an_output_each(backend, zeros):
    first, second = non_max_suppression(zeros((2, 10, 8)), backend=backend)
    assert first.shape == second.shape == (0, 6)
    assert first is not second
