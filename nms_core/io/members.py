"""The files of a folder or of a zip, to be read later. A zip is never unpacked to disk."""

from __future__ import annotations

import io
import os
import threading
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path, PureWindowsPath

from nms_core.errors import InputError
from nms_core.io.files import File, stem_of, suffix_of
from nms_core.io.limits import MAX_BYTES

MOST_FILES = 500_000
MOST_GROWTH = 200  # when unpacked. Thinned tensors reach about 100, and a zip bomb 1,000


@dataclass(frozen=True)
class Member:
    name: str  # with the folders that tell it from the others
    origin: str  # the same however the file was reached
    fetch: Callable[[int], bytes]

    @classmethod
    def at(cls, path: Path, name: str = "") -> Member:
        return cls(name or path.name, os.path.abspath(path), lambda n: File.read(path, n).data)  # noqa: PTH100

    @property
    def stem(self) -> str:
        return stem_of(self.name)

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    def read(self, limit: int = -1) -> File:
        """With a `limit`, only that many bytes from its start."""
        return File(self.name, self.fetch(limit))


def members_of(source: Path | File) -> list[Member]:
    """All that is in a folder or a zip, at any depth; or the one file that `source` is."""
    if isinstance(source, File):
        return _in_zip(source.name, source)
    if os.path.isdir(source):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        found = list(islice(_in_folder(source), MOST_FILES + 1))
        _check_count(str(source), len(found))
        return found
    if not os.path.isfile(source):  # noqa: PTH113
        raise InputError("There is no file or folder {path}.", path=source)
    if suffix_of(source.name) == ".zip":
        return _in_zip(source.name, source)
    return [Member.at(source)]


def by_stem(members: Iterable[Member]) -> dict[str, Member]:
    found: dict[str, Member] = {}
    for member in members:
        if (other := found.setdefault(member.stem, member)) is not member:
            raise same_stem(other.name, member.name, member.stem)
    return found


def same_stem(first: str, second: str, stem: str) -> InputError:
    return InputError(
        "{first} and {second} both stand for the image {stem}. Remove or rename one of them.",
        first=first,
        second=second,
        stem=stem,
    )


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _in_folder(root: Path) -> Iterator[Member]:
    seen = set()  # data sets are often put together from links, which may run in a circle
    for top, folders, files in os.walk(root, followlinks=True):
        folder = Path(top)
        if folder.resolve() in seen:
            folders.clear()
            continue
        seen.add(folder.resolve())
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for name in sorted(files):
            if not _is_hidden(name) and os.path.isfile(folder / name):  # noqa: PTH113
                shown = Path(root.name, folder.relative_to(root), name).as_posix()
                # A name that is not UTF-8 could be neither printed nor sent to a page.
                yield Member.at(folder / name, os.fsencode(shown).decode(errors="backslashreplace"))


def _check_count(name: str, count: int) -> None:
    if count > MOST_FILES:
        raise InputError(
            "{file} holds more than {limit} files. Give a smaller set.", file=name, limit=MOST_FILES
        )


def _in_zip(name: str, source: Path | File) -> list[Member]:
    try:
        archive = _open_zip(source)
    except Exception as error:  # a damaged zip fails in many ways
        raise InputError("{file} is not a whole zip file. Pack it again.", file=name) from error
    _check_count(name, len(archive.infolist()))
    entries = {}
    for entry in archive.infolist():
        parts = [part for part in PureWindowsPath(entry.filename).parts if part != ".."]
        if parts and not entry.filename.endswith(("/", "\\")) and not any(map(_is_hidden, parts)):
            entries[entry] = "/".join(parts)
    packed = len(source.data) if isinstance(source, File) else source.stat().st_size
    _check_entries(name, list(entries), packed)
    where = name if isinstance(source, File) else source.resolve()
    fetch = partial(_unpack, archive, threading.Lock())
    members = (Member(path, f"{where}/{path}", partial(fetch, e)) for e, path in entries.items())
    return sorted(members, key=lambda member: member.name)


def _open_zip(source: Path | File) -> zipfile.ZipFile:
    """A zip need not say how its names are encoded: macOS uses UTF-8, and Chinese Windows GBK."""
    stream = io.BytesIO(source.data) if isinstance(source, File) else source
    for encoding in ("utf-8", "gb2312"):
        with suppress(UnicodeDecodeError):
            return zipfile.ZipFile(stream, metadata_encoding=encoding)
    return zipfile.ZipFile(stream)


def _check_entries(name: str, entries: list[zipfile.ZipInfo], packed: int) -> None:
    # Python cannot limit how much the other methods unpack at once.
    plain = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(entry.flag_bits & 1 or entry.compress_type not in plain for entry in entries):
        raise InputError(
            "{file} has a password or an unusual compression. Pack it as an ordinary zip.",
            file=name,
        )
    sizes = [entry.file_size for entry in entries]
    if max(sizes, default=0) > MAX_BYTES or sum(sizes) > MAX_BYTES + MOST_GROWTH * packed:
        raise InputError(
            "{file} would grow too large when unpacked. Unpack it yourself, and give the folder.",
            file=name,
        )


def _unpack(
    archive: zipfile.ZipFile, lock: threading.Lock, entry: zipfile.ZipInfo, limit: int
) -> bytes:
    try:
        with lock, archive.open(entry) as stream:
            # Asking for a number of bytes bounds the work, even if the stated size is a lie.
            return stream.read(entry.file_size + 1 if limit < 0 else limit)
    except Exception as error:
        raise InputError(
            "{file} is damaged inside its zip. Pack it again.", file=entry.filename
        ) from error
