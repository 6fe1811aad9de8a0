"""The Tune page's left side: the settings, under totals that follow them."""

from nms_lab import state
from nms_lab.colours import PALETTE
from nms_lab.i18n import class_name
from nms_lab.matching import MATCH, match_iou_in
from nms_lab.options import from_query, to_query
from nms_lab.tune.study import Study
from nms_lab.viewer.component import mount, shown_option


def panel(study: Study) -> None:
    visit = state.visit()

    def take(query: dict[str, str]) -> None:
        visit.settings, visit.match_iou = (
            from_query(query)[0],
            match_iou_in(query) or visit.match_iou,
        )

    classes = [
        {"id": cls, "name": class_name(name), "colour": PALETTE[-1]}
        for cls, name in enumerate(study.dataset.names)
    ]
    mount(
        "tune",
        to_query(visit.settings) | {"match": str(visit.match_iou)},
        take,
        scene=study.key,
        classes=classes,
        match=shown_option(MATCH) if study.dataset.labelled else None,
    )
