"""Small pictures of a set's images and objects. A click opens the image in Explore."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
import streamlit as st

from nms_core.arrays import Floats
from nms_core.errors import InputError
from nms_core.io.images import size_of
from nms_core.scene import Image
from nms_core.tuning.dataset import Entry
from nms_lab import state
from nms_lab.i18n import _, error_text
from nms_lab.paths import SITE
from nms_lab.pictures.pen import Backdrop, Marks, Pen
from nms_lab.pictures.styles import INK, ORANGE, WHITE, Style
from nms_lab.tune import study
from nms_lab.widgets import picture_button, plain_text

Thing = TypeVar("Thing")
SIDE = 320
PAGE = 8
RIGHT = Style(width=2, colour="#00D49E", halo=INK)
FALSE = Style(width=3, dash=(8, 5), colour=ORANGE, halo=INK)
MISSED = Style(width=3, dash=(3, 4), colour="#F0E442", halo=INK)  # as in Explore
Layer = tuple[Floats, Style]  # boxes in the photo's pixels


class Tile(NamedTuple):
    entry: Entry
    title: str
    layers: Sequence[Layer]
    label: int | None = None  # the object to crop to, and to open Explore on


def gallery(
    things: Sequence[Thing],
    tile_of: Callable[[Thing], Tile],
    key: str,
    choose: Callable[[Thing], None] | None = None,
) -> None:
    """Only the page on show is read and drawn. With `choose`, a click goes there instead."""
    grid, page = st.container(horizontal=True, gap="xsmall", key=f"tiles_{key}"), 1
    if len(things) > PAGE:
        count, name = math.ceil(len(things) / PAGE), f"page_{key}_{len(things)}"
        page = st.pagination(count, key=name, persist_state="session")
    with grid:
        for place, thing in enumerate(things[(page - 1) * PAGE :][:PAGE]):
            try:
                chosen = choose and partial(choose, thing)
                _button(tile_of(thing), f"tile_{key}_{place}", chosen)
            except InputError as error:  # the file has changed since the set was loaded
                plain_text(error_text(error), "problem")


def _button(tile: Tile, key: str, chosen: Callable[[], None] | None) -> None:
    crop = None if tile.label is None else labelled(tile.entry, [tile.label])[0]
    picture = thumbnail(tile.entry.item.photo(), tile.layers, crop)
    clicked = picture_button(picture, tile.title, key)
    if clicked and chosen:
        chosen()
    elif clicked:
        open_in_explore(tile.entry, object="" if tile.label is None else str(tile.label))


def labelled(entry: Entry, labels: list[int]) -> Floats:
    """These objects' boxes."""
    return entry.labels.boxes[labels].astype(np.float32)


def thumbnail(photo: Image, layers: Sequence[Layer], around: Floats | None = None) -> Image:
    """The photo with its boxes, or with `around`, the part of it that surrounds that box."""
    x1, y1, x2, y2 = (0, 0, *size_of(photo)) if around is None else _surroundings(around, photo)
    pen = Pen(Backdrop(photo[y1:y2, x1:x2], SIDE), shade=0.15)
    for boxes, style in layers:
        moved = np.asarray(boxes[:, :4] - np.array([x1, y1, x1, y1]), np.float32)
        pen.outline(Marks(moved, np.full(len(moved), WHITE)), style)
    return pen.finish()


def _surroundings(box: Floats, photo: Image) -> tuple[int, int, int, int]:
    """A window of 3 by 2 with room around the box, moved to lie inside the photo."""
    size, whole = box[2:] - box[:2], np.array(size_of(photo))
    height = max(1.4 * size[1], 1.4 * size[0] / 1.5, 64)
    window = np.minimum([1.5 * height, height], whole)
    start = np.clip(box[:2] + (size - window) / 2, 0, whole - window)
    x1, y1, x2, y2 = np.concatenate([start, start + window]).astype(int).tolist()
    return x1, y1, x2, y2


def legend(*keys: tuple[str, str], clickable: bool = True) -> None:
    """Each key is the CSS class of a line, and our own word for it."""
    spans = "".join(f'<span class="{style}">{word}</span>' for style, word in keys)
    advice = _("Click a picture to open it in Explore.") if clickable else ""
    st.html(f'<p class="keys">{spans}<small>{advice}</small></p>')


def open_in_explore(entry: Entry, **place: str) -> None:
    """Not from a callback: this leaves the page."""
    visit, settings = state.visit(), state.visit().settings
    if study.current().title:
        scene = entry.item.scene()
        visit.show_upload(scene.photo_name, study.current().title, scene)
    else:
        visit.choose(entry.item.stem)
    visit.apply(settings)  # a change of scene may have dropped the set's class filter
    visit.show_labels = study.current().dataset.labelled
    visit.place.update(place)
    state.write_address(*place)  # or Explore would add one, and Back would have to be pressed twice
    st.switch_page(SITE / "pages" / "explore.py", query_params=visit.address)
