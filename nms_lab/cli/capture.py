"""Run an ONNX detector and save each image's raw predictions as DIR/<stem>.npz."""

import argparse
import sys
from pathlib import Path

from nms_core.errors import InputError
from nms_core.io import captures
from nms_core.io.files import File, write_whole
from nms_core.io.images import SUFFIXES, read_image
from nms_core.io.names import read_names
from nms_core.reading import Hints
from nms_lab.cli import arguments


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", type=Path, help="a YOLOv5 or YOLOv8 model, exported without NMS")
    parser.add_argument("images", type=Path, help="a photo, or a folder of photos")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    parser.add_argument("--names", type=Path, metavar="FILE", help="class names, one a line")
    arguments.add_tensor_options(parser)
    parser.set_defaults(execute=execute)


def execute(parsed: argparse.Namespace) -> int:
    from nms_core.detectors.onnx_model import OnnxDetector  # only this command needs onnxruntime

    photos = photos_in(parsed.images)
    names = None if parsed.names is None else read_names(File.read(parsed.names))
    size = arguments.input_size_of(parsed)
    detector = OnnxDetector(File.read(parsed.model), Hints(parsed.layout, size, names=names))
    failed = 0
    for photo in photos:
        try:
            image = read_image(File.read(photo))
        except InputError as error:  # one bad image does not lose the rest
            print(f"nms-lab: {error}", file=sys.stderr)
            failed += 1
            continue
        target = parsed.out / f"{photo.stem}.npz"
        write_whole(target, captures.to_bytes(detector.capture(image)))
        print(target)
    return 1 if failed else 0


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
