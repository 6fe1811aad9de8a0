"""Labels in Explore, and the Tune page's misses."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from nms_core import Settings
from nms_core.io.captures import thinned
from nms_core.scene import Capture
from nms_lab.i18n import speaking
from nms_lab.samples import load_sample
from nms_lab.viewer.frames import View
from nms_lab.viewer.marking import Marking
from tests.tuning.test_diagnosis import CROWDED, FAR, GEOMETRY, OBJECT, SCENES, diagnosis, row


def marking(scene, **labels):
    held = diagnosis(**scene)
    capture = Capture(held.trace.predictions, GEOMETRY, ("cat", "dog"))
    view = View(capture, held.trace.settings)
    return Marking(view, replace(held.labels, **labels), held.match_iou)


def test_a_file_without_its_faint_rows_says_that_one_of_them_may_fit():
    whole = marking({"rows": [row(OBJECT, 0.0005), row((70, 170), 0.1)]})
    assert whole.object_card(0, False)["origin"] == "Low objectness"
    view = View(thinned(whole.view.narrator.capture, 0.001, whole_rows=True), Settings())
    said = Marking(view, whole.labels, 0.5).object_card(0, False)["fate"]
    assert "IoU 0.18" in said and "leaves out the rows under 0.001" in said  # 30 of 170


def test_each_detection_has_its_mark_in_the_frame_and_on_its_card():
    rows = [
        row(OBJECT, 0.9),
        row((0, 80), 0.8),
        row(OBJECT, 0.7, 0, 1),
        row((200, 300), 0.6),
        row((510, 530), 0.5),
    ]
    crowd = np.array([False, True, False])
    scene = {"rows": rows, "objects": [OBJECT, FAR, (800, 900)], "iou_thres": 0.9}
    marked = marking(scene, crowd=crowd, ignored=crowd)
    review = marked.frame(0)["review"]
    assert list(review["marks"].values()) == [
        "right",
        "duplicate",
        "wrong_class",
        "false",
        "ignored",
    ]
    assert [each["kind"] for each in review["objects"]] == ["found", "region", "missed"]
    assert review["rates"] == "precision 0.25, recall 0.50"
    cards = [marked.card(marked.view.trace.candidate_fate(rank))["mark"] for rank in range(5)]
    firsts = ["Right", "Duplicate", "Wrong class", "False", "Not counted"]
    assert [card.split(":")[0] for card in cards] == firsts


def test_a_suppressed_object_s_card():
    card = marking(CROWDED).object_card(0, with_remedy=True)
    assert card["fate"] == (
        "cat 0.40 fits it with IoU 1.00. Removed by cat 0.90 in iteration 1: IoU 0.54 > 0.45. "
        "That box counts for another object."
    )
    assert (card["remedy"], card["change"]) == (
        "Set IoU threshold to 0.54 to recover it.",
        {"iou": "0.54"},
    )


@pytest.mark.parametrize("name", SCENES)
def test_every_cause_is_told_in_chinese_too(name):
    scene, _, change = SCENES[name]
    with speaking("zh"):
        card = marking(scene).object_card(0, with_remedy=True)
    assert ("change" in card) == bool(change)
    said = " ".join(card[key] for key in ("label", "origin", "fate", "remedy"))
    assert set(re.findall(r"[A-Za-z_]{2,}", said)) <= {"IoU", "max_det", "max_nms", "Sigma"}


def test_counts_follow_a_drag_and_a_remedy_recovers_its_object(visit):
    app = visit("scene=opera_chorus")
    scores = app.find(".scores")
    expect(scores).to_be_hidden()
    app.control("labels").check()
    expect(scores).to_have_attribute("data-missed", "4")
    app.has_in_address("labels=1")

    app.control("missed").press("Enter")
    expect(app.card).to_contain_text("Set Confidence to 0.16")
    app.card.get_by_role("button", name="Apply").click()
    expect(app.card).to_contain_text("Found by person 0.16")
    expect(scores).to_have_attribute("data-missed", "3")
    app.has_in_address("conf=0.16")

    app.page.mouse.move(*app.along("conf", 0.16))
    app.page.mouse.down()
    app.page.mouse.move(*app.along("conf", 1))
    expect(scores).to_have_attribute("data-missed", "10")  # before the button is let go
    app.page.mouse.up()


def test_the_matching_iou_changes_the_marks_and_not_the_boxes(visit):
    app = visit("scene=brandenburg_gate_visitors")
    expect(app.find(".scores")).to_have_attribute("data-right", "6")
    app.type("Matching IoU", "0.95")
    expect(app.find(".scores")).not_to_have_attribute("data-missed", "0")
    app.shows(kept=6, iou=0.45)
    app.has_in_address("match=0.95")

    scene = load_sample("brandenburg_gate_visitors")
    missed = Marking(View(scene.capture, Settings()), scene.labels, 0.95).diagnosis.review.missed
    x1, y1, _, y2 = scene.labels.boxes[missed[0]]
    app.page.mouse.click(*app.on_screen(app.after, scene.capture.geometry.photo, x1, (y1 + y2) / 2))
    expect(app.card).to_contain_text("Missed: person")


def test_from_a_cause_on_the_tune_page_to_the_object_in_explore(visit):
    app = visit(path="tune")
    page = app.page
    page.get_by_role("tab", name="Misses").click()
    tiles = page.locator(".st-key-tiles_misses button:visible")
    expect(tiles.first).to_contain_text("Low objectness")
    bar = page.locator(".barlayer .point").nth(4).bounding_box()
    page.mouse.click(bar["x"] + bar["width"] / 2, bar["y"] + bar["height"] / 2)
    expect(tiles).to_have_text([re.compile("Suppressed")] * 5)

    tiles.last.click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Removed by")
    dialog.get_by_role("button", name="Open in Explore").click()
    expect(app.card).to_contain_text("Suppressed")

    page.get_by_role("link", name="Tune").click()
    page.get_by_role("tab", name="Misses").click()
    tiles.filter(has_text="car · Suppressed").click()
    expect(dialog).to_contain_text("Set Confidence to 0.24")
    dialog.get_by_role("button", name="Apply").click()
    app.shows(conf=0.24)
    expect(dialog).to_be_hidden()
