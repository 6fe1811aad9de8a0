"""Photos in, and pictures out."""

import io
import warnings
from contextlib import suppress
from typing import cast

import cv2
import numpy as np
import PIL.ExifTags
import PIL.Image

from nms_core.errors import InputError
from nms_core.geometry import Geometry, Size
from nms_core.io.files import File
from nms_core.scene import Image

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff")
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
MOST_MEGAPIXELS = 120
PADDING_GREY = 114
QUARTER_TURNS = (5, 6, 7, 8)  # the EXIF orientations that swap width and height

cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # we say what is wrong ourselves


def read_image(file: File) -> Image:
    """Three 8-bit channels, turned upright by EXIF, as `cv2.imread` gives them."""
    _header(file)
    with suppress(cv2.error):
        image = cv2.imdecode(np.frombuffer(file.data, np.uint8), cv2.IMREAD_COLOR)
        if image is not None:
            return cast(Image, image)
    raise _no_picture(file)


def read_size(file: File) -> Size:
    """The size that `read_image` would give, from the header alone."""
    header = _header(file)
    if header.format == "TIFF":  # Pillow has turned this size already
        return header.size
    if header.format == "PNG" and "exif" not in header.info and b"eXIf" in file.data:
        return size_of(read_image(file))  # the tag stands behind the pixels
    # Not `getexif`, which also follows XMP, as OpenCV does not.
    tags = PIL.Image.Exif()
    with suppress(Exception), warnings.catch_warnings(action="ignore"):  # damaged tags turn nothing
        tags.load(header.info.get("exif", b""))
        if tags.get(PIL.ExifTags.Base.Orientation) in QUARTER_TURNS:
            return header.height, header.width
    return header.size


def _header(file: File) -> PIL.Image.Image:
    """Pillow tells the size without decoding, which OpenCV cannot."""
    try:
        with warnings.catch_warnings(action="ignore"):
            header = PIL.Image.open(io.BytesIO(file.data), formats=FORMATS)
    except PIL.Image.DecompressionBombError:
        header = None
    except Exception as error:  # each format's parser fails in its own way
        raise _no_picture(file) from error
    if header is None or header.width * header.height > MOST_MEGAPIXELS * 10**6:
        raise InputError(
            "{file} has more than {limit} megapixels. Shrink it first.",
            file=file.name,
            limit=MOST_MEGAPIXELS,
        )
    return header


def _no_picture(file: File) -> InputError:
    return InputError(
        "{file} is not a picture that can be read. Use a JPEG, PNG, WebP, BMP or TIFF file.",
        file=file.name,
    )


def size_of(image: Image) -> Size:
    return image.shape[1], image.shape[0]


def letterbox(image: Image, geometry: Geometry) -> Image:
    """The picture that the network sees."""
    (left, top), (width, height) = geometry.padding, geometry.resized
    canvas = np.full((*geometry.network[::-1], 3), PADDING_GREY, np.uint8)
    canvas[top : top + height, left : left + width] = cv2.resize(image, (width, height))
    return canvas


def shrunk(image: Image, longest_side: int) -> Image:
    """The image itself, or a smaller copy if it is larger than this."""
    ratio = longest_side / max(size_of(image))
    if ratio >= 1:
        return image
    size = [max(1, round(side * ratio)) for side in size_of(image)]
    skip = max(1, int(0.5 / ratio))  # averaging four pixels for each is smooth enough, and quick
    return cast(Image, cv2.resize(image[::skip, ::skip], size, interpolation=cv2.INTER_AREA))


def to_jpeg(image: Image, longest_side: int) -> bytes:
    quality = [cv2.IMWRITE_JPEG_QUALITY, 92]
    return cv2.imencode(".jpg", shrunk(image, longest_side), quality)[1].tobytes()
