"""Write a printable exercise sheet and its worked key, or one of each for every student."""

import argparse
from pathlib import Path

from nms_core.io.files import write_whole
from nms_lab.classroom.homework import paper
from nms_lab.classroom.homework.exercise import exercises
from nms_lab.i18n import LANGUAGES, speaking


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, required=True, metavar="N", help="the same seed gives the same sheet"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--count",
        type=int,
        default=1,
        metavar="K",
        help="make seeds N to N+K-1, and also one file of all sheets and one of all keys to print",
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="default: en")
    parser.set_defaults(execute=execute)


def execute(parsed: argparse.Namespace) -> int:
    with speaking(parsed.lang):
        _write(parsed)
    return 0


def _write(parsed: argparse.Namespace) -> None:
    everyone = exercises(parsed.seed, parsed.count)
    files = [[one] for one in everyone] + ([everyone] if parsed.count > 1 else [])
    for pages in files:
        for kind in paper.KINDS:
            target = parsed.out / paper.file_name(kind, pages[0].seed, len(pages))
            write_whole(target, paper.render(kind, pages).encode())
            print(target)
