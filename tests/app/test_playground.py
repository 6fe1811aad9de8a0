"""The playground in a browser. The chain's boxes are 100 x 100, at x = 60, 90 and 120."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.reference import arrays

BOARD = (280, 180)
CHAIN = "mode=playground&boxes=60-40-160-140-0.9-0_90-40-190-140-0.8-0_120-40-220-140-0.7-0"


@pytest.fixture
def chain(visit):
    return visit(CHAIN, path="learn")


def at(app, x, y):
    return app.on_screen(app.before, BOARD, x, y)


def drag(app, start, end, release=True):
    app.page.mouse.move(*at(app, *start))
    app.page.mouse.down()
    app.page.mouse.move(*at(app, *end), steps=4)
    if release:
        app.page.mouse.up()


def card(app, letter):
    return app.find(f"[data-letter={letter}]")


def has_corners(app, *corners):
    for name, value in zip(("x1", "y1", "x2", "y2"), corners, strict=True):
        expect(app.control(name)).to_have_value(str(value))


def test_the_result_changes_during_a_drag_which_is_one_step_to_undo(chain):
    expect(chain.find(".chosen .worked")).to_contain_text("7,000 ÷ 13,000 = 0.54 > 0.50")
    expect(card(chain, "B")).to_contain_text("by A")
    drag(chain, (75, 90), (35, 90), release=False)
    expect(chain.find(".chosen .worked")).to_contain_text("3,000 ÷ 17,000 = 0.18 ≤ 0.50")
    expect(card(chain, "C")).to_contain_text("by B")
    expect(card(chain, "A")).to_contain_text("0.90")
    assert "boxes=60-40-160" in chain.page.url
    chain.page.mouse.up()
    expect(chain.page).to_have_url(re.compile("boxes=20-40-120-140-0.9-0_90"))
    chain.page.keyboard.press("Control+z")
    has_corners(chain, 60, 40, 160, 140)
    expect(chain.control("undo")).to_be_disabled()
    chain.control("redo").click()
    has_corners(chain, 20, 40, 120, 140)


def test_resize_draw_delete_and_undo(chain):
    drag(chain, (160, 140), (110, 170))
    has_corners(chain, 60, 40, 110, 170)
    drag(chain, (270, 170), (230, 100))
    has_corners(chain, 230, 100, 270, 170)
    chain.shows(boxes=4, kept=3)
    chain.type("Score", "0.2")
    expect(card(chain, "D")).to_contain_text("too low")
    card(chain, "C").click()
    chain.control("class").select_option(label="cat")
    expect(card(chain, "C")).to_contain_text("kept")
    chain.page.mouse.click(*at(chain, 250, 135))
    chain.page.keyboard.press("Delete")
    chain.shows(boxes=3, candidates=3)
    chain.control("undo").click()
    chain.shows(boxes=4)
    has_corners(chain, 230, 100, 270, 170)


def test_the_keyboard_and_a_finger_edit_too(chain):
    card(chain, "B").press("Enter")
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "Shift+ArrowDown"):
        chain.page.keyboard.press(key)
    has_corners(chain, 91, 38, 191, 139)
    expect(card(chain, "B")).to_be_focused()
    device = chain.page.context.new_cdp_session(chain.page)
    for kind, y in (("touchStart", 90), ("touchMove", 100), ("touchMove", 120), ("touchEnd", 0)):
        points = [dict(zip("xy", at(chain, 140, y), strict=True))] if y else []
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    has_corners(chain, 91, 68, 191, 169)


def test_a_link_copied_over_plain_http_reproduces_the_board_with_its_photo(chain, visit):
    chain.page.evaluate("delete Navigator.prototype.clipboard")
    chain.control("start").select_option(label="Best boxes: Horse herd")
    expect(chain.control("class").locator(":checked")).to_have_text("horse")
    chain.control("method").select_option("soft_linear")
    chain.type("x1", "400")
    chain.control("add").click()
    chain.shows(boxes=13)
    cards = chain.find(".strip li").all_inner_texts()
    chain.control("copy").click()
    expect(chain.control("copy")).to_have_text("Copied")
    chain.page.evaluate("document.body.append(document.createElement('textarea'))")
    chain.page.locator("body > textarea").press("Control+v")
    link = chain.page.locator("body > textarea").input_value()

    other = visit(link.split("?")[1], path="learn")
    assert sorted(other.find(".strip li").all_inner_texts()) == sorted(cards)
    expect(other.control("x1")).to_have_value("400")
    expect(other.control("method")).to_have_value("soft_linear")
    expect(other.control("class").locator("option")).to_have_count(
        len(arrays("horse_herd")["names"])
    )
    assert any(url.endswith("/lab/photo/horse_herd") for url in other.requested)


def test_nonsense_in_the_address_gets_a_message_and_the_first_board(visit):
    app = visit("mode=playground&boxes=1-2-three", path="learn")
    expect(app.page.get_by_text("Ignored in the address: boxes.")).to_be_visible()
    app.shows(boxes=6, kept=3)


def test_the_game_explains_each_mistake_and_outlasts_a_change_of_language(chain):
    feedback = chain.find(".feedback")
    chain.control("play").click()
    chain.shows(phase="pick")
    expect(chain.find(".strip")).not_to_contain_text(re.compile("kept|by"))
    chain.page.mouse.click(*at(chain, 205, 90))
    expect(feedback).to_have_text("C scores 0.70, but A is still waiting with 0.90.")
    chain.page.mouse.click(*at(chain, 68, 37))  # on A's label
    chain.shows(phase="strike")
    card(chain, "C").click()
    expect(feedback).to_have_text("A leaves C alone: IoU 0.25 ≤ 0.50.")
    chain.control("done").click()
    expect(feedback).to_have_text("You missed B. A removes B: IoU 0.54 > 0.50.")
    chain.page.get_by_text("中文").click()
    expect(chain.find(".tally")).to_have_text("正确 1 · 错误 3")
    card(chain, "C").click()
    chain.control("done").click()
    chain.shows(phase="over", boxes=3)
    expect(chain.find(".kinds p")).to_have_count(3)
    expect(chain.find(".tally")).to_have_text("正确 3 · 错误 3")
