"""The row above every page: which scene, what to try on it, and the language."""

from functools import cache

import streamlit as st

from nms_core.errors import NeedsChoice
from nms_core.io.files import File
from nms_core.io.images import read_image, shrunk
from nms_core.scene import Image
from nms_lab import state
from nms_lab.i18n import LANGUAGES, _
from nms_lab.intake import form
from nms_lab.narration.reading import facts
from nms_lab.paths import SITE
from nms_lab.samples import IN_PICKER, SAMPLES
from nms_lab.widgets import picture_button, plain_text

THUMBNAIL_SIDE = 320


def toolbar(hint: str = "", with_upload: bool = True) -> None:
    """Without a `hint`, a sample brings its own, which speaks of Explore's controls."""
    visit = state.visit()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="toolbar"):
        with st.popover(visit.title, key="scenes", on_change="rerun", width=250) as picker:
            if picker.open:
                _scene_picker(visit)
        plain_text(
            _hint(visit, hint)
            if with_upload
            else _("Give a photo, and either your detector's output or the model itself."),
            "hint",
        )
        if with_upload:
            _upload_form()
        language_switch()


def language_switch() -> None:
    st.session_state["language"] = state.visit().language
    st.segmented_control(
        _("Language"),
        LANGUAGES,
        format_func=LANGUAGES.__getitem__,
        key="language",
        required=True,
        on_change=_change_language,
        label_visibility="collapsed",
    )


def _hint(visit: state.Visit, of_page: str) -> str:
    upload = visit.shown_upload
    if upload is None:
        return of_page or _(SAMPLES[visit.chosen].hint)
    reading = upload.scene.reading
    parts = [upload.name, upload.source, facts(reading, only_guesses=True) if reading else ""]
    if reading and reading.remarks:
        parts.append(_("See the notes under Your data."))
    return " · ".join(filter(None, parts))


def _change_language() -> None:
    state.visit().language = st.session_state["language"]


def _scene_picker(visit: state.Visit) -> None:
    pictures = {key: (_thumbnail(key), _(sample.title)) for key, sample in IN_PICKER.items()}
    if visit.upload:
        pictures[state.UPLOAD] = shrunk(visit.upload.scene.image, THUMBNAIL_SIDE), _("Your photo")
    with st.container(horizontal=True, gap="xsmall", key="thumbnails"):
        for key, (picture, title) in pictures.items():
            picture_button(picture, title, f"scene_{key}", key == visit.chosen, _choose_scene, key)


def _choose_scene(key: str) -> None:
    state.visit().choose(key)
    st.session_state["scenes"] = False


@cache
def _thumbnail(key: str) -> Image:
    return shrunk(read_image(File.read(SAMPLES[key].photo_path)), THUMBNAIL_SIDE)


def _upload_form() -> None:
    with st.popover(_("Upload"), key="upload", on_change="rerun"):
        form.photo_slot()
        form.predictions_slot()
        form.problem()
        if isinstance(state.visit().desk.error, NeedsChoice):
            st.caption(_("That choice is on the page Your data."))
        st.page_link(
            SITE / "pages" / "data.py", label=_("Models, class names and how files are read →")
        )
