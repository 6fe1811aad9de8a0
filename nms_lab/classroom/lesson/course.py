"""Every lesson file, read and checked against the core."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from nms_core.errors import InputError
from nms_lab.classroom import files
from nms_lab.classroom.blackboards import BoardFile
from nms_lab.classroom.files import Words
from nms_lab.classroom.lesson.moments import Moment, moments_of
from nms_lab.classroom.lesson.picture import picture
from nms_lab.classroom.lesson.schema import Chapter, Slide
from nms_lab.i18n import LANGUAGES, speaking


@dataclass(frozen=True)
class Part:
    chapter: Words
    slide: Slide
    moments: list[Moment]


@dataclass
class Course:
    parts: dict[str, Part] = field(default_factory=dict)  # by the slide's id, in order
    faults: list[InputError] = field(default_factory=list)  # what is faulty is left out


def course() -> Course:
    """Read again whenever a file has changed, so that a teacher need only reload the page."""
    return _course(tuple((path, path.stat().st_mtime_ns) for path in files.lesson_files()))


@lru_cache(maxsize=1)
def _course(stamped: tuple[tuple[Path, int], ...]) -> Course:
    read = Course()
    for path, _ in stamped:
        try:
            if files.holds_boards(path):
                files.read(path, BoardFile)
            else:
                _add_chapter(read, path)
        except InputError as fault:
            read.faults.append(fault)
    return read


def _add_chapter(read: Course, path: Path) -> None:
    chapter = files.read(path, Chapter)
    for slide in chapter.slides:
        try:
            if slide.id in read.parts:
                raise ValueError("another slide has this id")
            read.parts[slide.id] = Part(chapter.title, slide, _checked(slide))
        except Exception as error:  # a teacher's expression can fail in any way
            read.faults.append(files.fault(path, f"{slide.id}: {error}"))


def _checked(slide: Slide) -> list[Moment]:
    """Go through the slide now, so that a fault shows before the class and not during it."""
    moments = moments_of(slide)
    if not moments:
        raise ValueError("it has no beats")
    for moment in moments:
        moment.check()
        picture(moment.shot, moment.earlier)
        for code in LANGUAGES:
            with speaking(code):
                moment.words()
    return moments
