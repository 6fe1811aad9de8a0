"""Reading the YAML files that teachers write, with errors that say where the fault is."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
import yaml

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.text import read_text
from nms_lab.i18n import language
from nms_lab.paths import LESSONS

OWN_LESSONS = "NMS_LAB_LESSONS"  # the variable that names a teacher's own folder
Content = TypeVar("Content")


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Part of a file. A misspelt key is an error, or it would be ignored without a word."""


class Versioned(Entry, frozen=True):
    format: Literal[1]


class Words(Entry, frozen=True):
    """A text in both languages. One of them is enough."""

    en: str = ""
    zh: str = ""

    def __str__(self) -> str:
        return (self.zh if language.get() == "zh" else self.en) or self.en or self.zh


def lesson_files() -> list[Path]:
    """In the order of their names. A teacher's own file replaces ours of the same name."""
    folders = [LESSONS, Path(os.environ.get(OWN_LESSONS) or LESSONS)]
    by_name = {path.stem: path for folder in folders for path in folder.glob("[!.]*.y*ml")}
    return [by_name[name] for name in sorted(by_name)]


def holds_boards(path: Path) -> bool:
    return path.stem.startswith("boards")


def read(path: Path, kind: type[Content]) -> Content:
    try:
        return msgspec.convert(_parsed(path, path.stat().st_mtime_ns), kind)
    except InputError:
        raise
    except (yaml.YAMLError, msgspec.ValidationError, ValueError) as error:  # as for 2020-13-45
        raise fault(path, error) from error


def fault(path: Path, what: object) -> InputError:
    return InputError("{file} has a fault: {fault}", file=path.name, fault=what)


@lru_cache(maxsize=64)
def _parsed(path: Path, changed_at: int) -> Any:
    return yaml.load(read_text(File.read(path)), yaml.CSafeLoader)
