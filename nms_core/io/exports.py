"""Detections, in a photo's pixels, as files that other programs read."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from nms_core.arrays import Floats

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
    writer.writerows(to_records(detections, [_as_cell(name) for name in names]))
    return text.getvalue().encode("utf-8-sig")


def _as_cell(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
