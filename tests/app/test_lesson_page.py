"""The lesson in a browser, with nothing but a clicker's two keys."""

import re

import pytest
from playwright.sync_api import expect

from nms_lab.classroom.lesson.course import course

STATE = """(viewer) => {
  const [words, box] = [viewer.querySelector(".words"), viewer.getBoundingClientRect()];
  const inside = (part) => part.getBoundingClientRect().bottom <= box.bottom;
  return {
    shown: { ...viewer.dataset, text: viewer.innerText },
    fits: words.scrollHeight <= words.clientHeight && [...viewer.children].every(inside),
    type: parseFloat(getComputedStyle(words).fontSize),
    covers: box.width === innerWidth && box.height === innerHeight,
  };
}"""


@pytest.mark.parametrize(("lang", "size"), [("en", (1024, 768)), ("zh", (1280, 720))])
def test_the_whole_lesson_forwards_and_backwards(visit, lang, size):
    app = visit(f"present=1&lang={lang}", path="learn")
    app.page.set_viewport_size({"width": size[0], "height": size[1]})
    places = [
        (key, beat) for key, part in course().parts.items() for beat in range(len(part.moments))
    ]

    def walk(order, key):
        for slide, beat in order:
            app.shows(slide=slide, beat=beat)
            state = app.viewer.evaluate(STATE)
            assert state["fits"] and state["covers"] and state["type"] >= 22, (slide, beat)
            yield state["shown"]
            app.page.keyboard.press(key)

    forwards = list(walk(places, "PageDown"))
    assert list(walk(places[::-1], "PageUp")) == forwards[::-1]


def test_a_wrong_answer_is_explained_and_the_picture_follows(visit):
    app = visit("slide=threshold", path="learn")
    app.shows(iou=0.45, kept=4)
    expect(app.find(".words")).not_to_contain_text("stricter")
    app.find(".answer", has_text="Fewer boxes").click()
    app.shows(iou=0.8, kept=7, beat=1)
    expect(app.find(".answer.wrong.picked")).to_contain_text("Higher sounds stricter")
    expect(app.find(".answer.right")).to_contain_text("More boxes")


def test_the_teacher_touches_a_control_and_carries_on(visit):
    app = visit("slide=threshold", path="learn")
    app.control("iou").focus()
    app.page.keyboard.press("End")
    app.shows(iou=1, kept=61, beat=0)
    app.page.keyboard.press("PageDown")  # the slider has the focus, but must not take the key
    app.shows(iou=0.8, kept=7, beat=1)
    app.page.keyboard.press("PageUp")
    app.shows(iou=1, kept=61, beat=0)
    app.control("undoTouch").click()
    app.shows(iou=0.45, kept=4, beat=0)


def test_the_address_and_the_language_keep_the_place(visit):
    app = visit("slide=greedy&beat=nonsense", path="learn")
    app.page.keyboard.press("PageDown")
    app.page.keyboard.press("PageDown")
    app.has_in_address("beat=2")
    app.page.get_by_text("中文").click()
    expect(app.find("h2")).to_have_text(re.compile("抑制"))
    app.shows(slide="greedy", beat=2, step=1)
    app.has_in_address("lang=zh")
    app.page.reload()
    app.shows(slide="greedy", beat=2, step=1)


def test_a_phone_shows_the_picture(visit):
    app = visit("slide=greedy", path="learn")
    app.page.set_viewport_size({"width": 390, "height": 844})
    assert app.find("canvas").bounding_box()["height"] > 200


def test_a_stray_key_does_not_end_the_show(visit):
    app = visit("", path="learn")
    app.control("present").click()
    for key in ("Space", "Enter", "Space", "PageDown"):
        app.page.keyboard.press(key)
    app.shows(beat=1)
    expect(app.control("present")).to_have_text("Leave")
    app.page.keyboard.press("P")
    expect(app.control("present")).to_have_text("Present")
