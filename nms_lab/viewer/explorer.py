"""The Explore page's viewer."""

from typing import Any

from nms_lab import devices, state
from nms_lab.i18n import _
from nms_lab.matching import MATCH, match_iou_in
from nms_lab.options import from_query, index_in, to_query
from nms_lab.viewer.component import mount, shown_option


def explorer() -> None:
    """The viewer on the visitor's scene. It reports the settings when a change is finished."""
    visit = state.visit()

    def take(query: dict[str, str]) -> None:
        visit.settings = from_query(query)[0]
        visit.device = devices.device_in(query)
        visit.show_labels = query.get("labels") == "1"
        visit.match_iou = match_iou_in(query) or visit.match_iou
        visit.place.pop("object", None)

    labelling = {"labels": str(int(visit.show_labels)), "match": str(visit.match_iou)}
    mount(
        "explore",
        to_query(visit.settings) | labelling | {"device": visit.device},
        take,
        words=_words(),
        labels=visit.scene.labels and _labels_data(visit),
        object=_opened_label(visit),
    )


def _opened_label(visit: state.Visit) -> int | None:
    labels, place = visit.scene.labels, state.place("object")
    label = index_in(place, "object", len(labels.boxes) if labels else 0)
    state.check_place(object=label is not None)
    return label


def _labels_data(visit: state.Visit) -> dict[str, Any]:
    words = {
        "labels": _("Labels") if visit.shown_upload else _("Labels (model-labelled)"),
        "right": _("right"),
        "duplicate": _("duplicate"),
        "wrong_class": _("wrong class"),
        "false": _("false"),
        "ignored": _("not counted"),
        "missed": _("missed"),
        "nextMiss": _("Show the next missed object, and why it is missing."),
        "found": _("label"),
        "region": _("crowd"),
    }
    return {"words": words, "match": shown_option(MATCH)}


def _words() -> dict[str, str]:
    return {
        "before": _("Before"),
        "after": _("After"),
        "winner": _("winner"),
        "stays": _("stays"),
        "done": _("decided"),
        "intersection": _("intersection"),
        "union": _("union"),
        "smaller": _("smaller box"),
        "distance": _("d: between centres"),
        "diagonal": _("c: enclosing diagonal"),
        "faded": _("faded"),
        "device": _("Device"),
        "zoomHint": _("Scroll to zoom, drag to pan"),
        "table": _("Table ↓"),
        "first": _("First"),
        "play": _("Play"),
        "pause": _("Pause"),
        "last": _("Last"),
        "step": _("Step"),
        "speed": _("Speed"),
        "slow": _("Slow mode"),
        "slowHelp": _("Split each iteration into pick, compare and remove."),
        "pick": _("pick"),
        "compare": _("compare"),
        "remove": _("remove"),
        "soften": _("soften"),
        "emptyQueue": _("Nothing is waiting."),
        "code": _("The loop"),
        "apply": _("Apply"),
    }
