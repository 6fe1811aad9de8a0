"""Options that commands share."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nms_core import Settings, checks
from nms_core.geometry import FITS
from nms_core.io.files import File
from nms_core.io.names import read_names
from nms_core.reading import BOX_FORMATS, FILE_LAYOUTS, Hints, Reading
from nms_core.settings import METHODS
from nms_lab.cli.terminal import flag, printable
from nms_lab.narration.reading import remarks, used_values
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
            flag(option.key),
            dest=option.field,
            default=default,
            help=option.help if default is None else f"{option.help} Default: {default}.",
            **HOW_TO_READ[option.kind],
        )


def add_judging(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--match-iou",
        type=float,
        default=0.5,
        metavar="X",
        help="the IoU with a label from which a box is right. Default: 0.5.",
    )


def match_iou_of(parsed: argparse.Namespace) -> float:
    return checks.positive("--match-iou", checks.fraction("--match-iou", parsed.match_iou))


def settings_of(parsed: argparse.Namespace) -> Settings:
    return Settings(**{option.field: getattr(parsed, option.field) for option in OPTIONS})


HINTS: dict[str, dict[str, Any]] = {
    "layout": {"choices": FILE_LAYOUTS, "help": "what a tensor's columns mean"},
    "input_size": {"metavar": "WxH", "help": "the network's input: 640 or 640x384"},
    "fit": {"choices": FITS, "help": "how the photo was fitted to that input"},
    "box_format": {"choices": BOX_FORMATS, "help": "what a box's four numbers mean"},
    "image": {"metavar": "WHICH", "help": "the index, id or name of one image among several"},
    "names": {"type": Path, "metavar": "FILE", "help": "class names: one a line, or a data.yaml"},
}


def add_hints(parser: argparse.ArgumentParser, hints: Iterable[str] = HINTS) -> None:
    group = parser.add_argument_group("how to read the file, where it cannot tell")
    for hint in hints:
        group.add_argument(flag(hint), **HINTS[hint])


def hints_of(parsed: argparse.Namespace) -> Hints:
    given = {hint: value for hint in HINTS if (value := getattr(parsed, hint, None)) is not None}
    if "input_size" in given:
        given["input_size"] = parse_size(given["input_size"])
    if "names" in given:
        given["names"] = read_names(File.read(given["names"]))
    return Hints(**given)


def reading_lines(reading: Reading, only_guesses: bool = False) -> list[str]:
    """How a file was read, as the options that would change it."""
    used = {hint: f"{flag(hint)} {value}" for hint, value in used_values(reading).items()}
    guessed = [text for hint, text in used.items() if hint in reading.guessed]
    known = [text for hint, text in used.items() if hint not in reading.guessed]
    lines = [f"Read as: {' '.join(known)}"] if known and not only_guesses else []
    if guessed:
        lines.append(f"Guessed, since the file cannot tell: {' '.join(guessed)}")
    return [printable(line) for line in lines + remarks(reading)]
