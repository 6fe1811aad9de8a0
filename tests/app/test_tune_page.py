"""The Tune page in a browser. Its numbers are held against pycocotools."""

import csv
import io
import json
import re
import zipfile
from functools import cache

from playwright.sync_api import expect

from nms_core import Settings
from nms_core.io.names import COCO_IDS
from nms_lab.paths import SAMPLE_DATA
from nms_lab.samples import load_sample
from tests.tuning import helpers


@cache
def totals(conf=0.25, iou=0.45):
    truth = json.loads((SAMPLE_DATA / "labels.json").read_text("utf-8"))
    captures = {
        i["id"]: load_sample(i["file_name"].split("/")[-1][:-4]).capture for i in truth["images"]
    }
    runs = ((i, helpers.direct_run(each, Settings(conf, iou))) for i, each in captures.items())
    right, false = helpers.pycocotools(truth, helpers.results_of(runs, COCO_IDS))[2:]
    return f"{right} right, {false} false, {len(truth['annotations']) - right} missed"


def open_tab(app, name):
    app.page.get_by_role("tab", name=name).click()


def test_the_totals_follow_a_drag(visit):
    app = visit(path="tune")
    expect(app.page.locator(".hint").first).to_contain_text(re.compile("model-labelled.*too few"))
    expect(app.find(".totals")).to_contain_text(totals())
    expect(app.find(".totals")).to_contain_text("at confidence 0.001")
    app.page.mouse.move(*app.along("conf", 0.25))
    app.page.mouse.down()
    app.page.mouse.move(*app.along("conf", 0.5), steps=4)
    app.shows(conf=0.5)
    expect(app.find(".totals")).to_contain_text(totals(conf=0.5))


def test_a_cell_applies_everywhere_and_a_picture_opens_in_explore(visit):
    app = visit(path="tune")
    area = app.page.locator(".st-key-map .nsewdrag")
    for across, up, conf, iou in ((0.405, 6.5, 0.4, 0.6), (0.105, 0.5, 0.1, 0.3)):
        box = area.bounding_box()
        x, y = box["x"] + box["width"] * across, box["y"] + box["height"] * (1 - up / 13)
        app.page.mouse.move(x, y, steps=3)
        expect(app.page.locator(".st-key-map .hovertext")).to_contain_text(f"Confidence {conf}")
        app.page.mouse.click(x, y)
        app.shows(conf=conf, iou=iou)
        expect(app.find(".totals")).to_contain_text(totals(conf, iou))
        app.has_in_address(f"conf={conf}")
    open_tab(app, "Worst images")
    tile = app.page.locator(".st-key-tile_worst_0 button:visible")
    stem = tile.inner_text().split()[-1].replace("\u2060", "")
    tile.click()
    app.has_in_address(f"scene={stem}")
    expect(app.before).to_be_visible()
    app.shows(conf=0.1, iou=0.3)


def test_the_recommendation_is_the_best_cell_of_the_exported_map(visit):
    app = visit("conf=0.9", path="tune")
    expect(app.page.locator(".gain")).to_contain_text("The gain is real.")
    app.page.get_by_role("button", name="Apply").click()
    expect(app.page.locator(".st-key-advice .remark")).to_be_visible()
    open_tab(app, "Export")
    cells = list(csv.DictReader(io.StringIO(app.download("Map (CSV)"))))
    best = max(cells, key=lambda cell: (float(cell["f1"]), float(cell["conf"])))
    settings = Settings(**json.loads(app.download("Settings (JSON)"))["settings"])
    assert settings.conf_thres == float(best["conf"])
    line = f"{best['right']} right, {best['false']} false, {best['missed']} missed"
    assert line == totals(settings.conf_thres, settings.iou_thres)


def test_choices_outlive_a_change_of_language_and_a_visit_to_explore(visit):
    app = visit(path="tune")
    page = app.page
    page.locator("[class*=st-key-measure]").get_by_text("Recall").click()
    expect(page.get_by_role("radio", name="Recall")).to_be_checked()
    open_tab(app, "Worst images")
    page.get_by_test_id("stPagination").get_by_text("2", exact=True).click()
    expect(page.locator(".st-key-tile_worst_0")).not_to_contain_text("12 missed")
    stem = page.locator(".st-key-tile_worst_0 button:visible").inner_text().split()[-1]
    page.get_by_text("中文").click()
    page.locator(".st-key-tile_worst_0 button:visible", has_text="漏检").click()
    expect(app.before).to_be_visible()
    page.go_back()
    expect(page.locator(".st-key-tile_worst_0")).to_contain_text(stem)
    open_tab(app, "热力图")
    expect(page.get_by_role("radio", name="召回率")).to_be_checked()


def test_a_method_is_applied_by_keyboard(visit):
    app = visit(path="tune")
    open_tab(app, "Methods")
    row = app.page.locator(".st-key-methods .stHorizontalBlock").filter(
        has=app.page.get_by_text("Greedy", exact=True)
    )
    conf, iou = map(float, re.search(r"Confidence (\S+), IoU (\S+)", row.inner_text()).groups())
    row.get_by_role("button").press("Enter")
    expect(row.get_by_role("button", name="In use")).to_be_focused()
    expect(app.find(".totals")).to_contain_text(totals(conf, iou))


def test_a_zip_without_labels_gives_box_counts_and_keeps_names_as_text(visit):
    name, packed = "**a** :smile: <b>&amp;", io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for suffix in (".jpg", ".npz"):
            archive.write(SAMPLE_DATA / f"horse_herd{suffix}", name + suffix)
        archive.write(SAMPLE_DATA / "kingfisher.npz", "orphan.npz")
    app = visit("iou=0.6", path="tune")
    app.open_popover("scenes")
    file = {"name": "mine.zip", "mimeType": "application/zip", "buffer": packed.getvalue()}
    app.page.locator("input[type=file]").first.set_input_files(file)
    expect(app.page.locator(".held")).to_contain_text("mine.zip")
    app.page.locator(".st-key-open_set button").click()
    app.shows(kept=5)
    app.open_popover("scenes")  # a zip that fails leaves that set open
    app.page.locator("input[type=file]").first.set_input_files(
        file | {"name": "cut.zip", "buffer": packed.getvalue()[:999]}
    )
    expect(app.page.locator(".held")).to_contain_text("cut.zip")
    app.page.locator(".st-key-open_set button").click()
    expect(app.page.locator(".problem")).to_contain_text("cut.zip is not a whole zip")
    app.page.keyboard.press("Escape")
    app.open_popover("notes")
    expect(app.page.locator(".remark", has_text="orphan")).to_be_visible()
    app.page.keyboard.press("Escape")
    open_tab(app, "What changes")
    tile = app.page.locator(".st-key-tile_counts_0 button:visible")
    assert tile.inner_text().replace("\u2060", "").split() == ["5", "→", "4", *name.split()]
