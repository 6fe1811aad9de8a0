"""Which predictions belong to the photos, and in which form they are."""

from dataclasses import replace

from nms_core.errors import InputError
from nms_core.io import tables, tensors
from nms_core.io.labels.objects import LabelSet
from nms_core.io.members import Member, by_stem
from nms_core.io.progress import Progress
from nms_core.io.sets import lists
from nms_core.io.sets.arrays import open_arrays
from nms_core.io.sets.naming import Offer
from nms_core.io.sets.outputs import Outputs
from nms_core.reading import Hints, Remark


def find_outputs(
    members: list[Member],
    photos: dict[str, Member],
    offer: Offer,
    labels: LabelSet | None,
    hints: Hints,
    progress: Progress,
) -> Outputs:
    own = by_stem(member for member in members if member.stem in photos)
    rest = [member for member in members if member.stem not in photos]
    shared, errors = _shared_lists(rest, photos, labels, hints)
    if not own and not shared:
        raise errors[0] if errors else _why_none_pair(rest, next(iter(photos.values())))
    arrays = {stem: raw for stem, raw in own.items() if raw.suffix in tensors.SUFFIXES}
    listed = [raw.name for stem, raw in own.items() if stem not in arrays] + list(shared)
    if arrays and listed:
        raise InputError(
            "There are two sets of predictions, {first} and {second}. Give only one of them.",
            first=next(iter(arrays.values())).name,
            second=listed[0],
        )
    if arrays:
        pairs = {stem: (raw, photos[stem]) for stem, raw in sorted(arrays.items())}
        outputs = open_arrays(pairs, offer, hints, progress)
    else:
        outputs = lists.open_lists(own, list(shared.values()), offer, labels, hints, progress)
    unpaired = [member.name for member in rest if member.name not in shared] + outputs.unpaired
    # Beside another shared list, one that is unreadable leaves photos without their boxes.
    said = tuple(Remark(error.template, **error.values) for error in errors if shared)
    return replace(outputs, unpaired=unpaired, remarks=outputs.remarks + said)


def _shared_lists(
    members: list[Member], photos: dict[str, Member], labels: LabelSet | None, hints: Hints
) -> tuple[dict[str, lists.Shared], list[InputError]]:
    """A list that is named after no photo may have rows for many."""
    found, errors = {}, []
    for member in members:
        if member.suffix in tensors.SUFFIXES:
            continue
        try:
            shared = lists.read_shared(member, photos, labels, hints)
            if shared and shared.rows:
                found[member.name] = shared
            elif shared:
                errors.append(no_pairs(shared.unpaired[0], next(iter(photos.values())).name))
        except InputError as error:
            errors.append(error)
    return found, errors


def _why_none_pair(members: list[Member], photo: Member) -> InputError:
    """A lone list without rows names no photo at all, so the names are not at fault."""
    first, *others = members
    if others or first.suffix in tensors.SUFFIXES or tables.read_table(first.read()).rows:
        return no_pairs(first.name, photo.name)
    return InputError(
        "{file} lists no boxes. Save the results again, with a lower confidence.", file=first.name
    )


def no_pairs(file: str, photo: str) -> InputError:
    return InputError(
        "No names pair up: there is {file}, for example, but the photos are named like {photo}. "
        "Files pair by their name without its ending.",
        file=file,
        photo=photo,
    )
