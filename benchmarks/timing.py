"""What the benchmarks share: one thread, and results as a Markdown table."""

import platform
from collections.abc import Sequence

import cv2
import torch


def use_one_thread() -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    print(f"{platform.machine()}, Python {platform.python_version()}, torch {torch.__version__}\n")


def heading(*columns: str) -> None:
    print()
    row(columns)
    row(["---"] * len(columns))


def row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
