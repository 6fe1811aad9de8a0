"""The whole post-process, tensors in and out, against the plain torch stages."""

from functools import partial
from statistics import median
from typing import Any

import torch

from benchmarks.data import BATCH, raw_batch
from benchmarks.timing import heading, row, use_one_thread
from nms_core import non_max_suppression
from nms_core.predictions import LAYOUTS, Layout
from nms_lab.timing import duration, race

WORKLOADS: dict[str, dict[str, Any]] = {
    "conf 0.25": {},
    "conf 0.001, multi-label": {"conf_thres": 0.001, "iou_thres": 0.6, "multi_label": True},
}


def compare(layout: Layout, workload: str, batch_size: int) -> None:
    options: dict[str, Any] = WORKLOADS[workload] | {"layout": layout}
    ours: Any = partial(non_max_suppression, **options)
    rival = partial(ours, backend="torchvision", max_wh=7680)
    results = []
    for batch in torch.split(torch.from_numpy(raw_batch(layout)), batch_size):
        assert all(map(torch.equal, ours(batch, max_wh=7680), rival(batch)))
        results.append(race({"ours": partial(ours, batch), "rival": partial(rival, batch)}, 0.05))
    times = [duration(median(each[name] for each in results)) for name in ("ours", "rival")]
    ratio = median(each["rival"] / each["ours"] for each in results)
    row([layout, workload, batch_size, *times, f"{ratio:.1f}x"])


def main() -> None:
    use_one_thread()
    heading("Layout", "Settings", "Batch", "Ours", "Torch stages", "Speed-up")
    for layout in LAYOUTS:
        for workload in WORKLOADS:
            for batch_size in (1, BATCH):
                compare(layout, workload, batch_size)


if __name__ == "__main__":
    main()
