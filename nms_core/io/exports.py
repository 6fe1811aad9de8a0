"""Detections, in a photo's pixels, as files that other programs read."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from nms_core.arrays import Floats
from nms_core.boxes import centres
from nms_core.geometry import Size
from nms_core.io.names import COCO_IDS, COCO_NAMES, guarded

CORNERS = ("x1", "y1", "x2", "y2")


def to_records(detections: Floats, names: Sequence[str]) -> list[dict[str, Any]]:
    """One flat record for each detection."""
    return [
        {"name": names[int(cls)], "class": int(cls), "confidence": round(score, 5)}
        | {key: round(value, 2) for key, value in zip(CORNERS, box, strict=True)}
        for *box, score, cls in detections.tolist()
    ]


def to_json(detections: Floats, names: Sequence[str]) -> str:
    """The form of Ultralytics' `to_json`."""
    records = to_records(detections, names)
    for record in records:
        record["box"] = {key: record.pop(key) for key in CORNERS}
    return json.dumps(records, indent=2)


def to_csv(detections: Floats, names: Sequence[str]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles names that are not ASCII."""
    text = io.StringIO()
    writer = csv.DictWriter(text, ["name", "class", "confidence", *CORNERS])
    writer.writeheader()
    writer.writerows(to_records(detections, [guarded(name) for name in names]))
    return text.getvalue().encode("utf-8-sig")


def to_coco(detections: Floats, names: Sequence[str], stem: str) -> str:
    """COCO results. COCO's own classes get its category ids, and any others count from 0."""
    ids = COCO_IDS if tuple(names) == COCO_NAMES else range(len(names))
    results = [
        {
            "image_id": int(stem) if stem.isascii() and stem.isdigit() else stem,
            "category_id": int(ids[int(cls)]),
            "bbox": [round(side, 2) for side in (x1, y1, x2 - x1, y2 - y1)],
            "score": round(score, 5),
        }
        for x1, y1, x2, y2, score, cls in detections.tolist()
    ]
    return json.dumps(results, indent=2)


def to_yolo(detections: Floats, photo: Size) -> str:
    """A line for each: class, centre and size as fractions of the photo, and confidence."""
    fractions = centres(detections[:, :4], "xyxy") / np.tile(photo, 2)
    return "".join(
        f"{cls:.0f} {x:.6f} {y:.6f} {width:.6f} {height:.6f} {score:.5f}\n"
        for (x, y, width, height), (score, cls) in zip(fractions, detections[:, 4:], strict=True)
    )
