"""Classes large enough for the CPU backend's grid, which must never miss a neighbour.

The textbook loop is too slow here. torchvision says what is kept, and a table of all overlaps
says who removed whom and what merges.
"""

import numpy as np
import pytest

from nms_core import Settings, explain, nms
from nms_core.backends.cpu.grid import SMALL_GROUP
from nms_core.results import WAITING
from tests.core.helpers import assert_matches_oracle, clustered_rows, raw, torchvision_keep

COUNT = SMALL_GROUP + 300
THRESHOLDS = (0.0, 0.001, 0.05, 0.2, 1 / 3, 0.5, 0.7, 0.9, 0.999, 1.0)


def around(centres, sizes):
    return np.hstack([centres - sizes / 2, centres + sizes / 2])


def small(rng, count):
    return around(rng.uniform(0, 640, (count, 2)), rng.uniform(10, 60, (count, 2)))


def mixed_sizes(rng, count):
    return around(rng.uniform(0, 640, (count, 2)), np.exp(rng.uniform(0, 7, (count, 2))))


def near_twins(rng, count):
    return mixed_sizes(rng, 100)[rng.integers(100, size=count)] + rng.normal(0, 0.05, (count, 4))


def nested_at_one_end(rng, count):
    """For a given IoU, these have their centres as far apart as can be."""
    corner = rng.integers(0, 12, (count, 2)) * 50.0
    boxes = np.hstack([corner, corner + 20])
    boxes[np.arange(count), rng.integers(2, 4, count)] += np.exp(rng.uniform(0, 6.5, count))
    return boxes * np.where(np.arange(count) % 2, 1, -1)[:, None]


def lattice(rng, count):
    """Ties, flat boxes, pairs at the threshold and centres on the borders of cells."""
    corner = rng.integers(0, 31, (count, 2))
    return np.hstack([corner, corner + rng.integers(0, 7, (count, 2))])


def with_outliers(rng, count):
    boxes = small(rng, count)
    boxes[:4] = [[-1e9, -1e9, 1e9, 1e9], *[[1e7, 1e7, 2e7, 2e7]] * 2, [-1e12, 0, -9e11, 10]]
    return boxes


def in_one_line(rng, count):
    return small(rng, count) * [1, 0, 1, 0] + [0, 0, 0, 10]


SCENES = {
    "small": small,
    "mixed sizes": mixed_sizes,
    "near twins": near_twins,
    "nested at one end": nested_at_one_end,
    "lattice": lattice,
    "outliers": with_outliers,
    "one line": in_one_line,
    "from 0 to 1": lambda rng, count: mixed_sizes(rng, count) / 640,
    "negative": lambda rng, count: small(rng, count) - 5000,
    "far from the origin": lambda rng, count: small(rng, count) + 3e7,
    "identical": lambda rng, count: np.tile([10, 10, 50, 50], (count, 1)),
    "one point": lambda rng, count: np.full((count, 4), 7),
}


def make_scene(name, count, seed=0):
    rng = np.random.default_rng(seed)
    boxes = np.sort(SCENES[name](rng, count).reshape(-1, 2, 2), axis=1).reshape(-1, 4)
    return np.float32(boxes), np.float32(rng.integers(300, 1000, count) / 1000)


@np.errstate(invalid="ignore")
def all_overlaps(boxes):
    x1, y1, x2, y2 = boxes.T
    width = np.minimum.outer(x2, x2) - np.maximum.outer(x1, x1)
    height = np.minimum.outer(y2, y2) - np.maximum.outer(y1, y1)
    shared, area = width.clip(0) * height.clip(0), (x2 - x1) * (y2 - y1)
    return shared / (np.add.outer(area, area) - shared)


