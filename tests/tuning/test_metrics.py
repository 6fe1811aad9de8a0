"""Matching and the metrics, against pycocotools and by hand."""

from dataclasses import replace

import numpy as np
import pytest

from nms_core import Settings, pipeline
from nms_core.backends import cpu
from nms_core.predictions import Predictions
from nms_core.tuning.matching import Mark, review
from nms_core.tuning.metrics import judge, map_at
from nms_core.tuning.pool import Pool
from tests.core import oracle
from tests.core.helpers import assert_same_detections, random_case
from tests.tuning import helpers


@pytest.mark.parametrize("layout", ["yolov5", "yolov8"])
def test_a_pool_gives_what_the_whole_tensor_gives(layout):
    for seed in range(300):
        image, settings = random_case(seed, layout)[:2]
        pool = Pool.of(Predictions(image, layout), settings.conf_thres / 2)
        found = pipeline.finish(cpu, pool.candidates(settings), settings, trace=False).detections
        expected = oracle.post_process(image, settings, layout).detections
        assert_same_detections(found, expected, settings.merge, f"seed {seed}")


@pytest.mark.parametrize("seed", range(12))
def test_every_metric_agrees_with_pycocotools(seed):
    # From seed 9, an image has more than the 100 detections of a class that mAP reads.
    pairs = helpers.random_set(seed, rows=60 if seed < 9 else 400)
    settings = Settings(0.001, (0.3, 0.6, 1.0)[min(seed // 4, 2)], multi_label=bool(seed % 2))
    truth, dataset = helpers.as_coco(pairs), helpers.dataset_of(pairs)
    results = helpers.results_of(enumerate(helpers.direct_run(c, settings) for c, _ in pairs))
    assert map_at(dataset, settings) == pytest.approx(helpers.pycocotools(truth, results)[:2])
    right, false = helpers.pycocotools(truth, results, most=300)[2:]
    objects = sum(not each["iscrowd"] for each in truth["annotations"])
    total = judge(dataset, settings).total
    assert total == (right, false, objects)
    precision, recall = right / (right + false), right / objects
    assert total.f1 == pytest.approx(2 * precision * recall / (precision + recall))


def test_each_kind_of_mark():
    labels = helpers.labels_of(
        [[0, 0, 10, 10], [20, 0, 30, 10], [0, 50, 100, 100]], [0, 1, 0], [False, False, True]
    )
    detections = [
        [0, 0, 10, 5, 0.9, 0],  # IoU exactly 0.5, which is enough
        [0, 0, 10, 10, 0.8, 0],  # better placed, but too late
        [20, 0, 30, 10, 0.7, 0],
        [40, 0, 50, 10, 0.6, 0],
        [10, 60, 20, 70, 0.5, 0],  # inside the crowd
        [10, 60, 20, 70, 0.4, 1],  # the crowd is of another class
        [40, 0, 50, 10, 0.3, 2],  # a class that nobody labelled
    ]
    labels = replace(labels, scored=np.array([True, True, False]))
    found = review(np.array(detections, np.float32), labels)
    marks = "RIGHT DUPLICATE WRONG_CLASS FALSE IGNORED FALSE IGNORED"
    assert found.marks == [Mark[name] for name in marks.split()]
    assert found.about[:3].tolist() == [0, 0, 1]
    assert found.missed.tolist() == [1]


def test_an_image_without_objects_counts_its_false_boxes():
    ((capture, _),) = helpers.random_set(0, images=1)
    total = judge(helpers.dataset_of([(capture, helpers.labels_of([], []))]), Settings()).total
    assert total == (0, len(helpers.direct_run(capture, Settings())), 0)
    assert total.false > 0 and total.precision == total.recall == total.f1 == 0
