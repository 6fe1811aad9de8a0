"""Remake the sample predictions from the photos beside them: see README.md in this folder."""

import argparse
from pathlib import Path

from nms_core.detectors.onnx_model import OnnxDetector
from nms_core.io import captures
from nms_core.io.files import File, write_whole
from nms_core.io.images import read_image
from nms_lab.samples import SAMPLES

FLOOR = 0.001


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, help="the folder that holds the ONNX models")
    parser.add_argument("--missing", action="store_true", help="keep the files that exist")
    parsed = parser.parse_args()
    for sample in SAMPLES.values():
        if parsed.missing and sample.predictions_path.exists():
            continue
        detector = OnnxDetector(File.read(parsed.models / f"{sample.model}.onnx"))
        capture = detector.capture(read_image(File.read(sample.photo_path)))
        write_whole(sample.predictions_path, captures.to_bytes(captures.thinned(capture, FLOOR)))
        print(sample.predictions_path.name)


if __name__ == "__main__":
    main()
