"""Output before NMS: a box and a score for every class, in each of many rows."""

from dataclasses import replace

import numpy as np

from nms_core import boxes
from nms_core.arrays import Floats
from nms_core.errors import InputError
from nms_core.geometry import Fit, Size
from nms_core.io import signs
from nms_core.io.tensors import columns, grids, values
from nms_core.io.tensors.grids import Grid
from nms_core.io.tensors.placement import Understood
from nms_core.io.tensors.selection import Selection, wrong_shape
from nms_core.predictions import Predictions
from nms_core.reading import USUAL_INPUT, BoxFormat, FileLayout, Hints, Remark

WITH_OBJECTNESS = ("yolov5", "yolov7", "yolox")
DETR_ROWS = 300
CORNERS_BY_CHANCE = 30  # so many centres and sizes do not all pass for corners


def read(name: str, chosen: Selection, photo: Size, hints: Hints) -> Understood:
    layout = hints.layout or chosen.layout
    turned = chosen.layout is None and _is_turned(chosen.table, layout)
    table = chosen.table.T if turned else chosen.table
    if table.shape[1] < 5 or not len(table):
        raise wrong_shape(name, chosen.table.shape)
    table, remarks = columns.without_extras(name, table)
    if layout in WITH_OBJECTNESS and table.shape[1] < 6:
        raise wrong_shape(name, chosen.table.shape)
    stored = values.finite_rows(np.asfortranarray(table[:, :4]))  # quicker to scan by column
    undecoded = table.shape[1] > 5 and _is_undecoded(len(table), stored, layout)
    if undecoded and layout in (None, "yolox"):
        return replace(_read_undecoded(name, table, photo, hints), remarks=remarks)
    if undecoded:
        remarks += (
            Remark("{file} looks like undecoded YOLOX output. Check the layout.", file=name),
        )
    found = _read_decoded(replace(chosen, table=table), turned, stored, photo, hints)
    if hints.layout == "yolov8" and not turned and _is_yolov5(table, stored):
        remarks += (Remark("{file} looks like YOLOv5 output. Check the layout.", file=name),)
    return replace(found, remarks=remarks + _other_size(name, found, hints))


def _is_yolov5(table: Floats, stored: Floats) -> bool:
    grid = grids.told_by_centres(len(table), stored)
    return grid is not None and grid.anchors == grids.ANCHORS


def _read_decoded(
    chosen: Selection, turned: bool, stored: Floats, photo: Size, hints: Hints
) -> Understood:
    """`stored` is the finite boxes, as the file has them."""
    table, rows = chosen.table, len(chosen.table)
    layout = hints.layout or chosen.layout
    if layout is None and table.shape[1] == 5 and not turned and not grids.is_whole(rows):
        layout = "scores"  # a plain list of boxes, each with one score
    box_format = hints.box_format or _box_format(stored, layout)
    fractions = signs.are_fractions(stored)
    grid = _grid(rows, boxes.centres(stored, box_format), hints)
    layout = layout or _family(table, turned, grid, fractions)
    size = grid.size if grid else _usual_size(rows, layout, photo)
    centres = None if box_format == "cxcywh" else boxes.centres(table[:, :4], box_format)
    predictions = _predictions(table, layout, centres)
    fit = _usual_fit(chosen, layout, fractions, hints)
    told = _told(chosen, layout, turned, grid)
    return Understood(predictions, layout, box_format, size, fit, fractions, told)


def _told(chosen: Selection, layout: FileLayout, turned: bool, grid: Grid | None) -> set[str]:
    """Centres that fill a grid settle its size and their own format, and some families."""
    if grid is None:
        return {"layout"} if chosen.layout else set()
    is_usual = (layout, turned, grid.anchors) in (("yolov5", False, 3), ("yolov8", True, 1))
    return {"input_size", "box_format"} | ({"layout"} if chosen.layout or is_usual else set())


