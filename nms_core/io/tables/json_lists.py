"""JSON with an object for each box: COCO's results, Ultralytics' `to_json` and their like."""

import json
from typing import Any

from nms_core.errors import InputError
from nms_core.io.tables import headings
from nms_core.io.tables.table import Table
from nms_core.io.text import encodable


def read_table(file: str, text: str) -> Table:
    records = _load(file, text)
    if isinstance(records, dict) and "annotations" in records:
        raise InputError(
            "{file} is a COCO data set with its labels. Use the detector's results: a list of "
            "image_id, category_id, bbox and score.",
            file=file,
        )
    if not isinstance(records, list) or not all(isinstance(each, dict) for each in records):
        raise InputError(
            "{file} is not a list with an object for each box. Save COCO results, or the output "
            "of Ultralytics' to_json.",
            file=file,
        )
    return Table(file, to_columns(records), list(range(1, len(records) + 1)))


def _load(file: str, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            "{file} is not valid JSON at line {line}. Correct it, or save the file again if it "
            "was cut short.",
            file=file,
            line=getattr(error, "lineno", 1),
        ) from error


def to_columns(records: list[dict[str, Any]]) -> dict[str, list[str]]:
    """The values that matter here, as a CSV would hold them."""
    columns: dict[str, list[str]] = {}
    for place, record in enumerate(records):
        for key, value in record.items():
            head = headings.plain(key)
            if head in headings.KNOWN and value is not None:
                if head not in columns:
                    columns[head] = [""] * len(records)
                columns[head][place] = encodable(str(value).strip())
    return columns
