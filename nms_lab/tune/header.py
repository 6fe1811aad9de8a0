"""The row above the Tune page: which set is open, and what was left out of it."""

import streamlit as st

from nms_core.tuning.dataset import Dataset
from nms_lab import state
from nms_lab.i18n import _, error_text, ngettext
from nms_lab.narration.advice import size
from nms_lab.samples import SAMPLES, credit
from nms_lab.toolbar import language_switch
from nms_lab.tune import study
from nms_lab.tune.intake import set_form
from nms_lab.widgets import plain_text


def header() -> None:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False, key="toolbar")
    with row, st.popover(_("Your own set"), key="scenes", on_change="rerun", width=250):
        _open_another()
    with row:
        plain_text(_description(study.current()), "hint")
        if notes := _notes(study.current().dataset):
            with st.popover(ngettext("{count} note", "{count} notes", len(notes)), key="notes"):
                for note in notes:
                    plain_text(note, "remark")
        if not study.current().title:
            with st.popover(_("Photo credits"), key="credits"):
                for entry in study.current().dataset.entries:
                    plain_text(_credit(entry.item.stem), "credit")
        language_switch()


def _open_another() -> None:
    if opened := set_form():
        _use(opened)
    if study.current().title and st.button(_("Back to the demo")):
        _use(study.demo())


def _use(chosen: study.Study) -> None:
    if chosen.dataset.names != study.current().dataset.names:
        state.visit().forget_class_filter()
    st.session_state["study"] = chosen
    del st.session_state["scenes"]  # closes the form
    st.rerun()


def _description(chosen: study.Study) -> str:
    dataset = chosen.dataset
    if not chosen.title:
        return _(
            "Demo: {images} photos with {objects} model-labelled objects. That shows the "
            "trade-off, but is too few to choose settings from.",
            images=len(dataset.entries),
            objects=dataset.objects_by_image.sum(),
        )
    floor = _("candidates above {floor}", floor=dataset.floor)
    return " · ".join([chosen.title, size(dataset), floor])


def _credit(key: str) -> str:
    return " · ".join([_(SAMPLES[key].title), _("Photo: {author}, {licence}", **credit(key))])


def _notes(dataset: Dataset) -> list[str]:
    unread = [_("Left out: {reason}", reason=error_text(error)) for error in dataset.unread]
    return unread + [_(remark.template, **remark.values) for remark in dataset.remarks]
