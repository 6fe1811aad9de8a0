"""A progress bar that appears only if the work takes a while."""

import time
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from nms_core.io.progress import Progress
from nms_lab.i18n import _

Result = TypeVar("Result")
PATIENCE = 0.4  # seconds before work shows its progress


def with_progress(work: Callable[[Progress], Result]) -> Result:
    place, due = st.empty(), time.monotonic() + PATIENCE

    def show(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + PATIENCE / 2
            place.progress(done / total, _("Working: {done} of {total}", done=done, total=total))

    try:
        return work(show)
    finally:
        place.empty()
