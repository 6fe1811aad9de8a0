"""Each command from start to end, on a tiny input, a usual one and a large one."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import cv2
import numpy as np

from benchmarks.data import COCO_IMAGES, COCO_LABELS, MODELS, SHARED, captured, raw_batch
from benchmarks.timing import heading, row
from nms_lab.paths import SAMPLE_DATA
from nms_lab.timing import duration

Arguments = list[object]


def seconds(arguments: Arguments) -> float:
    def once() -> float:
        command, start = [sys.executable, "-m", "nms_lab", *map(str, arguments)], perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return perf_counter() - start

    first = once()
    return first if first > 10 else median([first, once(), once()])


def one_photo(folder: Path) -> list[Arguments]:
    """One box; a sample; and 12 megapixels with a whole tensor at validation settings."""
    (folder / "one.csv").write_text("x1,y1,x2,y2,score\n10,10,90,90,0.9\n")
    photo = cv2.imread(str(max(COCO_IMAGES.iterdir())))
    assert photo is not None
    cv2.imwrite(str(folder / "large.jpg"), cv2.resize(photo, (4000, 3000)))
    np.save(folder / "large.npy", raw_batch("yolov5")[-1:])
    return [
        [SAMPLE_DATA / "kingfisher.jpg", folder / "one.csv"],
        [SAMPLE_DATA / "bison_herd.jpg", SAMPLE_DATA / "bison_herd.npz"],
        [folder / "large.jpg", folder / "large.npy", "--conf", 0.001, "--multi-label"],
    ]


def image_set(folder: Path, count: int) -> Arguments:
    """The COCO photos, repeated under new names as often as it takes."""
    truth, raw = json.loads(COCO_LABELS.read_text()), captured(MODELS["yolov8"])
    images, annotations = [], []
    folder.mkdir()
    for number in range(count):
        image = truth["images"][number % len(truth["images"])]
        (folder / f"{number}.jpg").symlink_to(COCO_IMAGES / image["file_name"])
        (folder / f"{number}.npz").symlink_to(raw / Path(image["file_name"]).with_suffix(".npz"))
        images.append(image | {"id": number, "file_name": f"{number}.jpg"})
        own = (each for each in truth["annotations"] if each["image_id"] == image["id"])
        annotations += [each | {"image_id": number} for each in own]
    labels = folder.with_suffix(".json")
    labels.write_text(json.dumps(truth | {"images": images, "annotations": annotations}))
    return [folder, "--images", folder, "--labels", labels]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        photos, model = one_photo(folder), SHARED / "models" / MODELS["yolov5"]
        sets = [image_set(folder / f"set{count}", count) for count in (2, 128, 1280)]
        out = ["--out", folder / "out"]
        commands: dict[str, list[Arguments]] = {
            "`--help`": [["--help"]],
            "`run`": [["run", *each] for each in photos],
            "`run --picture`": [["run", *each, "--picture", folder / "a.png"] for each in photos],
            "`run --animation`": [["run", *p, "--animation", folder / "a.gif"] for p in photos],
            "`capture`: 2, 128, 1,280 photos": [["capture", model, each[0], *out] for each in sets],
            "`evaluate`: the same": [["evaluate", *each] for each in sets],
            "`tune`: the same": [["tune", *each] for each in sets],
            "`homework`: 1, 30, 300 sheets": [
                ["homework", "--seed", 1, "--count", count, *out] for count in (1, 30, 300)
            ],
        }
        heading("Command", "Tiny", "Usual", "Large")
        for name, sizes in commands.items():
            row([name, *(duration(seconds(each)) for each in sizes), *[""] * (3 - len(sizes))])


if __name__ == "__main__":
    main()
