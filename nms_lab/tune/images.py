"""The pictures behind the numbers: the worst images, and what changes between two settings."""

import numpy as np
import streamlit as st

from nms_core import Settings
from nms_core.tuning.matching import FALSE
from nms_core.tuning.metrics import Judged
from nms_lab import state
from nms_lab.i18n import _, class_name, ngettext
from nms_lab.narration import advice as wording
from nms_lab.options import DEFAULTS
from nms_lab.tune import choices, gallery
from nms_lab.tune.gallery import Tile
from nms_lab.tune.recommendation import advice_for
from nms_lab.tune.study import Study
from nms_lab.widgets import plain_text


def worst_images(study: Study) -> None:
    visit = state.visit()
    judged = study.judged(visit.settings, visit.match_iou)
    counts = judged.by_image().at(0)

    def tile(image: int) -> Tile:
        entry = study.dataset.entries[image]
        boxes, found = judged.of_image(image)
        missed = np.setdiff1d(np.flatnonzero(~entry.labels.ignored), found)
        layers = [
            (boxes[found >= 0], gallery.RIGHT),
            (boxes[found == FALSE], gallery.FALSE),
            (gallery.labelled(entry, missed.tolist()), gallery.MISSED),
        ]
        errors = _("{missed} missed, {false} false", missed=len(missed), false=counts.false[image])
        return Tile(entry, f"{errors}\n{entry.item.stem}", layers)

    worst = _largest_first(counts.missed + counts.false)
    if not worst:
        plain_text(_("No image has a miss or a false box."), "hint")
        return
    gallery.legend(("right", _("right")), ("false", _("false")), ("missed", _("missed")))
    gallery.gallery(worst, tile, "worst")


def changes(study: Study) -> None:
    visit = state.visit()
    other = _other_settings(study)
    plain_text(wording.difference(visit.settings, other), "hint")
    now, then = (study.judged(each, visit.match_iou) for each in (visit.settings, other))
    (_objects if study.dataset.labelled else _box_counts)(now, then)


def _other_settings(study: Study) -> Settings:
    visit, pinned = state.visit(), st.session_state.get("pinned")
    titles = {"recommended": _("To the recommended settings")} if study.dataset.labelled else {}
    titles["default"] = _("To the default settings")
    if pinned:
        titles["pinned"] = _("To the pinned settings")
    with st.container(horizontal=True):
        chosen = choices.dropdown("other", _("Compare"), titles, width=280, filter_mode=None)
        st.button(
            _("Pin the current settings"),
            on_click=lambda: st.session_state.update(pinned=visit.settings, other="pinned"),
        )
    if chosen == "recommended":
        swept = study.swept(visit.settings, visit.match_iou)
        advice = advice_for(study, swept)
        return swept.settings(advice.cell) if advice.finds_objects else visit.settings
    return pinned if pinned and chosen == "pinned" else DEFAULTS


def _objects(now: Judged, then: Judged) -> None:
    dataset, found_now, found_then = now.dataset, now.objects_found, then.objects_found
    gained, lost = sorted(found_then - found_now), sorted(found_now - found_then)
    plain_text(wording.trade(len(gained), len(lost), then.total.false - now.total.false), "lead")

    def tile(who: tuple[int, int]) -> Tile:
        image, label = who
        entry, won = dataset.entries[image], who in found_then
        name = class_name(dataset.names[entry.labels.classes[label]])
        title = _("gained: {name}", name=name) if won else _("lost: {name}", name=name)
        layer = gallery.labelled(entry, [label]), gallery.RIGHT if won else gallery.MISSED
        return Tile(entry, f"{title}\n{entry.item.stem}", [layer], label)

    # The smaller group first, or it would lie pages behind the other.
    if ordered := [who for group in sorted([gained, lost], key=len) for who in group]:
        gallery.gallery(ordered, tile, "objects")


def _box_counts(now: Judged, then: Judged) -> None:
    change = (then.by_image().boxes - now.by_image().boxes)[0]
    changed = _largest_first(np.abs(change))
    plain_text(
        ngettext(
            "The number of boxes changes in {count} image.",
            "The number of boxes changes in {count} images.",
            len(changed),
        ),
        "lead",
    )

    def tile(image: int) -> Tile:
        entry, own, other = (
            now.dataset.entries[image],
            now.of_image(image)[0],
            then.of_image(image)[0],
        )
        layers = [(other, gallery.MISSED), (own, gallery.RIGHT)]
        return Tile(entry, f"{len(own)} → {len(other)}\n{entry.item.stem}", layers)

    if changed:
        gallery.legend(("right", _("Now")), ("missed", _("with the other settings")))
        gallery.gallery(changed, tile, "counts")


def _largest_first(counts: np.ndarray) -> list[int]:
    return [image for image in np.argsort(-counts, kind="stable").tolist() if counts[image]]
