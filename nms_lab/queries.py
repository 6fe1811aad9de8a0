"""Reading the values of an address."""

from collections.abc import Mapping
from contextlib import suppress


def index_in(query: Mapping[str, str], key: str, size: int) -> int | None:
    """A whole number below `size`, or None if the query has no such thing."""
    with suppress(KeyError, ValueError):
        if 0 <= (index := int(query[key])) < size:
            return index
    return None
