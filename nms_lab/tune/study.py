"""A dataset that a visitor is tuning on, and what has been worked out about it so far."""

import secrets
import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from nms_core import Settings
from nms_core.io.progress import Progress
from nms_core.tuning.dataset import Dataset, load
from nms_core.tuning.metrics import judge, map_at
from nms_core.tuning.sweep import Sweep, axis, base_of, sweep
from nms_lab.samples import demo_set
from nms_lab.tune.progress import Result, with_progress

IMAGES_REMEMBERED = 15_000  # a result's size grows with the images, so a large set keeps fewer

# Only the visitor's session holds a study, so it is freed when they leave or replace it.
_studies: WeakValueDictionary[str, "Study"] = WeakValueDictionary()
_opening_demo = threading.Lock()


class Study:
    def __init__(self, dataset: Dataset, title: str = "") -> None:
        self.dataset, self.title = dataset, title  # the demo has no title
        self.judged = lru_cache(maxsize=3)(partial(judge, dataset))
        self.mean_ap = lru_cache(maxsize=64)(partial(map_at, dataset))
        self._results: dict[Hashable, Any] = {}
        self._room = min(48, max(4, IMAGES_REMEMBERED // len(dataset.entries)))
        self.key = secrets.token_urlsafe(16)
        _studies[self.key] = self

    def remember(self, key: Hashable, work: Callable[[Progress], Result]) -> Result:
        """What `work` gives, from memory or with a progress bar."""
        known: Result | None = self._results.pop(key, None)
        # The bar's place is made either way. If it came and went, Streamlit would build all that
        # follows it afresh, and the keyboard's focus would be lost.
        result = with_progress(lambda progress: work(progress) if known is None else known)
        self._results[key] = result  # the newest is last
        for old in list(self._results)[: -self._room]:
            self._results.pop(old, None)
        return result

    def swept(self, settings: Settings, match_iou: float) -> Sweep:
        base = base_of(settings)
        return self.remember(
            ("map", base, match_iou), partial(sweep, self.dataset, base, match_iou)
        )

    def curve(self, settings: Settings, match_iou: float) -> tuple[Sweep, int]:
        """A sweep that has these settings' own IoU, and which of its rows that is."""
        swept, value = self.swept(settings, match_iou), getattr(settings, axis(settings))
        if value in swept.values:
            return swept, swept.values.index(value)
        work = partial(sweep, self.dataset, swept.base, match_iou, values=[value])
        return self.remember(("curve", replace(settings, conf_thres=0), match_iou), work), 0


def find(key: str) -> Study | None:
    return _studies.get(key)


def current() -> Study:
    study: Study = st.session_state.get("study") or demo()
    return study


def demo() -> Study:
    with _opening_demo:  # a second one would replace the first under its visitor
        return _demo()


@cache
def _demo() -> Study:
    return Study(load(demo_set()))
