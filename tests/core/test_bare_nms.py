"""`nms` on boxes and scores, against the textbook loop, torchvision and the peers' own cases."""

import json

import numpy as np
import pytest

from nms_core import Settings, nms
from tests.core import oracle
from tests.core.helpers import THRESHOLDS, pick, spoil, torchvision_keep


def random_boxes(rng):
    count = pick(rng, 0, 1, 2, 10, 40, 40)
    scores = rng.choice([-3e38, -2, -1e-40, -0.0, 0, 1e-40, 0.5, 0.5, 7, 3e38], count)
    classes = pick(rng, None, rng.integers(3, size=count), rng.choice([-5, 0, 2**40], count))
    return rng.integers(0, 7, (count, 4)).astype(np.float32), scores.astype(np.float32), classes


def test_against_the_textbook_with_reversed_and_broken_boxes(backend):
    for seed in range(400):
        rng = np.random.default_rng(seed)
        boxes, scores, classes = random_boxes(rng)
        boxes, scores = spoil(rng, boxes), spoil(rng, scores)
        threshold, limit = pick(rng, *THRESHOLDS), pick(rng, 0, 1, 5, 100, 100)
        found = nms(boxes, scores, threshold, classes=classes, max_det=limit, backend=backend)
        settings = Settings(iou_thres=threshold, max_det=limit)
        assert found.dtype == np.int64
        assert found.tolist() == oracle.bare(boxes, scores, settings, classes), f"seed {seed}"


def test_against_torchvision(backend):
    for seed in range(200):
        rng = np.random.default_rng(seed)
        boxes, scores, classes = random_boxes(rng)
        boxes[:, 2:] += boxes[:, :2]
        boxes *= np.float32(pick(rng, 1, 0.1, 1 / 640, 77.7))
        threshold = pick(rng, *THRESHOLDS)
        found = nms(boxes, scores, threshold, classes=classes, backend=backend)
        assert found.tolist() == torchvision_keep(boxes, scores, threshold, classes), f"seed {seed}"


def test_a_pair_is_decided_by_the_last_bit_of_its_iou(backend):
    rng, scores = np.random.default_rng(0), np.float32([0.9, 0.8])
    for _ in range(300):
        a, b = boxes = (rng.uniform(0, 40, (2, 4)) + np.array([0, 0, 50, 50])).astype(np.float32)
        shared = (np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])).prod()
        iou = shared / (((a[2:] - a[:2]).prod() + (b[2:] - b[:2]).prod()) - shared)
        assert nms(boxes, scores, iou, backend=backend).tolist() == [0, 1]
        assert nms(boxes, scores, np.nextafter(iou, 0), backend=backend).tolist() == [0]


@pytest.mark.parametrize("tenths", range(1, 10))
def test_an_iou_equal_to_the_threshold_keeps_the_box(backend, tenths):
    boxes, scores = [[0, 0, 10, 1], [0, 0, tenths, 1]], [0.9, 0.8]
    assert nms(boxes, scores, tenths / 10, backend=backend).tolist() == [0, 1]
    assert nms(boxes, scores, tenths / 10 - 1e-6, backend=backend).tolist() == [0]


@pytest.mark.parametrize(
    ("boxes", "threshold", "expected"),
    [
        pytest.param([], 0.5, [], id="no boxes"),
        pytest.param([[0, 0, 5, 5], [5, 0, 9, 5]], 0, [0, 1], id="touching is not overlapping"),
        pytest.param([[0, 0, 5, 5], [4, 4, 9, 9]], 0, [0], id="threshold 0 allows no overlap"),
        pytest.param([[0, 0, 5, 5], [0, 0, 5, 5]], 1, [0, 1], id="threshold 1 allows twins"),
        pytest.param([[2, 2, 2, 2], [2, 2, 2, 2]], 0, [0, 1], id="points"),
        pytest.param([[0, 0, 5, 5], [2, 0, 2, 5]], 0, [0, 1], id="a line in a box"),
        pytest.param([[0, 0, 200, 100], [20, 20, 70, 60]], 0.45, [0, 1], id="nested"),
        pytest.param([[0, 0, 4, 1], [1, 0, 5, 1], [2, 0, 6, 1]], 0.5, [0, 2], id="a chain"),
    ],
)
def test_small_scenes(backend, boxes, threshold, expected):
    scores = [0.9, 0.8, 0.7][: len(boxes)]
    assert nms(boxes, scores, threshold, backend=backend).tolist() == expected


def test_without_max_det_nothing_is_cut(backend):
    boxes = np.arange(500)[:, None] * 2 + np.array([0, 0, 1, 1])
    assert nms(boxes, np.arange(500), 0.5, backend=backend).tolist() == list(range(499, -1, -1))


def test_the_greedy_cases_of_other_libraries(backend, shared):
    cases = json.loads((shared / "cases" / "peer_cases.json").read_text(encoding="utf-8"))
    greedy = [case for case in cases if case["method"] == "greedy"]
    assert len(greedy) >= 30
    for case in greedy:
        boxes, scores = np.float32(case["boxes"]).reshape(-1, 4), np.float32(case["scores"])
        floor = -np.inf if case["score_thres"] is None else case["score_thres"]
        rows = np.flatnonzero(scores > np.float32(floor))
        options = {
            "classes": None if case["classes"] is None else np.array(case["classes"])[rows],
            "max_det": case["max_det"],
            "backend": backend,
        }
        order = sorted if case["params"].get("order") == "any" else list
        for dtype in {"float32", case["params"].get("also_as_dtype", "float32")}:
            given = boxes[rows].astype(dtype), scores[rows].astype(dtype)
            keep = rows[nms(*given, case["iou_thres"], **options)]
            assert order(keep.tolist()) == order(case["expected_keep"]), case["name"]
