"""The Your data page, and taking results away."""

import gc
import io
import json
import weakref

import PIL.Image
import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from nms_core.io.files import File
from nms_lab.intake.desk import Desk
from nms_lab.viewer import scenes
from tests.app.reference import SAMPLE_DATA, arrays
from tests.files.helpers import detector_output, npy, photo


@pytest.fixture
def data(visit):
    return visit("iou=0.6", path="data", wait=False)


def open_in_explore(app):
    app.page.get_by_role("button", name="Open in Explore").click()
    app.wait_for_first_paint()


def corners(app):
    return [list(each["box"].values()) for each in json.loads(app.download("JSON"))]


def test_a_guess_can_be_changed_from_its_preview(data):
    data.upload("photo_file", *photo(1280, 720))
    data.upload("raw_file", *npy(detector_output(640, 384)))
    expect(data.page.get_by_text("Centred letterbox (a guess)")).to_be_visible()
    expect(data.page.locator(".st-key-previews_fit button img:visible")).to_have_count(4)
    data.page.get_by_role("button", name="Padded from the top left").click()
    expect(data.page.get_by_text("Photo fit: Padded from the top left")).to_be_visible()
    open_in_explore(data)
    data.shows(kept=1, iou=0.6)
    assert corners(data) == [[200, 124, 400, 324]]
    data.page.get_by_role("link", name="Your data").click()
    expect(data.page.locator(".held")).to_have_text(["photo.png", "raw.npy"])


def test_a_list_without_a_header_asks_for_its_box_format(data):
    data.upload("photo_file", *photo(1280, 720))
    data.upload("raw_file", "boxes.csv", b"100,50,300,200,0.9,0\n400,60,500,160,0.8,1\n")
    expect(data.page.locator(".problem")).to_contain_text("boxes.csv")
    data.page.get_by_role("button", name="Left, top, width, height").click()
    open_in_explore(data)
    assert corners(data) == [[100, 50, 400, 250], [400, 60, 900, 220]]
    expect(data.sentence).to_contain_text("are a finished result")


def test_a_batch_asks_for_its_image(data):
    batch = detector_output(640, 384).repeat(2, axis=0)
    batch[0, :, 4] = 0
    data.upload("photo_file", *photo(1280, 720))
    data.upload("raw_file", *npy(batch))
    expect(data.page.locator(".problem")).to_be_visible()
    data.page.get_by_role("combobox", name="Image").click()
    data.page.get_by_role("option", name="1").click()
    open_in_explore(data)
    data.shows(kept=1)


def test_a_photo_and_a_model(data, shared):
    data.upload("photo_file", "hens.jpg", (SAMPLE_DATA / "four_hens.jpg").read_bytes())
    data.upload("model_file", "v5.onnx", (shared / "models" / "yolov5n.onnx").read_bytes())
    open_in_explore(data)
    data.shows(candidates=42, kept=4)


def test_a_saved_scene_loads_again_without_its_photo(visit, data):
    sample = visit("scene=kingfisher")
    data.upload("raw_file", "bird.scene.npz", sample.download_bytes("Scene (.npz)"))
    open_in_explore(data)
    data.shows(candidates=13)
    assert corners(data) == corners(sample)


def test_the_picture_and_the_animation(app):
    picture = PIL.Image.open(io.BytesIO(app.download_bytes("Picture (PNG)")))
    animation = PIL.Image.open(io.BytesIO(app.download_bytes("Animation (GIF)")))
    assert (picture.format, animation.format) == ("PNG", "GIF")
    assert animation.n_frames > 4  # the overview and four iterations


def test_a_shared_server_takes_no_model_and_shows_nobody_another_s_upload(visit):
    # 127.0.0.2 is not a name that the app knows as its own, yet nothing leaves this machine.
    settings = {"STREAMLIT_SERVER_ADDRESS": "127.0.0.2", "STREAMLIT_SERVER_ALLOWED_HOSTS": "*"}
    with serving(environment=settings, host="127.0.0.2") as address:
        one = visit(at=address, path="data", wait=False)
        expect(one.page.get_by_text("this server is shared")).to_be_visible()
        expect(one.page.locator(".st-key-model_file")).to_have_count(0)
        expect(one.page.get_by_role("button", name="SSDlite")).to_have_count(0)
        one.upload("photo_file", "bird.jpg", (SAMPLE_DATA / "kingfisher.jpg").read_bytes())
        one.upload("raw_file", *npy(arrays("kingfisher")["prediction"]))
        one.has_in_address("scene=upload")
        other = visit("scene=upload", at=address)
        other.shows(candidates=61)
        for app in (one, other):
            app.page.goto("about:blank")


def test_a_replaced_upload_is_freed():
    desk = Desk()
    desk.take("photo", photo())
    scene = desk.take("raw", npy(detector_output(640, 384)))
    key, values = scenes.publish(scene), weakref.ref(scene.capture.predictions)
    assert scenes.find(key) is scene
    scene = desk.take("raw", File("broken.npy", b"no"))
    gc.collect()
    assert (scene, scenes.find(key), values()) == (None, None, None)
    assert "broken.npy" in str(desk.error)
