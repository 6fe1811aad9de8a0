"""Print the detections of one photo, in its pixels."""

import argparse
import sys
from pathlib import Path

from nms_core import explain
from nms_core.io import exports
from nms_core.io.files import File
from nms_core.io.scenes import read_scene
from nms_lab.cli import arguments
from nms_lab.narration import Narrator, assumptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", type=Path, help="the photo")
    parser.add_argument("predictions", type=Path, help="its captured .npz, or a raw .npy")
    parser.add_argument("--json", action="store_true", help="print JSON, in Ultralytics' form")
    arguments.add_tensor_options(parser)
    arguments.add_settings(parser)
    parser.set_defaults(execute=execute)


def execute(parsed: argparse.Namespace) -> int:
    settings = arguments.settings_of(parsed)
    files = File.read(parsed.image), File.read(parsed.predictions)
    scene = read_scene(*files, parsed.layout, arguments.input_size_of(parsed))
    capture = scene.capture
    trace = explain(capture.predictions, settings)
    # A name is the user's text, and must not steer the terminal.
    printable = [name if name.isprintable() else ascii(name) for name in capture.names]
    notes = Narrator(trace, printable, capture.floor).notes()
    if scene.reading:
        notes.insert(0, assumptions(capture) + " --layout and --input-size change this.")
    for note in notes:
        print(note, file=sys.stderr)
    detections = capture.in_photo(trace.detections)
    if parsed.json:
        print(exports.to_json(detections, capture.names))
        return 0
    print(f"{'x1':>8} {'y1':>8} {'x2':>8} {'y2':>8} {'score':>7} {'class':>5}  name")
    for *box, score, cls in detections.tolist():
        print(*(f"{side:8.1f}" for side in box), f"{score:7.4f} {cls:5.0f} ", printable[int(cls)])
    return 0
