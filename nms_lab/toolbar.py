"""The row above every page: which scene, what to try on it, and the language."""

import base64
import html
from functools import cache

import streamlit as st

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.images import SUFFIXES, read_image, to_jpeg
from nms_core.io.scenes import read_scene
from nms_core.predictions import LAYOUTS
from nms_lab import state
from nms_lab.i18n import LANGUAGES, _, error_text
from nms_lab.narration import assumptions
from nms_lab.options import parse_size
from nms_lab.samples import SAMPLES

THUMBNAIL_SIDE = 320


def toolbar() -> None:
    visit = state.visit()
    title = _("Your photo") if visit.shown_upload else _(SAMPLES[visit.chosen].title)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="toolbar"):
        with st.popover(title, key="scenes", on_change="rerun", width=250) as picker:
            if picker.open:
                _scene_picker(visit)
        plain_text(_hint(visit), "hint")
        with st.popover(_("Upload"), key="upload", on_change="rerun"):
            _upload_form()
        st.session_state["language"] = visit.language
        st.segmented_control(
            _("Language"),
            LANGUAGES,
            format_func=LANGUAGES.__getitem__,
            key="language",
            required=True,
            on_change=_change_language,
            label_visibility="collapsed",
        )


def plain_text(text: str, style: str) -> None:
    """Show text that may hold a user's names. Streamlit's elements would read it as Markdown."""
    st.html(f'<p class="{style}">{html.escape(text)}</p>')


def _hint(visit: state.Visit) -> str:
    upload = visit.shown_upload
    if upload is None:
        return _(SAMPLES[visit.chosen].hint)
    guess = f" · {assumptions(upload.scene.capture)}" if upload.scene.reading else ""
    return upload.name + guess


def _change_language() -> None:
    state.visit().language = st.session_state["language"]


def _scene_picker(visit: state.Visit) -> None:
    pictures = {key: (_(sample.title), _thumbnail(key)) for key, sample in SAMPLES.items()}
    if visit.upload:
        jpeg = to_jpeg(visit.upload.scene.image, THUMBNAIL_SIDE)
        pictures[state.UPLOAD] = (_("Your photo"), _data_url(jpeg))
    with st.container(horizontal=True, gap="xsmall", key="thumbnails"):
        for key, (title, picture) in pictures.items():
            st.button(
                f"![]({picture}) {title}",
                key=f"scene_{key}",
                type="primary" if key == visit.chosen else "secondary",
                on_click=_choose_scene,
                args=(key,),
            )


def _choose_scene(key: str) -> None:
    state.visit().chosen = key
    st.session_state["scenes"] = False


@cache
def _thumbnail(key: str) -> str:
    return _data_url(to_jpeg(read_image(File.read(SAMPLES[key].photo_path)), THUMBNAIL_SIDE))


def _data_url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()


def _upload_form() -> None:
    # Streamlit's uploader has English words of its own, which only a style sheet can replace.
    st.html(f"<style>:root {{ --choose-file: '{_('Choose a file')}' }}</style>")
    st.file_uploader(_("Photo"), SUFFIXES, key="photo_file", on_change=_load_upload)
    st.file_uploader(
        _("Raw predictions: a captured .npz, or a YOLOv5 or YOLOv8 .npy"),
        ("npz", "npy"),
        key="raw_file",
        on_change=_load_upload,
    )
    st.caption(_("To make an .npz from an ONNX model: `nms-lab capture MODEL PHOTO --out DIR`"))
    left, right = st.columns(2)
    automatic = _("Automatic")
    left.selectbox(
        _("Layout"), LAYOUTS, None, placeholder=automatic, key="layout", on_change=_load_upload
    )
    right.text_input(_("Input size"), placeholder=automatic, key="size", on_change=_load_upload)
    if error := st.session_state.get("upload_error"):
        plain_text(error_text(error), "problem")


def _load_upload() -> None:
    """Show the two files once both are there. A bad one leaves the scene as it was."""
    form = st.session_state
    form["upload_error"] = None
    if form["photo_file"] is None or form["raw_file"] is None:
        return
    photo, raw = (File(form[key].name, form[key].getvalue()) for key in ("photo_file", "raw_file"))
    try:
        size = parse_size(form["size"]) if form["size"].strip() else None
        scene = read_scene(photo, raw, form["layout"], size)
        state.visit().show_upload(f"{photo.name} + {raw.name}", scene)
        form["upload"] = False
    except InputError as error:
        form["upload_error"] = error.with_traceback(None)
