"""The settings as users meet them. The page, its address and the command all read this table."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from nms_core import Settings
from nms_core.errors import InputError
from nms_core.geometry import Size
from nms_core.settings import SOFT_METHODS, Method
from nms_lab.i18n import N_

DEFAULTS = Settings()
Kind = Literal["slider", "switch", "classes", "count", "number", "choice"]


@dataclass(frozen=True)
class Option:
    key: str  # in the address; with dashes, on the command line
    field: str  # of Settings
    kind: Kind
    label: str
    help: str
    under_more: bool = False
    span: tuple[float, float] = (0, 1)  # of a slider
    only_for: Method | None = None  # hidden with any other method


# fmt: off
OPTIONS = (
    # The method comes first, since it decides whether merge is allowed.
    Option("method", "method", "choice", N_("Method"),
           N_("What a kept box does to those that overlap it.")),
    Option("conf", "conf_thres", "slider", N_("Confidence"),
           N_("A box must score above this to take part.")),
    Option("iou", "iou_thres", "slider", N_("IoU threshold"),
           N_("Overlap allowed: higher removes less.")),
    Option("sigma", "sigma", "slider", N_("Sigma σ"),
           N_("Smaller lowers the scores faster."), span=(0.01, 2), only_for="soft_gaussian"),
    Option("beta", "beta", "slider", N_("Beta β"),
           N_("Smaller gives distance more weight."), span=(0.1, 3), only_for="diou"),
    Option("agnostic", "agnostic", "switch", N_("Agnostic"),
           N_("Boxes of all classes compete.")),
    Option("multi_label", "multi_label", "switch", N_("Multi-label"),
           N_("A box may carry several classes.")),
    Option("merge", "merge", "switch", N_("Merge"),
           N_("Average each box with its overlaps.")),
    Option("redundant", "redundant", "switch", N_("Redundant"),
           N_("With merge, drop boxes that stand alone.")),
    Option("classes", "classes", "classes", N_("Classes"),
           N_("Only these classes take part.")),
    Option("max_det", "max_det", "count", N_("Most detections (max_det)"),
           N_("The loop ends when it has kept this many."), under_more=True),
    Option("max_nms", "max_nms", "count", N_("Most candidates (max_nms)"),
           N_("Only this many, the best, enter the loop."), under_more=True),
    Option("max_wh", "max_wh", "number", N_("Class offset (max_wh)"),
           N_("YOLOv5 moves classes apart by 7680. Unset is exact."), under_more=True),
)
# fmt: on

# The options that a method has no use for, and why.
UNUSED: dict[str, dict[Method, str]] = {
    "iou": {"soft_gaussian": N_("The Gaussian rule has no threshold.")},
    "merge": dict.fromkeys(SOFT_METHODS, N_("Not with Soft-NMS: boxes would coincide.")),
}

PRESETS = {
    N_("YOLOv5 detect"): Settings(max_det=1000),
    N_("YOLOv5 val"): Settings(conf_thres=0.001, iou_thres=0.6, multi_label=True),
    N_("Ultralytics predict"): Settings(iou_thres=0.7),
}


def to_query(settings: Settings) -> dict[str, str]:
    """Every setting as text, the form that it has in the address and in the viewer."""
    return {option.key: _to_text(getattr(settings, option.field)) for option in OPTIONS}


def to_short_query(settings: Settings) -> dict[str, str]:
    """The two thresholds, and whatever else is not at its default."""
    usual = to_query(DEFAULTS)
    changed = to_query(settings).items()
    return {key: text for key, text in changed if text != usual[key] or key in ("conf", "iou")}


def from_query(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings that a query holds, and the keys that made no sense and kept their default."""
    settings, refused = DEFAULTS, []
    for option in OPTIONS:
        if option.key in query:
            try:
                value = _from_text(option.kind, query[option.key])
                settings = replace(settings, **{option.field: value})
            except (ValueError, KeyError):
                refused.append(option.key)
    return settings, refused


def index_in(query: Mapping[str, str], key: str, size: int) -> int | None:
    """A whole number below `size`, or None if the query has no such thing."""
    with suppress(KeyError, ValueError):
        if 0 <= (index := int(query[key])) < size:
            return index
    return None


def _to_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "none"
    return str(int(value) if value == int(value) else value)


def _from_text(kind: Kind, text: str) -> Any:
    if kind == "switch":
        return {"0": False, "false": False, "1": True, "true": True}[text.lower()]
    if kind == "classes":
        return (
            {"": None, "none": ()}[text] if text in ("", "none") else [*map(int, text.split(","))]
        )
    if kind == "choice":
        return text
    if kind == "count":
        return int(text)
    return float(text) if text else None


def parse_size(text: str) -> Size:
    """`640`, or `640x384` as width x height."""
    match = re.fullmatch(r"([1-9]\d{0,3})(?:\s*[x×]\s*([1-9]\d{0,3}))?", text.strip().lower())
    if match is None:
        raise InputError("{text} is not an input size. Write 640, or 640x384.", text=text)
    return int(match[1]), int(match[2] or match[1])
