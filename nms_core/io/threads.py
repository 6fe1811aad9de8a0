"""Working on several files at once. NumPy, zlib and the models all let go of Python's lock."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

THREADS = min(4, os.cpu_count() or 1)  # each holds one raw tensor at a time
AHEAD = 2 * THREADS  # so that results cannot pile up, and Ctrl+C need not wait for every file
Thing = TypeVar("Thing")
Result = TypeVar("Result")


def in_threads(work: Callable[[Thing], Result], things: Iterable[Thing]) -> Iterator[Result]:
    """What `work` gives for each, in order."""
    started: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for thing in things:
            started.append(pool.submit(work, thing))
            if len(started) == AHEAD:
                yield started.popleft().result()
        yield from (each.result() for each in started)
