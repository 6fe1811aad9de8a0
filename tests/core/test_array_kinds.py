"""Any kind of array goes in, the same kind comes out, and what went in is never written to."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np
import pytest
import torch

from nms_core import Settings, explain, nms, non_max_suppression
from nms_core.predictions import LAYOUTS
from tests.conftest import ROOT
from tests.core import oracle
from tests.core.helpers import assert_same_detections, clustered_rows, in_layout, raw

pytestmark = pytest.mark.filterwarnings("error")

SETTINGS = Settings(multi_label=True, merge=True, redundant=False, max_wh=7680)


def read_only(array):
    array.flags.writeable = False
    return array


KINDS = {
    "float32": lambda array: array,
    "float16": lambda array: array.astype(np.float16),
    "float64": lambda array: array.astype(np.float64),
    "big-endian": lambda array: array.astype(">f4"),
    "read-only": read_only,
    "Fortran order": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "tensor": torch.tensor,
    "float16 tensor": lambda array: torch.tensor(array).half(),
    "bfloat16 tensor": lambda array: torch.tensor(array).bfloat16(),
    "float64 tensor": lambda array: torch.tensor(array).double(),
    "strided tensor": lambda array: torch.tensor(np.repeat(array, 2, axis=-1))[..., ::2],
    "requires_grad": lambda array: torch.tensor(array, requires_grad=True),
}


def values_of(array):
    return np.array(array.tolist(), np.float32)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", KINDS)
def test_raw_predictions(backend, layout, kind):
    table = clustered_rows(np.random.default_rng(0), 40, 3)
    table[::7, 2] *= -1
    batch = KINDS[kind](in_layout(table, layout)[None])
    before = values_of(batch)
    expected = oracle.post_process(before[0], SETTINGS, layout).detections
    (found,) = non_max_suppression(batch, **asdict(SETTINGS), layout=layout, backend=backend)
    assert type(found) is type(batch)
    assert_same_detections(np.from_dlpack(found), expected, merged=True)
    trace = explain(batch, SETTINGS, layout=layout, backend=backend)
    assert_same_detections(trace.detections, expected, merged=True)
    found[:] = 0
    np.testing.assert_array_equal(values_of(batch), before)


@pytest.mark.parametrize("kind", KINDS)
def test_boxes_scores_and_classes(backend, kind):
    rng = np.random.default_rng(0)
    plain = rng.uniform(0, 50, (60, 4)), rng.random(60), rng.integers(3, size=60)
    given = boxes, scores, classes = [KINDS[kind](np.float32(array)) for array in plain]
    before = [values_of(array) for array in given]
    found = nms(boxes, scores, 0.3, classes=classes, backend=backend)
    assert type(found) is type(boxes)
    assert np.from_dlpack(found).dtype == np.int64
    assert found.tolist() == oracle.bare(*before[:2], Settings(iou_thres=0.3), before[2])
    for array, original in zip(given, before, strict=True):
        np.testing.assert_array_equal(values_of(array), original)


def test_a_reversed_view_of_one_box(backend):
    """NumPy calls it contiguous, though its stride is negative."""
    boxes, scores, classes = np.float32([[0, 0, 9, 9]]), np.float32([0.5]), np.int64([3])
    found = nms(boxes[::-1], scores[::-1], 0.5, classes=classes[::-1], backend=backend)
    assert found.tolist() == [0]
    (detections,) = non_max_suppression(raw(boxes, scores)[:, ::-1], backend=backend)
    assert detections.tolist() == [[0, 0, 9, 9, 0.5, 0]]


def test_a_float64_too_large_for_float32_is_left_out(backend):
    boxes = np.array([[0, 0, 1e300, 5], [0, 0, 5, 5]])
    assert nms(boxes, np.array([0.9, 0.8]), 0.5, backend=backend).tolist() == [1]


@pytest.mark.parametrize(
    "wrap", [lambda x: (x, ["feature maps"]), lambda x: [x], np.ndarray.tolist]
)
def test_what_a_model_returns_can_be_passed_whole(backend, wrap):
    (found,) = non_max_suppression(wrap(raw([[0, 0, 8, 8]], [0.5])), backend=backend)
    assert found.tolist() == [[0, 0, 8, 8, 0.5, 0]]


@pytest.mark.parametrize("make", [np.array, torch.tensor])
def test_options_and_labels_may_be_arrays(backend, make):
    batch = raw([[0, 0, 8, 8]] * 2, [0.5, 0.75], [0, 1])
    (found,) = non_max_suppression(
        batch,
        conf_thres=make(0.25),
        classes=make([0]),
        labels=[make([[0, 50, 50, 10, 10]])],
        max_det=make(5),
        backend=backend,
    )
    assert found.tolist() == [[45, 45, 55, 55, 1, 0], [0, 0, 8, 8, 0.5, 0]]


def test_threads_calling_at_once_get_their_own_answers(backend):
    batches = [clustered_rows(np.random.default_rng(seed), 3000, 2)[None] for seed in range(8)]

    def detect(index):
        options = {"conf_thres": 0.01, "classes": [index % 2], "merge": index % 3 == 0}
        return non_max_suppression(batches[index], **options, backend=backend)[0].tolist()

    alone = [detect(index) for index in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(detect, [*range(8)] * 5)) == alone * 5


def test_numpy_users_never_import_torch():
    script = """
import sys
import numpy as np
import nms_core
import nms_core.io.scenes

batch = np.float32([[[5, 5, 4, 4, 0.9, 1], [5, 5, 4, 4, 0.8, 1]]])
print(len(nms_core.non_max_suppression(batch, merge=True, classes=[0])[0]))
print(nms_core.explain(batch).fate(1).verdict.value)
print(nms_core.nms([[0, 0, 1, 1]], [0.5], 0.5, classes=[2]))
print("torch" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.split() == ["1", "suppressed", "[0]", "False"]
