"""Output after NMS: a row for each detection, with its box, its score and its class."""

from dataclasses import replace

import numpy as np

from nms_core import boxes
from nms_core.arrays import Floats
from nms_core.errors import InputError
from nms_core.geometry import Fit
from nms_core.io import signs
from nms_core.io.limits import check_matrix
from nms_core.io.names import COCO_NAMES, MAX_CLASSES
from nms_core.io.tensors import columns, grids, values
from nms_core.io.tensors.placement import Understood
from nms_core.io.tensors.selection import MAX_IMAGES, Selection, choose_image, wrong_shape
from nms_core.predictions import Predictions
from nms_core.reading import USUAL_INPUT, Hints, Remark


def has_image_column(table: Floats) -> bool:
    """Seven columns: the image's index, the corners, and the score and class in either order."""
    if table.shape[1] != 7 or grids.is_whole(len(table)):
        return False
    rows = values.finite_rows(table)
    is_index = values.are_ids(rows[:, 0]) and rows[:, 0].max(initial=0) < MAX_IMAGES
    has_class = values.are_ids(rows[:, 5]) or values.are_ids(rows[:, 6])
    in_pixels = values.outside_0_to_1(rows[:, 4]).any() and values.are_corners(rows[:, 1:5])
    return not len(table) or bool(is_index and has_class and in_pixels)


def one_image(name: str, chosen: Selection, image: str | None) -> Selection:
    """From seven columns, one image's rows in the usual six."""
    index = chosen.table[:, 0]
    count = int(index[index < MAX_IMAGES].max(initial=0)) + 1
    image, images = choose_image(name, count, image)
    class_last = (
        values.are_ids(chosen.table[:, 6]) and not values.outside_0_to_1(chosen.table[:, 5]).any()
    )
    order = [1, 2, 3, 4, 5, 6] if class_last else [1, 2, 3, 4, 6, 5]
    table = chosen.table[index == int(image or 0)][:, order]
    return replace(chosen, table=table, layout="finished", batched=True, image=image, images=images)


def _has_class_first(table: Floats) -> bool:
    """Corners, class, score. A column of ones could as well be an objectness, and tells nothing."""
    if table.shape[1] != 6 or grids.is_whole(len(table)):
        return False
    rows = values.finite_rows(table[table.any(axis=1)])
    is_class = values.are_ids(rows[:, 4]) and (rows[:, 4] != 1).any()
    return bool(is_class and not values.are_ids(rows[:, 5]) and values.are_corners(rows[:, :4]))


def _has_track_ids(table: Floats, said_finished: bool = False) -> bool:
    """Corners, track id, score, class, as Ultralytics' tracker gives them."""
    if table.shape[1] != 7 or grids.is_whole(len(table)):
        return False
    rows = values.finite_rows(table)
    ids, scores = rows[:, [4, 6]], rows[:, 5]
    is_score = not (values.are_ids(scores) or values.outside_0_to_1(scores).any())
    # With no number over 1, these could as well be an objectness and two classes.
    is_told = said_finished or bool((ids > 1).any())
    return is_told and is_score and values.are_ids(ids) and values.are_corners(rows[:, :4])


def looks_finished(table: Floats) -> bool:
    return _has_class_last(table) or _has_class_first(table) or _has_track_ids(table)


def _has_class_last(table: Floats) -> bool:
    """Column 5 holds class numbers. So can raw output, where a probability is exactly 0 or 1."""
    if table.shape[1] < 6 or not values.are_ids(table[: values.SAMPLE_ROWS, 5]):
        return False
    rows = values.finite_rows(table)
    if not values.are_ids(rows[:, 5]) or values.outside_0_to_1(rows[:, 4]).any():
        return False
    corners = values.are_corners(rows[:, :4])
    if grids.is_whole(len(table)):
        return corners and table.shape[1] == 6 and bool(rows[:, 4].all())
    if table.shape[1] > 6:
        has_more_than_scores = bool(values.outside_0_to_1(rows[:, 5:]).any())
        return not len(table) or (has_more_than_scores and (corners or _has_angle(rows)))
    classes = rows[rows.any(axis=1), 5]
    return corners or not len(classes) or not (classes == 1).all()


def _has_angle(table: Floats) -> bool:
    """A lone extra column is an angle, unless it holds a tracker's ids."""
    return table.shape[1] == 7 and not values.are_ids(table[:, 6])


def read(name: str, chosen: Selection, hints: Hints) -> Understood:
    if chosen.table.shape[1] < 6:
        raise wrong_shape(name, chosen.table.shape)
    if _has_track_ids(chosen.table, said_finished=True):
        found = read(name, replace(chosen, table=np.delete(chosen.table, 4, axis=1)), hints)
        remark = Remark("Column 5 of {file} was taken for track ids, and left aside.", file=name)
        return replace(found, remarks=(remark, *found.remarks))
    if _has_angle(chosen.table):
        raise columns.rotated_boxes(name)
    table = chosen.table[chosen.table[:, :6].any(axis=1)]  # rows of zeros pad to a fixed length
    stored, class_first = table[:, :4], _has_class_first(table)
    scored = table[:, [5, 4] if class_first else [4, 5]]
    fractions = signs.are_fractions(stored)
    is_detr = fractions and not values.are_corners(stored)
    box_format = hints.box_format or ("cxcywh" if is_detr else "xyxy")
    centres = boxes.centres(stored, box_format)
    predictions = _predictions(name, centres, scored, hints)
    remarks = signs.inverted_corners(name, centres)
    if table.shape[1] > 6:
        remarks += (columns.left_aside(name, table.shape[1] - 6),)
    if class_first:
        remarks += (Remark("In {file}, the class was taken to come before the score.", file=name),)
    if chosen.layout and hints.names == COCO_NAMES:
        remarks += (_counted_from_0(name),)
    told = {"layout"} if chosen.layout or (table[:, 5] > 1).any() else set()
    fit = _usual_fit(chosen, fractions, hints)
    return Understood(
        predictions, "finished", box_format, USUAL_INPUT, fit, fractions, told, remarks
    )


def _predictions(name: str, centres: Floats, scored: Floats, hints: Hints) -> Predictions:
    scores, classes = scored.T
    if values.outside_0_to_1(scores).any():
        raise columns.not_probabilities(name)
    known = np.isfinite(classes)
    if not values.are_ids(classes) or classes[known].max(initial=0) >= MAX_CLASSES:
        raise InputError(
            "{file} has no column of class numbers. "
            "Save finished rows as x1, y1, x2, y2, score, class, or choose another layout.",
            file=name,
        )
    ids = np.where(known, classes, 0).astype(np.int64)
    # The rows show only the classes that were found, so a longer list of names is right.
    count = max(int(ids.max(initial=0)) + 1, len(hints.names or ()))
    check_matrix(name, len(ids), count)
    return Predictions.from_boxes(centres, np.where(known, scores, np.nan), ids, count)


def _counted_from_0(name: str) -> Remark:
    return Remark(
        "The classes in {file} were counted from 0. If it comes from torchvision, "
        "give that model's own 91 names.",
        file=name,
    )


def _usual_fit(chosen: Selection, fractions: bool, hints: Hints) -> Fit:
    """An exported network answers in its input's pixels, and a library in the photo's."""
    if hints.input_size is not None:
        return "stretch" if fractions else "centred"
    from_network = chosen.batched and not fractions
    return "centred" if from_network else "photo"
