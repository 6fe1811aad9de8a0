"""The whole post-process, tensors in and out, against the torch stages and Ultralytics."""

from functools import partial
from statistics import median
from typing import Any

import torch

from benchmarks import peers
from benchmarks.data import BATCH, raw_batch
from benchmarks.timing import heading, row, use_one_thread
from nms_core import non_max_suppression
from nms_core.predictions import LAYOUTS, Layout
from nms_lab.timing import Call, duration, race

WORKLOADS: dict[str, dict[str, Any]] = {
    "conf 0.25": {},
    "conf 0.001, multi-label": {"conf_thres": 0.001, "iou_thres": 0.6, "multi_label": True},
}


def contest(batch: torch.Tensor, layout: Layout, options: dict[str, Any]) -> dict[str, float]:
    ours: Any = partial(non_max_suppression, batch, layout=layout, **options)
    calls: dict[str, Call] = {"ours": ours}
    calls["stages"] = stages = partial(ours, backend="torchvision", max_wh=7680)
    assert all(map(torch.equal, ours(max_wh=7680), stages()))
    if layout != "yolov8":
        return race(calls, 0.05)
    theirs = peers.ultralytics(batch.clone(), **options)
    assert all(map(_same_boxes, ours(max_wh=7680), theirs))
    # Ultralytics turns the boxes of its input into corners, so each call gets them back first.
    # That copy is timed alone and taken off.
    scratch = batch.clone()
    calls["restore"] = restore = partial(scratch[:, :4].copy_, batch[:, :4])
    calls["ultralytics"] = lambda: (restore(), peers.ultralytics(scratch, **options))
    times = race(calls, 0.05)
    return times | {"ultralytics": times["ultralytics"] - times["restore"]}


def _same_boxes(ours: torch.Tensor, theirs: torch.Tensor) -> bool:
    return sorted(ours.tolist()) == sorted(theirs.tolist())


def versus(results: list[dict[str, float]], rival: str) -> str:
    if rival not in results[0]:
        return ""
    ratio = median(each[rival] / each["ours"] for each in results)
    return f"{duration(median(each[rival] for each in results))}, {ratio:.1f}x"


def main() -> None:
    use_one_thread()
    heading("Layout", "Settings", "Batch", "Ours", "Torch stages", "Ultralytics")
    for layout in LAYOUTS:
        for workload, options in WORKLOADS.items():
            for size in (1, BATCH):
                batches = torch.split(torch.from_numpy(raw_batch(layout)), size)
                results = [contest(batch, layout, options) for batch in batches]
                ours = duration(median(each["ours"] for each in results))
                rivals = [versus(results, rival) for rival in ("stages", "ultralytics")]
                row([layout, workload, size, ours, *rivals])


if __name__ == "__main__":
    main()
