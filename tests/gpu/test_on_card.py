"""Both torch backends on a CUDA card, at full size, against the CPU backend: `make test-gpu`."""

import os
import warnings
from functools import partial

import numpy as np
import pytest
import torch

from nms_core import Settings, nms, non_max_suppression
from nms_core.predictions import LAYOUTS
from nms_core.settings import METHODS
from tests.core.helpers import in_layout, random_case, spoil
from tests.gpu.helpers import (
    assert_same_batch,
    assert_same_indices,
    assert_same_trace,
    needs_triton,
    sample,
    scattered_boxes,
)

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA card"),
    pytest.mark.skipif(os.environ["TRITON_INTERPRET"] == "1", reason="run `make test-gpu`"),
]
DEVICE = "cuda"
PHOTOS = ("bison_herd", "dog_bicycle_truck", "opera_chorus", "palace_square_tourists")


@pytest.fixture(params=[pytest.param("triton", marks=needs_triton), "torchvision"])
def where(request):
    return {"backend": request.param, "device": DEVICE}


@pytest.fixture(scope="module")
def batch():
    """The samples store faint classes as 0. Filled in, each image has two million candidates."""
    images = np.stack([sample(name) for name in PHOTOS])
    faint = np.random.default_rng(0).uniform(1e-5, 1e-3, images[..., 5:].shape)
    images[..., 5:] = np.maximum(images[..., 5:], faint)
    return np.tile(images, (8, 1, 1))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_settings(where, layout):
    for seed in range(300):
        image, settings, labels = random_case(seed, layout)
        assert_same_trace(image, settings, layout=layout, labels=labels, **where)


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(conf_thres=0.001, iou_thres=0.6, multi_label=True),
        Settings(conf_thres=0.001, max_wh=7680, classes=(0, 16)),
        Settings(conf_thres=0, agnostic=True, max_det=5000),
        Settings(merge=True),
        Settings(conf_thres=0, multi_label=True),
    ],
)
def test_a_batch_of_32(where, batch, settings):
    assert_same_batch(batch, settings, **where)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float64])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_float_type_and_layout(where, batch, dtype, layout):
    values = torch.tensor(in_layout(batch[:4], layout), dtype=dtype)
    assert_same_batch(values, Settings(), layout=layout, **where)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("max_det", [300, 30000])
def test_a_trace_of_30000_candidates(where, batch, method, max_det):
    settings = Settings(conf_thres=0, multi_label=True, method=method, max_det=max_det)
    assert assert_same_trace(batch[0], settings, **where).counts.sorted == 30000


@pytest.mark.parametrize("count", [0, 1, 3000, 30000])
@pytest.mark.parametrize("with_classes", [False, True])
def test_bare_nms(where, count, with_classes):
    rng = np.random.default_rng(count)
    boxes, scores = scattered_boxes(rng, count, 400)
    scores[::9] *= 0  # zeros of both signs, which tie
    classes = rng.integers(5, size=count) if with_classes else None
    assert_same_indices(spoil(rng, boxes), spoil(rng, scores), 1 / 3, classes, **where)


@needs_triton
def test_pairs_at_the_threshold_round_as_on_the_cpu():
    """Fractional corners, where a fused multiply-add or an approximate division would show."""
    rng = np.random.default_rng(0)
    for _ in range(200):
        boxes = (np.array([0, 0, 50, 50]) + rng.uniform(0, 20, (2, 4))).astype(np.float32)
        shared = np.prod(boxes[:, 2:].min(axis=0) - boxes[:, :2].max(axis=0))
        iou = shared / (np.prod(boxes[:, 2:] - boxes[:, :2], axis=1).sum() - shared)
        run = partial(nms, torch.tensor(boxes, device=DEVICE), [2, 1], backend="triton")
        assert (len(run(iou)), len(run(np.nextafter(iou, np.float32(0))))) == (2, 1)


@needs_triton
def test_every_run_gives_the_same_answer(batch):
    values = torch.tensor(batch, device=DEVICE)
    run = partial(non_max_suppression, values, 0.001, multi_label=True, backend="triton")
    first = run()
    assert all(all(map(torch.equal, first, run())) for _ in range(50))


@needs_triton
def test_memory_is_bounded_when_everything_passes(batch):
    values = torch.tensor(batch, device=DEVICE)
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    non_max_suppression(values, 0, multi_label=True, backend="triton")
    assert torch.cuda.max_memory_allocated() - before < 320 * 2**20


@needs_triton
def test_a_call_waits_for_the_card_once(batch):
    values = torch.tensor(batch, device=DEVICE)
    boxes, scores, classes = values[0, :, :4], values[0, :, 4], values[0, :, 5:].argmax(dim=1)
    for call in (
        partial(non_max_suppression, values, classes=[0], labels=[[[0, 5, 5, 2, 2]]] * 32),
        partial(nms, boxes, scores, 0.5, classes=classes),
    ):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            torch.cuda.set_sync_debug_mode("warn")
            try:
                call(backend="triton")
            finally:
                torch.cuda.set_sync_debug_mode("default")
        assert sum("called a synchronizing" in str(each.message) for each in caught) == 1
