"""Several settings on one scene: what each keeps, and why it lost what another kept."""

from collections.abc import Sequence

from nms_lab.i18n import _, ngettext
from nms_lab.viewer.frames import Identity, View
from nms_lab.viewer.storyboard import Message

LOSSES_EXPLAINED = 30
LETTERS = "ABCD"


def compare(views: Sequence[View]) -> Message:
    kept = [view.detections() for view in views]
    everywhere = set(kept[0]).intersection(*kept[1:])
    anywhere = {who: mark for side in reversed(kept) for who, mark in side.items()}
    sides = []
    for view, own in zip(views, kept, strict=True):
        lost = [who for who in anywhere if who not in own]
        lost.sort(key=lambda who: -view.trace.predictions.scores(who[0])[who[1]])
        extra = len(own) - len(everywhere)
        sides.append(
            view.summary()
            | {
                "kept": [mark | {"disputed": who not in everywhere} for who, mark in own.items()],
                "lost": [anywhere[who] for who in lost],
                "reasons": [_reason(view, who, kept) for who in lost[:LOSSES_EXPLAINED]],
                "verdict": _verdict(extra, len(lost)),
            }
        )
    return {"sides": sides}


def _reason(view: View, who: Identity, kept: Sequence[dict[Identity, Message]]) -> Message:
    keepers = ", ".join(letter for letter, side in zip(LETTERS, kept, strict=False) if who in side)
    return view.card(view.trace.fate(*who)) | {"keepers": _("kept by {sides}", sides=keepers)}


def _verdict(extra: int, lost: int) -> str:
    if not extra and not lost:
        return _("Every side keeps the same boxes.")
    if not lost:
        return ngettext(
            "Loses nothing, and keeps {count} box that another side loses.",
            "Loses nothing, and keeps {count} boxes that another side loses.",
            extra,
        )
    return ngettext(
        "Loses {count} box that another side keeps:",
        "Loses {count} boxes that another side keeps:",
        lost,
    )
