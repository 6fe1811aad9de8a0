"""Inputs for the tests, and the comparisons that several of them make."""

from dataclasses import asdict

import numpy as np
import torch
import torchvision

from nms_core import Settings, non_max_suppression
from nms_core.settings import METHODS, SOFT_METHODS
from tests.core import oracle

BROKEN = (np.nan, np.inf, -np.inf)
# Small whole-numbered boxes often have exactly these overlaps.
THRESHOLDS = (0.0, 0.1, 0.2, 0.25, 1 / 3, 0.45, 0.5, 0.6, 0.75, 1.0)


def raw(boxes, scores, classes=None, class_count=None):
    """A YOLOv5 batch of one image whose rows have these corners, scores and classes."""
    boxes = np.array(boxes, np.float64).reshape(-1, 2, 2)
    classes = np.zeros(len(boxes), int) if classes is None else np.array(classes)
    certain = np.eye(class_count or classes.max(initial=0) + 1)[classes]
    table = np.column_stack([boxes.mean(axis=1), boxes[:, 1] - boxes[:, 0], scores, certain])
    return table[None].astype(np.float32)


def in_layout(table, layout):
    """YOLOv5 rows as they are, or as YOLOv8 has them: transposed and without objectness."""
    if layout == "yolov5":
        return table
    return np.ascontiguousarray(np.delete(table, 4, axis=-1).swapaxes(-1, -2))


def awkward_rows(rng, rows, classes):
    """Coarse values that tie and land on thresholds; zero, negative and broken ones among them."""
    table = np.hstack(
        [
            rng.integers(0, 5, (rows, 2)),
            rng.choice([-4, 0, 2, 3, 4, 4, 6, 6], (rows, 2)),
            rng.choice([0, 0.25, 0.5, 0.75, 1, 1], (rows, 1 + classes)),
        ]
    ).astype(np.float32)
    return spoil(rng, table) if rng.random() < 0.4 else table


def spoil(rng, values):
    """Put NaN or an infinity in a few places."""
    where = rng.random(values.shape) < 0.03
    values[where] = rng.choice(BROKEN, where.sum())
    return values


def clustered_rows(rng, rows, classes, objects=6, busy=1.0):
    """Rows like a detector's: jittered copies of a few objects. Only `busy` of them score."""
    truth = np.hstack([rng.uniform(50, 600, (objects, 2)), rng.uniform(30, 200, (objects, 2))])
    boxes = truth[rng.integers(objects, size=rows)] + rng.normal(0, 8, (rows, 4))
    objectness = rng.random(rows) * np.where(rng.random(rows) < busy, 1, 1e-4)
    return np.column_stack([boxes, objectness, rng.random((rows, classes))]).astype(np.float32)


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def random_settings(rng, classes):
    some = rng.permutation(classes + 1)[: rng.integers(classes + 2)]
    method = pick(rng, "greedy", *METHODS)
    return Settings(
        conf_thres=pick(rng, 0.0, 0.001, 0.1, 0.25, 0.25, 0.25, 0.5, 0.5, 0.75, 1.0),
        iou_thres=pick(rng, *THRESHOLDS),
        classes=pick(rng, None, None, some),
        agnostic=pick(rng, False, False, True),
        multi_label=pick(rng, False, True),
        max_det=pick(rng, 0, 1, 3, 5, 300, 300, 300, 300),
        merge=pick(rng, False, True) and method not in SOFT_METHODS,
        redundant=pick(rng, False, True),
        max_nms=pick(rng, 0, 1, 7, 15, 30000, 30000, 30000, 30000),
        max_wh=pick(rng, None, None, 2, 4096, 7680),
        method=method,
        sigma=pick(rng, 0.01, 0.5, 2.0),
        beta=pick(rng, 0.6, 1.0, 1.0, 2.0),
    )


def random_case(seed, layout):
    """One image, its settings and its prior labels."""
    rng = np.random.default_rng(seed)
    classes = pick(rng, 1, 2, 3, 5, 9)
    make = pick(rng, awkward_rows, awkward_rows, clustered_rows)
    table = make(rng, pick(rng, 0, 1, 2, 10, 20, 30, 30, 30), classes)
    count = pick(rng, 0, 0, 1, 3)
    labels = np.column_stack([rng.integers(classes, size=count), rng.integers(1, 5, (count, 4))])
    return in_layout(table, layout), random_settings(rng, classes), labels


def assert_same_detections(found, expected, merged=False, note=""):
    """Equal to the last bit, except that merged corners may differ by 0.01 px."""
    assert found.dtype == np.float32, note
    assert found.shape == expected.shape, note
    np.testing.assert_array_equal(found[:, 4:], expected[:, 4:], err_msg=note)
    np.testing.assert_allclose(found[:, :4], expected[:, :4], 0, 0.01 * merged, err_msg=note)


def assert_matches_oracle(image, settings, backend, layout="yolov5", labels=(), note=""):
    """Returns the detections."""
    (found,) = non_max_suppression(
        image[None], **asdict(settings), labels=[labels], layout=layout, backend=backend
    )
    expected = oracle.post_process(image, settings, layout, labels).detections
    assert_same_detections(found, expected, settings.merge, f"{note} {settings}")
    return found


def torchvision_keep(boxes, scores, iou_thres, classes=None):
    """`torchvision.ops.nms`, a class at a time. Best first, and ties to the lower index."""
    classes = np.zeros(len(boxes)) if classes is None else classes
    keep = []
    for cls in np.unique(classes):
        members = np.flatnonzero(classes == cls)
        tensors = torch.tensor(boxes[members]), torch.tensor(scores[members])
        keep += members[
            torchvision.ops.nms(*tensors, float(np.float32(iou_thres))).numpy()
        ].tolist()
    return sorted(keep, key=lambda index: (-scores[index], index))
