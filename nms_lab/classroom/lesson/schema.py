"""What a lesson file may hold. docs/teaching.md describes it for teachers."""

from typing import Literal

from nms_lab.classroom.files import Entry, Versioned, Words

Changes = dict[str, str | int | float | bool]
Claim = str  # an expression over `Facts`
Control = Literal[
    "conf", "iou", "sigma", "beta", "method", "agnostic", "multi_label", "merge", "redundant",
    "max_det", "max_wh", "shift",
]  # fmt: skip


class Choice(Entry, frozen=True):
    say: Words
    why: Words
    right: bool = False
    when: Claim | None = None  # true exactly if the choice is right, so the core can check it


class Bar(Entry, frozen=True):
    label: Words
    value: str


class Beat(Entry, frozen=True):
    """One press of the clicker. A question takes two, and `iterate` two for each iteration."""

    text: Words
    set: Changes = {}  # noqa: RUF012 (msgspec copies it)
    check: tuple[Claim, ...] = ()
    bars: tuple[Bar, ...] = ()
    choices: tuple[Choice, ...] = ()
    reveal: Changes = {}  # noqa: RUF012
    iterate: bool = False


class Slide(Entry, frozen=True):
    id: str
    title: Words
    beats: tuple[Beat, ...]
    controls: tuple[Control, ...] = ()


class Chapter(Versioned, frozen=True):
    title: Words
    slides: tuple[Slide, ...]
