"""A detector predicts once for each cell of its grids, so its rows tell the size of its input."""

import math
from typing import NamedTuple

import numpy as np

from nms_core.arrays import Floats
from nms_core.geometry import Size

STRIDES = (8, 16, 32)
P6_STRIDES = (8, 16, 32, 64)  # of the models for large inputs, such as YOLOv5s6
CELLS_PER_TILE = 21  # each 32 x 32 tile of the input has 16 + 4 + 1 cells
ANCHORS = 3  # YOLOv5 and YOLOv7 have three rows a cell; the others have one
FEWEST_ROWS = 1344  # from 256 x 256 pixels. A shorter table may fit a grid by chance.


class Grid(NamedTuple):
    size: Size
    anchors: int


def is_whole(rows: int) -> bool:
    """Whether this is, beyond chance, a row for every cell."""
    return rows >= FEWEST_ROWS and rows % CELLS_PER_TILE == 0


def sizes(rows: int, anchors: int, strides: tuple[int, ...] = STRIDES) -> list[Size]:
    """Every input that gives this many rows."""
    tile = strides[-1]
    tiles, rest = divmod(rows, anchors * sum((tile // stride) ** 2 for stride in strides))
    short_sides = [n for n in range(1, math.isqrt(tiles) + 1) if not rest and tiles % n == 0]
    tall = [(n * tile, tiles // n * tile) for n in short_sides]
    return sorted({*tall, *((height, width) for width, height in tall)})


def possible(rows: int) -> list[Grid]:
    return [
        Grid(size, anchors)
        for strides in (STRIDES, P6_STRIDES)
        for anchors in (1, ANCHORS)
        for size in sizes(rows, anchors, strides)
    ]


def told_by_centres(rows: int, centres: Floats) -> Grid | None:
    """Every cell has a row, so the centres, in pixels, reach the input's far edges."""
    grids = possible(rows)
    if not grids or not len(centres):
        return None
    far_edges = np.array([np.quantile(centres[:, axis], 0.995) for axis in (0, 1)])
    nearest = min(grids, key=lambda grid: np.abs(far_edges - grid.size).max())
    margin = min(1.5 * STRIDES[-1], min(nearest.size) / 4)
    return nearest if np.abs(far_edges - nearest.size).max() < margin else None


def likeliest(choices: list[Size], photo: Size) -> Size:
    """A square, as exports have; or else the rectangle that is most like the photo."""
    squares = [size for size in choices if size[0] == size[1]]
    return min(squares or choices, key=lambda s: abs(math.log(s[0] / s[1] * photo[1] / photo[0])))


def decode_yolox(boxes: Floats, size: Size) -> Floats:
    """Offsets from a cell's corner and the logarithms of sizes, both in cells, become pixels."""
    cells = np.vstack([_cells(size, stride) for stride in STRIDES])
    corner, stride = cells[:, :2], cells[:, 2:]
    return np.hstack([(boxes[:, :2] + corner) * stride, np.exp(boxes[:, 2:]) * stride])


def _cells(size: Size, stride: int) -> Floats:
    """The column, the row and the stride of each cell, in reading order."""
    rows, columns = np.indices((size[1] // stride, size[0] // stride), np.float32).reshape(2, -1)
    return np.column_stack([columns, rows, np.full_like(rows, stride)])
