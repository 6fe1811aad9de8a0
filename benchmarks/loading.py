"""Loading a 9 MB tensor and a 12-megapixel photo, against `np.load` plus `cv2.imread`."""

import tempfile
from pathlib import Path

import cv2
import numpy as np

from benchmarks.data import raw_batch
from benchmarks.timing import heading, row, use_one_thread
from nms_core.io.files import File
from nms_core.io.scenes import read_scene
from nms_lab.samples import load_sample
from nms_lab.timing import duration, race


def main() -> None:
    use_one_thread()
    with tempfile.TemporaryDirectory() as folder:
        photo, tensor = Path(folder, "photo.jpg"), Path(folder, "raw.npy")
        cv2.imwrite(str(photo), cv2.resize(load_sample("bison_herd").image, (4000, 3000)))
        np.save(tensor, raw_batch("yolov5")[:1])
        times = race(
            {
                "ours": lambda: read_scene(File.read(photo), File.read(tensor)),
                "plain": lambda: (np.load(tensor), cv2.imread(str(photo))),
            },
            seconds=2,
        )
    heading("Ours", "np.load and cv2.imread", "Ours over theirs")
    row([*map(duration, times.values()), f"{times['ours'] / times['plain']:.2f}x"])


if __name__ == "__main__":
    main()
