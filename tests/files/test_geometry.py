"""The way between a photo and the network's input."""

import numpy as np
import pytest

from nms_core.geometry import Geometry
from nms_core.io.files import File
from nms_core.io.images import letterbox, read_image, size_of, to_jpeg
from tests.files.helpers import small_capture


@pytest.mark.parametrize(
    ("photo", "network", "resized", "padding"),
    [
        ((1280, 720), (640, 640), (640, 360), (0, 140)),
        ((1280, 720), (640, 384), (640, 360), (0, 12)),
        ((100, 200), (640, 640), (320, 640), (160, 0)),
        ((4000, 2180), (640, 640), (640, 349), (0, 145)),
        ((10000, 1), (640, 640), (640, 1), (0, 319)),
    ],
)
def test_the_photo_is_as_large_as_fits_and_centred(photo, network, resized, padding):
    geometry = Geometry.centred(photo, network)
    assert (geometry.resized, geometry.padding) == (resized, padding)


def test_each_axis_has_its_own_scale():
    geometry = Geometry.centred((4000, 2180), (640, 640))
    found = geometry.to_photo(np.float32([[0, 145, 640, 494], [64, 245, 64, 245]]))
    np.testing.assert_allclose(found, [[0, 0, 4000, 2180], [400, 624.64, 400, 624.64]], atol=0.01)
    assert geometry.point_to_network(400, 624.64) == pytest.approx((64, 245), abs=0.01)


def test_detections_are_clipped_to_the_photo():
    found = small_capture().in_photo(np.float32([[-5, 2, 700, 380, 0.5, 2]]))
    assert found.tolist() == [[0, 0, 1280, 720, 0.5, 2]]
    assert small_capture().in_photo(np.zeros((0, 6), np.float32)).shape == (0, 6)


@pytest.mark.parametrize(("width", "height"), [(300, 161), (161, 300)])
def test_a_patch_in_the_letterbox_maps_back_to_its_place(width, height):
    image = np.zeros((height, width, 3), np.uint8)
    image[40:100, 30:120] = 255
    geometry = Geometry.centred((width, height), (640, 384))
    seen = letterbox(image, geometry)
    assert seen.shape == (384, 640, 3)
    assert seen[0, 0].tolist() == seen[-1, -1].tolist() == [114, 114, 114]
    ys, xs = np.nonzero(seen[..., 0] > 127)
    box = np.float32([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1])
    np.testing.assert_allclose(geometry.to_photo(box), [30, 40, 120, 100], atol=0.5)


@pytest.mark.parametrize(("longest", "size"), [(100, (100, 50)), (1000, (400, 200))])
def test_a_jpeg_is_shrunk_but_never_enlarged(longest, size):
    data = to_jpeg(np.zeros((200, 400, 3), np.uint8), longest)
    assert size_of(read_image(File("small.jpg", data))) == size
