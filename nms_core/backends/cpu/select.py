"""Stages 1 to 6: from raw rows to candidates, touching as little of the tensor as possible.

A quick first pass finds the few rows worth reading. Only those are scored, and each candidate
leaves as one sort key. Boxes are decoded after the sort, for those that the cap lets through.
"""

import numpy as np

from nms_core.arrays import Flags, Floats, Ints
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.backends.cpu.keys import index_of, pack, score_of
from nms_core.backends.cpu.overlap import Box, is_finite, larger

HALF = np.float32(0.5)


@helper
def corners(table: Floats, row: int) -> Box:
    """Stage 4. A negative size would reverse the corners, so its sign is dropped."""
    x, y = table[row, 0], table[row, 1]
    half_width, half_height = abs(table[row, 2]) * HALF, abs(table[row, 3]) * HALF
    return x - half_width, y - half_height, x + half_width, y + half_height


@helper
def rows_with_objectness(table: Floats, conf: np.float32) -> Ints:
    """Stage 1."""
    rows = np.empty(len(table), np.int32)
    found = 0
    for row in range(len(table)):
        if table[row, 4] > conf:
            rows[found] = row
            found += 1
    return rows[:found]


@helper
def rows_with_a_score(values: Floats, conf: np.float32) -> Ints:
    """The rows in which some class is above `conf`. Here each class is one long run in memory."""
    row_count, last = values.shape[1], len(values) - 1
    best = np.zeros(row_count, np.float32)
    for a in range(4, len(values), 4):  # four classes a pass, so `best` is rewritten less often
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        one, two, three, four = values[a], values[b], values[c], values[d]
        for row in range(row_count):
            most = larger(larger(one[row], two[row]), larger(three[row], four[row]))
            best[row] = larger(best[row], most)
    rows = np.empty(row_count, np.int32)
    found = 0
    for row in range(row_count):
        rows[found] = row
        found += best[row] > conf
    return rows[:found]


@helper
def score_row(
    table: Floats, row: int, objectness: np.float32, conf: np.float32, scores: Floats
) -> int:
    """Stage 3: fill `scores`, and count those above `conf`. A row that is not finite has none."""
    first = np.uint64(table.shape[1] - len(scores))
    passing = broken = np.int32(0)
    for cls in range(np.uint64(len(scores))):
        score = objectness * table[row, first + cls]
        scores[cls] = score
        passing = np.int32(passing + (score > conf))
        broken = np.int32(broken + (not abs(score) < np.float32(np.inf)))
    return 0 if passing == 0 or broken or not is_finite(corners(table, row)) else int(passing)


@helper
def candidate_keys(
    table: Floats, rows: Ints, has_objectness: bool, conf: np.float32, multi: bool, allowed: Flags
) -> Ints:
    """Stages 3 to 6. A key's index is row x classes + class."""
    classes = len(allowed)
    keys = np.empty(len(rows) * (classes if multi else 1), np.int64)
    scores = np.empty(classes, np.float32)
    found = 0
    for row in rows:
        objectness = table[row, 4] if has_objectness else np.float32(1)
        passing = score_row(table, row, objectness, conf, scores)
        best = -1
        cls = 0
        while passing:
            if scores[cls] > conf:
                passing -= 1
                if multi and allowed[cls]:
                    keys[found] = pack(scores[cls], row * classes + cls)
                    found += 1
                if not multi and (best < 0 or scores[cls] > scores[best]):
                    best = cls
            cls += 1
        if best >= 0 and allowed[best]:
            keys[found] = pack(scores[best], row * classes + best)
            found += 1
    return keys[:found]


@kernel
def select_yolov5(values: Floats, conf_thres: float, multi_label: bool, allowed: Flags) -> Ints:
    conf = np.float32(conf_thres)
    rows = rows_with_objectness(values, conf)
    return candidate_keys(values, rows, True, conf, multi_label, allowed)


@kernel
def select_yolov8(values: Floats, conf_thres: float, multi_label: bool, allowed: Flags) -> Ints:
    conf = np.float32(conf_thres)
    rows = rows_with_a_score(values, conf)
    return candidate_keys(values.T, rows, False, conf, multi_label, allowed)


@kernel
def decode(table: Floats, keys: Ints, class_count: int) -> tuple[Floats, Floats, Ints, Ints]:
    """The boxes, scores, classes and rows that `keys` stand for."""
    boxes = np.empty((len(keys), 4), np.float32)
    scores = np.empty(len(keys), np.float32)
    classes = np.empty(len(keys), np.int64)
    rows = np.empty(len(keys), np.int64)
    for i in range(len(keys)):
        row = np.uint32(index_of(keys[i])) // np.uint32(class_count)
        rows[i], classes[i] = row, index_of(keys[i]) - row * class_count
        scores[i] = score_of(keys[i])
        boxes[i, 0], boxes[i, 1], boxes[i, 2], boxes[i, 3] = corners(table, rows[i])
    return boxes, scores, classes, rows
