"""The sweep against a loop of torchvision and hotcoco, and how it grows with the images."""

import contextlib
import io
import json
import re
import subprocess
import sys
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.data import COCO_IMAGES, COCO_LABELS, MODELS, captured
from nms_core import Settings
from nms_core.io.names import COCO_IDS
from nms_core.io.sets import open_set
from nms_core.tuning.advice import Goal, advise
from nms_core.tuning.dataset import Dataset, load
from nms_core.tuning.metrics import judge
from nms_core.tuning.sweep import IOUS, sweep
from nms_lab.timing import duration, race


class Peer:
    """It starts where we do: from each image's candidates, already filtered and in memory."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        import hotcoco
        import torch

        self.truth, self.entries, self.images = hotcoco.COCO(str(COCO_LABELS)), dataset.entries, []
        for pool in (entry.pool for entry in dataset.entries):
            chosen = pool.is_best | settings.multi_label
            columns = pool.boxes[pool.places], pool.scores, pool.classes
            self.images.append([torch.from_numpy(column[chosen]) for column in columns])

    def sweep(self) -> list[float]:
        return [self._mean_ap(iou) for iou in IOUS]

    def _mean_ap(self, iou: float) -> float:
        import hotcoco
        from torchvision.ops import batched_nms

        results = []
        for entry, (boxes, scores, classes) in zip(self.entries, self.images, strict=True):
            keep = batched_nms(boxes, scores, classes, iou)[:300]
            placed = entry.geometry.clip(entry.geometry.to_photo(boxes[keep].numpy()))
            placed[:, 2:] -= placed[:, :2]
            image = np.full(len(keep), int(entry.item.stem))
            results.append(
                np.column_stack([image, placed, scores[keep], COCO_IDS[classes[keep].numpy()]])
            )
        with contextlib.redirect_stdout(io.StringIO()):
            run = hotcoco.COCOeval(self.truth, self.truth.load_res(np.vstack(results)), "bbox")
            run.evaluate()
            run.accumulate()
            run.summarize()
        return float(run.stats[0])


def against_the_peer() -> None:
    from benchmarks.timing import heading, row, use_one_thread

    use_one_thread()
    heading("Model", "Multi-label", "Ours", "torchvision and hotcoco", "Ratio", "mAP differs by")
    for model in (*MODELS.values(), "yolox_nano.onnx"):
        dataset = load(open_set(captured(model), COCO_IMAGES, COCO_LABELS))
        for multi_label in (False, True):
            row([model, multi_label, *_race(dataset, Settings(multi_label=multi_label))])


def _race(dataset: Dataset, settings: Settings) -> list[str]:
    peer = Peer(dataset, settings)
    ours = [each.map for each in sweep(dataset, settings).maps]
    apart = np.abs(np.subtract(ours, peer.sweep())).max()
    times = race({"ours": lambda: sweep(dataset, settings), "peer": peer.sweep})
    return [*map(duration, times.values()), f"{times['peer'] / times['ours']:.1f}x", f"{apart:.0e}"]


def growth() -> None:
    """Each size runs in a process of its own, so that its peak memory is its own."""
    from benchmarks.timing import heading, row

    heading("Images", "Loading", "Sweep", "Recommendation", "Totals for a slider", "Peak memory")
    for count in (500, 5000):
        command = [sys.executable, "-m", "benchmarks.sweep", str(count)]
        *seconds, peak = json.loads(subprocess.check_output(command))
        row([f"{count:,}", *map(duration, seconds), f"{peak / 1024:.0f} MB"])


def one_size(count: int) -> list[float]:
    """YOLOv5n, which has the most candidates. The photos repeat, but each is read and held."""
    images, settings = open_set(captured(MODELS["yolov5"]), COCO_IMAGES, COCO_LABELS), Settings()
    sweep(load(replace(images, items=images.items[:1])), settings)  # compiles
    seconds = []

    def timed(work: Any, *arguments: Any) -> Any:
        start, result = time.perf_counter(), work(*arguments)
        seconds.append(time.perf_counter() - start)
        return result

    dataset = timed(load, replace(images, items=tuple(islice(cycle(images.items), count))))
    timed(advise, timed(sweep, dataset, settings), judge(dataset, settings), Goal())
    timed(judge, dataset, settings)
    # getrusage would count the memory of the process that started this one.
    (peak,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return [*seconds, int(peak)]


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(one_size(int(sys.argv[1]))))
    else:
        against_the_peer()
        growth()
