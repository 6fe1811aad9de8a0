"""Comparisons with the CPU backend, for any other backend and device."""

import os
import subprocess
import sys
from dataclasses import asdict
from importlib.util import find_spec

import numpy as np
import pytest
import torch

from nms_core import explain, nms, non_max_suppression
from nms_core.arrays import to_numpy
from tests.conftest import ROOT
from tests.core.helpers import assert_same_detections

needs_triton = pytest.mark.skipif(find_spec("triton") is None, reason="Triton is not installed")


def sample(name):
    """A real detector's raw output for one photo, without a batch axis."""
    with np.load(ROOT / "sample_data" / f"{name}.npz") as file:
        values = file["prediction"].astype(np.float32)
    return values.reshape(values.shape[-2:])


def scattered_boxes(rng, count, field):
    """Whole-numbered boxes and coarse scores, so that there are ties and exact overlaps."""
    corner = rng.integers(0, field, (count, 2))
    boxes = np.hstack([corner, corner + rng.integers(4, 13, (count, 2))])
    return boxes.astype(np.float32), (rng.integers(-50, 50, count) / 8).astype(np.float32)


def assert_same_batch(batch, settings, backend="triton", device="cpu", **options):
    """Returns the detections."""
    options |= asdict(settings)
    batch = torch.as_tensor(batch)
    expected = non_max_suppression(batch, **options, backend="cpu")
    found = non_max_suppression(batch.to(device), **options, backend=backend)
    for ours, theirs in zip(found, expected, strict=True):
        assert ours.device.type == device
        assert_same_detections(to_numpy(ours), to_numpy(theirs), settings.merge, str(settings))
    return found


def assert_same_trace(image, settings, backend="triton", device="cpu", **options):
    """Returns the trace."""
    expected = explain(image, settings, **options, backend="cpu")
    found = explain(torch.as_tensor(image).to(device), settings, **options, backend=backend)
    note = str(settings)
    np.testing.assert_equal(tuple(found.candidates), tuple(expected.candidates), note)
    for name in ("keep", "kept_scores", "decider", "dropped"):
        np.testing.assert_array_equal(getattr(found, name), getattr(expected, name), note)
    assert_same_detections(found.detections, expected.detections, settings.merge, note)
    assert found.counts == expected.counts
    return found


def assert_same_indices(boxes, scores, iou, classes, max_det=None, backend="triton", device="cpu"):
    expected = nms(boxes, scores, iou, classes=classes, max_det=max_det, backend="cpu")
    boxes, scores = torch.tensor(boxes, device=device), torch.tensor(scores, device=device)
    classes = None if classes is None else torch.tensor(classes, device=device)
    found = nms(boxes, scores, iou, classes=classes, max_det=max_det, backend=backend)
    assert (found.dtype, found.device.type) == (torch.int64, device)
    assert found.tolist() == expected.tolist()


def run_without_interpreter(*arguments):
    """The output of a fresh Python, since a process cannot turn the interpreter off again."""
    environment = os.environ | {"TRITON_INTERPRET": "0"}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
