"""Candidates filed by group and by place, so that a winner looks only at its neighbours.

Each group has a square grid, and a box is filed in the cell that holds its centre. The cells of
one grid row lie one after another in memory, so a stretch of them is one plain run of slots,
which the compiler turns into SIMD code. A small group has a single cell.
"""

from typing import NamedTuple

import numpy as np

from nms_core.arrays import Floats, Ints
from nms_core.backends.cpu.jit import helper
from nms_core.backends.cpu.overlap import Box, box_at, larger, smaller

SMALL_GROUP = 1024  # below this, scanning the whole group is quicker than finding the cells
BOXES_PER_CELL = 32


class Axis(NamedTuple):
    """Where the boxes lie along x, or along y."""

    start: float
    per_length: float  # 1 / the length that they cover
    widest: float  # the size of the largest


class Grid(NamedTuple):
    corners: Floats  # (4, n), by slot
    slot_of: Ints  # by rank
    starts: Ints  # the first slot of each cell, and after the last cell, n
    first_cell: Ints  # by group
    sides: Ints  # by group: the cells along one side
    x: Axis
    y: Axis


class Window(NamedTuple):
    """A rectangle of cells."""

    cell: int  # the top left one
    rows: int
    columns: int
    side: int


@helper
def measure_axis(boxes: Floats, low: int, high: int) -> Axis:
    start, end, widest = np.float32(np.inf), np.float32(-np.inf), np.float32(0)
    for i in range(len(boxes) if len(boxes) >= SMALL_GROUP else 0):
        start, end = smaller(boxes[i, low], start), larger(boxes[i, high], end)
        widest = larger(boxes[i, high] - boxes[i, low], widest)
    length = np.float64(end) - np.float64(start)
    return Axis(np.float64(start), 1 / length if length > 0 else 0.0, np.float64(widest))


@helper
def place(axis: Axis, position: float, side: int) -> int:
    """The column or row of the grid that holds `position`, or the nearest."""
    cell = (position - axis.start) * axis.per_length * side
    return int(min(cell, side - 1.0)) if cell > 0 else 0


@helper
def middle(low: np.float32, high: np.float32) -> float:
    return (np.float64(low) + np.float64(high)) / 2


@helper
def plan_cells(groups: Ints) -> tuple[Ints, Ints]:
    """For each group, its first cell and the side of its grid."""
    last = 0
    for group in groups:
        last = max(last, group)
    sides = np.zeros(last + 1, np.int64)
    for group in groups if len(groups) >= SMALL_GROUP else groups[:0]:
        sides[group] += 1
    first_cell = np.zeros(last + 2, np.int64)
    for group in range(last + 1):
        size = sides[group]
        sides[group] = 1 if size < SMALL_GROUP else int(np.sqrt(size / BOXES_PER_CELL))
        first_cell[group + 1] = first_cell[group] + sides[group] * sides[group]
    return first_cell, sides


@helper
def count_into_slots(cells: Ints, starts: Ints) -> None:
    """A counting sort, which leaves each cell in rank order. Each cell number becomes a slot."""
    if len(starts) == 2:
        starts[1] = len(cells)
        for rank in range(len(cells)):
            cells[rank] = rank
        return
    for cell in cells:
        starts[cell] += 1
    for cell in range(1, len(starts)):
        starts[cell] += starts[cell - 1]
    for rank in range(len(cells) - 1, -1, -1):
        starts[cells[rank]] -= 1
        cells[rank] = starts[cells[rank]]


@helper
def build_grid(boxes: Floats, groups: Ints) -> Grid:
    first_cell, sides = plan_cells(groups)
    x, y = measure_axis(boxes, 0, 2), measure_axis(boxes, 1, 3)
    slot_of = np.empty(len(boxes), np.uint32)  # holds each box's cell until its slot is known
    starts = np.zeros(first_cell[-1] + 1, np.uint32)
    for rank in range(len(boxes)):
        cell, side = first_cell[groups[rank]], sides[groups[rank]]
        if side > 1:
            x1, y1, x2, y2 = box_at(boxes, rank)
            cell += place(y, middle(y1, y2), side) * side + place(x, middle(x1, x2), side)
        slot_of[rank] = cell
    count_into_slots(slot_of, starts)
    corners = np.empty((4, len(boxes)), np.float32)
    for rank, slot in enumerate(slot_of):
        corners[0, slot], corners[1, slot], corners[2, slot], corners[3, slot] = box_at(boxes, rank)
    return Grid(corners, slot_of, starts, first_cell, sides, x, y)


@helper
def reach(axis: Axis, low: np.float32, high: np.float32, iou: float, side: int) -> tuple[int, int]:
    """Along one axis, the first and last cell in which a box with IoU above `iou` can be filed.

    Two boxes that touch have their centres within half their summed sizes. For IoU above t, the
    centres are also within size x (1 - t) / 2t. Both limits get a margin for rounding.
    """
    size, t = np.float64(high) - np.float64(low), iou * 0.999
    distance = (size + axis.widest) * 0.5001
    if t > 0:
        distance = min(distance, size * (1 - t) / (2 * t))
    centre = middle(low, high)
    return place(axis, centre - distance, side), place(axis, centre + distance, side)


@helper
def window(grid: Grid, box: Box, group: int, iou: float) -> Window:
    """The cells that hold every box of `group` whose IoU with `box` is above `iou`."""
    first, side = grid.first_cell[group], grid.sides[group]
    if side == 1:
        return Window(first, 1, 1, side)
    left, right = reach(grid.x, box[0], box[2], iou, side)
    top, bottom = reach(grid.y, box[1], box[3], iou, side)
    return Window(first + top * side + left, bottom - top + 1, right - left + 1, side)


@helper
def slots(grid: Grid, near: Window, row: int) -> tuple[np.uint64, np.uint64]:
    """The run of slots in one row of a window. Unsigned, so that indexing needs no sign test."""
    cell = near.cell + row * near.side
    return np.uint64(grid.starts[cell]), np.uint64(grid.starts[cell + near.columns])


@helper
def box_in(corners: Floats, slot: int) -> Box:
    return corners[0, slot], corners[1, slot], corners[2, slot], corners[3, slot]
