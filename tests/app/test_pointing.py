"""Hovering, clicking and zooming on the pictures."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.reference import reference


def on_left_edge(app, canvas, expected, rank):
    x1, y1, _, y2 = expected.corners(rank)
    return app.on_screen(canvas, expected.photo, x1, (y1 + y2) / 2)


def test_a_kept_box_tells_its_fate_and_leads_to_its_iteration(app):
    expected = reference()
    point = on_left_edge(app, app.after, expected, expected.keep[1])
    app.page.mouse.move(*point)
    expect(app.card).to_contain_text(expected.label(expected.keep[1]))
    expect(app.card).to_contain_text("Kept in iteration 2.")
    app.page.mouse.move(0, 0)
    expect(app.card).to_be_hidden()
    app.page.mouse.click(*point)
    app.card.get_by_role("button", name="Go to iteration 2").click()
    app.shows(step=2)


def test_a_removed_box_names_the_box_that_removed_it(visit):
    expected = reference("kingfisher")
    outermost = int(expected.boxes[:, 0].argmin())
    app = visit("scene=kingfisher")
    app.page.mouse.click(*on_left_edge(app, app.before, expected, outermost))
    overlap = expected.overlaps(0)[outermost]
    expect(app.card).to_contain_text(
        f"Removed by {expected.label(0)} in iteration 1: IoU {overlap:.2f} > 0.45."
    )
    app.page.keyboard.press("Escape")
    expect(app.card).to_be_hidden()


def test_a_bare_spot_tells_why_its_best_rows_are_gone(visit):
    expected = reference("kingfisher")
    x1, y1, x2, y2 = expected.corners(0)
    app = visit("scene=kingfisher&conf=0.99")
    app.page.mouse.click(*app.on_screen(app.after, expected.photo, (x1 + x2) / 2, (y1 + y2) / 2))
    expect(app.card.locator("b")).to_have_text([expected.label(rank) for rank in range(3)])
    expect(app.card.locator("p")).to_have_text([re.compile("Below the confidence.*≤ 0.99")] * 3)


def point_under(app, canvas, right_of_centre):
    """Which point of the photo a click lands on."""
    box = canvas.bounding_box()
    canvas.click(position={"x": box["width"] / 2 + right_of_centre, "y": box["height"] / 2})
    expect(app.card).to_be_visible()
    app.page.keyboard.press("Escape")
    return [question["x"] for question in app.questions if question["ask"] == "spot"][-1]


def test_zoom_and_pan_are_shared_and_outlast_a_change(visit):
    app = visit("conf=1")
    centre = reference().photo[0] / 2
    fitted, picture = point_under(app, app.after, 100), app.pixels(app.after)
    app.before.hover()
    app.page.mouse.wheel(0, -500)
    fit = app.viewer.get_by_role("button", name="Fit")
    expect(fit).to_be_visible()
    zoomed = point_under(app, app.after, 100)
    assert 0 < zoomed - centre < (fitted - centre) / 2
    assert app.pixels(app.after) != picture

    box = app.after.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    app.page.mouse.move(x + 100, y)
    app.page.mouse.down()
    app.page.mouse.move(x, y, steps=3)
    app.page.mouse.up()
    app.type("IoU threshold", "0.6")
    app.has_in_address("iou=0.6")
    assert point_under(app, app.before, 0) == pytest.approx(zoomed, abs=3)

    fit.click()
    assert point_under(app, app.after, 100) == pytest.approx(fitted, abs=3)
