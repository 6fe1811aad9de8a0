"""English and Simplified Chinese, through gettext catalogues."""

import gettext
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from nms_core.errors import InputError
from nms_lab.paths import PACKAGE

LANGUAGES = {"en": "English", "zh": "中文"}
# Each visitor's script and each request runs in a context of its own.
language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    """Compiled when first used, so that the .po file is the only copy."""
    if code == "en":
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with (PACKAGE / "locale" / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _(message: str, **values: object) -> str:
    return catalogue(language.get()).gettext(message).format(**values)


def ngettext(one: str, many: str, count: int, **values: object) -> str:
    text = catalogue(language.get()).ngettext(one, many, count)
    return text.format(count=f"{count:,}", **values)


def N_(message: str) -> str:
    """Mark a text for the catalogue now, to be translated when it is shown."""
    return message


def class_name(name: str) -> str:
    """COCO's names have translations. Any other word stays as its owner wrote it."""
    if name.isdigit():  # alone, it would run into the score beside it
        return _("class {number}", number=name)
    return catalogue(language.get()).pgettext("class", name)


def error_text(error: InputError) -> str:
    return _(error.template, **error.values)


def listed(items: Sequence[str]) -> str:
    return ("、" if language.get() == "zh" else ", ").join(items)


def sentences(*parts: str) -> str:
    """Join sentences. Chinese puts no space between them."""
    return ("" if language.get() == "zh" else " ").join(part for part in parts if part)
