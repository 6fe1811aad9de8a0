"""The methods other than greedy, against arithmetic, OpenCV, torchvision and the peers' cases."""

import json
import tracemalloc

import cv2
import numpy as np
import pytest
import torch
import torchvision

from nms_core import Settings, Verdict, explain, non_max_suppression, soft_nms
from nms_core.settings import METHODS, SOFT_METHODS
from nms_lab.samples import load_sample
from tests.core import oracle
from tests.core.helpers import assert_matches_oracle, clustered_rows, raw, spoil

CHAIN = raw([[0, 0, 100, 100], [30, 0, 130, 100], [60, 0, 160, 100]], [0.9, 0.8, 0.7])
NESTED = raw([[0, 0, 200, 100], [20, 20, 70, 60]], [0.9, 0.6])


def scores_of(batch, **options):
    return non_max_suppression(batch, **options)[0][:, 4].tolist()


def whole_boxes(rng, count):
    """As x, y, width, height, which OpenCV takes, and as corners."""
    rects = np.hstack([rng.integers(0, 200, (count, 2)), rng.integers(10, 90, (count, 2))])
    return rects, np.hstack([rects[:, :2], rects[:, :2] + rects[:, 2:]]).astype(np.float32)


def test_under_fast_a_removed_box_still_removes(backend):
    assert scores_of(CHAIN, iou_thres=0.5, backend=backend) == pytest.approx([0.9, 0.7])
    trace = explain(CHAIN, Settings(iou_thres=0.5, method="fast"), backend=backend)
    assert (trace.keep.tolist(), trace.winners.tolist()) == ([0], [0, 1, 2])
    assert (trace.fate(2).by, trace.fate(2).iteration) == (1, 2)


def test_ios_removes_a_nested_box(backend):
    assert len(scores_of(NESTED, backend=backend)) == 2
    fate = explain(NESTED, Settings(method="ios"), backend=backend).fate(1)
    assert (fate.verdict, fate.overlap) == (Verdict.SUPPRESSED, 1.0)


def test_a_faded_box_lists_the_decays_that_did_it(backend):
    settings = Settings(conf_thres=0.3, method="soft_gaussian")
    fate = explain(CHAIN, settings, backend=backend).fate(1)
    weight = np.exp(-((70 / 130) ** 2) / 0.5)
    assert (fate.verdict, fate.iteration, fate.by) == (Verdict.FADED, 2, 2)
    assert [decay.by for decay in fate.decays] == [0, 2]
    assert [decay.score for decay in fate.decays] == pytest.approx([0.8 * weight, 0.8 * weight**2])


def test_equal_softened_scores_go_to_the_lower_row():
    boxes = [[500, 0, 510, 10], [0, 0, 30, 20], [10, 0, 40, 20]]
    indices, scores = soft_nms(boxes, [0.25, 1.0, 0.5], method="soft_linear")
    assert (indices.tolist(), scores.tolist()) == ([1, 0, 2], [1.0, 0.25, 0.25])


@pytest.mark.parametrize("method", SOFT_METHODS)
@pytest.mark.parametrize("count", [1, 40, 1500])
def test_soft_nms_against_opencv(method, count):
    rng = np.random.default_rng(count)
    (rects, boxes), scores = whole_boxes(rng, count), rng.random(count, np.float32)
    kind = getattr(cv2.dnn, "SOFT_NMSMETHOD_SOFTNMS_" + method.removeprefix("soft_").upper())
    expected, kept = cv2.dnn.softNMSBoxes(rects.tolist(), scores, 0.01, 0.301, 0, 0.4, kind)
    found = soft_nms(boxes, scores, method=method, sigma=0.4, iou_thres=0.301, conf_thres=0.01)
    assert found[0].tolist() == list(kept)
    np.testing.assert_allclose(found[1], expected, atol=1e-6)


@pytest.mark.parametrize("method", SOFT_METHODS)
def test_soft_nms_with_classes_ties_and_broken_values(method):
    for seed in range(60):
        rng = np.random.default_rng(seed)
        boxes = spoil(rng, rng.integers(0, 7, (25, 4)).astype(np.float32))
        scores = spoil(rng, rng.integers(-1, 5, 25).astype(np.float32) / 4)
        classes, limit = rng.choice([-3, 0, 10**9], 25), int(rng.integers(30))
        settings = Settings(0.125, 0.3, max_det=limit, method=method)
        indices, _ = soft_nms(
            boxes, scores, method=method, conf_thres=0.125, classes=classes, max_det=limit
        )
        assert indices.tolist() == oracle.bare(boxes, scores, settings, classes), seed


