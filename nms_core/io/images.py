"""Photos in, and pictures out."""

from typing import cast

import cv2
import numpy as np

from nms_core.errors import InputError
from nms_core.geometry import Geometry, Size
from nms_core.io.files import File
from nms_core.scene import Image

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff")
PADDING_GREY = 114


def read_image(file: File) -> Image:
    """Three 8-bit channels, turned upright by EXIF, as `cv2.imread` gives them."""
    try:
        image = cv2.imdecode(np.frombuffer(file.data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        image = None
    if image is None:
        raise InputError(
            "{file} is not a picture that can be read. Use a JPEG, PNG, WebP, BMP or TIFF file.",
            file=file.name,
        )
    return cast(Image, image)


def size_of(image: Image) -> Size:
    return image.shape[1], image.shape[0]


def letterbox(image: Image, geometry: Geometry) -> Image:
    """The picture that the network sees."""
    (left, top), (width, height) = geometry.padding, geometry.resized
    canvas = np.full((*geometry.network[::-1], 3), PADDING_GREY, np.uint8)
    canvas[top : top + height, left : left + width] = cv2.resize(image, (width, height))
    return canvas


def to_jpeg(image: Image, longest_side: int) -> bytes:
    """The image as a JPEG, shrunk if it is larger than this."""
    ratio = longest_side / max(size_of(image))
    if ratio < 1:
        size = [max(1, round(side * ratio)) for side in size_of(image)]
        image = cast(Image, cv2.resize(image, size, interpolation=cv2.INTER_AREA))
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
