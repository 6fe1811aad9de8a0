"""One missed object of a set: its cause, its remedy, and what that costs over the whole set."""

from dataclasses import replace

import streamlit as st

from nms_core.errors import InputError
from nms_core.scene import Scene
from nms_core.tuning.census import Case, diagnose
from nms_core.tuning.dataset import Entry
from nms_core.tuning.diagnosis import Diagnosis, Miss
from nms_core.tuning.remedies import remedy, set_cost
from nms_lab import state
from nms_lab.i18n import _, error_text
from nms_lab.narration import Narrator
from nms_lab.narration.advice import trade
from nms_lab.narration.misses import CAUSES, Examiner
from nms_lab.tune import gallery
from nms_lab.tune.study import Study
from nms_lab.widgets import plain_text

OBJECT = replace(gallery.MISSED, width=4, dash=(6, 5))


def label_layer(entry: Entry, label: int) -> gallery.Layer:
    return gallery.labelled(entry, [label]), OBJECT


def open_case(study: Study, case: Case) -> None:
    st.dialog(_("Why is this object missing?"), width="medium")(_dialog)(study, case)


def _dialog(study: Study, case: Case) -> None:
    visit, entry = state.visit(), study.dataset.entries[case.image]
    try:
        scene = entry.item.scene()
    except InputError as error:  # the file has changed since the set was loaded
        plain_text(error_text(error), "problem")
        return
    diagnosis = diagnose(study.dataset, case.image, scene.capture, visit.settings, visit.match_iou)
    examiner = Examiner(Narrator(diagnosis.trace, scene.capture), diagnosis)
    miss = diagnosis.miss(case.label)
    left, right = st.columns(2)
    with left, st.container(key="case_picture"):
        _picture(entry, scene, diagnosis, miss)
    with right:
        plain_text(f"{examiner.name(case.label)} · {entry.item.stem}", "credit")
        plain_text(_(CAUSES[miss.cause]), "lead")
        plain_text(examiner.cause(miss), "hint")
        _remedy(study, entry, examiner, case.label)


def _picture(entry: Entry, scene: Scene, diagnosis: Diagnosis, miss: Miss) -> None:
    trace, to_photo = diagnosis.trace, diagnosis.geometry.to_photo
    own, keys = label_layer(entry, miss.label), [("missed", _("the object"))]
    layers = []
    if miss.detection is not None:
        layers.append((to_photo(trace.detections[[miss.detection], :4]), gallery.RIGHT))
        keys.append(("right", _("the kept box")))
    elif miss.fate:
        layers.append((to_photo(trace.predictions.summary.boxes[[miss.fate.row]]), gallery.RIGHT))
        keys.append(("right", _("the row")))
    if miss.fate and miss.fate.by is not None:
        layers.append((to_photo(trace.candidates.boxes[[miss.fate.by]]), gallery.FALSE))
        keys.append(("false", _("its remover")))
    picture = gallery.thumbnail(scene.image, [*layers, own], own[0][0])
    st.image(picture, channels="BGR", width="stretch")
    gallery.legend(*keys, clickable=False)


def _remedy(study: Study, entry: Entry, examiner: Examiner, label: int) -> None:
    visit, floor = state.visit(), study.dataset.floor
    found = remedy(examiner.diagnosis, label, floor)
    plain_text(examiner.remedy(found, label, floor), "gain" if found else "remark")
    if found:
        changed = replace(visit.settings, **{found.field: getattr(found.settings, found.field)})
        cost = set_cost(*(study.judged(s, visit.match_iou) for s in (visit.settings, changed)))
        plain_text(_("Over the whole set"), "held")
        plain_text(trade(*cost), "hint")
    with st.container(horizontal=True):
        if found and st.button(_("Apply"), "apply_remedy", type="primary"):
            visit.apply(changed)
            st.rerun()
        if st.button(_("Open in Explore"), "open_case"):
            gallery.open_in_explore(entry, object=str(label))
