"""The Compare page's viewer."""

from nms_lab import state
from nms_lab.i18n import _
from nms_lab.options import from_query, to_query
from nms_lab.viewer.comparison import LETTERS
from nms_lab.viewer.component import mount


def comparer() -> None:
    """The viewer with several sides. The first has the settings that Explore has."""
    visit = state.visit()

    def take(queries: list[dict[str, str]]) -> None:
        first, *rivals = (from_query(query)[0] for query in queries[: len(LETTERS)])
        visit.settings, visit.rivals = first, tuple(rivals)

    sides = [to_query(side) | {"device": visit.device} for side in visit.sides]
    mount("compare", sides, take, words=_words())


def _words() -> dict[str, str]:
    return {
        "agreed": _("every side keeps it"),
        "disputed": _("kept here, lost elsewhere"),
        "lost": _("lost here, kept elsewhere"),
        "addSide": _("Add a side"),
        "removeSide": _("Remove this side"),
    }