def test_soft_nms_answers_tensors_with_tensors():
    indices, scores = soft_nms(torch.tensor([[0, 0, 2, 2.0]] * 2), torch.tensor([0.5, 1.0]))
    assert (indices.dtype, indices.tolist()) == (torch.int64, [1, 0])
    torch.testing.assert_close(scores, torch.tensor([1, 0.5 * np.exp(-2)]).float())


def test_the_peers_soft_cases(shared):
    cases = json.loads((shared / "cases" / "peer_cases.json").read_text())
    cases = [case for case in cases if case["method"] in SOFT_METHODS]
    assert len(cases) == 4
    for case in cases:
        indices, scores = soft_nms(
            case["boxes"], case["scores"], method=case["method"], iou_thres=case["iou_thres"],
            sigma=case["params"].get("sigma", 0.5), conf_thres=case["score_thres"],
            max_det=case["max_det"],
        )  # fmt: skip
        assert indices.tolist() == case["expected_keep"], case["name"]
        np.testing.assert_allclose(scores, case["expected_scores"], atol=case["params"]["atol"])


def test_diou_against_torchvision():
    rng = np.random.default_rng(0)
    trace = explain(raw(whole_boxes(rng, 300)[1], rng.random(300)), Settings(0, 0.3, method="diou"))
    boxes = torch.tensor(trace.candidates.boxes)
    matrix = torchvision.ops.distance_box_iou(boxes, boxes).numpy()
    np.testing.assert_allclose(trace.overlaps(7, np.arange(300)), matrix[7], atol=1e-6)
    keep = []
    for rank in range(300):
        keep += [] if (matrix[rank, keep] > 0.3).any() else [rank]
    assert trace.keep.tolist() == keep


@pytest.mark.parametrize("beta", [1.0, 0.6])
@pytest.mark.parametrize("method", METHODS[1:])
def test_each_method_on_the_grid(method, beta):
    """From 1,024 boxes in a class, a winner looks only at its neighbours."""
    rng = np.random.default_rng(3)
    rows = clustered_rows(rng, 1100, 1, objects=40)
    rows[::3, 2:4] /= 6
    settings = Settings(0, 0.3 * beta, max_det=25 if beta < 1 else 120, method=method, beta=beta)
    assert_matches_oracle(rows, settings, "cpu")


@pytest.mark.parametrize("method", ["soft_gaussian", "diou"])
def test_the_lost_singer_comes_back(method):
    predictions = load_sample("opera_chorus").capture.predictions
    greedy, other = explain(predictions), explain(predictions, Settings(method=method))
    gained = [greedy.candidate_fate(rank) for rank in set(other.keep) - set(greedy.keep)]
    assert any(fate.overlap == pytest.approx(0.473, abs=0.03) for fate in gained)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "soft_linear", "merge": True}, "merge cannot be used"),
        ({"method": "soft_gaussian", "merge": True}, "merge cannot be used"),
        ({"method": "matrix"}, "method must be one of greedy, diou"),
        ({"sigma": 0}, "sigma must be"),
        ({"beta": float("nan")}, "beta must be"),
    ],
)
def test_bad_method_arguments(options, message):
    with pytest.raises(ValueError, match=message):
        non_max_suppression(CHAIN, **options)


def test_soft_nms_takes_only_soft_methods():
    with pytest.raises(ValueError, match="method must be one of soft_linear, soft_gaussian"):
        soft_nms([], [], method="greedy")


@pytest.mark.parametrize("method", METHODS)
def test_300_000_boxes_need_under_200_mb(method):
    rows = np.random.default_rng(0).random((1, 300_000, 6)) * [9000, 9000, 60, 60, 1, 1]
    options = {"method": method, "merge": method not in SOFT_METHODS, "max_nms": 10**6}
    non_max_suppression(rows[:, :10], 0, **options)  # compiles
    tracemalloc.start()
    non_max_suppression(rows, 0, max_det=10**6, **options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 20e6 < peak < 200e6  # the lower bound shows that the kernels' arrays are counted
