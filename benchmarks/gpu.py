"""The Triton kernels on a CUDA card, against the plain torch stages and torchvision's kernel."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torchvision
from torch import Tensor

from benchmarks.timing import heading, row
from nms_core import nms, non_max_suppression
from nms_core.backends import stages
from nms_lab.timing import duration, race

SAMPLES = Path(__file__).resolve().parents[1] / "sample_data"
PHOTOS = ("bison_herd", "dog_bicycle_truck", "opera_chorus", "palace_square_tourists")
WORKLOADS: dict[str, dict[str, Any]] = {
    "conf 0.25": {},
    "conf 0.001, multi-label": {"conf_thres": 0.001, "iou_thres": 0.6, "multi_label": True},
}
IOU_THRES = 0.5


def raw_batch(size: int) -> Tensor:
    """YOLOv5's raw output for the sample photos, repeated to fill a batch."""
    images = [np.load(SAMPLES / f"{name}.npz")["prediction"] for name in PHOTOS]
    tables = [image.reshape(image.shape[-2:]) for image in images]
    return torch.from_numpy(np.stack([tables[i % len(tables)] for i in range(size)])).float()


def finished(call: Callable[[], object]) -> None:
    """A call returns before the card has done what it queued."""
    call()
    torch.cuda.synchronize()


def report(cells: list[object], ours: Callable[[], object], rival: Callable[[], object]) -> None:
    torch.cuda.synchronize()
    times = race({"ours": partial(finished, ours), "rival": partial(finished, rival)})
    row([*cells, *map(duration, times.values()), f"{times['rival'] / times['ours']:.1f}x"])


def compare_post_process(batch: Tensor, workload: str) -> None:
    """With YOLOv5's class offset, the torch stages need only one NMS call an image."""
    run = partial(non_max_suppression, batch, max_wh=7680, **WORKLOADS[workload])
    ours, rival = partial(run, backend="triton"), partial(run, backend="torchvision")
    assert all(map(torch.equal, ours(), rival()))
    report([workload, len(batch)], ours, rival)


def compare_nms(batch: Tensor, count: int) -> None:
    """The rows with the best objectness. Their ranks are the scores, so that nothing ties."""
    rows = batch.flatten(0, 1)
    best = rows[:, 4].argsort(descending=True, stable=True)[:count].sort().values
    boxes, scores = stages.corners(rows[best]), rows[best, 4].argsort().argsort().float()
    ours = partial(nms, boxes, scores, IOU_THRES, backend="triton")
    rival = partial(torchvision.ops.nms, boxes, scores, IOU_THRES)
    assert torch.equal(ours(), rival())
    report([len(boxes), len(ours())], ours, rival)


def main() -> None:
    if not torch.cuda.is_available():
        raise SystemExit("This benchmark needs a CUDA card.")
    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}")
    batch = raw_batch(32).cuda()
    heading("Settings", "Batch", "Triton", "Torch stages", "Speed-up")
    for workload in WORKLOADS:
        for size in (1, len(batch)):
            compare_post_process(batch[:size], workload)
    heading("Boxes", "Kept", "Triton", "torchvision", "Speed-up")
    for count in (3000, 10000, 30000):
        compare_nms(batch[: len(PHOTOS)], count)


if __name__ == "__main__":
    main()
