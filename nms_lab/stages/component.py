"""Putting the Pipeline page's viewer on the page."""

from nms_core.predictions import Predictions
from nms_lab import state
from nms_lab.i18n import _, ngettext
from nms_lab.options import from_query, index_in, to_query
from nms_lab.stages.place import KEYS, MOST_PRIORS, Stage, priors_in
from nms_lab.viewer.component import mount


def pipeline_viewer() -> None:
    visit, place = state.visit(), state.place(*KEYS)
    if visit.followed is not None:
        _check(place, visit.scene.capture.predictions)
    elif place.get("scene", visit.scene_key) != visit.scene_key:
        place |= {"row": "", "cls": "", "prior": ""}  # they belong to another photo
    place["scene"] = visit.scene_key

    def take(query: dict[str, str]) -> None:
        visit.settings = from_query(query)[0]
        visit.place |= {key: query[key] for key in ("scene", *KEYS)}

    start = {key: place.get(key, "") for key in ("scene", *KEYS)}
    mount("pipeline", to_query(visit.settings) | start, take, words=_words(), most=MOST_PRIORS)


def _check(place: dict[str, str], predictions: Predictions) -> None:
    priors = len(priors_in(place, predictions.class_count))
    state.check_place(
        stage=index_in(place, "stage", len(Stage)) is not None,
        row=index_in(place, "row", predictions.row_count + priors) is not None,
        cls=index_in(place, "cls", predictions.class_count) is not None,
        prior=priors == len(place["prior"].split(";")),
    )


def _words() -> dict[str, str]:
    return {
        "loading": _("Loading PyTorch, which runs these stages. This takes a few seconds, once."),
        "stages": _("Stages"),
        "skipped": _("skipped"),
        "remain": _("remain"),
        "lost": _("lost here"),
        "followed": _("followed"),
        "changed": _("changed"),
        "photo": _("The boxes after this stage"),
        "copies": _("Each class's copy of the photo"),
        "follow": _("Follow row"),
        "followHint": _("or click a box"),
        "row": ngettext("row", "rows", 1),
        "class": _("class"),
        "noRows": _("No rows."),
        "add": _("Add"),
        "clear": _("Clear"),
        "useOffset": _("Use an offset"),
    }
