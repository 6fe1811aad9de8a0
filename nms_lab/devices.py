"""The CPU/GPU choice. torch takes seconds to import, so it waits until the GPU is chosen."""

import platform
import shutil
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from nms_core.predictions import Predictions
from nms_lab.i18n import N_

NO_GPU = N_("No NVIDIA or Apple GPU found.")


class Placed(NamedTuple):
    predictions: Predictions
    name: str  # of the device that will process them
    problem: str = ""  # why that is not the one asked for


_on_gpu: WeakKeyDictionary[Predictions, Predictions] = WeakKeyDictionary()


@cache
def may_have_gpu() -> bool:
    apple = platform.system() == "Darwin" and platform.machine() == "arm64"
    return apple or shutil.which("nvidia-smi") is not None


@cache
def torch_gpu() -> tuple[str, str] | None:
    """torch's name for the GPU, and its maker's."""
    import torch

    if torch.cuda.is_available():
        return "cuda", torch.cuda.get_device_name()
    return ("mps", "Apple GPU") if torch.backends.mps.is_available() else None


def device_in(query: Mapping[str, str]) -> str:
    return "gpu" if query.get("device") == "gpu" else "cpu"


def place(predictions: Predictions, device: str) -> Placed:
    """A scene goes to the GPU once and stays there, as a detector's output would."""
    if device != "gpu":
        return Placed(predictions, "CPU")
    if not may_have_gpu():
        return Placed(predictions, "CPU", NO_GPU)
    gpu = torch_gpu()
    if gpu is None:
        return Placed(predictions, "CPU", N_("This build of torch cannot use the GPU."))
    if predictions not in _on_gpu:
        import torch

        tensor = torch.tensor(predictions.values, device=gpu[0])
        _on_gpu[predictions] = replace(predictions, tensor=tensor)
    return Placed(_on_gpu[predictions], gpu[1])