def _other_size(name: str, found: Understood, hints: Hints) -> tuple[Remark, ...]:
    if "input_size" not in found.told or hints.input_size in (None, found.input_size):
        return ()
    remark = Remark(
        "The rows of {file} fit an input of {size} pixels. Check the input size.",
        file=name,
        size="{}×{}".format(*found.input_size),
    )
    return (remark,)


def _is_turned(table: Floats, layout: FileLayout | None) -> bool:
    """Whether each prediction is a column. In a small table, the longer axis does not tell."""
    as_stored, turned = _signs_of_rows(table), _signs_of_rows(table.T)
    if as_stored != turned:
        return turned > as_stored
    rows, width = table.shape
    return width > rows and (layout == "yolov8" or (layout is None and width >= DETR_ROWS))


def _signs_of_rows(table: Floats) -> tuple[bool, ...]:
    """The signs that each row is a prediction, the strongest first."""
    rows, width = table.shape
    has_scores = width > 4 and not values.outside_0_to_1(table[: values.SAMPLE_ROWS, 4]).any()
    return width > 4, grids.is_whole(rows) and rows > width, has_scores


def _is_undecoded(rows: int, stored: Floats, layout: FileLayout | None) -> bool:
    """YOLOX's logarithms of sizes are too small for pixels, and its offsets leave 0 to 1."""
    if not stored.any() or stored[:, 2:].max() > 10:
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
    may_be_corners = layout == "scores" or np.count_nonzero(stored[:, 2]) > CORNERS_BY_CHANCE
    return "xyxy" if may_be_corners and values.are_corners(stored) else "cxcywh"


def _grid(rows: int, centres: Floats, hints: Hints) -> Grid | None:
    hinted = (grid for grid in grids.possible(rows) if grid.size == hints.input_size)
    return grids.told_by_centres(rows, centres) or next(hinted, None)


def _family(table: Floats, turned: bool, grid: Grid | None, fractions: bool) -> FileLayout:
    """The grid says most, then the way round that the table was stored, then its values."""
    rows = len(table)
    anchors = grid.anchors if grid else None
    if table.shape[1] == 5 or (fractions and rows == DETR_ROWS):
        return "yolov8"
    if turned and anchors != grids.ANCHORS:
        return "yolov8"
    if (turned or anchors != grids.ANCHORS) and not columns.has_objectness(table):
        return "yolov8"
    if anchors is None and grids.is_whole(rows) and not grids.sizes(rows, grids.ANCHORS):
        anchors = 1
    if anchors == 1 and not fractions:
        return "yolox"
    return "yolov7" if columns.has_untrained_class(table) else "yolov5"


def _usual_size(rows: int, layout: FileLayout, photo: Size) -> Size:
    choices = grids.sizes(rows, grids.ANCHORS if layout in ("yolov5", "yolov7") else 1)
    return grids.likeliest(choices, photo) if choices and grids.is_whole(rows) else USUAL_INPUT


def _usual_fit(chosen: Selection, layout: FileLayout, fractions: bool, hints: Hints) -> Fit:
    if layout == "yolox":
        return "top-left"
    if grids.is_whole(len(chosen.table)):
        return "centred"
    if fractions and layout in ("yolov8", "scores"):  # RT-DETR
        return "stretch"
    from_library = layout == "scores" and not chosen.batched and hints.input_size is None
    return "photo" if from_library else "centred"


def _predictions(table: Floats, layout: FileLayout, centres: Floats | None) -> Predictions:
    """In one of the core's two layouts. The table is copied only if it must change."""
    if centres is not None:
        table = np.hstack([centres, table[:, 4:]])
    if layout == "yolov7" and table.shape[1] == 6:
        table = np.hstack([table[:, :5], np.ones_like(table[:, 5:])])
    if layout in WITH_OBJECTNESS:
        return Predictions(np.ascontiguousarray(table), "yolov5")
    return Predictions(np.ascontiguousarray(table.T), "yolov8")
