"""Stages 1 to 6: from raw rows to candidates, touching as little of the tensor as possible.

A quick first pass finds the few rows worth reading. Only those are scored, and each candidate
leaves as one sort key. Boxes are decoded after the sort, for those that the cap lets through.
"""

from typing import NamedTuple

import numpy as np

from nms_core.arrays import Flags, Floats, Ints
from nms_core.backends.cpu.jit import helper, kernel
from nms_core.backends.cpu.keys import index_of, pack, score_of
from nms_core.backends.cpu.overlap import HALF, Box, is_finite

INFINITY = np.float32(np.inf)
BLOCK = 8  # classes


class Passed(NamedTuple):
    """The classes of one row that score above the threshold: the first `size` of each array."""

    size: int
    classes: Ints
    scores: Floats


@helper
def corners(table: Floats, row: int) -> Box:
    """Stage 4. A negative size would reverse the corners, so its sign is dropped."""
    x, y = table[row, 0], table[row, 1]
    half_width, half_height = abs(table[row, 2]) * HALF, abs(table[row, 3]) * HALF
    return x - half_width, y - half_height, x + half_width, y + half_height


@helper
def add_row(keys: Ints, found: int, row: int, passed: Passed, multi: bool, allowed: Flags) -> int:
    """Stages 5 and 6: append a row's candidates. A key's index is row x classes + class."""
    first, stop = 0, passed.size
    if not multi:
        for i in range(1, passed.size):
            first = i if passed.scores[i] > passed.scores[first] else first
        stop = first + 1
    for i in range(first, stop):
        if allowed[passed.classes[i]]:
            keys[found] = pack(passed.scores[i], row * len(allowed) + passed.classes[i])
            found += 1
    return found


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
def score_row(table: Floats, row: int, conf: np.float32, classes: Ints, scores: Floats) -> int:
    """Stage 3: list the classes that pass, and count them. A row that is not finite has none."""
    objectness = table[row, 4]
    size = broken = np.int32(0)
    for column in range(np.uint64(5), np.uint64(table.shape[1])):  # only counts, so it vectorises
        score = objectness * table[row, column]
        size = np.int32(size + (score > conf))
        broken = np.int32(broken + (not abs(score) < INFINITY))
    cls = 0
    for i in range(size):
        while not objectness * table[row, 5 + cls] > conf:
            cls += 1
        classes[i], scores[i] = cls, objectness * table[row, 5 + cls]
        cls += 1
    return 0 if broken else int(size)


@kernel
def select_yolov5(table: Floats, conf_thres: float, multi: bool, allowed: Flags) -> Ints:
    conf = np.float32(conf_thres)
    rows = rows_with_objectness(table, conf)
    keys = np.empty(len(rows) * (len(allowed) if multi else 1), np.int64)
    classes, scores = np.empty(len(allowed), np.int64), np.empty(len(allowed), np.float32)
    found = 0
    for row in rows:
        size = score_row(table, row, conf, classes, scores)
        if size and is_finite(corners(table, row)):
            found = add_row(keys, found, row, Passed(size, classes, scores), multi, allowed)
    return keys[:found]


@helper
def blocks_to_read(values: Floats, conf: np.float32) -> Ints:
    """For each row, a bit for each block of classes in which something is above `conf`.

    Here a class is one long run in memory, so a row's classes lie far apart and are slow to
    gather. Scores are compared as unsigned integers: positive floats keep their order, and NaN
    and both infinities come out above `conf`, so they are read and found too. Past 16 blocks,
    the bits are shared.
    """
    bits, limit = values.view(np.uint32), np.float32(abs(conf)).view(np.uint32)
    last = len(values) - 1
    blocks = np.zeros(values.shape[1], np.uint16)
    for channel in range(4, len(values), BLOCK):
        bit = np.uint16(1 << (channel - 4) // BLOCK % 16)
        for row in range(len(blocks)):
            most = np.uint32(0)
            for step in range(BLOCK):
                most = max(most, bits[np.uint64(min(channel + step, last)), row])
            blocks[row] |= bit if most > limit else np.uint16(0)
    return blocks


@helper
def read_blocks(
    values: Floats, row: int, blocks: int, conf: np.float32, classes: Ints, scores: Floats
) -> int:
    """List the classes that pass, and count them. A row that is not finite has none."""
    size, broken = 0, False
    for block in range((len(values) - 4 + BLOCK - 1) // BLOCK):
        if blocks >> (block & 15) & 1:
            for channel in range(4 + block * BLOCK, min(4 + (block + 1) * BLOCK, len(values))):
                score = values[channel, row]
                classes[size], scores[size] = channel - 4, score
                size += score > conf
                broken |= not abs(score) < INFINITY
    return 0 if broken else size


@kernel
def select_yolov8(values: Floats, conf_thres: float, multi: bool, allowed: Flags) -> Ints:
    conf, table = np.float32(conf_thres), values.T
    blocks = blocks_to_read(values, conf)
    marked = np.int32(0)
    for row in range(len(blocks)):
        marked = np.int32(marked + (blocks[row] != 0))
    keys = np.empty(marked * (len(allowed) if multi else 1), np.int64)
    classes, scores = np.empty(len(allowed), np.int64), np.empty(len(allowed), np.float32)
    found = 0
    for row in range(len(blocks)):
        if not blocks[row]:
            continue
        size = read_blocks(values, row, blocks[row], conf, classes, scores)
        if size and is_finite(corners(table, row)):
            found = add_row(keys, found, row, Passed(size, classes, scores), multi, allowed)
    return keys[:found]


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
