"""Sliders, typed values, switches, the class filter, caps and presets."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.reference import reference


@pytest.mark.parametrize(("name", "start"), [("conf", 0.25), ("iou", 0.45)])
def test_the_boxes_follow_a_drag_before_it_is_released(app, name, start):
    mouse = app.page.mouse
    app.has_in_address(f"{name}={start}")
    mouse.move(*app.along(name, start))
    mouse.down()
    for fraction in (0.1, 0.8):
        mouse.move(*app.along(name, fraction), steps=5)
        value = float(app.control(name).input_value())
        assert value == pytest.approx(fraction, abs=0.06)
        app.shows(**{name: value}, **reference(**{name: value}).counts)
    app.has_in_address(f"{name}={start}")
    mouse.up()
    app.has_in_address(f"{name}={value}")


def test_a_typed_value_may_be_finer_than_the_slider(app):
    app.type("IoU threshold", "0.625")
    app.type("Confidence", "0.003")
    app.shows(conf=0.003, iou=0.625, **reference(conf=0.003, iou=0.625).counts)


def test_a_bad_typed_value_changes_nothing(app):
    for text in ("1.5", "-0.1", "", "e"):
        app.type("Confidence", text)
        app.field("Confidence").blur()
        expect(app.field("Confidence")).to_have_value("0.25")
    app.type("IoU threshold", "0.6")
    app.shows(iou=0.6, conf=0.25, candidates=61, kept=5)


def test_confidence_zero_shows_every_row_that_scores(app):
    app.type("Confidence", "0")
    app.shows(candidates=23050, kept=300)
    expect(app.sentence).to_contain_text("max_det ended the loop")


def test_agnostic_and_multi_label(visit):
    app = visit("scene=bison_herd")
    app.control("agnostic").check()
    app.shows(kept=14)
    app.control("agnostic").uncheck()
    app.control("multi_label").check()
    app.shows(kept=17)


def test_merge_drops_a_lone_box_unless_redundant_is_off(visit):
    expected = reference("palace_square_tourists")
    alone = [rank for rank in expected.keep if (expected.overlaps(rank) > 0.45).sum() == 1]
    app = visit("scene=palace_square_tourists")
    app.control("merge").check()
    app.shows(kept=16 - len(alone))
    expect(app.sentence).to_contain_text(expected.label(alone[0]))
    app.control("redundant").uncheck()
    app.shows(kept=16)


def test_the_class_filter(visit):
    app = visit("scene=person_dog_horse")
    app.open_flyout("Classes")
    for chosen in (["dog"], ["dog", "horse"]):
        app.viewer.get_by_label(chosen[-1], exact=True).check()
        app.shows(**reference("person_dog_horse", only=chosen).counts)
    app.viewer.get_by_role("button", name="All").click()
    app.shows(candidates=41, kept=3)


def test_the_caps_say_what_they_cut(app):
    app.open_flyout("More")
    app.type("max_det", "2")
    app.shows(kept=2)
    expect(app.sentence).to_contain_text("max_det ended the loop")
    app.type("max_det", "300")
    app.type("max_nms", "10")
    expect(app.sentence).to_contain_text("max_nms cut 51 candidates.")
    app.shows(kept=sum(rank < 10 for rank in reference().keep))


def test_presets_and_reset(app):
    app.control("preset").select_option("YOLOv5 val")
    val = reference(conf=0.001, iou=0.6, multi_label=True)
    app.shows(conf=0.001, iou=0.6, candidates=len(val.boxes), kept=min(300, len(val.keep)))
    app.control("preset").select_option("Ultralytics predict")
    app.shows(conf=0.25, iou=0.7, **reference(iou=0.7).counts)
    app.control("preset").select_option("YOLOv5 detect")
    app.has_in_address("max_det=1000")
    app.control("agnostic").check()
    app.viewer.get_by_role("button", name="Reset").click()
    app.shows(conf=0.25, iou=0.45, candidates=61, kept=4)
    expect(app.control("agnostic")).not_to_be_checked()
    expect(app.page).to_have_url(re.compile(r"\?scene=horse_herd&conf=0.25&iou=0.45&lang=en$"))


def test_an_empty_result_names_the_best_that_missed(app):
    expect(app.table).to_be_attached()
    app.type("Confidence", "0.99")
    app.shows(candidates=0, kept=0)
    expect(app.sentence).to_contain_text(f"The best that missed is {reference().label(0)}.")
    expect(app.table).not_to_be_attached()
