"""Many photos with their predictions and labels, from folders or zips.

`roles` tells what each file is. `truth` reads the labels, and `arrays` or `lists` the predictions,
whose classes `naming` settles. `pairing` then joins the three by stem.
"""

from dataclasses import replace
from pathlib import Path

from nms_core.image_set import ImageSet
from nms_core.io import images as photos
from nms_core.io import scenes
from nms_core.io.files import File
from nms_core.io.members import members_of
from nms_core.io.progress import Progress, quietly
from nms_core.io.sets import roles, truth
from nms_core.io.sets.pairing import pair
from nms_core.reading import NO_HINTS, Hints

__all__ = ["open_bundle", "open_set"]


def open_set(
    predictions: Path,
    images: Path,
    labels: Path | None = None,
    hints: Hints = NO_HINTS,
    progress: Progress = quietly,
) -> ImageSet:
    """Each path is a folder, a zip or one file. `progress` follows a survey of the classes."""
    given, marked = members_of(predictions), truth.members_at(labels) if labels else []
    outputs = [m for m in given if m.suffix in scenes.SUFFIXES and not roles.names_classes(m)]
    # Where the paths overlap, only a file's content can tell what it is.
    origins = {member.origin for member in marked}
    both = roles.sort([member for member in outputs if member.origin in origins])
    outputs = [member for member in outputs if member.origin not in origins] + both.predictions
    taken = {member.origin for member in both.predictions}
    marked = [member for member in marked if member.origin not in taken]
    found = roles.Roles(
        photos=[member for member in members_of(images) if member.suffix in photos.SUFFIXES],
        predictions=outputs,
        labels=truth.label_files(str(labels), marked) if labels else [],
        names=[member for member in marked or given if roles.names_classes(member)],
    )
    used = {member.origin for member in (*found.photos, *outputs, *found.labels, *found.names)}
    unused = {m.origin: m for m in (*given, *marked) if m.origin not in used}
    others = [member for member in unused.values() if member.suffix not in photos.SUFFIXES]
    return pair(replace(found, others=others), hints, progress)


def open_bundle(
    source: Path | File, hints: Hints = NO_HINTS, progress: Progress = quietly
) -> ImageSet:
    """One folder or zip that holds photos, predictions and perhaps labels, in any arrangement."""
    return pair(roles.sort(members_of(source)), hints, progress)
