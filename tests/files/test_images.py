"""Photos as cameras and editors save them."""

import io
import struct
import zlib

import numpy as np
import PIL.Image
import pytest

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.images import read_image, shrunk

# Red on the left, blue on the right.
RGB = np.zeros((40, 60, 3), np.uint8)
RGB[:, :30, 0] = RGB[:, 30:, 2] = 255


def saved(picture, kind, **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return File(f"photo.{kind.lower()}", buffer.getvalue())


@pytest.mark.parametrize(
    ("kind", "mode"),
    [(kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "BMP", "TIFF")]
    + [("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGBA"), ("JPEG", "CMYK"), ("TIFF", "CMYK")],
)
def test_every_format_gives_blue_green_red(kind, mode):
    image = read_image(saved(PIL.Image.fromarray(RGB).convert(mode), kind))
    assert (image.shape, image.dtype) == ((40, 60, 3), np.uint8)
    np.testing.assert_allclose(image[20, [5, 55]], [[0, 0, 255], [255, 0, 0]], atol=12)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("grey", [np.uint8(128), np.uint16(128 * 257)])
def test_grey_of_8_and_16_bits(kind, grey):
    image = read_image(saved(PIL.Image.fromarray(np.full((4, 6), grey)), kind))
    np.testing.assert_array_equal(image, np.full((4, 6, 3), 128))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_exif_turns_a_photo_upright(kind):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6  # turn clockwise, which brings the left edge to the top
    image = read_image(saved(PIL.Image.fromarray(RGB), kind, exif=exif))
    assert image.shape == (60, 40, 3)
    np.testing.assert_allclose(image[5, 20], [0, 0, 255], atol=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "BMP", "TIFF"])
@pytest.mark.parametrize("share", [0, 0.05, 0.7])
def test_a_truncated_photo_is_refused(kind, share):
    noise = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)
    name, data = saved(PIL.Image.fromarray(noise), kind)
    with pytest.raises(InputError, match=f"{name} is not a picture"):
        read_image(File(name, data[: int(len(data) * share)]))


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_huge_photo_is_refused_from_its_header(side):
    data = bytearray(saved(PIL.Image.fromarray(RGB), "PNG").data)
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(InputError, match="more than 120 megapixels"):
        read_image(File("huge.png", bytes(data)))


def test_shrinking_keeps_the_shape_and_the_content():
    small = shrunk(RGB.repeat(50, axis=0).repeat(50, axis=1), 60)
    np.testing.assert_array_equal(small, RGB)
