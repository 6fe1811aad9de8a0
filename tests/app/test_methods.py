"""Choosing a method and a device on the Explore page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from nms_lab import devices
from nms_lab.options import DEFAULTS
from nms_lab.samples import load_sample
from nms_lab.viewer.frames import View


def test_each_method_changes_the_boxes_and_the_code(visit):
    app = visit("scene=opera_chorus")
    app.shows(kept=6)
    for method, line in (("diou", "if diou("), ("soft_gaussian", "box.score *=")):
        app.control("method").select_option(method)
        expect(app.find("pre")).to_contain_text(line)
        app.shows(kept=7)  # the singer is back
        app.has_in_address(f"method={method}")
    expect(app.control("sigma")).to_be_visible()
    expect(app.control("beta")).to_be_hidden()
    expect(app.viewer.get_by_role("button", name="Reset")).to_be_in_viewport(ratio=1)


def test_soft_nms_turns_merge_off_and_says_why(visit):
    app = visit("merge=1")
    app.control("method").select_option("soft_linear")
    expect(app.control("merge")).to_be_disabled()
    expect(app.control("merge")).not_to_be_checked()
    expect(app.viewer).to_contain_text("Not with Soft-NMS")
    app.page.keyboard.press("PageDown")
    expect(app.sentence).to_contain_text("It lowers")


def test_fast_nms_has_a_step_for_every_candidate(visit):
    app = visit("scene=kingfisher&method=fast")
    app.control("last").click()
    expect(app.title).to_have_text("Iteration 13 of 13")


@pytest.mark.skipif(devices.may_have_gpu(), reason="this machine has a GPU")
def test_without_a_gpu_the_choice_says_why_it_is_off(visit):
    app = visit("device=gpu")
    expect(app.viewer.get_by_role("radio", name="GPU")).to_be_disabled()
    expect(app.viewer.get_by_role("radio", name="CPU")).to_be_checked()
    expect(app.find(".device")).to_contain_text("No NVIDIA or Apple GPU found.Ran on CPU in")


def test_the_gpu_choice_runs_on_the_tensor_that_was_placed_there(monkeypatch):
    """torch's CPU stands in for the card."""
    monkeypatch.setattr(devices, "may_have_gpu", lambda: True)
    monkeypatch.setattr(devices, "torch_gpu", lambda: ("cpu", "Test card"))
    monkeypatch.setattr(devices, "_on_gpu", {})
    capture = load_sample("horse_herd").capture
    on_gpu, on_cpu = View(capture, DEFAULTS, "gpu"), View(capture, DEFAULTS)
    assert on_gpu.summary()["ran"].startswith("Ran on Test card in")
    np.testing.assert_array_equal(on_gpu.trace.detections, on_cpu.trace.detections)
    on_gpu.placed.predictions.tensor.zero_()
    assert len(View(capture, DEFAULTS, "gpu").trace.detections) == 0


def test_a_gpu_that_torch_cannot_use_is_explained(monkeypatch):
    monkeypatch.setattr(devices, "may_have_gpu", lambda: True)
    monkeypatch.setattr(devices, "torch_gpu", lambda: None)
    summary = View(load_sample("kingfisher").capture, DEFAULTS, "gpu").summary()
    assert summary["deviceProblem"] == "This build of torch cannot use the GPU."
    assert summary["ran"].startswith("Ran on CPU")
