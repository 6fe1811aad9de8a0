"""The settings as a call that is ready to paste, for each runtime."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from nms_core import Settings
from nms_core.predictions import Layout
from nms_lab.i18n import _
from nms_lab.options import DEFAULTS, OPTIONS

YOLO_OFFSET = 7680
ALWAYS = ("conf_thres", "iou_thres")


class Runtime(NamedTuple):
    start: str
    arguments: Mapping[str, str]  # its name for each of our settings that it has


_SAME = {name: name for name in (*ALWAYS, "classes", "agnostic", "multi_label", "max_det")}
RUNTIMES = {
    "nms_core": Runtime(
        "detections = nms_core.non_max_suppression(prediction",
        {option.field: option.field for option in OPTIONS},
    ),
    "YOLOv5": Runtime("detections = non_max_suppression(prediction", _SAME),
    "Ultralytics": Runtime(
        "results = model.predict(image",
        {
            "conf_thres": "conf",
            "iou_thres": "iou",
            "classes": "classes",
            "agnostic": "agnostic_nms",
            "max_det": "max_det",
        },
    ),
}


def call(name: str, settings: Settings, layout: Layout) -> str:
    """A comment names any setting in use that the runtime cannot follow."""
    runtime, wanted = RUNTIMES[name], _in_use(settings)
    if name != "nms_core" and settings.max_wh == YOLO_OFFSET:  # which they have built in
        del wanted["max_wh"]
    given = {runtime.arguments[key]: wanted[key] for key in wanted if key in runtime.arguments}
    if name == "nms_core" and layout != "yolov5":
        given["layout"] = layout
    text = ", ".join([runtime.start, *(f"{key}={value!r}" for key, value in given.items())]) + ")"
    lacking = [f"{key}={value!r}" for key, value in wanted.items() if key not in runtime.arguments]
    if not lacking:
        return text
    warning = _(
        "{runtime} lacks {settings}, so its boxes will differ.",
        runtime=name,
        settings=", ".join(lacking),
    )
    return f"# {warning}\n{text}"


def _in_use(settings: Settings) -> dict[str, object]:
    """The thresholds, and every other setting that is changed and has an effect."""
    idle = [option.field for option in OPTIONS if option.only_for not in (None, settings.method)]
    idle += [] if settings.merge else ["redundant"]
    values = vars(replace(settings, **{field: getattr(DEFAULTS, field) for field in idle}))
    return {
        field: list(value) if isinstance(value, tuple) else value
        for field, value in values.items()
        if field in ALWAYS or value != getattr(DEFAULTS, field)
    }
