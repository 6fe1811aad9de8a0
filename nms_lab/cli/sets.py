"""The options that name a set of images, for the commands that judge settings on one."""

import argparse
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from nms_core import Settings
from nms_core.image_set import ImageSet
from nms_core.io.progress import Progress
from nms_core.io.sets import open_bundle, open_set
from nms_core.tuning.dataset import Dataset, load
from nms_lab.cli import arguments
from nms_lab.cli.terminal import printable

LONGEST_ON_SCREEN = 800  # characters of a remark, which may name thousands of files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "predictions",
        type=Path,
        metavar="DIR",
        help="a folder or a zip of predictions, or one list for all images. Without --images and "
        "--labels, it holds the photos and any labels too",
    )
    parser.add_argument("--images", type=Path, metavar="DIR", help="a folder or a zip of photos")
    parser.add_argument(
        "--labels",
        type=Path,
        metavar="PATH",
        help="COCO's .json, a data.yaml, or a folder or a zip of YOLO or Pascal VOC labels",
    )
    arguments.add_hints(parser, (hint for hint in arguments.HINTS if hint != "image"))


def images_of(parsed: argparse.Namespace) -> ImageSet:
    hints, source = arguments.hints_of(parsed), parsed.predictions
    with progress_bar("Finding the classes") as progress:
        if parsed.images or parsed.labels:
            return open_set(source, parsed.images or source, parsed.labels, hints, progress)
        return open_bundle(source, hints, progress)


def dataset_of(images: ImageSet, floor: float) -> Dataset:
    with progress_bar("Reading") as progress:
        dataset = load(images, floor, progress)
    for remark in dataset.remarks:
        _say(str(remark))
    for error in dataset.unread:
        _say(f"Left out: {error}")
    return dataset


def warn_of_drops(settings: Settings) -> None:
    if settings.merge and settings.redundant:
        _say("Merge drops boxes that stand alone. --no-redundant keeps them.")


def _say(text: str) -> None:
    if sys.stderr.isatty():
        rest = " … Send stderr to a file for the whole list."
        text = textwrap.shorten(text, LONGEST_ON_SCREEN, placeholder=rest)
    print(printable(text), file=sys.stderr)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Shown only on a terminal, and only once the work has taken a moment."""
    with tqdm(desc=title, disable=None, leave=False, delay=0.3) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
