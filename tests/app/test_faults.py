"""Every page with a viewer recovers from a fault, or says what happened."""

import re
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from benchmarks.browser import free_port, serving
from tests.app.reference import SAMPLE_DATA, arrays
from tests.files.helpers import npz


class Page(NamedTuple):
    path: str
    query: str
    at_iou_1: str | None  # what the address then holds. The lesson does not keep a touch


PAGES = {
    "explore": Page("", "scene=four_hens", "iou=1"),
    "pipeline": Page("pipeline", "scene=four_hens&stage=9", "iou=1"),
    "compare": Page("compare", "scene=four_hens", "iou=1"),
    "playground": Page("learn", "mode=playground", "rules=[^&]*iou%3D1"),
    "tune": Page("tune", "", "iou=1"),
    "lesson": Page("learn", "slide=threshold", None),
}
MARKUP = "=1+1 <img src=x> <b>b</b> **b** ![a](b) :red[c] $d$"
# While `unplugged`, every socket of the page closes, Streamlit's own included.
UNPLUGGABLE = """
const sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...all) {
    super(...all);
    sockets.push(this);
    this.addEventListener("open", (event) => {
      if (!window.unplugged?.test(this.url)) return;
      event.stopImmediatePropagation();
      this.close();
    });
  }
};
window.unplug = (urls) => {
  window.unplugged = urls;
  for (const socket of sockets) if (urls?.test(socket.url)) socket.close();
};"""


def says_offline(app):
    return app.viewer.get_by_text("The server does not answer")


def grab_iou(app):
    track = app.find("[name=iou]").first.bounding_box()
    middle = track["y"] + track["height"] / 2
    app.page.mouse.move(track["x"] + track["width"] * 0.7, middle)
    app.page.mouse.down()
    return track["x"] + track["width"] + 20, middle


def in_address(app, text):
    expect(app.page).to_have_url(re.compile(f"[?&]{text}"))


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_a_drag_outlives_a_dropped_connection_and_then_a_reload(visit, page):
    app = visit(page.query, path=page.path, script=UNPLUGGABLE)
    in_address(app, "lang=en")
    far_end = grab_iou(app)
    app.page.evaluate("unplug(/./)")
    expect(says_offline(app)).to_be_visible()
    app.page.mouse.move(*far_end, steps=3)
    app.page.mouse.up()
    app.page.evaluate("unplug(/_stcore/)")  # the viewer's line comes back before Streamlit's
    app.shows(iou=1)
    expect(says_offline(app)).to_be_hidden()
    app.page.evaluate("unplug(null)")
    if page.at_iou_1:
        in_address(app, page.at_iou_1)
    app.page.reload()
    app.shows(iou=1 if page.at_iou_1 else 0.45)


def test_every_page_outlives_a_restart(visit):
    port = free_port()
    with serving(port=port) as address:
        apps = [visit(page.query, path=page.path, at=address) for page in PAGES.values()]
        before = [app.viewer.get_attribute("data-kept") for app in apps]
    for app in apps:
        expect(says_offline(app)).to_be_visible()
    with serving(port=port):
        for app, page, kept in zip(apps, PAGES.values(), before, strict=True):
            expect(says_offline(app)).to_be_hidden()
            app.wait_for_first_paint()
            app.shows(kept=kept)
            app.find("[name=iou]").first.press("End")
            app.shows(iou=1)
            in_address(app, page.at_iou_1 or page.query)
            if page is PAGES["explore"]:  # what lies outside the viewer works again too
                expect(app.page.get_by_role("button", name="CSV")).to_be_enabled()
            app.page.close()
    for app in apps:
        app.errors[:] = [error for error in app.errors if "ERR_CONNECTION_" not in error]


def test_two_tabs_of_one_browser_keep_their_own_settings(app, address):
    other = app.new_tab(f"{address}/compare?scene=kingfisher&conf=0.5")
    app.type("IoU threshold", "0.6")
    app.has_in_address("iou=0.6")
    other.page.get_by_role("link", name="Explore").click()
    expect(other.find(".stepper")).to_be_visible()
    other.shows(conf=0.5, iou=0.45, kept=1)
    app.page.get_by_role("link", name="Compare").click()
    expect(app.find(".side")).to_have_count(2)
    app.shows(conf=0.25, iou=0.6, kept=5)


@pytest.mark.parametrize(
    ("path", "query", "named", "shown"),
    [
        ("", "object=99&labels=1", "object", {"kept": 4}),
        ("tune", "match=2&device=abacus", "device, match", {"iou": 0.45}),
        ("compare", "b=iou%3D7&c=method%3Dx", "b, c", {"kept": 4}),
        ("pipeline", "stage=13&row=-1&cls=x&prior=0,1,nan", "stage, row, cls, prior", {"step": 1}),
        ("learn", "slide=nowhere&beat=9&present=maybe", "slide, beat, present", {"beat": 0}),
        ("learn", "mode=nap&slide=greedy", "mode", {"slide": "greedy"}),
    ],
)
def test_nonsense_in_a_pages_own_keys_is_named_and_dropped(visit, path, query, named, shown):
    app = visit(query, path=path)
    expect(app.page.get_by_test_id("stToast")).to_contain_text(f"in the address: {named}.")
    app.shows(**shown)
    expect(app.page).not_to_have_url(re.compile(query.split("&")[0]))


def test_markup_in_names_stays_text_on_every_page(app):
    def is_text_in(locator):
        expect(locator.first).to_contain_text(MARKUP)
        expect(app.page.locator("img[src=x], img[src=b], .katex")).to_have_count(0)

    def go(title):
        app.page.get_by_role("link", name=title).first.click()

    app.open_popover("upload")
    photo = f"{MARKUP}.jpg".replace("/", "")
    app.upload("photo_file", photo, (SAMPLE_DATA / "horse_herd.jpg").read_bytes())
    app.upload("raw_file", "raw.npz", npz(**arrays("horse_herd") | {"names": [MARKUP] * 80}).data)
    app.has_in_address("scene=upload")
    app.page.keyboard.press("Escape")
    go("Pipeline")
    is_text_in(app.find(".journey header > b"))
    is_text_in(app.find(".tensors"))
    expect(app.page.locator(".st-key-toolbar .hint")).to_contain_text(photo)
    go("Compare")
    app.find("[data-side=A] [name=iou]").press("End")
    is_text_in(app.find("[data-side=B] .reasons"))
    go("Learn")
    app.page.get_by_text("Playground").click()
    app.control("start").select_option(label="Best boxes: Your photo")
    is_text_in(app.control("class"))
