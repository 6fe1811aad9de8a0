"""Small things that Streamlit lacks."""

import base64
import html
import re
import string
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Literal

import streamlit as st

from nms_core.io.images import size_of, to_jpeg
from nms_core.scene import Image


def plain_text(text: str, style: str) -> None:
    """Show text that may hold a user's names. Streamlit's elements would read it as Markdown."""
    st.html(f'<p class="{style}">{html.escape(text)}</p>')


def download_button(
    label: str, make: Callable[[], str | bytes], name: str, disabled: bool = False
) -> None:
    """The file is made when asked for, on a thread that must speak this visitor's language."""
    in_language = partial(copy_context().run, make)
    st.download_button(label, in_language, name, on_click="ignore", disabled=disabled)


def picture_button(
    picture: Image,
    title: str,
    key: str,
    chosen: bool = False,
    on_click: Callable[..., None] | None = None,
    *args: object,
) -> bool:
    """`title` stays text, and may have several lines."""
    jpeg = base64.b64encode(to_jpeg(picture, max(size_of(picture)))).decode()
    lines = "  \n".join(map(literal, title.splitlines()))
    label = f"![](data:image/jpeg;base64,{jpeg}) {lines}"
    kind: Literal["primary", "secondary"] = "primary" if chosen else "secondary"
    return st.button(label, key, on_click=on_click, args=args, type=kind)


def literal(text: str) -> str:
    """For a label that must be Markdown. The joiner stops Streamlit's emoji, links and arrows."""
    escaped = re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", text)
    return re.sub(r"\\[-:.@<>=~]", "\u2060\\g<0>\u2060", escaped)
