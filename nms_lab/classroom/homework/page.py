"""The Homework part of the Learn page: a sheet by its seed, the answer check, and downloads."""

import re
from functools import partial
from pathlib import Path

import streamlit as st

from nms_core.errors import InputError
from nms_lab import state
from nms_lab.classroom.homework import marking, paper
from nms_lab.classroom.homework.exercise import (
    LAST_SEED,
    MOST_SHEETS,
    Exercise,
    exercise,
    exercises,
)
from nms_lab.classroom.homework.mistakes import Mistake
from nms_lab.i18n import _, error_text, ngettext, sentences
from nms_lab.widgets import download_button, plain_text

FIRST_SEED = 1


def homework() -> None:
    place = state.place("seed")  # a fragment's rerun has no language until this is called
    st.html(Path(__file__).with_name("page.css"))
    controls, preview = st.columns([2, 3], gap="small")
    with controls, st.container(key="homework_controls"):
        with st.container(border=True):
            plain_text(_("Check an answer"), "lead")
            chosen = exercise(_choose_seed(place))
            _check_answer(chosen)
        with st.container(border=True):
            plain_text(_("Print for a class"), "lead")
            _downloads(chosen.seed)
            # A key of its own for each seed, so that a new sheet never opens on its answer.
            with_key = st.toggle(_("Show the worked key"), key=f"homework_key_{chosen.seed}")
    with preview, st.container(key="homework_paper"):
        document = paper.render("key" if with_key else "sheet", [chosen])
        st.iframe(document, height=600, alt=_("Preview of the printed page"))
    state.write_address("mode", "seed")


def _choose_seed(place: dict[str, str]) -> int:
    seed = _whole_number(place.get("seed") or str(FIRST_SEED), LAST_SEED)
    if seed is None:
        state.tell_ignored(["seed"])
        seed = FIRST_SEED
    st.session_state["homework_seed"], place["seed"] = seed, str(seed)
    st.number_input(
        _("Seed, as at the top of the sheet"),
        min_value=0,
        max_value=LAST_SEED,
        key="homework_seed",
        on_change=lambda: state.visit().place.update(seed=str(st.session_state["homework_seed"])),
    )
    return seed


def _whole_number(text: str, most: int) -> int | None:
    return int(text) if re.fullmatch(r"\s*\d{1,20}\s*", text) and int(text) <= most else None


def _check_answer(chosen: Exercise) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        text = st.text_input(
            _("Your answer: the letters of the kept boxes"),
            key=f"homework_answer_{chosen.seed}",
            autocomplete="off",
        )
        pressed = st.button(_("Check"), type="primary")  # leaving the field is what sends it
    if text.strip() or pressed:
        try:
            _feedback(chosen, marking.read_answer(text, chosen))
        except InputError as error:
            plain_text(error_text(error), "remark")


def _feedback(chosen: Exercise, given: frozenset[int]) -> None:
    boxes = marking.letters(sorted(given))
    if given == chosen.answer:
        plain_text(_("Right: NMS keeps {boxes}.", boxes=boxes), "right")
        return
    found = marking.explanations(chosen, given)
    plain_text(sentences(_("{boxes} is not right.", boxes=boxes), _lead(found)), "problem")
    for number, mistakes in enumerate(found):
        if number:
            plain_text(_("Or:"), "hint")
        for mistake in mistakes:
            plain_text(_(mistake.name), "mistake")
            plain_text(_(mistake.rule), "hint")
    for correction in marking.corrections(chosen, given):
        plain_text(correction, "correction")


def _lead(found: list[tuple[Mistake, ...]]) -> str:
    if not found:
        return _("No usual mistake gives it, so check these boxes:")
    return ngettext("This mistake gives it:", "These mistakes together give it:", len(found[0]))


def _downloads(seed: int) -> None:
    most = min(MOST_SHEETS, LAST_SEED - seed + 1)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        # A number input reports on losing focus: too late for the click that takes it.
        text = st.text_input(_("Students"), "1", key="homework_count", live="0ms")
        count = _whole_number(text, most) or 0
        labels = _("Download sheets"), _("Download keys")
        for kind, label in zip(paper.KINDS, labels, strict=True):
            make, name = partial(_document, kind, seed, count), paper.file_name(kind, seed, count)
            download_button(label, make, name, disabled=not count)
    if not count:
        plain_text(_("The number of sheets must be from 1 to {most}.", most=most), "remark")
        return
    seeds = _("Seeds {first} to {last}.", first=seed, last=seed + count - 1) if count > 1 else ""
    advice = _("Open the file and print it: one page for each student, on A4 or Letter.")
    plain_text(sentences(seeds, advice), "hint")


def _document(kind: paper.Kind, seed: int, count: int) -> str:
    return paper.render(kind, exercises(seed, count))
