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
    models = parser.parse_args().models
    for sample in SAMPLES.values():
        detector = OnnxDetector(File.read(models / f"{sample.model}.onnx"))
        capture = detector.capture(read_image(File.read(sample.photo_path)))
        write_whole(sample.predictions_path, captures.to_bytes(captures.thinned(capture, FLOOR)))
        print(sample.predictions_path.name)


if __name__ == "__main__":
    main()
