"""A user's file, whether it came from a disk or from a browser."""

import os
import unicodedata
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, Self

from nms_core.errors import InputError
from nms_core.io.limits import MAX_BYTES


class File(NamedTuple):
    name: str
    data: bytes

    @classmethod
    def read(cls, path: Path, limit: int = -1) -> Self:
        """With a `limit`, only that many bytes from its start."""
        try:
            if path.stat().st_size > MAX_BYTES:
                raise InputError("{file} is larger than 1 GB. Save less in it.", file=path)
            with path.open("rb") as stream:
                return cls(path.name, stream.read(limit))
        except OSError as error:
            raise InputError(
                "Cannot read {file}: {reason}.", file=path, reason=error.strerror
            ) from error


def write_whole(path: Path, data: bytes) -> None:
    """Write all of `data` or nothing: an interruption or a full disk spoils no earlier file."""
    partial = path.with_name(f".nms-lab.{os.getpid()}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            "Cannot write {file}: {reason}.", file=path, reason=error.strerror
        ) from error


def stem_of(name: str) -> str:
    """A file's name without its folders and its suffix. macOS stores é as e and an accent."""
    return unicodedata.normalize("NFC", PureWindowsPath(name).stem)  # splits at either slash


def suffix_of(name: str) -> str:
    return PureWindowsPath(name).suffix.lower()
