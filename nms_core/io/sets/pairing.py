"""Joining photos, predictions and labels by their stems, and saying what was left over."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from nms_core.errors import InputError, NeedsChoice
from nms_core.image_set import ImageSet, Item
from nms_core.io import scenes
from nms_core.io.images import read_image, size_of
from nms_core.io.labels import rescaled
from nms_core.io.labels.classes import Matching, match_classes
from nms_core.io.labels.objects import LabelSet, Objects
from nms_core.io.members import Member, by_stem
from nms_core.io.progress import Progress
from nms_core.io.sets import arrays, leftovers, truth
from nms_core.io.sets.finding import find_outputs, no_pairs
from nms_core.io.sets.naming import offer_of
from nms_core.io.sets.outputs import Outputs, Photo, Read, measure_photo
from nms_core.io.sets.roles import Roles
from nms_core.labels import Labels
from nms_core.reading import Hints, Remark
from nms_core.scene import Capture, Image, Scene


@dataclass(frozen=True, eq=False)
class Trio:
    photo: Member
    predictions: Read
    objects: Objects | InputError
    matching: Matching | None

    def read(self) -> tuple[Capture, Labels | None]:
        photo = measure_photo(self.photo)
        return self.predictions(photo)[0], self._labels(photo)

    def image(self) -> Image:
        return read_image(self.photo.read())

    def scene(self) -> Scene:
        image = self.image()
        photo = Photo(self.photo.name.rpartition("/")[2], size_of(image))
        return Scene(image, *self.predictions(photo), photo.name, self._labels(photo))

    def _labels(self, photo: Photo) -> Labels | None:
        if isinstance(self.objects, InputError):
            raise InputError(self.objects.template, **self.objects.values)
        return self.matching.labels(self.objects, photo.size) if self.matching else None


def pair(files: Roles, hints: Hints, progress: Progress) -> ImageSet:
    photos = _photos(files)
    names = truth.one_list_of_names(files.names)
    labels = truth.read_truth(files.labels, names) if files.labels else None
    offer = offer_of(names, labels)
    outputs = find_outputs(files.predictions, photos, offer, labels, hints, progress)
    readers = {s: read for s in sorted(photos) if (read := outputs.readers.get(s, outputs.nothing))}
    remarks = [*leftovers.of_predictions(photos, outputs), *leftovers.of_other_files(files.others)]
    matching, objects = None, dict[str, Objects | InputError]()
    if labels is not None:
        remarks += leftovers.of_labels(photos, readers, labels)
        objects = {**labels.photos, **labels.unread}
        if not objects.keys() & readers.keys():
            example = next((each.source for each in labels.photos.values()), files.labels[0].name)
            raise no_pairs(example, photos[next(iter(readers))].name)
        readers = {stem: read for stem, read in readers.items() if labels.sparse or stem in objects}
        labels = replace(labels, photos={s: o for s, o in labels.photos.items() if s in readers})
        matching = match_classes(labels, outputs.names)
        remarks += [*labels.remarks, *matching.remarks, *_resized(photos, labels)]
    remarks += [*outputs.remarks, *_how_read(photos, outputs, readers)]
    trios = {
        stem: Trio(photos[stem], read, objects.get(stem, Objects(stem, [])), matching)
        for stem, read in readers.items()
    }
    items = tuple(Item(stem, trio.read, trio.image, trio.scene) for stem, trio in trios.items())
    return ImageSet(items, outputs.names, labels is not None, tuple(remarks))


def _photos(files: Roles) -> dict[str, Member]:
    if not files.predictions:
        raise InputError(
            "No predictions were found. They are {kinds} files, and in a list every box needs a "
            "confidence (save_conf in YOLO).",
            kinds=", ".join(scenes.SUFFIXES),
        )
    photos = by_stem(files.photos)
    for member in files.predictions:
        if member.stem not in photos and (saved := arrays.photo_inside(member)):
            photos[member.stem] = saved
    if not photos:
        raise InputError("No photos were found. Add those that the predictions belong to.")
    return photos


def _resized(photos: dict[str, Member], labels: LabelSet) -> Iterator[Remark]:
    found = []
    for stem, objects in labels.photos.items():
        with suppress(InputError):  # it is reported when its item is read
            if objects.size and objects.size != measure_photo(photos[stem]).size:
                found.append(photos[stem].name)
    if found:
        yield rescaled(found)


def _how_read(photos: dict[str, Member], outputs: Outputs, stems: Iterable[str]) -> list[Remark]:
    """The reader's account of the first file with boxes in it, which stands for all."""
    for stem in [stem for stem in stems if stem in outputs.readers][: arrays.TRIES]:
        try:
            capture, reading = outputs.readers[stem](measure_photo(photos[stem]))
        except InputError as error:
            if isinstance(error, NeedsChoice) and error.hint != "image":
                raise
            continue
        if capture.predictions.row_count:
            return [*leftovers.guesses(reading), *reading.remarks] if reading else []
    return []
