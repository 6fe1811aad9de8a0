"""The real kernels, run by Triton's interpreter, against the CPU backend."""

from importlib import import_module

import numpy as np
import pytest
import torch

from nms_core import Settings, nms, non_max_suppression
from nms_core.predictions import LAYOUTS
from nms_core.results import WAITING
from tests.core.helpers import awkward_rows, clustered_rows, in_layout, random_case, raw, spoil
from tests.gpu.helpers import (
    assert_same_batch,
    assert_same_indices,
    assert_same_trace,
    needs_triton,
    sample,
    scattered_boxes,
)

# The interpreter computes with NumPy, which warns of the 0 / 0 and the NaN that a GPU passes over.
pytestmark = [needs_triton, pytest.mark.filterwarnings("ignore::RuntimeWarning:triton")]


@pytest.fixture
def cramped(monkeypatch):
    """Limits so low that small inputs take many rounds, parts and blocks for each program."""
    limits = [("greedy", "PAIRS_ALONE", 150**2), ("candidates", "KEYS_AT_ONCE", 300)]
    for module, name, value in [*limits, ("jit", "PROGRAMS", 2)]:
        monkeypatch.setattr(import_module(f"nms_core.backends.gpu.{module}"), name, value)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_settings_give_the_same_trace(layout):
    kept = 0
    for seed in range(60):
        image, settings, labels = random_case(seed, layout)
        kept += len(assert_same_trace(image, settings, layout=layout, labels=labels).keep)
    assert kept > 50


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "settings",
    [
        Settings(multi_label=True, max_nms=50, max_wh=2),
        Settings(classes=(0, 2), max_det=4),
        Settings(merge=True, agnostic=True),
        Settings(method="soft_linear"),
    ],
)
def test_a_batch_with_unequal_images_and_labels(cramped, layout, settings):
    rng = np.random.default_rng(1)
    batch = np.stack([awkward_rows(rng, 40, 3) for _ in range(3)])
    batch[1] = 0
    labels = [[[2, 1, 1, 3, 3]], [], [[0, 2, 2, 4, 4], [1, 9, 9, 2, 2]]]
    found = assert_same_batch(in_layout(batch, layout), settings, layout=layout, labels=labels)
    assert [len(each) > 0 for each in found] == [True, False, True]


@pytest.mark.parametrize("method", ["greedy", "diou", "ios", "fast"])
@pytest.mark.parametrize("max_det", [90, 1000])
def test_deciders_across_tiles_and_rounds(cramped, method, max_det):
    rng = np.random.default_rng(2)
    boxes, _ = scattered_boxes(rng, 420, 70)
    image = raw(boxes, rng.integers(30, 99, 420) / 100, rng.integers(2, size=420))[0]
    trace = assert_same_trace(image, Settings(iou_thres=0.25, method=method, max_det=max_det))
    assert (WAITING in trace.decider) == (max_det == 90)


def test_a_batch_across_rounds(cramped):
    rng = np.random.default_rng(3)
    batch = np.stack([clustered_rows(rng, 330, 2, 60, busy) for busy in (0.6, 1.0)])
    assert_same_batch(batch, Settings(conf_thres=0.001))


def test_a_chain_in_which_each_box_saves_the_next_but_one():
    left = np.arange(140.0)
    boxes = np.column_stack([left, left * 0, left + 4, left * 0 + 1])
    assert nms(boxes, -left, 0.5, backend="triton").tolist() == list(range(0, 140, 2))


@pytest.mark.parametrize("max_nms", [20, 1100])
def test_the_cap_cuts_among_ties_after_several_sorting_passes(max_nms):
    table = awkward_rows(np.random.default_rng(4), 60, 37)
    settings = Settings(conf_thres=0, multi_label=True, max_nms=max_nms, max_det=2)
    assert (
        assert_same_trace(np.nan_to_num(table, posinf=0, neginf=0), settings).counts.candidates
        > 1100
    )


def test_the_first_best_class_wins_among_many():
    table = np.zeros((3, 45), np.float32)
    table[:, :5] = 5, 5, 2, 2, 1
    table[0, [5 + 3, 5 + 35]] = table[1, [5 + 20, 5 + 21]] = table[2, 5] = 0.5
    table[2, -1] = np.nan
    assert assert_same_trace(table, Settings()).candidates.classes.tolist() == [3, 20]


def test_real_predictions():
    image = sample("dog_bicycle_truck")
    best = np.sort(np.argsort(-image[:, 4])[:300])
    assert len(assert_same_trace(image[best], Settings()).keep) >= 3


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float64])
def test_any_float_type_and_any_strides(dtype):
    batch = torch.tensor(clustered_rows(np.random.default_rng(5), 60, 3), dtype=dtype)[None]
    assert len(assert_same_batch(batch[:, ::2].requires_grad_(), Settings())[0])
    assert len(assert_same_batch(batch.float().mT[..., ::2], Settings(), layout="yolov8")[0])


def test_numpy_in_gives_numpy_out_and_is_left_unchanged():
    batch = raw([[0, 0, 2, 2], [0, 0, 2, 1]], [0.5, 0.75])
    before = batch.copy()
    (found,) = non_max_suppression(batch, backend="triton")
    assert type(found) is np.ndarray
    assert found.tolist() == [[0, 0, 2, 1, 0.75, 0]]
    np.testing.assert_array_equal(batch, before)


@pytest.mark.parametrize("shape", [(0, 5, 7), (2, 0, 7)])
@pytest.mark.parametrize("merge", [False, True])
def test_nothing_in_gives_nothing_out(shape, merge):
    assert_same_batch(torch.zeros(shape), Settings(merge=merge))


@pytest.mark.parametrize(("count", "max_det"), [(0, None), (1, 0), (320, None), (320, 40)])
@pytest.mark.parametrize("with_classes", [False, True])
def test_bare_nms(cramped, count, max_det, with_classes):
    rng = np.random.default_rng(6)
    boxes, scores = scattered_boxes(rng, count, 30)
    boxes[::7] = boxes[::7, [2, 1, 0, 3]]
    scores[::9] *= 0  # zeros of both signs, which tie
    classes = rng.choice([-1, 0, 2**32], count) if with_classes else None
    assert_same_indices(spoil(rng, boxes), spoil(rng, scores), 1 / 3, classes, max_det)


def test_an_overlap_equal_to_the_threshold_keeps_the_box():
    boxes, third = [[0, 0, 3, 1], [0, 0, 1, 1]], np.float32(1 / 3)
    assert nms(boxes, [2, 1], third, backend="triton").tolist() == [0, 1]
    assert nms(boxes, [2, 1], np.nextafter(third, np.float32(0)), backend="triton").tolist() == [0]
