"""What the page should show for a sample, from its file and torchvision alone."""

from dataclasses import dataclass

import numpy as np
import torch
from torchvision import ops

from benchmarks.browser import ROOT

SAMPLE_DATA = ROOT / "sample_data"


def arrays(scene):
    with np.load(SAMPLE_DATA / f"{scene}.npz") as file:
        return dict(file)


@dataclass
class Reference:
    file: dict
    boxes: torch.Tensor  # the candidates, best first
    scores: torch.Tensor
    classes: torch.Tensor
    keep: list

    @property
    def counts(self):
        return {"candidates": len(self.boxes), "kept": len(self.keep)}

    @property
    def photo(self):
        return self.file["photo"].tolist()

    def name(self, rank):
        return str(self.file["names"][int(self.classes[rank])])

    def label(self, rank):
        return f"{self.name(rank)} {self.scores[rank]:.2f}"

    def corners(self, rank):
        """In the photo's pixels, clipped."""
        points = self.boxes[rank].numpy().reshape(2, 2) - self.file["padding"]
        points = points * self.file["photo"] / self.file["resized"]
        return points.clip(0, self.file["photo"]).ravel().tolist()

    def overlaps(self, rank):
        """With each candidate of the same class; 0 with the others."""
        same = self.classes == self.classes[rank]
        return ops.box_iou(self.boxes[rank][None], self.boxes)[0] * same


def reference(scene="horse_herd", conf=0.25, iou=0.45, multi_label=False, only=None):
    file = arrays(scene)
    raw = torch.from_numpy(file["prediction"][0]).float()
    if file["layout"] == "yolov8":
        raw, table = raw.T, raw.T[:, 4:]
    else:
        table = raw[:, 5:] * raw[:, 4:5]
    passing = table > conf
    if not multi_label:
        passing &= torch.arange(table.shape[1]) == table.argmax(1, keepdim=True)
    if only is not None:
        passing &= torch.from_numpy(np.isin(file["names"], only))
    scores, order = table[passing].sort(descending=True, stable=True)
    rows, classes = passing.nonzero()[order].T
    boxes = ops.box_convert(raw[rows, :4], "cxcywh", "xyxy")
    keep = []
    for cls in classes.unique():
        ranks = (classes == cls).nonzero()[:, 0]
        keep += ranks[ops.nms(boxes[ranks], scores[ranks], float(np.float32(iou)))].tolist()
    return Reference(file, boxes, scores, classes, sorted(keep))
