"""Options that commands share."""

import argparse
from typing import Any

from nms_core import Settings
from nms_core.geometry import Size
from nms_core.predictions import LAYOUTS
from nms_core.settings import METHODS
from nms_lab.options import DEFAULTS, OPTIONS, parse_size

HOW_TO_READ: dict[str, dict[str, Any]] = {
    "slider": {"type": float, "metavar": "X"},
    "choice": {"choices": METHODS},
    "switch": {"action": argparse.BooleanOptionalAction},
    "classes": {"type": int, "nargs": "+", "metavar": "ID"},
    "count": {"type": int, "metavar": "N"},
    "number": {"type": float, "metavar": "X"},
}


def add_settings(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("settings")
    for option in OPTIONS:
        default = getattr(DEFAULTS, option.field)
        group.add_argument(
            "--" + option.key.replace("_", "-"),
            dest=option.field,
            default=default,
            help=option.help if default is None else f"{option.help} Default: {default}.",
            **HOW_TO_READ[option.kind],
        )


def settings_of(parsed: argparse.Namespace) -> Settings:
    return Settings(**{option.field: getattr(parsed, option.field) for option in OPTIONS})


def add_tensor_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--layout", choices=LAYOUTS, help="the raw output's layout")
    parser.add_argument("--input-size", metavar="WxH", help="the network's input: 640 or 640x384")


def input_size_of(parsed: argparse.Namespace) -> Size | None:
    return None if parsed.input_size is None else parse_size(parsed.input_size)
