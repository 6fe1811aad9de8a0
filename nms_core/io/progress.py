"""Telling the caller how far long work has come."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[int, int], object]  # gets how much is done, and of how much
T = TypeVar("T")


def quietly(done: int, total: int) -> None:
    """The `Progress` of a caller who shows none."""


def counted(items: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items, 1):
        yield item
        progress(done, len(items))
