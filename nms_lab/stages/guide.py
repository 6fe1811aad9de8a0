"""Answers to the Pipeline page's questions."""

from typing import TYPE_CHECKING

from nms_core.scene import Capture
from nms_lab.options import from_query
from nms_lab.stages.place import priors_in
from nms_lab.viewer.storyboard import Message

if TYPE_CHECKING:
    from nms_lab.stages.tour import Tour


class Guide:
    """Keeps one viewer's last tour, so that a change of stage or of row runs nothing again."""

    def __init__(self) -> None:
        self.tour: Tour | None = None

    def answer(self, capture: Capture, question: Message) -> Message:
        # These import torch, which takes seconds, and which no other page needs.
        from nms_lab.stages.frame import frame
        from nms_lab.stages.tour import Tour

        query = question["settings"]
        priors = priors_in(query, capture.predictions.class_count)
        tour = self.tour = Tour.of(capture, from_query(query)[0], priors, self.tour)
        match question["ask"]:
            case "stageRow":
                fate = tour.trace.fate(question["row"], question["cls"])
                return {"cards": [tour.view.card(fate)]}
            case "stageSpot":
                point = capture.geometry.point_to_network(question["x"], question["y"])
                return {"rows": [fate.row for fate in tour.trace.best_rows(1, point)]}
            case _:
                return frame(tour, query)
