"""From YOLO's data.yaml to the label files of its validation photos."""

import os
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from nms_core.io.files import File, stem_of
from nms_core.io.members import Member, members_of
from nms_core.io.names import read_yaml
from nms_core.io.sets.roles import names_classes
from nms_core.io.text import read_text

SPLITS = ("train", "val", "test")  # each is a folder of photos, or a text file that lists them


def validation_labels(data_yaml: Path) -> list[Member]:
    """Those in the folder that mirrors the `val` photos, or else all under the file's own."""
    document, here = read_yaml(File.read(data_yaml)), data_yaml.parent
    items = document.items() if isinstance(document, dict) else ()
    keys = {key: value for key, value in items if isinstance(value, str)}
    bases, val = [here / keys.get("path", ""), here], keys.get("val", "")
    if val.endswith(".txt") and (listing := _find(bases, val, os.path.isfile)):
        bases, val = [listing.parent, *bases], _folder_listed_in(listing)
    mirrored = "labels".join(val.rsplit("images", 1))
    folder = (mirrored != val and _find(bases, mirrored, os.path.isdir)) or here
    listings = {stem_of(keys[split]) for split in SPLITS if keys.get(split, "").endswith(".txt")}
    texts = (each for each in members_of(folder) if each.suffix == ".txt")
    return [each for each in texts if each.stem not in listings and not names_classes(each)]


def _find(bases: list[Path], name: str, exists: Callable[[Path], bool]) -> Path | None:
    """Roboflow writes a ../ that leads nowhere. Unlike Path's tests, os.path's never raise."""
    places = (base / each for each in (name, name.removeprefix("../")) for base in bases)
    return next(filter(exists, places), None)


def _folder_listed_in(listing: Path) -> str:
    """The one folder that holds all the listed photos, or "" if there are several."""
    lines = map(str.strip, read_text(File.read(listing)).splitlines())
    folders = {PureWindowsPath(line).parent.as_posix() for line in lines if line}
    return folders.pop() if len(folders) == 1 else ""
