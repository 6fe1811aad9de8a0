"""Print the detections of one photo, in its pixels."""

import argparse
import sys
from pathlib import Path

from nms_core import Settings, explain
from nms_core.io import exports
from nms_core.io.files import File, write_whole
from nms_core.io.scenes import read_scene
from nms_core.scene import Scene
from nms_lab.cli import arguments
from nms_lab.cli.terminal import printable
from nms_lab.narration import Narrator


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("photo", type=Path, metavar="IMAGE", help="the photo")
    parser.add_argument("predictions", type=Path, help="a captured .npz, a tensor or a box list")
    parser.add_argument("--json", action="store_true", help="print JSON, in Ultralytics' form")
    parser.add_argument("--picture", type=Path, metavar="PNG", help="write before and after")
    parser.add_argument("--animation", type=Path, metavar="GIF", help="write the steps")
    arguments.add_hints(parser)
    arguments.add_settings(parser)
    parser.set_defaults(execute=execute)


def execute(parsed: argparse.Namespace) -> int:
    settings, hints = arguments.settings_of(parsed), arguments.hints_of(parsed)
    _check_outputs(parsed)
    scene = read_scene(File.read(parsed.photo), File.read(parsed.predictions), hints)
    capture = scene.capture
    trace = explain(capture.predictions, settings)
    notes = arguments.reading_lines(scene.reading) if scene.reading else []
    for note in notes + Narrator(trace, capture).notes():
        print(printable(note), file=sys.stderr)
    if parsed.picture or parsed.animation:
        _write_pictures(parsed, scene, settings)
    detections = capture.in_photo(trace.detections)
    if parsed.json:
        print(exports.to_json(detections, capture.names))
        return 0
    print(f"{'x1':>8} {'y1':>8} {'x2':>8} {'y2':>8} {'score':>7} {'class':>5}  name")
    for *box, score, cls in detections.tolist():
        name = printable(capture.names[int(cls)])
        print(*(f"{side:8.1f}" for side in box), f"{score:7.4f} {cls:5.0f} ", name)
    return 0


def _write_pictures(parsed: argparse.Namespace, scene: Scene, settings: Settings) -> None:
    from nms_lab import pictures  # brings the viewer with it, which a table does not need

    if parsed.picture:
        write_whole(parsed.picture, pictures.before_and_after(scene, settings))
    if parsed.animation:
        write_whole(parsed.animation, pictures.animation(scene, settings))


def _check_outputs(parsed: argparse.Namespace) -> None:
    for option, suffix in (("picture", ".png"), ("animation", ".gif")):
        path = getattr(parsed, option)
        if path is not None and path.suffix.lower() != suffix:
            raise ValueError(f"--{option} writes a {suffix} file, but {path} has another ending.")
        if path is not None and path.resolve() == parsed.photo.resolve():
            raise ValueError(f"--{option} would overwrite the photo {path}. Choose another name.")
