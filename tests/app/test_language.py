"""Every text has a Chinese translation, and the Chinese page shows no English."""

import re
from string import Formatter

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po
from playwright.sync_api import expect

from benchmarks.browser import ROOT
from tests.app.reference import SAMPLE_DATA, arrays

DEVICES = {"CPU", "GPU", "NVIDIA", "Apple", "ms"}
FILES = {"ONNX", "COCO", "PNG", "GIF", "MB", "YOLO", "YOLOX", "SSDlite", "txt", "pt", "safetensors"}
FILES |= {"data", "yaml", "raw", "torch", "nms_core", "Soft", "Lab", "Pascal", "VOC"}
TERMS = {"NMS", "IoU", "YOLOv", "Ultralytics", "JSON", "CSV", "English", "npz", "npy", "mAP"}
CODE = {"max_det", "max_nms", "max_wh", "detect", "val", "predict", "numpy", "save"}
CODE |= {"nms", "lab", "capture"}
KEYS = {"PageDown", "PageUp", "Shift"}
GLOSS = re.compile("（[a-z ]+）")  # a new term's English, in brackets as a textbook gives it
# The text on screen, shadow roots included, apart from code, credits, file names, icon fonts
# and Streamlit's off-screen link for keyboards.
VISIBLE_TEXT = """() => {
  const skip = `style, script, pre, code, .credit, .held, a[href="#stMain"], [translate=no],
    [data-testid=stFileChip]`;
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) {
      const parent = node.parentElement;
      const shown = parent?.checkVisibility({ visibilityProperty: true, opacityProperty: true });
      // Streamlit's words for screen readers are one pixel wide.
      return shown && parent.getBoundingClientRect().width > 1 ? node.data : "";
    }
    if (node.matches?.(skip)) return "";
    const children = [...(node.shadowRoot ?? node).childNodes].map(read);
    return [node.placeholder ?? "", ...children].join(" ");
  };
  return read(document.body);
}"""


@pytest.fixture(scope="module")
def catalogue():
    with (ROOT / "nms_lab" / "locale" / "zh.po").open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


@pytest.fixture(scope="module")
def messages():
    keywords = DEFAULT_KEYWORDS | dict.fromkeys(["InputError", "NeedsChoice", "Remark"])
    return {
        message
        for folder in ("nms_lab", "pages", "nms_core")
        for _, _, message, _, _ in extract_from_dir(ROOT / folder, keywords=keywords)
    }


def last(forms):
    return forms if isinstance(forms, str) else forms[-1]


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_message_is_translated(catalogue, messages):
    translated = {entry.id for entry in catalogue if last(entry.string) and not entry.fuzzy}
    assert "Detections" in messages
    assert messages - translated == set()


def test_no_translation_is_stale(catalogue, messages):
    assert {entry.id for entry in catalogue if entry.context is None} - messages == set()


def test_every_class_of_the_samples_is_translated(catalogue):
    translated = {entry.id for entry in catalogue if entry.context == "class" and entry.string}
    assert translated == set(arrays("horse_herd")["names"])


def test_translations_keep_their_placeholders(catalogue):
    for entry in catalogue:
        assert placeholders(last(entry.string)) == placeholders(last(entry.id)), entry.id


def test_the_browser_chooses_the_language_unless_the_address_does(visit):
    expect(visit(locale="zh-CN").find("figcaption b").first).to_have_text(re.compile("前"))
    expect(visit("lang=en", locale="zh-CN").find("figcaption b").first).to_have_text("Before")
    expect(visit(locale="fr-FR").find("figcaption b").first).to_have_text("Before")


def test_the_switch_keeps_the_settings_and_the_step(app):
    app.type("IoU threshold", "0.6")
    app.control("next").click()
    app.page.get_by_text("中文").click()
    expect(app.sentence).to_contain_text("马")
    app.shows(iou=0.6, kept=5, step=1)
    app.has_in_address("lang=zh")
    app.has_in_address("iou=0.6")


def test_the_chinese_page_shows_no_english(visit):
    app, seen = visit("lang=zh&merge=1&max_det=3"), []

    def read_once(locator):
        expect(locator).to_be_visible()
        seen.append(app.page.evaluate(VISIBLE_TEXT))

    read_once(app.table)
    app.control("slow").check()
    for button, step in (("next", 1), ("next", 1), ("next", 1), ("last", 4)):
        title = app.title.inner_text()
        app.control(button).click()
        expect(app.title).not_to_have_text(title)
        app.shows(step=step)
        read_once(app.sentence)
    app.before.click()
    read_once(app.card)
    app.page.keyboard.press("Escape")
    for flyout in app.find("details").all():
        flyout.locator("summary").click()
        read_once(flyout.locator(".flyout"))
        app.page.keyboard.press("Escape")
    app.open_popover("scenes")
    read_once(app.page.locator(".st-key-scene_dog_bicycle_truck_v8 img"))
    app.page.keyboard.press("Escape")
    expect(app.page.locator(".st-key-thumbnails")).to_be_hidden()
    app.open_popover("upload")
    read_once(app.page.locator(".st-key-raw_file"))
    app.upload("photo_file", "鸟.jpg", (SAMPLE_DATA / "kingfisher.jpg").read_bytes())
    app.upload("raw_file", "坏.npy", b"not an array")
    read_once(app.page.locator(".problem"))

    app.page.keyboard.press("Escape")
    app.page.get_by_role("link", name="对比").click()
    read_once(app.page.locator(".st-key-iou_thres .legendtext").first)
    app.page.get_by_role("link", name="你的数据").first.click()
    read_once(app.page.locator(".st-key-names_file"))
    for title, ready in (("调参", ".totals dd"), ("学习", ".words p")):
        app.page.get_by_role("link", name=title).click()
        read_once(app.find(ready).first)
    app.page.get_by_text("演练场").click()
    read_once(app.find(".worked dd").first)
    app.control("play").click()
    read_once(app.find(".listing p").first)
    app.page.get_by_text("作业", exact=True).click()
    read_once(app.page.locator(".st-key-homework_count"))
    app.page.get_by_role("link", name="处理流程").click()
    app.wait_for_first_paint()
    for stage in range(13):
        app.find(f"[data-stage='{stage}']").click()
        app.shows(step=stage)
        read_once(app.find(".about"))

    words = set(re.findall(r"[A-Za-z_]{2,}", GLOSS.sub("", " ".join(seen))))
    assert "IoU" in words
    assert words - TERMS - CODE - DEVICES - FILES - KEYS == set()
