"""What the columns after the box hold: objectness, classes, masks, keypoints or an angle."""

import numpy as np

from nms_core.arrays import Floats
from nms_core.errors import InputError
from nms_core.io import signs
from nms_core.io.tensors import grids, values
from nms_core.reading import Remark

MASK_COLUMNS = 32
COCO_COLUMNS = 4 + 80
COCO_KEYPOINT_COLUMNS = 17 * 3


def without_extras(name: str, table: Floats) -> tuple[Floats, tuple[Remark, ...]]:
    """The boxes and their scores. Scores stay within 0 to 1, and what follows them does not."""
    sample = values.sample(table)
    if not len(sample):
        raise InputError(
            "Every row of {file} has NaN or infinity in it. Run the model again in float32.",
            file=name,
        )
    width = table.shape[1]
    outside = 4 + np.flatnonzero(values.outside_0_to_1(sample[:, 4:]).any(axis=0))
    if _has_keypoints_as_fractions(sample):
        extras = COCO_KEYPOINT_COLUMNS
    elif not len(outside):
        return table, ()
    elif outside[0] >= width - MASK_COLUMNS > 4 and len(outside) > MASK_COLUMNS / 2:
        extras = MASK_COLUMNS
    elif outside[0] > 4 and _are_keypoints(sample[:, outside[0] :]):
        extras = width - int(outside[0])
    elif outside[0] == width - 1 > 4:
        raise rotated_boxes(name)
    else:
        raise not_probabilities(name)
    return table[:, :-extras], (left_aside(name, extras),)


def _are_keypoints(columns: Floats) -> bool:
    """Each is x and y in pixels, with or without a visibility."""
    in_pixels = (np.median(columns, axis=0) > 1).tolist()
    count = len(in_pixels)
    return in_pixels in ([True, True, False] * (count // 3), [True, True] * (count // 2))


def _has_keypoints_as_fractions(sample: Floats) -> bool:
    """TFLite's keypoints look like scores, except that they follow their box about."""
    if sample.shape[1] != 5 + COCO_KEYPOINT_COLUMNS or not signs.are_fractions(sample[:, :4]):
        return False
    return bool(np.median(np.abs(sample[:, 5:7] - sample[:, :2])) < 0.1)


def has_objectness(table: Floats) -> bool:
    """Whether column 4 is the objectness, and not the first class."""
    rows, width = table.shape
    fits_anchors = rows % (grids.CELLS_PER_TILE * grids.ANCHORS) == 0
    if width == COCO_COLUMNS and not fits_anchors:
        return False
    # Beside an objectness, a class's probability assumes an object: it is high even in the sky.
    sample = values.sample(table)
    blank = ~sample.any(axis=1)  # a row that was zeroed to save space says nothing
    best = (sample if blank.all() else sample[~blank])[:, 5:].max(axis=1)
    if not fits_anchors and grids.is_whole(rows) and (best > 0.01).mean() < 0.02:
        return False
    if width == COCO_COLUMNS + 1 or (best > 0.01).mean() > 0.5:
        return True
    beside_a_class = table[(table[:, 5:] > 0.1).any(axis=1), 4]
    if not len(beside_a_class):
        return fits_anchors and not (table[:, 4] > 0.1).any()
    return bool((beside_a_class > 0.05).mean() > 0.5)


def has_untrained_class(table: Floats) -> bool:
    """One-class YOLOv7 never trains its class column, which stays near 0.5."""
    if table.shape[1] != 6:
        return False
    column = values.sample(table)[:, 5]
    return bool((np.abs(column - 0.5) < 0.1).mean() > 0.9)


def left_aside(name: str, count: int) -> Remark:
    return Remark(
        "The last {count} columns of {file} are left aside: NMS does not use masks or keypoints.",
        file=name,
        count=count,
    )


def rotated_boxes(name: str) -> InputError:
    return InputError(
        "{file} holds rotated boxes, which need another kind of NMS. "
        "Save the output of a model that detects upright boxes.",
        file=name,
    )


def not_probabilities(name: str) -> InputError:
    return InputError(
        "{file} has scores outside 0 to 1, as logits do. "
        "Save the decoded output, after its sigmoid or softmax.",
        file=name,
    )
