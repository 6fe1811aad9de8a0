"""Timing rivals side by side."""

from collections.abc import Callable, Mapping
from statistics import median
from time import perf_counter

Call = Callable[[], object]
BURST_SECONDS = 0.002


def race(calls: Mapping[str, Call], seconds: float = 0.3) -> dict[str, float]:
    """Each call's median time. They take turns, so a slow moment of the machine hits them all."""
    first = {name: _timed(call) for name, call in calls.items()}
    slowest = max(first.values())
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(max(3, min(15, int(seconds / slowest)))):
        for name, call in calls.items():
            times[name].append(first[name] if first[name] > 5 else _burst(call))
    return {name: median(each) for name, each in times.items()}


def _burst(call: Call) -> float:
    """Repeat a quick call, so that each rival is timed with its own code in the cache."""
    times = [_timed(call)]
    while sum(times) < BURST_SECONDS:
        times.append(_timed(call))
    return median(times)


def _timed(call: Call) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


def duration(seconds: float) -> str:
    seconds = float(f"{seconds:.3g}")
    if seconds < 1e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"
