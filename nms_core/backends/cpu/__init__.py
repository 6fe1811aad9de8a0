"""The `cpu` backend: Numba kernels on NumPy arrays. This file only hands them their arguments."""

from functools import lru_cache

import numpy as np

from nms_core.arrays import Array, Flags, Floats, Ints, to_float32
from nms_core.backends.cpu import bare, overlap, select, soft
from nms_core.backends.cpu.greedy import greedy as greedy_loop
from nms_core.backends.cpu.jit import kernel
from nms_core.backends.cpu.keys import LOW_HALF, best_first
from nms_core.backends.cpu.means import weighted_means
from nms_core.backends.cpu.overlap import DIOU, IOS, IOU
from nms_core.predictions import Layout, class_count
from nms_core.results import Candidates, Outcome
from nms_core.settings import Settings

MEASURES = {"diou": DIOU, "ios": IOS}  # every other method measures IoU
NO_CLASSES = np.empty(0, np.int64)


def load(values: Array) -> Floats:
    return to_float32(values)


def append_rows(values: Floats, rows: Floats, layout: Layout) -> Floats:
    return load(np.concatenate([values, rows], axis=0 if layout == "yolov5" else 1))


def find_candidates(values: Floats, layout: Layout, settings: Settings) -> Candidates:
    classes = class_count(values.shape, layout)
    allowed = allowed_classes(classes, settings.classes)
    choose = select.select_yolov5 if layout == "yolov5" else select.select_yolov8
    table = values if layout == "yolov5" else values.T
    keys = choose(values, settings.conf_thres, settings.multi_label, allowed)
    best = best_first(keys, settings.max_nms)
    return Candidates(*select.decode(table, best, classes), len(keys))


def separate_classes(candidates: Candidates, settings: Settings) -> tuple[Floats, Ints]:
    if settings.agnostic or settings.max_wh is None:
        return candidates.boxes, class_groups(candidates, settings)
    with np.errstate(over="ignore"):
        offset = candidates.classes.astype(np.float32) * np.float32(settings.max_wh)
        return candidates.boxes + offset[:, None], np.zeros(len(offset), np.int64)


def class_groups(candidates: Candidates, settings: Settings) -> Ints:
    groups: Ints = candidates.classes
    return np.zeros(len(groups), np.int64) if settings.agnostic else groups


def suppress(
    candidates: Candidates, boxes: Floats, groups: Ints, settings: Settings, trace: bool
) -> Outcome:
    if settings.is_soft:
        ties = candidates.rows * (candidates.classes.max(initial=0) + 1) + candidates.classes
        return _soften(boxes, candidates.scores, groups, ties, settings)
    measure, fast = MEASURES.get(settings.method, IOU), settings.method == "fast"
    keep, decider = greedy_loop(
        boxes, groups, settings.iou_thres, settings.max_det, measure, settings.beta, fast
    )
    return Outcome(keep, candidates.scores[keep], decider)


def merge(candidates: Candidates, keep: Ints, settings: Settings) -> tuple[Floats, Ints]:
    groups = class_groups(candidates, settings)
    return weighted_means(candidates.boxes, candidates.scores, groups, keep, settings.iou_thres)


def output(candidates: Candidates, outcome: Outcome) -> Floats:
    return _detections(candidates.boxes, candidates.classes, outcome.keep, outcome.scores)


def nms(boxes: Array, scores: Array, classes: Ints | None, iou_thres: float, max_det: int) -> Ints:
    boxes = to_float32(boxes)
    keys = bare.score_keys(boxes, to_float32(scores), -np.inf)
    keys.sort()
    return bare.greedy_indices(boxes, _as_groups(classes), keys, iou_thres, max_det)


def soft_nms(
    boxes: Array, scores: Array, classes: Ints | None, settings: Settings
) -> tuple[Ints, Floats]:
    boxes, scores = to_float32(boxes), to_float32(scores)
    keys = bare.score_keys(boxes, scores, settings.conf_thres)
    keys.sort()
    indices = keys & LOW_HALF
    ordered, groups = bare.in_key_order(boxes, _as_groups(classes), keys)
    outcome = _soften(ordered, scores[indices], groups, indices, settings)
    return indices[outcome.keep], outcome.scores


def overlaps(boxes: Floats, one: int, others: Ints, settings: Settings | None = None) -> Floats:
    """One box's overlap with others: by the measure of the settings' method, or else plain IoU."""
    measure, beta = (MEASURES.get(settings.method, IOU), settings.beta) if settings else (IOU, 1.0)
    return overlap.overlaps(boxes, one, np.asarray(others, np.int64), measure, beta)


def decay_weights(overlaps: Floats, settings: Settings) -> soft.Levels:
    """What Soft-NMS multiplies a score by, at each of these overlaps."""
    return soft.weights(overlaps, *_soft_rule(settings))


def _soften(boxes: Floats, scores: Floats, groups: Ints, ties: Ints, settings: Settings) -> Outcome:
    limits = settings.conf_thres, settings.max_det
    rule = _soft_rule(settings)
    return Outcome(*soft.soft(boxes, scores, groups, ties.argsort(), *rule, *limits))


def _soft_rule(settings: Settings) -> tuple[bool, float, float]:
    return settings.method == "soft_gaussian", settings.iou_thres, settings.sigma


def _as_groups(classes: Ints | None) -> Ints:
    if classes is None:
        return NO_CLASSES
    return classes if bare.are_small_ids(classes) else np.unique(classes, return_inverse=True)[1]


@lru_cache(maxsize=64)
def allowed_classes(class_count: int, classes: tuple[int, ...] | None) -> Flags:
    every = np.arange(class_count)
    return np.isin(every, every if classes is None else classes)


@kernel
def _detections(boxes: Floats, classes: Ints, keep: Ints, scores: Floats) -> Floats:
    detections = np.empty((len(keep), 6), np.float32)
    for i, rank in enumerate(keep):
        for side in range(4):
            detections[i, side] = boxes[rank, side]
        detections[i, 4], detections[i, 5] = scores[i], classes[rank]
    return detections
