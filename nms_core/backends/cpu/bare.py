"""NMS on boxes that come with their scores: no raw rows, so no stage but the sort and the loop."""

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.greedy import greedy
from nms_core.backends.cpu.jit import kernel
from nms_core.backends.cpu.keys import index_of, pack
from nms_core.backends.cpu.overlap import IOU, box_at, is_finite, larger, smaller


@kernel
def score_keys(boxes: Floats, scores: Floats, floor: float) -> Ints:
    """A sort key for each finite box whose score is finite and above `floor`."""
    keys = np.empty(len(scores), np.int64)
    found = 0
    for i in range(len(scores)):
        if np.float32(floor) < scores[i] < np.inf and is_finite(box_at(boxes, i)):
            keys[found] = pack(scores[i], i)
            found += 1
    return keys[:found]


@kernel
def are_small_ids(classes: Ints) -> bool:
    """Whether these ids can number the grid's groups as they are."""
    outside = 0
    for cls in classes:
        outside += (cls < 0) | (cls > len(classes) + 1000)
    return outside == 0


@kernel
def in_key_order(boxes: Floats, classes: Ints, keys: Ints) -> tuple[Floats, Ints]:
    """The boxes, with their corners in order, and their groups. Empty `classes` is one group."""
    ordered = np.empty((len(keys), 4), np.float32)
    groups = np.empty(len(keys), np.int64)
    for rank in range(len(keys)):
        index = index_of(keys[rank])
        x1, y1, x2, y2 = box_at(boxes, index)
        ordered[rank, 0], ordered[rank, 1] = smaller(x1, x2), smaller(y1, y2)
        ordered[rank, 2], ordered[rank, 3] = larger(x1, x2), larger(y1, y2)
        groups[rank] = classes[index] if len(classes) else 0
    return ordered, groups


@kernel
def greedy_indices(
    boxes: Floats, classes: Ints, keys: Ints, iou_thres: float, max_det: int
) -> Ints:
    """One call for everything after the sort, since on few boxes the calls are the cost."""
    ordered, groups = in_key_order(boxes, classes, keys)
    keep, _ = greedy(ordered, groups, iou_thres, max_det, IOU, 1.0, False)
    for i in range(len(keep)):
        keep[i] = index_of(keys[keep[i]])
    return keep
