"""The Compare page."""

import pytest
from playwright.sync_api import expect

from nms_core import Settings
from nms_lab.charts import kept_figure
from nms_lab.samples import load_sample
from tests.app.explore import COMPILE_MS


@pytest.fixture
def chorus(visit):
    return visit("scene=opera_chorus", path="compare")


def side(app, letter):
    return app.find(f"[data-side={letter}]")


def test_the_lost_singer_is_marked_and_explained(chorus):
    expect(side(chorus, "A")).to_have_attribute("data-kept", "6")
    expect(side(chorus, "B")).to_have_attribute("data-kept", "7")
    expect(side(chorus, "A").locator(".reasons")).to_contain_text("kept by BRemoved by person 0.74")
    expect(side(chorus, "A").locator(".reasons")).to_contain_text("IoU 0.47 > 0.45")
    for reset in chorus.viewer.get_by_role("button", name="Reset").all():
        expect(reset).to_be_in_viewport(ratio=1)


def test_a_slider_moves_only_its_side_and_before_release(chorus):
    box = side(chorus, "A").locator("[name=iou]").bounding_box()
    chorus.page.mouse.move(box["x"] + box["width"] * 0.45, box["y"] + box["height"] / 2)
    chorus.page.mouse.down()
    chorus.page.mouse.move(box["x"] + box["width"] + 20, box["y"], steps=5)
    expect(side(chorus, "A")).to_have_attribute("data-kept", "87")
    expect(side(chorus, "B")).to_have_attribute("data-kept", "7")
    chorus.page.mouse.up()


def test_zoom_is_shared_and_a_box_tells_its_fate(chorus):
    before = chorus.pixels(chorus.after)
    chorus.before.hover()
    chorus.page.mouse.wheel(0, -300)
    expect(chorus.viewer.get_by_role("button", name="Fit")).to_be_visible()
    chorus.after.click()
    expect(chorus.card).to_contain_text("Kept in iteration")
    chorus.page.keyboard.press("Escape")
    assert chorus.pixels(chorus.after) != before


def test_two_to_four_sides_and_their_link(chorus, visit):
    add = chorus.viewer.get_by_role("button", name="Add a side")
    add.click()
    add.click()
    expect(add).to_be_disabled()
    side(chorus, "B").get_by_label("Remove this side").click()
    chorus.page.wait_for_url("**b=method%3Ddiou**")
    copy = visit(chorus.page.url.partition("?")[2], path="compare")
    methods = [select.input_value() for select in copy.control("method").all()]
    assert methods == ["greedy", "diou", "ios"]


def test_the_scene_and_settings_follow_from_page_to_page(visit):
    app = visit("scene=four_hens&iou=0.6")
    app.page.get_by_role("link", name="Compare").click()
    expect(side(app, "A")).to_have_attribute("data-iou", "0.6")
    app.shows(candidates=42)
    side(app, "A").locator("[name=iou]").fill("0.7")
    app.has_in_address("iou=0.7")
    app.page.get_by_role("link", name="Explore").click()
    expect(app.title).to_have_text("Overview")
    app.shows(candidates=42, iou=0.7)


def test_the_speed_test_charts_every_contestant(chorus):
    chorus.page.get_by_role("button", name="Time it").click()
    expect(chorus.page.get_by_role("progressbar")).to_be_visible()
    expect(chorus.page.get_by_text("At 25,000 boxes")).to_be_visible(timeout=COMPILE_MS)
    expect(chorus.page.locator(".st-key-speed .legendtext")).to_contain_text(
        ["NMS Lab · cpu", "NMS Lab · torchvision", "torchvision", "OpenCV"]
    )


def test_the_chart_counts_the_boxes_at_each_threshold():
    predictions = load_sample("horse_herd").capture.predictions
    [line] = kept_figure(predictions, [Settings()], "iou_thres").data
    kept = dict(zip(line.x, line.y, strict=True))
    assert (kept[0.45], kept[0.6]) == (4, 5)
