"""Every cell of the map is what a run at that setting gives, and the advice is sound."""

from dataclasses import replace

import numpy as np
import pytest

from nms_core import Settings
from nms_core.settings import METHODS
from nms_core.tuning.advice import Goal, advise, best_cell
from nms_core.tuning.matching import FALSE, match
from nms_core.tuning.metrics import judge
from nms_core.tuning.sweep import CONFS, sweep
from tests.tuning import helpers

OPTIONS = [{}, {"agnostic": True, "multi_label": True, "max_det": 4, "max_nms": 25}]
CASES = [
    *(Settings(method=method, **more) for method in METHODS for more in OPTIONS),
    Settings(merge=True),
    Settings(merge=True, redundant=False, method="diou", classes=(0, 2)),
    Settings(max_wh=5),
]


def assert_every_cell(pairs, settings):
    swept = sweep(helpers.dataset_of(pairs), settings)
    assert swept.total.right.shape == (13, 100)
    for cell in np.ndindex(13, 100):
        right, false = np.zeros((2, len(pairs), len(helpers.NAMES)), int)
        for image, (capture, labels) in enumerate(pairs):
            detections = helpers.direct_run(capture, swept.settings(cell))
            found, classes = match(detections, labels, np.array([0.5]))[:, 0], detections[:, 5]
            np.add.at(right[image], classes[found >= 0].astype(int), 1)
            np.add.at(false[image], classes[found == FALSE].astype(int), 1)
        for tally, axis in ((swept.by_image, 1), (swept.by_class, 0)):
            assert tally.right[cell].tolist() == right.sum(axis).tolist(), cell
            assert tally.false[cell].tolist() == false.sum(axis).tolist(), cell


@pytest.mark.parametrize("case", range(len(CASES)))
def test_every_cell_equals_a_direct_run(case):
    layout = "yolov8" if case % 3 == 2 else "yolov5"
    assert_every_cell(helpers.random_set(case, images=2, layout=layout), CASES[case])


def test_also_where_a_score_is_above_its_objectness():
    assert_every_cell(helpers.random_set(1, images=2, most=1.5), Settings())


def test_a_tie_goes_to_the_higher_confidence_and_then_the_nearer_iou():
    ratings = np.array([[1, 1, 0], [1, 1, 0], [1, 0, 0.5]])
    assert best_cell(ratings, np.array([-2.0, -1, 0])) == (1, 1)


@pytest.fixture(scope="module")
def dataset():
    return helpers.dataset_of(helpers.random_set(3, images=80))


def advice_for(dataset, settings, goal):
    swept = sweep(dataset, settings)
    return swept, advise(swept, judge(dataset, settings), goal)


def test_a_pooled_sweep_has_the_same_map(dataset):
    swept = sweep(dataset, Settings())
    assert np.array_equal(swept.pooled().total.f1, swept.by_image.pooled().f1)
    assert swept.pooled().by_image.right.size == 13 * 100


def test_a_real_gain_is_told_from_noise(dataset):
    swept, advice = advice_for(dataset, Settings(0.05, 0.9), Goal())
    assert advice.best.f1 == swept.total.f1.max()
    assert 0 < advice.gain.low < advice.gain.value < advice.gain.high
    assert advice.plateau[advice.cell] and not advice.plateau[-1, 5]
    again = advice_for(dataset, swept.settings(advice.cell), Goal())[1]
    assert again.gain.value <= 0 and again.gain.low <= 0


def test_the_choice_is_not_scored_on_the_images_that_made_it():
    """Near the optimum, the best cell always looks better. Unseen images mostly disagree."""
    start = replace(Settings(), conf_thres=0.5, iou_thres=0.3)
    found = [
        advice_for(helpers.dataset_of(helpers.random_set(seed, images=10)), start, Goal())[1]
        for seed in range(20)
    ]
    flattering = np.mean([advice.best.f1 - advice.now.f1 for advice in found])
    assert np.mean([advice.gain.value for advice in found]) < flattering / 2


def test_the_best_recall_at_a_precision_floor(dataset):
    swept, advice = advice_for(dataset, Settings(), Goal(0.4))
    meets = swept.total.precision >= 0.4
    assert advice.reached and advice.best.precision >= 0.4
    assert advice.best.recall == swept.total.recall[meets].max() < swept.total.recall.max()
    assert not (advice.plateau & ~meets).any()
    assert CONFS[advice.cell[1]] == swept.settings(advice.cell).conf_thres
    assert not advice_for(dataset, Settings(), Goal(1.0))[1].reached
