"""A small COCO detector from torchvision, stopped just before its own NMS."""

from http.client import HTTPException
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torchvision.models.detection import (
    SSDLite320_MobileNet_V3_Large_Weights,
    ssdlite320_mobilenet_v3_large,
)
from torchvision.ops import box_convert, clip_boxes_to_image

from nms_core.errors import InputError
from nms_core.geometry import Geometry
from nms_core.io.images import letterbox, size_of
from nms_core.io.names import COCO_IDS, COCO_NAMES
from nms_core.predictions import Predictions
from nms_core.scene import Capture, Image

WEIGHTS = SSDLite320_MobileNet_V3_Large_Weights.COCO_V1


class TorchvisionDetector:
    """SSDlite. Without a `model`, torch downloads the weights, once, into its cache."""

    def __init__(self, model: Any = None) -> None:
        self.model = (_pretrained() if model is None else model).eval()

    def capture(self, image: Image) -> Capture:
        """SSD stretches the photo to its input, with no padding."""
        geometry = Geometry.of("stretch", size_of(image), self.model.transform.fixed_size)
        rgb_planes = letterbox(image, geometry)[:, :, ::-1].transpose(2, 0, 1)
        corners, scores = self._decode(torch.from_numpy(rgb_planes.astype(np.float32) / 255))
        rows = torch.hstack([box_convert(corners, "xyxy", "cxcywh"), scores[:, COCO_IDS]])
        return Capture(Predictions(rows.T.contiguous().numpy(), "yolov8"), geometry, COCO_NAMES)

    @torch.no_grad()
    def _decode(self, planes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The model's own forward pass, up to where it starts to throw boxes away."""
        batch, _ = self.model.transform([planes])
        features = list(self.model.backbone(batch.tensors).values())
        head = self.model.head(features)
        (anchors,) = self.model.anchor_generator(batch, features)
        corners = self.model.box_coder.decode_single(head["bbox_regression"][0], anchors)
        # Unlike YOLO, SSD clips before NMS, and that changes the overlaps.
        clipped = clip_boxes_to_image(corners, batch.image_sizes[0])
        return clipped, head["cls_logits"][0].softmax(dim=1)


def _pretrained() -> Any:
    try:
        return ssdlite320_mobilenet_v3_large(weights=WEIGHTS, progress=False)
    except (OSError, HTTPException, RuntimeError) as error:  # the last is a wrong checksum
        raise InputError(
            "The detector's weights could not be downloaded. Check the internet connection and "
            "try again, or fetch {url} on another computer and put it in {folder}.",
            url=WEIGHTS.url,
            folder=Path(torch.hub.get_dir(), "checkpoints"),
        ) from error