def assert_trace_follows_from(overlaps, trace):
    """`overlaps` is between the candidates, by rank, and 0 between classes."""
    boxes, scores, classes, *_ = trace.candidates
    settings, note = trace.settings, str(trace.settings)
    keep = torchvision_keep(boxes, scores, settings.iou_thres, classes)[: settings.max_det]
    assert trace.keep.tolist() == keep, note
    close = overlaps[keep] > np.float32(settings.iou_thres)
    close[np.arange(len(keep)), keep] = True
    first = np.where(close.any(axis=0), np.array(keep)[close.argmax(axis=0)], WAITING)
    np.testing.assert_array_equal(trace.decider, first, note)
    weights = close * scores.astype(np.float64)
    means = weights @ boxes / weights.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(trace.merged, means, 2e-7, 0.001, err_msg=note)
    assert trace.detected.tolist() == np.array(keep)[close.sum(axis=1) > 1].tolist(), note


def assert_traces_are_right(batch, backend, thresholds, max_det):
    settings = [Settings(iou_thres=each, merge=True, max_det=max_det) for each in thresholds]
    traces = [explain(batch, each, backend=backend) for each in settings]
    boxes, _, classes, *_ = traces[0].candidates
    assert np.bincount(classes).max() >= SMALL_GROUP
    overlaps = all_overlaps(boxes) * np.equal.outer(classes, classes)
    for trace in traces:
        assert_trace_follows_from(overlaps, trace)


@pytest.mark.parametrize("scene", SCENES)
def test_kept_boxes(scene):
    boxes, scores = make_scene(scene, 3 * SMALL_GROUP)
    for threshold in THRESHOLDS:
        found = nms(boxes, scores, threshold, backend="cpu")
        assert found.tolist() == torchvision_keep(boxes, scores, threshold), f"IoU {threshold}"


@pytest.mark.parametrize("scene", SCENES)
def test_removers_and_means(scene):
    assert_traces_are_right(raw(*make_scene(scene, COUNT, seed=1)), "cpu", THRESHOLDS, COUNT)


@pytest.mark.parametrize("count", [SMALL_GROUP - 1, SMALL_GROUP, SMALL_GROUP + 1, 12000])
def test_sizes_around_the_switch_and_far_above_it(count):
    boxes, scores = make_scene("mixed sizes", count)
    assert nms(boxes, scores, 0.3, backend="cpu").tolist() == torchvision_keep(boxes, scores, 0.3)


@pytest.mark.parametrize("max_det", [50, 5000])
def test_large_and_small_classes_side_by_side(backend, max_det):
    classes = np.repeat([1, 2, 4, 7], [SMALL_GROUP, 40, SMALL_GROUP + 200, 1])
    boxes, scores = make_scene("mixed sizes", len(classes))
    assert_traces_are_right(raw(boxes, scores, classes), backend, (0.05, 0.45), max_det)


@pytest.mark.parametrize("options", [{"agnostic": True}, {"max_wh": 7680}, {"max_wh": 100}])
def test_small_classes_that_become_one_large_group(backend, options):
    image = clustered_rows(np.random.default_rng(0), 500, 3)
    settings = Settings(0.001, 0.3, multi_label=True, merge=True, max_det=25, **options)
    assert explain(image, settings).counts.sorted >= SMALL_GROUP
    assert_matches_oracle(image, settings, backend)


@pytest.mark.parametrize("axes", [[0, 1, 2, 3], [1, 0, 3, 2]], ids=["along x", "along y"])
@pytest.mark.parametrize("threshold", [0.1, 0.45, 0.7])
def test_the_farthest_box_that_is_too_close_is_found(axes, threshold):
    """Each winner lies at one end of a longer box, barely over the threshold, in a lane alone."""
    rng, count = np.random.default_rng(0), 4000
    start, lane = rng.uniform(0, 500, count), np.arange(count) * 2
    length = rng.choice([-200, 200], count)
    winners = np.column_stack([start, lane, start + length, lane + 1])
    rivals = np.column_stack([start, lane, start + length / (threshold * 1.0001), lane + 1])
    boxes, scores = np.vstack([winners, rivals])[:, axes], np.repeat([0.9, 0.8], count)
    assert nms(boxes, scores, threshold, backend="cpu").tolist() == list(range(count))
