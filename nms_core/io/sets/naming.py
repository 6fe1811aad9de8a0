"""Names for the classes of a detector whose files have only numbers."""

from typing import NamedTuple

from nms_core.io.files import File
from nms_core.io.labels.classes import shared_classes
from nms_core.io.labels.objects import LabelSet
from nms_core.io.names import COCO_NAMES, read_names
from nms_core.reading import Remark

Names = tuple[str, ...]
Named = tuple[Names, tuple[Remark, ...]]


class Offer(NamedTuple):
    """The names that came with the set."""

    names: Names = ()
    by_number: bool = False  # they are numbered as a detector's are, which COCO's need not be

    def taken(self, usual: Names, count: int, at_least: bool) -> Named:
        """For `count` classes, or `at_least` that many where files show only what was found."""
        enough = at_least and self.by_number and count < len(self.names)
        if not (count == len(self.names) or enough) or (usual == COCO_NAMES and self._are_cocos()):
            return usual, ()
        remark = Remark(
            "The predictions have no class names, so these were taken, in this order: {names}.",
            names=", ".join(self.names),
        )
        return self.names, (remark,)

    def _are_cocos(self) -> bool:
        """Perhaps in another order than a detector's, so they must be paired by name."""
        return 2 * len(shared_classes(self.names, COCO_NAMES)) > len(COCO_NAMES)


def offer_of(names: File | None, labels: LabelSet | None) -> Offer:
    if names is not None:
        return Offer(read_names(names), by_number=True)
    return Offer(labels.vocabulary or ()) if labels else Offer()


def with_unseen(names: Names, labels: LabelSet | None) -> Named:
    """A list names only what was found. A class that never was is missed, not unknown."""
    theirs = labels.names if labels and not labels.numbered else ()
    shared = shared_classes(theirs, names)
    unseen = tuple(name for name in theirs if name not in shared)
    if not shared or not unseen:
        return names, ()
    remark = Remark(
        "No prediction has these classes, so their objects count as missed: {names}.",
        names=", ".join(unseen),
    )
    return names + unseen, (remark,)
