"""Run an ONNX detector and save each image's raw predictions as DIR/<stem>.npz."""

import argparse
import sys
from functools import partial
from pathlib import Path

from tqdm import tqdm

from nms_core.detectors.onnx_model import OnnxDetector
from nms_core.errors import InputError
from nms_core.io import captures
from nms_core.io.files import File, write_whole
from nms_core.io.images import SUFFIXES, read_image
from nms_core.io.threads import in_threads
from nms_core.reading import Hints
from nms_lab.cli import arguments
from nms_lab.cli.terminal import printable

FLOOR = 0.001


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="a YOLOv5, YOLOv8/11 or YOLOX model without NMS")
    parser.add_argument("images", type=Path, help="a photo, or a folder of photos")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--full", action="store_true", help=f"for a folder, keep what scores under {FLOOR} too"
    )
    arguments.add_hints(parser, ("layout", "input_size", "fit", "names"))
    parser.set_defaults(execute=execute)


def execute(parsed: argparse.Namespace) -> int:
    photos, is_folder = photos_in(parsed.images), parsed.images.is_dir()
    detector, hints = OnnxDetector(File.read(parsed.model)), arguments.hints_of(parsed)
    thin = is_folder and not parsed.full
    if thin:
        print(f"Leaving out what scores under {FLOOR}; --full keeps everything.", file=sys.stderr)
    failed, said = 0, set()
    outcomes = in_threads(partial(_capture, detector, hints, thin), photos)
    shown = tqdm(photos, unit="photo", disable=not is_folder)
    for photo, outcome in zip(shown, outcomes, strict=True):
        if isinstance(outcome, InputError):
            tqdm.write(printable(f"nms-lab: {outcome}"), file=sys.stderr)
            failed += 1
            continue
        data, guesses = outcome
        for line in guesses:
            if line not in said:
                said.add(line)
                tqdm.write(line, file=sys.stderr)
        target = parsed.out / f"{photo.stem}.npz"
        write_whole(target, data)
        tqdm.write(printable(str(target)))
    return 1 if failed else 0


def _capture(
    detector: OnnxDetector, hints: Hints, thin: bool, photo: Path
) -> tuple[bytes, list[str]] | InputError:
    """The file's content and the reader's guesses. One bad photo does not lose the rest."""
    try:
        image = read_image(File.read(photo))
    except InputError as error:
        return error
    capture, reading = detector.reader(image)(hints)
    capture = captures.thinned(capture, FLOOR, whole_rows=True) if thin else capture
    return captures.to_bytes(capture), list(arguments.reading_lines(reading, only_guesses=True))


def photos_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    by_stem: dict[str, Path] = {}
    for photo in sorted(path.iterdir()):
        if photo.suffix.lower() in SUFFIXES and not photo.name.startswith("."):
            other = by_stem.setdefault(photo.stem.casefold(), photo)
            if other != photo:
                raise ValueError(f"{other.name} and {photo.name} would share one .npz. Rename one.")
    if not by_stem:
        raise ValueError(f"{path} holds no photo ({', '.join(SUFFIXES)}).")
    return list(by_stem.values())
