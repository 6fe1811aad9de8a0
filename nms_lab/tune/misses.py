"""The Tune page's misses: how many have each cause, and the objects behind each bar."""

from collections import Counter
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from nms_core.tuning.census import Case, Census, census
from nms_core.tuning.diagnosis import Cause
from nms_core.tuning.metrics import Judged
from nms_lab import charts, state
from nms_lab.i18n import _, class_name, error_text, ngettext, sentences
from nms_lab.narration.misses import CAUSES
from nms_lab.tune import choices, gallery
from nms_lab.tune.case import label_layer, open_case
from nms_lab.tune.study import Study
from nms_lab.widgets import plain_text

READ_UNASKED = 500  # images. More take too long to read again at every change of a setting
EVERY_CAUSE = "all"
CHOSEN, OTHERS = "#2B86C5", "#8794A366"


def misses(study: Study) -> None:
    visit = state.visit()
    judged = study.judged(visit.settings, visit.match_iou)
    if not judged.total.missed:
        plain_text(_("No object is missed."), "hint")
        return
    counted = _census(study, judged, visit.match_iou)
    if counted is None:
        return
    for error in counted.unread[:1]:
        plain_text(error_text(error), "problem")
    counts = Counter(case.cause for case in counted.cases)
    left, right = st.columns([4, 3])
    with right:
        with st.container(border=True, key="ceiling"):
            _ceiling(counted, judged)
        chosen = _choose_cause(counts)
    with left:
        _chart(counts, chosen)
    cases = [case for case in counted.cases if chosen in (EVERY_CAUSE, case.cause.value)]
    gallery.gallery(cases, partial(_tile, study), "misses", partial(open_case, study))


def _census(study: Study, judged: Judged, match_iou: float) -> Census | None:
    """None for a large set, until the visitor asks."""
    key = "misses", study.key, judged.settings, match_iou
    images = int((judged.by_image().at(0).missed > 0).sum())
    if images > READ_UNASKED and st.session_state.get("misses_asked") != key:
        said = _("{count} images have a miss, and each must be read again.", count=f"{images:,}")
        plain_text(said, "hint")
        st.button(_("Find the causes"), on_click=lambda: st.session_state.update(misses_asked=key))
        return None
    return study.remember(key, partial(census, judged, match_iou))


def _ceiling(counted: Census, judged: Judged) -> None:
    settings, floor = judged.settings, judged.dataset.floor
    ceiling, without_floor = f"{counted.ceiling(floor):.3f}", f"{counted.ceiling():.3f}"
    recall = f"{judged.total.recall:.3f}"
    said = _(
        "Recall is {recall}. No threshold gets past {ceiling}.", recall=recall, ceiling=ceiling
    )
    plain_text(said, "lead")
    if settings.multi_label:
        which = _("The other objects have no row near them that gives their class a score.")
    else:
        which = _("The other objects have no row near them with their class as its best.")
    row_floor = max(entry.row_floor for entry in judged.dataset.entries)
    notes = [
        (_("These files leave out the rows under {floor}.", floor=row_floor), row_floor > 0),
        (_("The class filter counts too."), settings.classes is not None),
        (_("Multi-label may raise this limit."), not settings.multi_label),
        (_("Merge can pass it, by moving a box to where no row is."), settings.merge),
        (
            _(
                "A confidence under {floor} would make it {ceiling}.",
                floor=floor,
                ceiling=without_floor,
            ),
            ceiling != without_floor,
        ),
    ]
    plain_text(sentences(which, *(note for note, applies in notes if applies)), "hint")


def _choose_cause(counts: Counter[Cause]) -> str:
    """The chart's click, for the keyboard too."""
    every = ngettext("{count} missed object", "All {count} missed objects", counts.total())
    titles = {EVERY_CAUSE: every} | {
        cause.value: f"{_(CAUSES[cause])} ({counts[cause]:,})" for cause in Cause if counts[cause]
    }
    return choices.dropdown("cause", _("Cause"), titles, filter_mode=None)


def _chart(counts: Counter[Cause], chosen: str) -> None:
    causes = [cause for cause in Cause if counts[cause]]
    key = f"causes_{chosen}"  # a new chart for each choice, so that it holds no stale selection

    def clicked() -> None:
        for point in st.session_state[key].selection.points[:1]:
            cause = causes[point["point_index"]].value
            st.session_state["cause"] = EVERY_CAUSE if cause == chosen else cause

    figure = go.Figure(layout={"hovermode": "y"})
    figure.add_bar(
        x=[counts[cause] for cause in causes],
        y=[_(CAUSES[cause]) for cause in causes],
        orientation="h",
        width=min(0.8, len(causes) / 6),  # a lone bar would fill the chart
        marker_color=[CHOSEN if chosen in (EVERY_CAUSE, c.value) else OTHERS for c in causes],
        texttemplate="%{x:,}",
        textposition="outside",
        hoverinfo="none",
    )
    figure.update_xaxes(
        visible=False, fixedrange=True, range=[0, max([0, *counts.values()]) * 1.15]
    )
    figure.update_yaxes(autorange="reversed", fixedrange=True, dtick=1)
    heading = _("Misses by cause. Click a bar or a picture.")
    figure.update_layout(title={"text": heading, "font": {"size": 14}})
    charts.show(figure, key, None, on_select=clicked, selection_mode="points")


def _tile(study: Study, case: Case) -> gallery.Tile:
    entry = study.dataset.entries[case.image]
    name = class_name(study.dataset.names[entry.labels.classes[case.label]])
    title = f"{name} · {_(CAUSES[case.cause])}"
    return gallery.Tile(entry, title, [label_layer(entry, case.label)], case.label)
