"""Frames into a small GIF."""

import io

import numpy as np
import PIL.Image

from nms_core.scene import Image
from nms_lab.colours import PALETTE
from nms_lab.pictures import styles

# Thin lines have too few pixels to win a colour of their own, so theirs are set aside.
RESERVED = (*PALETTE, styles.ORANGE, styles.WHITE, styles.INK, styles.MUTED)
COLOURS = 255  # the last of a GIF's 256 means "as in the frame before"


def encode(frames: list[Image], seconds: list[float]) -> bytes:
    """With one palette and no dithering, most pixels stay the same and are stored only once."""
    palette = _palette([frames[0], frames[1], frames[len(frames) // 2]])
    first, *rest = (
        _to_pillow(frame).quantize(palette=palette, dither=PIL.Image.Dither.NONE)
        for frame in frames
    )
    file, milliseconds = io.BytesIO(), [round(1000 * each) for each in seconds]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    return file.getvalue()


def _palette(frames: list[Image]) -> PIL.Image.Image:
    sample = _to_pillow(np.vstack(frames)[::3, ::3])
    palette = sample.quantize(COLOURS - len(RESERVED), PIL.Image.Quantize.MAXCOVERAGE, kmeans=2000)
    reserved = bytes.fromhex("".join(colour[1:] for colour in RESERVED))
    palette.putpalette(reserved + bytes(palette.getpalette() or []))
    return palette


def _to_pillow(image: Image) -> PIL.Image.Image:
    return PIL.Image.fromarray(image[:, :, ::-1])
