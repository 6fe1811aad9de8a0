"""Putting the viewer on a Streamlit page."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

import numpy as np
import streamlit as st

from nms_core.scene import Scene
from nms_lab import state
from nms_lab.i18n import _, class_name
from nms_lab.narration.code import listing
from nms_lab.options import DEFAULTS, OPTIONS, PRESETS, from_query, to_query
from nms_lab.paths import PACKAGE

STATIC = PACKAGE / "viewer" / "static"
# Okabe and Ito's colours, which all kinds of colour vision tell apart. Their vermilion is left
# out: it marks removed boxes.
PALETTE = ("#56B4E9", "#F0E442", "#00B386", "#D98CB6", "#E69F00", "#DDDDDD")
# The component is only a doorway: the real modules are files that the browser imports.
LOADER = """
const module = await import(new URL("/lab/static/{}.js", location.href));
export default module.default;
"""


def explorer() -> None:
    """The viewer on the visitor's scene. It reports the settings when a change is finished."""
    visit = state.visit()

    def take_settings() -> None:
        state.visit().settings = from_query(st.session_state["explorer"]["settings"])[0]

    data = _shared_data(visit) | {"settings": to_query(visit.settings), "code": listing()}
    _mount("explore", key="explorer", data=data, on_settings_change=take_settings)


def _mount(module: str, **arguments: Any) -> None:
    css = _stylesheet()
    st.components.v2.component(f"nms_{module}", js=LOADER.format(module), css=css)(**arguments)


@lru_cache(maxsize=1)
def _stylesheet() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))


def _shared_data(visit: state.Visit) -> dict[str, Any]:
    return {
        "scene": visit.scene_key,
        "photo": visit.scene.capture.geometry.photo,
        "lang": visit.language,
        "revision": visit.revision,
        "classes": _classes(visit.scene),
        "options": [asdict(o) | {"label": _(o.label), "help": _(o.help)} for o in OPTIONS],
        "presets": {_(name): to_query(preset) for name, preset in PRESETS.items()},
        "defaults": to_query(DEFAULTS),
        "text": _text(),
    }


def _classes(scene: Scene) -> list[dict[str, Any]]:
    """Every class, the scene's best first, so that those on screen get different colours."""
    names, summary = scene.capture.names, scene.capture.predictions.summary
    best = np.zeros(len(names), np.float32)
    np.maximum.at(best, summary.best_class[summary.finite], summary.best_score[summary.finite])
    return [
        {"id": cls, "name": class_name(names[cls]), "colour": PALETTE[place % len(PALETTE)]}
        for place, cls in enumerate(np.argsort(-best, kind="stable").tolist())
    ]


def _text() -> dict[str, str]:
    return {
        "before": _("Before"),
        "after": _("After"),
        "winner": _("winner"),
        "removed": _("removed"),
        "stays": _("stays"),
        "done": _("decided"),
        "intersection": _("intersection"),
        "union": _("union"),
        "zoomHint": _("Scroll to zoom, drag to pan"),
        "fit": _("Fit"),
        "first": _("First"),
        "back": _("Back"),
        "play": _("Play"),
        "pause": _("Pause"),
        "next": _("Next"),
        "last": _("Last"),
        "step": _("Step"),
        "speed": _("Speed"),
        "slow": _("Slow mode"),
        "slowHelp": _("Split each iteration into pick, compare and remove."),
        "pick": _("pick"),
        "compare": _("compare"),
        "remove": _("remove"),
        "queue": _("Queue, best first"),
        "emptyQueue": _("Nothing is waiting."),
        "code": _("The loop"),
        "more": _("More"),
        "reset": _("Reset"),
        "preset": _("Preset"),
        "all": _("All"),
        "close": _("Close"),
        "compiling": _("Compiling the NMS kernels. This takes a few seconds, the first time only."),
        "offline": _("The server does not answer. Trying again…"),
    }
