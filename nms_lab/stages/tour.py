"""One scene at one setting, with its prior labels: the trace, and the tensor after each stage."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from nms_core import Settings, Trace, boxes
from nms_core.backends import tensors
from nms_core.predictions import Predictions, prior_rows
from nms_core.scene import Capture
from nms_lab.i18n import class_name
from nms_lab.stages.place import Prior
from nms_lab.stages.sheets import Sheet, sheets
from nms_lab.viewer.frames import View


@dataclass(frozen=True, eq=False)
class Tour:
    original: Capture
    settings: Settings
    priors: tuple[Prior, ...]
    capture: Capture  # with the prior labels as its last rows

    @classmethod
    def of(
        cls,
        capture: Capture,
        settings: Settings,
        priors: tuple[Prior, ...] = (),
        last: Self | None = None,
    ) -> Self:
        """Whatever `last` has worked out, and is still true, is used again."""
        if last and last.original is capture and last.priors == priors:
            return last if last.settings == settings else replace(last, settings=settings)
        return cls(capture, settings, priors, _with_priors(capture, priors))

    @cached_property
    def view(self) -> View:
        return View(self.capture, self.settings)

    @property
    def trace(self) -> Trace:
        return self.view.trace

    @property
    def first_prior(self) -> int:
        """The row of the first prior label."""
        return self.original.predictions.row_count

    @cached_property
    def sheets(self) -> list[Sheet]:
        """The raw rows, and then one for each stage."""
        return sheets(self.trace, self.first_prior)

    def name(self, cls: int) -> str:
        return class_name(self.capture.names[cls])


def _with_priors(capture: Capture, priors: tuple[Prior, ...]) -> Capture:
    if not priors:
        return capture
    raw, to_network = capture.predictions, capture.geometry.point_to_network
    corners = np.array([to_network(x1, y1) + to_network(x2, y2) for _, x1, y1, x2, y2 in priors])
    labels = np.column_stack([[prior.cls for prior in priors], boxes.centres(corners, "xyxy")])
    rows = prior_rows(labels, raw.class_count, raw.layout)
    values = tensors.append_rows(tensors.load(raw.values), rows, raw.layout)
    return replace(capture, predictions=Predictions(values.contiguous().numpy(), raw.layout))
