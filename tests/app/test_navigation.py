"""Moving between the pages, and the pages on a phone."""

import pytest
from playwright.sync_api import expect

from nms_lab.classroom.lesson.course import course


def test_one_press_of_back_undoes_a_page_switch_and_a_walk_through_the_slides(visit):
    app = visit("scene=four_hens&iou=0.6&lang=en")
    app.page.get_by_role("link", name="Learn").click()
    app.shows(beat=0)
    app.page.keyboard.press("PageDown")
    app.has_in_address("beat=1")
    app.control("slide").select_option(index=4)
    app.has_in_address(f"slide={list(course().parts)[4]}")
    app.page.go_back()
    expect(app.find(".stepper")).to_be_visible()
    app.shows(iou=0.6)


def test_the_slide_is_kept_while_back_and_forward_visit_the_playground(visit):
    app = visit("slide=greedy&beat=2", path="learn")
    app.page.get_by_text("Playground").click()
    app.has_in_address("mode=playground")
    app.page.go_back()
    app.shows(slide="greedy", beat=2)
    app.page.go_forward()
    app.shows(phase="edit")
    app.page.get_by_text("Lesson", exact=True).click()
    app.shows(slide="greedy", beat=2)


@pytest.mark.parametrize(
    ("path", "query"), [("", ""), ("pipeline", ""), ("learn", "mode=playground")]
)
def test_on_a_phone_the_sliders_and_the_picture_share_a_screen(visit, path, query):
    app = visit(query, path=path)
    app.page.set_viewport_size({"width": 390, "height": 660})
    app.control("iou").first.evaluate("slider => slider.scrollIntoView({ block: 'end' })")
    expect(app.find("canvas:visible").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("path", ["compare", "pipeline"])
def test_more_leaves_the_picture_in_sight(visit, path):
    app = visit(path=path)
    app.find("summary", has_text="More").first.click()
    picture, more = app.before.bounding_box(), app.find(".flyout").first.bounding_box()
    assert picture["y"] + picture["height"] <= more["y"] <= 720 - more["height"]
