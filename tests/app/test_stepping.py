"""Walking through the loop. horse_herd has four iterations."""

import pytest
from playwright.sync_api import expect

from tests.app.reference import reference


def test_each_iteration_tells_its_winner_and_what_it_removes(app):
    expected = reference()
    waiting, pictures = set(range(61)), set()
    for number, winner in enumerate(expected.keep, 1):
        waiting.remove(winner)
        overlaps = expected.overlaps(winner)
        removed = {rank for rank in waiting if overlaps[rank] > 0.45}
        app.control("next").click()
        app.shows(step=number)
        expect(app.title).to_have_text(f"Iteration {number} of 4")
        expect(app.sentence).to_contain_text(
            f"Keep {expected.label(winner)}. It removes {len(removed)} box"
        )
        queue = sorted(waiting)[:12]
        shown = map(float, app.find(".queue .overlap").all_inner_texts())
        rivals = [rank for rank in queue if expected.name(rank) == expected.name(winner)]
        assert list(shown) == pytest.approx(overlaps[rivals].tolist(), abs=0.0051)
        expect(app.find(".queue .removed")).to_have_count(len(removed.intersection(queue)))
        pictures |= {app.pixels(app.before), app.pixels(app.after)}
        waiting -= removed
    assert len(pictures) == 8


def test_buttons_and_scrubber(app):
    for button, step in (("last", 4), ("next", 4), ("back", 3), ("first", 0), ("back", 0)):
        app.control(button).click()
        app.shows(step=step)
    app.page.mouse.click(*app.along("step", 0.5))
    app.shows(step=2)


def test_play_runs_to_the_end_and_stops(app):
    app.control("speed").select_option("10")
    app.control("play").click()
    app.shows(step=4)
    expect(app.control("play")).to_be_visible()


def test_keys_step_also_after_a_slider_was_touched(app):
    keys = (("ArrowRight", 1), ("PageDown", 2), ("ArrowLeft", 1), ("PageUp", 0))
    for touch in (False, True):
        if touch:
            app.page.mouse.click(*app.along("iou", 0.7))
        iou = app.control("iou").input_value()
        for key, step in keys:
            app.page.keyboard.press(key)
            app.shows(step=step, iou=iou)
    assert iou != "0.45"


def test_a_slider_in_focus_keeps_its_arrows_but_not_the_clicker_keys(app):
    app.control("iou").press("ArrowRight")
    app.shows(iou=0.46, step=0)
    app.page.keyboard.press("PageDown")
    app.shows(iou=0.46, step=1)


def test_a_step_sends_nothing(app):
    app.type("IoU threshold", "0.6")
    app.has_in_address("iou=0.6")
    app.page.keyboard.press("PageDown")
    app.shows(step=1)  # painted, so the steps that follow a change have arrived
    sent = len(app.sent)
    for key, step in (("PageDown", 2), ("PageDown", 3), ("PageDown", 4), ("PageUp", 3)):
        app.page.keyboard.press(key)
        app.shows(step=step)
    assert app.sent[sent:] == []


def test_slow_mode_splits_an_iteration_in_three(visit):
    app = visit("scene=kingfisher")
    app.control("slow").check()
    pictures = set()
    for phase, sentence, code in (
        ("pick", reference("kingfisher").label(0), "best ="),
        ("compare", "Compare it with 12 rivals.", "for box"),
        ("remove", "It removes 12 boxes", ".remove"),
    ):
        app.control("next").click()
        expect(app.title).to_have_text(f"Iteration 1 of 1 · {phase}")
        expect(app.sentence).to_contain_text(sentence)
        expect(app.find("code.lit").first).to_contain_text(code)
        pictures.add(app.pixels(app.before))
    assert len(pictures) == 3


def test_merge_adds_a_last_step(visit):
    expected = reference("person_dog_horse")
    others = [int((expected.overlaps(rank) > 0.45).sum()) - 1 for rank in expected.keep]
    app = visit("scene=person_dog_horse&merge=1")
    app.control("last").click()
    app.shows(step=4)
    expect(app.title).to_have_text("Merge")
    expect(app.find(".queue small")).to_have_text([f"and {count} others" for count in others])


def test_the_cursor_stays_in_range_when_iterations_vanish(app):
    app.control("last").click()
    app.shows(step=4)
    app.type("Confidence", "1")
    app.shows(step=0, kept=0)
