"""Small labelled sets, and answers that owe nothing to the tuning code."""

import contextlib
import io

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from nms_core import non_max_suppression
from nms_core.geometry import Geometry
from nms_core.image_set import ImageSet, Item
from nms_core.labels import Labels
from nms_core.predictions import Predictions
from nms_core.scene import Capture
from nms_core.tuning.dataset import load
from tests.core.helpers import in_layout

NAMES = ("cat", "dog", "hen")
GEOMETRY = Geometry.centred((200, 150), (100, 100))


def labels_of(boxes, classes, crowd=None):
    crowd = np.zeros(len(classes), bool) if crowd is None else np.array(crowd, bool)
    boxes = np.array(boxes, float).reshape(-1, 4)
    return Labels(boxes, np.array(classes, np.int64), crowd, crowd, np.ones(len(NAMES), bool))


def dataset_of(pairs):
    items = (Item(f"{i:04}", lambda pair=pair: pair, None, None) for i, pair in enumerate(pairs))
    return load(ImageSet(tuple(items), NAMES, labelled=True))


def random_image(rng, layout="yolov5", rows=60, most=1.0):
    """Rows around a few objects. Coarse values make ties, and scores that equal a threshold."""
    count = rng.integers(0, 6)
    centres = np.hstack(
        [rng.integers(25, 75, (count + 1, 2)), rng.integers(4, 16, (count + 1, 2)) * 2]
    )
    classes, which = rng.integers(0, len(NAMES), count + 1), rng.integers(0, count + 1, rows)
    chances = rng.choice([0, 0.1, 0.5], (rows, len(NAMES)))
    chances[np.arange(rows), classes[which]] = rng.choice([0.2, 0.5, 0.75, most], rows)
    jitter = rng.integers(-2, 3, (rows, 4)) * 2
    table = np.column_stack([centres[which] + jitter, rng.integers(0, 11, rows) / 10, chances])
    corners = np.hstack([centres[:, :2] - centres[:, 2:] / 2, centres[:, :2] + centres[:, 2:] / 2])
    labels = labels_of(GEOMETRY.to_photo(corners[:count]), classes[:count], rng.random(count) < 0.2)
    predictions = Predictions(in_layout(table.astype(np.float32), layout), layout)
    return Capture(predictions, GEOMETRY, NAMES), labels


def random_set(seed, images=6, **options):
    rng = np.random.default_rng(seed)
    return [random_image(rng, **options) for _ in range(images)]


def direct_run(capture, settings):
    raw = capture.predictions
    (found,) = non_max_suppression(raw.batch, **vars(settings), layout=raw.layout)
    return capture.in_photo(found)


def as_coco(pairs):
    annotations = [
        {"image_id": image, "category_id": int(cls), "bbox": _bbox(box), "iscrowd": int(crowd)}
        for image, (_, labels) in enumerate(pairs)
        for box, cls, crowd in zip(labels.boxes, labels.classes, labels.crowd, strict=True)
    ]
    return {
        "images": [{"id": image} for image in range(len(pairs))],
        "categories": [{"id": cls} for cls in range(len(NAMES))],
        "annotations": [each | {"id": i + 1, "area": 1} for i, each in enumerate(annotations)],
    }


def results_of(detections_by_id, categories=range(100)):
    return [
        {"image_id": image, "category_id": int(categories[int(cls)]), "bbox": _bbox(box)}
        | {"score": score}
        for image, detections in detections_by_id
        for *box, score, cls in detections.tolist()
    ]


def _bbox(box):
    return [box[0], box[1], box[2] - box[0], box[3] - box[1]]


def pycocotools(truth, results, most=100):
    """mAP, mAP50, and the right and the false detections at IoU 0.5."""
    if not results:
        return 0.0, 0.0, 0, 0
    with contextlib.redirect_stdout(io.StringIO()):
        coco = COCO()
        coco.dataset = {"info": {}} | truth
        coco.createIndex()
        run = COCOeval(coco, coco.loadRes(results), "bbox")
        run.params.areaRng, run.params.maxDets = run.params.areaRng[:1], [most]
        run.evaluate()
        run.accumulate()
    precision = run.eval["precision"]
    matched, ignored = (
        np.concatenate([image[key][0] for image in run.evalImgs if image]).astype(bool)
        for key in ("dtMatches", "dtIgnore")
    )
    means = (part[part > -1].mean() for part in (precision, precision[0]))
    return *means, int((matched & ~ignored).sum()), int((~matched & ~ignored).sum())
