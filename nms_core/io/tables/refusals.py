"""The refusals that several kinds of list share."""

from nms_core.errors import InputError


def no_boxes(file: str, start: str) -> InputError:
    return InputError(
        "{file} has no box columns: it starts with “{start}”. Save the boxes under the header "
        "xmin,ymin,xmax,ymax,confidence,class.",
        file=file,
        start=start[:60],
    )


def no_scores(file: str) -> InputError:
    return InputError(
        "{file} has no confidences, as in a file of labels, and NMS ranks boxes by them. Save the "
        "predictions with a confidence column (save_conf in YOLO).",
        file=file,
    )


def not_upright(file: str) -> InputError:
    return InputError(
        "{file} has more numbers than a box needs, as rotated boxes, polygons and keypoints do. "
        "Save upright boxes under the header xmin,ymin,xmax,ymax,confidence,class.",
        file=file,
    )


def uneven(file: str, row: int, found: int, expected: int) -> InputError:
    return InputError(
        "Row {row} of {file} has {found} values where {expected} belong. Correct or remove that "
        "row, or save the file again if it was cut short.",
        file=file,
        row=row,
        found=found,
        expected=expected,
    )
