"""Putting the viewer on a Streamlit page."""

from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import streamlit as st

from nms_core import Settings
from nms_core.scene import Scene
from nms_lab import devices, state
from nms_lab.colours import class_colours
from nms_lab.i18n import _, class_name
from nms_lab.matching import MATCH, match_iou_in
from nms_lab.narration.methods import WORDINGS
from nms_lab.options import DEFAULTS, OPTIONS, PRESETS, UNUSED, Option, from_query, to_query
from nms_lab.paths import PACKAGE
from nms_lab.viewer.comparison import LETTERS
from nms_lab.viewer.live import SERVER

STATIC = PACKAGE / "viewer" / "static"
# The component is only a doorway: the real modules are files that the browser imports.
LOADER = """
const module = await import(new URL("/lab/static/{}.js", location.href));
export default module.default;
"""


def explorer() -> None:
    """The viewer on the visitor's scene. It reports the settings when a change is finished."""
    visit = state.visit()

    def take(query: dict[str, str]) -> None:
        visit.settings = from_query(query)[0]
        visit.device = devices.device_in(query)
        visit.show_labels = query.get("labels") == "1"
        visit.match_iou = match_iou_in(query) or visit.match_iou
        visit.place.pop("object", None)

    labelling = {"labels": str(int(visit.show_labels)), "match": str(visit.match_iou)}
    opened = visit.place.get("object", "")
    mount(
        "explore",
        _query(visit.settings) | labelling,
        take,
        labels=visit.scene.labels and _labels_data(visit),
        object=int(opened) if opened.isdecimal() and len(opened) < 10 else None,
    )


def _labels_data(visit: state.Visit) -> dict[str, Any]:
    words = {
        "labels": _("Labels") if visit.shown_upload else _("Labels (model-labelled)"),
        "right": _("right"),
        "duplicate": _("duplicate"),
        "wrong_class": _("wrong class"),
        "false": _("false"),
        "ignored": _("not counted"),
        "missed": _("missed"),
        "nextMiss": _("Show the next missed object, and why it is missing."),
        "found": _("label"),
        "region": _("crowd"),
    }
    return {"words": words, "match": shown_option(MATCH)}


def comparer() -> None:
    """The viewer with several sides. The first has the settings that Explore has."""
    visit = state.visit()

    def take(queries: list[dict[str, str]]) -> None:
        first, *rivals = (from_query(query)[0] for query in queries[: len(LETTERS)])
        visit.settings, visit.rivals = first, tuple(rivals)

    mount("compare", [_query(side) for side in visit.sides], take)


def _query(settings: Settings) -> dict[str, str]:
    return to_query(settings) | {"device": state.visit().device}


def mount(module: str, settings: object, take: Callable[[Any], None], **more: object) -> None:
    """Show `static/<module>.js`. `take` gets what it reports, and `more` joins its data."""
    component = st.components.v2.component(module, js=LOADER.format(module), css=_stylesheet())
    component(
        key=module,
        data=_shared_data(state.visit()) | {"settings": settings} | more,
        on_settings_change=lambda: take(st.session_state[module]["settings"]),
    )


@lru_cache(maxsize=1)
def _stylesheet() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))


def _shared_data(visit: state.Visit) -> dict[str, Any]:
    return {
        "server": SERVER,
        "scene": visit.scene_key,
        "photo": visit.scene.capture.geometry.photo,
        "lang": visit.language,
        "revision": visit.revision,
        "classes": classes_of(visit.scene),
        "options": [shown_option(option) for option in OPTIONS],
        "noGpu": "" if devices.may_have_gpu() else _(devices.NO_GPU),
        "presets": {_(name): to_query(preset) for name, preset in PRESETS.items()},
        "defaults": to_query(DEFAULTS),
        "text": _text(),
    }


def shown_option(option: Option) -> dict[str, Any]:
    unused = {method: _(why) for method, why in UNUSED.get(option.key, {}).items()}
    shown = asdict(option) | {"label": _(option.label), "help": _(option.help), "unused": unused}
    if option.kind == "choice":
        shown["choices"] = {key: (_(each.title), _(each.help)) for key, each in WORDINGS.items()}
    return shown


def classes_of(scene: Scene) -> list[dict[str, Any]]:
    """Every class, the scene's best first, so that those on screen get different colours."""
    names, colours = scene.capture.names, class_colours(scene.capture.predictions)
    return [{"id": cls, "name": class_name(names[cls]), "colour": colours[cls]} for cls in colours]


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
        "smaller": _("smaller box"),
        "distance": _("d: between centres"),
        "diagonal": _("c: enclosing diagonal"),
        "faded": _("faded"),
        "agreed": _("every side keeps it"),
        "disputed": _("kept here, lost elsewhere"),
        "lost": _("lost here, kept elsewhere"),
        "addSide": _("Add a side"),
        "removeSide": _("Remove this side"),
        "device": _("Device"),
        "zoomHint": _("Scroll to zoom, drag to pan"),
        "table": _("Table ↓"),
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
        "soften": _("soften"),
        "emptyQueue": _("Nothing is waiting."),
        "code": _("The loop"),
        "more": _("More"),
        "reset": _("Reset"),
        "preset": _("Preset"),
        "all": _("All"),
        "apply": _("Apply"),
        "close": _("Close"),
        "compiling": _("Compiling the NMS kernels. This takes a few seconds, the first time only."),
        "offline": _("The server does not answer. Trying again…"),
    }
