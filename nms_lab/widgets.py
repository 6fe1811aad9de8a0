"""Two small things that Streamlit lacks."""

import base64
import html
from collections.abc import Callable

import streamlit as st

from nms_core.io.images import size_of, to_jpeg
from nms_core.scene import Image


def plain_text(text: str, style: str) -> None:
    """Show text that may hold a user's names. Streamlit's elements would read it as Markdown."""
    st.html(f'<p class="{style}">{html.escape(text)}</p>')


def picture_button(
    picture: Image, title: str, key: str, chosen: bool, on_click: Callable[..., None], *args: object
) -> None:
    jpeg = base64.b64encode(to_jpeg(picture, max(size_of(picture)))).decode()
    label = f"![](data:image/jpeg;base64,{jpeg}) {title}"
    st.button(label, key, on_click=on_click, args=args, type="primary" if chosen else "secondary")
