"""Reading the YAML files that teachers write, with errors that say where the fault is."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec
import yaml

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.text import read_text
from nms_lab.i18n import language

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


def read(path: Path, kind: type[Content]) -> Content:
    try:
        return msgspec.convert(yaml.safe_load(read_text(File.read(path))), kind)
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise InputError("{file} has a fault: {fault}", file=path.name, fault=error) from error
