"""Remarks on what found no partner and on what was guessed. Each names every file."""

from collections.abc import Collection, Iterator

from nms_core.io.labels.objects import LabelSet
from nms_core.io.members import Member
from nms_core.io.sets.outputs import Outputs
from nms_core.reading import Reading, Remark


def of_predictions(photos: dict[str, Member], outputs: Outputs) -> Iterator[Remark]:
    if outputs.unpaired:
        listed = _listed(outputs.unpaired)
        yield Remark("Predictions without a photo, left out ({count}): {names}.", **listed)
    if bare := [photo.name for stem, photo in photos.items() if stem not in outputs.readers]:
        if outputs.nothing:
            yield Remark(
                "Photos without predictions, taken to have no detections ({count}): {names}.",
                **_listed(bare),
            )
        else:
            yield Remark(
                "Photos without predictions, left out ({count}): {names}.", **_listed(bare)
            )


def of_labels(
    photos: dict[str, Member], predicted: Collection[str], labels: LabelSet
) -> Iterator[Remark]:
    sources = {stem: objects.source for stem, objects in labels.photos.items()}
    sources |= {stem: str(error.values["file"]) for stem, error in labels.unread.items()}
    if unpaired := [source for stem, source in sources.items() if stem not in photos]:
        yield Remark("Labels without a photo, left out ({count}): {names}.", **_listed(unpaired))
    if bare := [photos[stem].name for stem in predicted if stem not in sources]:
        if labels.sparse:
            yield Remark(
                "Photos without labels, taken to have no objects ({count}): {names}.",
                **_listed(bare),
            )
        else:
            yield Remark("Photos without labels, left out ({count}): {names}.", **_listed(bare))


def of_other_files(others: list[Member]) -> Iterator[Remark]:
    if names := [member.name for member in others]:
        yield Remark("Other files, not used ({count}): {names}.", **_listed(names))


def guesses(reading: Reading) -> Iterator[Remark]:
    used, guessed = reading.used, reading.guessed
    if "layout" in guessed:
        yield Remark("The layout is a guess: {value}.", value=used.layout)
    if "input_size" in guessed and used.input_size:
        yield Remark("The input size is a guess: {value}.", value="{}x{}".format(*used.input_size))
    if "fit" in guessed:
        yield Remark("The photo fit is a guess: {value}.", value=used.fit)
    if "box_format" in guessed:
        yield Remark("The box format is a guess: {value}.", value=used.box_format)


def _listed(names: list[str]) -> dict[str, object]:
    return {"count": len(names), "names": ", ".join(names)}
