"""Call the public functions with every launch compiled for sm_90 instead of run; print a report.

The tensors are on torch's `meta` device and have no values. So whatever would wait for a real
device (`item`, `nonzero`, a boolean index, a copy to the host) raises an error. `tolist` alone is
let through, and counted.
"""

import json
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import torch
import triton
from triton.backends.compiler import GPUTarget

from nms_core import nms, non_max_suppression
from nms_core.backends import gpu

SM_90 = SimpleNamespace(
    get_current_target=lambda: GPUTarget("cuda", 90, 32),
    get_current_device=lambda: 0,
    get_current_stream=lambda device: 0,
)


def calls():
    empty = partial(torch.empty, device="meta")
    run = partial(non_max_suppression, backend="triton")
    v5, v8 = empty(32, 25200, 85), empty(32, 84, 8400, dtype=torch.float16)
    bare = partial(nms, empty(30000, 4), empty(30000), 0.5, backend="triton")
    return {
        "defaults": partial(run, v5),
        "multi-label": partial(run, v5, 0, multi_label=True, classes=[0, 3], max_wh=7680),
        "labels": partial(run, v5, labels=[[[1, 5, 5, 2, 2]]] * 32, agnostic=True),
        "yolov8": partial(run, v8, layout="yolov8"),
        "yolov8, multi-label": partial(run, v8, layout="yolov8", multi_label=True),
        **{method: partial(run, v5, method=method) for method in ("diou", "ios", "fast")},
        "nms": bare,
        "nms, classes": partial(bare, classes=empty(30000, dtype=torch.int64)),
    }


def main():
    kernels, waits, launch = {}, {}, triton.JITFunction.run

    def compile_only(self, *arguments, **options):
        compiled = launch(self, *arguments, **options | {"warmup": True})
        kernels[compiled.hash] = compiled.name, compiled.asm["ptx"]

    def counted_tolist(tensor):
        waits[name] += 1
        return torch.zeros(tensor.shape, dtype=tensor.dtype).numpy().tolist()

    triton.runtime.driver.set_active(SM_90)
    with (
        patch.object(triton.JITFunction, "run", compile_only),
        patch.object(torch.Tensor, "tolist", counted_tolist),
        patch.object(gpu, "check_device"),
    ):
        for name, call in calls().items():
            waits[name] = 0
            call()
    print(json.dumps({"kernels": list(kernels.values()), "waits": waits}))


if __name__ == "__main__":
    main()
