"""Putting the Pipeline page's viewer on the page."""

from nms_lab import state
from nms_lab.i18n import _
from nms_lab.options import from_query, to_query
from nms_lab.stages.place import KEYS, MOST_PRIORS
from nms_lab.viewer.component import mount


def pipeline_viewer() -> None:
    visit = state.visit()
    if visit.place.get("scene", visit.scene_key) != visit.scene_key:
        visit.place |= {"row": "", "cls": "", "prior": ""}  # they belong to another photo
    visit.place["scene"] = visit.scene_key

    def take(query: dict[str, str]) -> None:
        visit.settings = from_query(query)[0]
        visit.place |= {key: query[key] for key in ("scene", *KEYS)}

    place = {key: visit.place.get(key, "") for key in ("scene", *KEYS)}
    mount("pipeline", to_query(visit.settings) | place, take, words=_words(), most=MOST_PRIORS)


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
        "row": _("row"),
        "class": _("class"),
        "noRows": _("No rows."),
        "add": _("Add"),
        "clear": _("Clear"),
        "useOffset": _("Use an offset"),
    }
