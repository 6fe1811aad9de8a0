"""A visitor's own photo and predictions."""

import pytest
from playwright.sync_api import expect

from tests.app.reference import SAMPLE_DATA, arrays, reference
from tests.files.helpers import npy, npz

MARKUP = "<img src=x> **bold** ![a](b) :red[c] $d$"


def upload(app, scene, raw, photo_name="photo.jpg"):
    app.open_popover("upload")
    app.upload("photo_file", photo_name, (SAMPLE_DATA / f"{scene}.jpg").read_bytes())
    app.upload("raw_file", raw.name, raw.data)


def test_a_capture_can_be_explored_like_a_sample(app):
    upload(app, "kingfisher", npz(**arrays("kingfisher")))
    app.shows(candidates=13, kept=1)
    app.has_in_address("scene=upload")
    app.page.keyboard.press("Escape")
    app.type("Confidence", "0.01")
    app.shows(**reference("kingfisher", conf=0.01).counts)


@pytest.mark.parametrize(
    ("scene", "layout"), [("dog_bicycle_truck", "yolov5"), ("dog_bicycle_truck_v8", "yolov8")]
)
def test_a_plain_tensor_is_read_and_the_guess_is_told(app, scene, layout):
    upload(app, "dog_bicycle_truck", npy(arrays(scene)["prediction"]))
    app.shows(**reference(scene).counts)
    hint = app.page.locator(".st-key-toolbar .hint")
    expect(hint).to_contain_text("Photo fit: Centred letterbox (a guess)")
    app.page.get_by_role("link", name="Your data").click()
    expect(app.page.get_by_text(f"Layout: {layout} · Input size: 640x640")).to_be_visible()


def test_a_bad_file_is_named_and_leaves_the_scene_as_it_was(app):
    problem = app.page.locator(".problem")
    app.open_popover("upload")
    app.upload("photo_file", "bird.jpg", (SAMPLE_DATA / "kingfisher.jpg").read_bytes())
    app.upload("raw_file", f"{MARKUP}.npy", b"not an array")
    expect(problem).to_contain_text(f"{MARKUP}.npy is not a whole .npy")
    app.upload("raw_file", "hens.npz", (SAMPLE_DATA / "four_hens.npz").read_bytes())
    expect(problem).to_contain_text("hens.npz was captured from a photo of")
    app.shows(candidates=61, kept=4)
    app.has_in_address("scene=horse_herd")


def test_markup_in_names_stays_text(app):
    capture = arrays("kingfisher") | {"names": [MARKUP] * 80}
    upload(app, "kingfisher", npz(**capture), photo_name=f"{MARKUP}.jpg")
    expect(app.page.locator(".st-key-toolbar .hint")).to_have_text(f"{MARKUP}.jpg · raw.npz")
    app.page.keyboard.press("Escape")
    app.control("next").click()
    expect(app.sentence).to_contain_text(f"Keep {MARKUP}")
    expect(app.find(".queue .name").first).to_have_text(MARKUP)
    app.type("Confidence", "1")
    expect(app.page.locator("p.hint", has_text="No box is left")).to_contain_text(MARKUP)
    expect(app.page.locator("img[src=x], img[src=b]")).to_have_count(0)
