"""What a newcomer meets, and the scene picker."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.app.reference import reference

SCENES = {
    "Kingfisher": (13, 1),
    "Person, dog, horse": (41, 3),
    "Four hens": (42, 4),
    "Opera chorus": (87, 6),
    "Dog, bicycle, truck": (39, 4),
    "Red panda": (4, 2),
    "Coffee on a table": (16, 2),
    "Bison herd": (173, 15),
    "Palace square": (134, 16),
}
COLOURS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size > 5000;
}"""


def test_the_app_opens_on_the_horse_herd(app):
    app.shows(candidates=61, kept=4, step=0, conf=0.25, iou=0.45)
    expect(app.sentence).to_contain_text("61 boxes score above 0.25, and NMS keeps 4.")
    expect(app.find(".funnel li").first).to_contain_text("25,200")
    for canvas in (app.before, app.after):  # only a photo has this many colours
        app.page.wait_for_function(COLOURS, arg=canvas.element_handle())


def test_pictures_and_controls_fit_a_small_screen(app):
    app.control("next").click()
    app.shows(step=1)
    names = ("conf", "iou", "agnostic", "redundant", "preset", "first", "last", "step", "slow")
    parts = [app.before, app.after, app.sentence, app.find(".queue"), app.find("pre")]
    for part in [*parts, *map(app.control, names)]:
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(app.page.locator(".st-key-toolbar")).to_be_in_viewport(ratio=0.99)


def test_the_picker_leads_to_each_scene(app):
    yolov8 = tuple(reference("dog_bicycle_truck_v8").counts.values())
    for title, (candidates, kept) in (SCENES | {"(YOLOv8)": yolov8}).items():
        app.open_popover("scenes")
        thumbnail = app.page.locator(".st-key-thumbnails button", has_text=title)
        expect(thumbnail.locator("img")).to_be_visible()
        thumbnail.click()
        app.shows(candidates=candidates, kept=kept)
        expect(thumbnail).to_be_hidden()
    app.has_in_address("scene=dog_bicycle_truck_v8")


def test_the_page_asks_only_its_own_server(app, address):
    expect(app.table).to_be_attached()
    for popover, content in (("scenes", "thumbnails"), ("upload", "raw_file")):
        app.open_popover(popover)
        expect(app.page.locator(f".st-key-{content}")).to_be_visible()
        app.page.keyboard.press("Escape")
    app.download("CSV")
    hosts = {urlsplit(url.removeprefix("blob:")).netloc for url in app.requested}
    assert hosts == {urlsplit(address).netloc}
