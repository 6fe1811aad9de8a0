"""The matching IoU as users meet it. It judges detections, and is no setting of NMS."""

from collections.abc import Mapping

from nms_core.tuning.matching import MATCH_IOU
from nms_lab.i18n import N_
from nms_lab.options import Option

MATCH = Option(
    "match",
    "match_iou",
    "slider",
    N_("Matching IoU"),
    N_("A detection finds a label that it overlaps this much. NMS does not use it."),
    span=(0.05, 0.95),
)


def match_iou_in(query: Mapping[str, str]) -> float | None:
    """The matching IoU that a query holds, or None if it makes no sense."""
    try:
        value = float(query.get(MATCH.key, MATCH_IOU))
    except ValueError:
        return None
    return value if 0 < value <= 1 else None
