"""Our NMS on the built-in detector's raw output gives what torchvision's own does."""

from http.client import IncompleteRead
from unittest.mock import Mock
from urllib.error import URLError

import numpy as np
import pytest
import torch
from torchvision.models.detection import ssdlite320_mobilenet_v3_large

from nms_core import Settings, explain
from nms_core.detectors.torchvision_model import WEIGHTS, TorchvisionDetector
from nms_core.errors import InputError

UNUSED_IDS = [12, 26, 29, 30, 45, 66, 68, 69, 71, 83]
ROWS = 3234


@pytest.fixture(autouse=True)
def download(monkeypatch, tmp_path):
    """An empty cache, and no way to the network."""
    monkeypatch.setenv("TORCH_HOME", str(tmp_path))
    monkeypatch.setattr(torch.hub, "download_url_to_file", mock := Mock(side_effect=AssertionError))
    return mock


@pytest.fixture
def model():
    torch.manual_seed(0)
    model = ssdlite320_mobilenet_v3_large(weights=None, weights_backbone=None)
    # Untrained, the signal dies out on its way to the heads. One batch sets the scales right.
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
    with torch.no_grad():
        model.head(list(model.backbone(torch.rand(4, 3, 320, 320) * 2 - 1).values()))
        for level in model.head.classification_head.module_list:
            level[-1].bias.view(-1, 91)[:, UNUSED_IDS] = -30  # as training leaves them
    return model.eval()


@pytest.fixture
def photo():
    """In blocks of one colour, so that OpenCV and torch shrink it to the same input."""
    small = np.random.default_rng(0).integers(0, 256, (320, 320, 3), np.uint8)
    return small.repeat(2, axis=0).repeat(3, axis=1)


def assert_same_detections(model, photo):
    """Runs both NMSs at the model's thresholds, and returns the trace of ours."""
    with torch.no_grad():
        (own,) = model([torch.from_numpy(photo).flip(2).permute(2, 0, 1) / 255])
    capture = TorchvisionDetector(model).capture(photo)
    settings = Settings(
        model.score_thresh, model.nms_thresh, multi_label=True, max_det=model.detections_per_img
    )
    trace = explain(capture.predictions, settings)
    ours = capture.in_photo(trace.detections)

    # Class by class, since torchvision leaves the order of equal scores open.
    ours, order = ours[ours[:, 5].argsort(stable=True)], own["labels"].argsort(stable=True)
    names = [WEIGHTS.meta["categories"][label] for label in own["labels"][order]]
    assert [capture.names[int(cls)] for cls in ours[:, 5]] == names
    np.testing.assert_allclose(ours[:, :4], own["boxes"][order], atol=0.01)
    np.testing.assert_allclose(ours[:, 4], own["scores"][order], atol=1e-5)
    assert (own["boxes"][:, 2] == 960).any()  # some boxes were clipped
    return trace


def test_our_nms_gives_the_models_own_detections(model, photo):
    assert assert_same_detections(model, photo).counts.detections == 300


def test_they_agree_to_the_end_of_the_queue(model, photo):
    # Our NMS has no limit for each class, so the model's is lifted too.
    model.topk_candidates, model.detections_per_img = ROWS, 30000
    model.score_thresh, model.nms_thresh = 0.03, 0.3
    counts = assert_same_detections(model, photo).counts
    assert 1000 < counts.detections < 0.8 * counts.candidates < 20000  # NMS had work to do


def test_every_anchor_is_a_row_with_cocos_80_classes(model, download):
    capture = TorchvisionDetector(model).capture(np.zeros((7, 3, 3), np.uint8))
    assert capture.predictions.layout == "yolov8"
    assert capture.predictions.values.shape == (4 + 80, ROWS)
    assert (capture.geometry.photo, capture.geometry.resized) == ((3, 7), (320, 320))
    assert (capture.names[0], capture.names[-1]) == ("person", "toothbrush")
    download.assert_not_called()


@pytest.mark.parametrize(
    "failure", [URLError("offline"), IncompleteRead(b""), RuntimeError("invalid hash value")]
)
def test_a_failed_download_says_what_to_do(download, failure, tmp_path):
    download.side_effect = failure
    with pytest.raises(InputError, match="weights could not be downloaded") as raised:
        TorchvisionDetector()
    url, wanted_at = download.call_args.args[:2]
    assert url in str(raised.value)
    assert str(tmp_path / "hub" / "checkpoints") in str(raised.value)
    assert wanted_at.startswith(str(tmp_path / "hub" / "checkpoints"))
