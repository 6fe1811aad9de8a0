"""Putting the viewer on a Streamlit page."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from functools import lru_cache
from typing import Any

import streamlit as st

from nms_core.scene import Scene
from nms_lab import devices, state
from nms_lab.colours import class_colours
from nms_lab.i18n import _, class_name
from nms_lab.narration.methods import WORDINGS
from nms_lab.options import DEFAULTS, OPTIONS, PRESETS, UNUSED, Option, to_query
from nms_lab.paths import PACKAGE

SERVER = secrets.token_hex(4)  # tells a page from before a restart that it is out of date
STATIC = PACKAGE / "viewer" / "static"
# The component is only a doorway: the real modules are files that the browser imports.
LOADER = """
const module = await import(new URL("/lab/static/{}.js", location.href));
export default module.default;
"""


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
    """What several views say. Each passes its own to `mount` as `words`."""
    return {
        "fit": _("Fit"),
        "back": _("Back"),
        "next": _("Next"),
        "removed": _("removed"),
        "more": _("More"),
        "reset": _("Reset"),
        "preset": _("Preset"),
        "all": _("All"),
        "close": _("Close"),
        "compiling": _("Compiling the NMS kernels. This takes a few seconds, the first time only."),
        "offline": _("The server does not answer. Trying again…"),
    }
