"""Output before NMS: a box and a score for every class, in each of many rows."""

import numpy as np

from nms_core import boxes
from nms_core.arrays import Floats
from nms_core.errors import InputError
from nms_core.geometry import Fit, Size
from nms_core.io.tensors import columns, grids, values
from nms_core.io.tensors.grids import Grid
from nms_core.io.tensors.placement import USUAL_INPUT, Understood
from nms_core.io.tensors.selection import Selection, wrong_shape
from nms_core.predictions import Predictions
from nms_core.reading import BoxFormat, FileLayout, Hints

WITH_OBJECTNESS = ("yolov5", "yolov7", "yolox")
DETR_ROWS = 300


def read(name: str, chosen: Selection, photo: Size, hints: Hints) -> Understood:
    layout = hints.layout or chosen.layout
    turned = chosen.layout is None and _is_turned(chosen.table, layout)
    table = chosen.table.T if turned else chosen.table
    if table.shape[1] < 5 or not len(table):
        raise wrong_shape(name, chosen.table.shape)
    table, remarks = columns.without_extras(name, table)
    if layout in WITH_OBJECTNESS and table.shape[1] < 6:
        raise wrong_shape(name, chosen.table.shape)
    stored = np.asfortranarray(table[:, :4])  # each column in one piece is quicker to scan
    finite = values.finite_rows(stored)
    if chosen.layout is None and table.shape[1] > 5 and _is_undecoded(len(table), finite, layout):
        return _read_undecoded(name, table, photo, hints)

    box_format = hints.box_format or _box_format(finite, layout)
    fractions = values.are_fractions(finite)
    grid = _grid(len(table), boxes.centres(finite, box_format), hints)
    layout = layout or _family(table, turned, grid, fractions)
    size = grid.size if grid else _usual_size(len(table), layout, photo)
    centres = None if box_format == "cxcywh" else boxes.centres(stored, box_format)
    told = {"input_size"} if grid else set()
    if chosen.layout or (grid and (turned or (layout, grid.anchors) == ("yolov5", grids.ANCHORS))):
        told.add("layout")
    if grid or (layout != "scores" and box_format == "cxcywh"):
        told.add("box_format")
    fit = _usual_fit(len(table), layout, fractions)
    predictions = _predictions(table, layout, centres)
    return Understood(predictions, layout, box_format, size, fit, fractions, told, remarks)


def _is_turned(table: Floats, layout: FileLayout | None) -> bool:
    """Whether each prediction is a column. In a small table, the longer axis does not tell."""
    as_stored, turned = _signs_of_rows(table), _signs_of_rows(table.T)
    return layout == "yolov8" if as_stored == turned else turned > as_stored


def _signs_of_rows(table: Floats) -> tuple[bool, ...]:
    """The signs that each row is a prediction, the strongest first."""
    rows, width = table.shape
    has_scores = width > 4 and not values.outside_0_to_1(table[: values.SAMPLE_ROWS, 4]).any()
    return width > 4, grids.is_whole(rows) and rows > width, has_scores


def _is_undecoded(rows: int, stored: Floats, layout: FileLayout | None) -> bool:
    """YOLOX's logarithms of sizes are too small for pixels, and its offsets leave 0 to 1."""
    if layout not in (None, "yolox") or not stored.any() or stored[:, 2:].max() > 10:
        return False
    unlike_fractions = stored.min() < -0.25 or stored[:, :2].max() > 1.25
    return layout == "yolox" or (rows % grids.CELLS_PER_TILE == 0 and bool(unlike_fractions))


def _read_undecoded(name: str, table: Floats, photo: Size, hints: Hints) -> Understood:
    choices = grids.sizes(len(table), anchors=1)
    if not choices or hints.input_size not in (None, *choices):
        raise InputError(
            "{file} is undecoded YOLOX output, but its {count} rows do not fit the input size. "
            "Give the size that the model ran at, and save every row.",
            file=name,
            count=len(table),
        )
    size = hints.input_size or grids.likeliest(choices, photo)
    predictions = _predictions(table, "yolox", grids.decode_yolox(table[:, :4], size))
    return Understood(predictions, "yolox", None, size, "top-left", False, {"layout"})


def _box_format(stored: Floats, layout: FileLayout | None) -> BoxFormat:
    """A few centres and sizes can pass for corners by chance, but a whole grid of them cannot."""
    may_be_corners = layout == "scores" or len(stored) >= grids.FEWEST_ROWS
    in_use = np.count_nonzero(stored[:, 2]) > len(stored) / 2
    return "xyxy" if may_be_corners and in_use and values.are_corners(stored) else "cxcywh"


def _grid(rows: int, centres: Floats, hints: Hints) -> Grid | None:
    hinted = [grid for grid in grids.possible(rows) if grid.size == hints.input_size]
    return hinted[0] if hinted else grids.told_by_centres(rows, centres)


def _family(table: Floats, turned: bool, grid: Grid | None, fractions: bool) -> FileLayout:
    rows = len(table)
    if table.shape[1] == 5 or (fractions and rows == DETR_ROWS):
        return "yolov8"
    has_anchors = grid is not None and grid.anchors == grids.ANCHORS
    if not has_anchors and (turned or not columns.has_objectness(table)):
        return "yolov8"
    if grid.anchors == 1 if grid else grids.is_whole(rows) and not grids.sizes(rows, grids.ANCHORS):
        return "yolox"
    return "yolov7" if columns.has_untrained_class(table) else "yolov5"


def _usual_size(rows: int, layout: FileLayout, photo: Size) -> Size:
    choices = grids.sizes(rows, grids.ANCHORS if layout in ("yolov5", "yolov7") else 1)
    return grids.likeliest(choices, photo) if choices and grids.is_whole(rows) else USUAL_INPUT


def _usual_fit(rows: int, layout: FileLayout, fractions: bool) -> Fit:
    if layout == "yolox":
        return "top-left"
    is_detr = fractions and layout in ("yolov8", "scores") and not grids.is_whole(rows)
    return "stretch" if is_detr else "centred"


def _predictions(table: Floats, layout: FileLayout, centres: Floats | None) -> Predictions:
    """In one of the core's two layouts. The table is copied only if it must change."""
    if centres is not None:
        table = np.hstack([centres, table[:, 4:]])
    if layout == "yolov7" and table.shape[1] == 6:
        table = np.hstack([table[:, :5], np.ones_like(table[:, 5:])])
    if layout in WITH_OBJECTNESS:
        return Predictions(np.ascontiguousarray(table), "yolov5")
    return Predictions(np.ascontiguousarray(table.T), "yolov8")
