"""The detections under the viewer, and their downloads."""

import csv
import json

import pytest
from playwright.sync_api import expect

from tests.app.reference import reference

CORNERS = ("x1", "y1", "x2", "y2")


def test_the_table_and_both_downloads_follow_the_settings(app):
    expected = reference(iou=0.6)
    names = app.table.locator("td[aria-colindex='1']")
    app.type("IoU threshold", "0.6")
    app.table.scroll_into_view_if_needed()
    expect(names).to_have_text([expected.name(rank) for rank in expected.keep])

    from_json = [row | row["box"] for row in json.loads(app.download("JSON"))]
    from_csv = list(csv.DictReader(app.download("CSV").splitlines()))
    for rows in (from_json, from_csv):
        for row, rank in zip(rows, expected.keep, strict=True):
            assert row["name"] == expected.name(rank)
            assert float(row["confidence"]) == pytest.approx(expected.scores[rank].item(), abs=1e-5)
            corners = [float(row[key]) for key in CORNERS]
            assert corners == pytest.approx(expected.corners(rank), abs=0.01)
