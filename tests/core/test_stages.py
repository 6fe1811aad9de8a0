"""Each stage on a scene small enough to work out on paper. The oracle is held to these too."""

import numpy as np
import pytest

from nms_core import Settings, non_max_suppression
from tests.core.helpers import assert_matches_oracle, raw

BOX, NEAR, FAR = [0, 0, 100, 100], [10, 0, 110, 100], [300, 300, 340, 340]


@pytest.fixture
def detect(backend):
    def run(batch, layout="yolov5", labels=(), **options):
        image = np.asarray(batch[0], np.float32)
        return assert_matches_oracle(image, Settings(**options), backend, layout, labels).tolist()

    return run


def test_score_is_objectness_times_probability_and_the_box_is_its_corners(detect):
    assert detect([[[50, 40, 20, 10, 0.5, 0.25, 0.75]]]) == [[40, 35, 60, 45, 0.375, 1]]


def test_objectness_must_pass_even_if_the_score_would(detect):
    assert detect([[[50, 50, 20, 20, 0.25, 2]]]) == []


@pytest.mark.parametrize("conf", [0.1, 0.25, 0.3, 0.7])
def test_a_score_equal_to_the_threshold_does_not_pass(detect, conf):
    above = np.nextafter(np.float32(conf), 1)
    batch = [[[50, 50, 20, 20, 1, conf], [90, 90, 20, 20, 1, above]]]
    assert detect(batch, conf_thres=conf) == [[80, 80, 100, 100, above, 0]]


def test_yolov8_has_no_objectness_and_its_rows_last(detect):
    batch = [[[50, 150], [50, 50], [20, 20], [20, 20], [0, 0.5], [0.75, 0], [0, 0]]]
    assert detect(batch, "yolov8") == [[40, 40, 60, 60, 0.75, 1], [140, 40, 160, 60, 0.5, 0]]


def test_a_prior_label_scores_one_and_removes_what_it_overlaps(detect):
    batch = raw([NEAR, FAR], [0.75, 0.5], [1, 1])
    assert detect(batch, labels=[[1, 50, 50, 100, 100]]) == [[*BOX, 1, 1], [*FAR, 0.5, 1]]


def test_multi_label_gives_a_row_every_class_that_passes(detect):
    batch = [[[50, 50, 100, 100, 1, 0.5, 0.125, 0.75]]]
    assert detect(batch) == [[*BOX, 0.75, 2]]
    assert detect(batch, multi_label=True) == [[*BOX, 0.75, 2], [*BOX, 0.5, 0]]


def test_the_class_filter_comes_after_the_choice_of_the_best_class(detect):
    batch = [[[50, 50, 100, 100, 1, 0.5, 0.75]]]
    assert detect(batch, classes=[0]) == []
    assert detect(batch, classes=[0], multi_label=True) == [[*BOX, 0.5, 0]]
    assert detect(batch, classes=[1, 99]) == [[*BOX, 0.75, 1]]
    assert detect(batch, classes=[]) == []


def test_classes_compete_only_if_agnostic(detect):
    batch = raw([BOX, NEAR], [0.75, 0.5], [2, 7])
    assert detect(batch) == [[*BOX, 0.75, 2], [*NEAR, 0.5, 7]]
    assert detect(batch, agnostic=True) == [[*BOX, 0.75, 2]]
    assert detect(batch, agnostic=True, max_wh=7680) == [[*BOX, 0.75, 2]]


def test_max_nms_cuts_before_the_loop_and_max_det_after_it(detect):
    batch = raw([FAR, NEAR, BOX], [0.375, 0.5, 0.75])
    assert detect(batch, max_nms=2) == [[*BOX, 0.75, 0]]
    assert detect(batch, max_det=2) == [[*BOX, 0.75, 0], [*FAR, 0.375, 0]]
    assert detect(batch, max_det=1) == [[*BOX, 0.75, 0]]


def test_merge_takes_the_weighted_mean_and_redundant_drops_a_lone_box(detect):
    batch = raw([BOX, NEAR, FAR], [0.75, 0.5, 0.875])
    mean = pytest.approx([4, 0, 104, 100, 0.75, 0], abs=1e-4)
    assert detect(batch, merge=True) == [mean]
    assert detect(batch, merge=True, redundant=False) == [[*FAR, 0.875, 0], mean]


def test_merge_leaves_a_single_candidate_alone(detect):
    assert detect(raw([BOX], [0.5]), merge=True) == [[*BOX, 0.5, 0]]


def test_yolov8_with_more_classes_than_the_filter_has_bits(backend):
    values = np.zeros((1, 4 + 300, 3), np.float32)
    values[0, :4] = [[10, 100, 200]] * 2 + [[5, 5, 5]] * 2
    values[0, 4 + 3, 0], values[0, 4 + 131, 0], values[0, 4 + 299, 1] = 0.5, 0.75, 0.625
    values[0, 4 + 7, 2], values[0, 4 + 200, 2] = 1, -np.inf
    (found,) = non_max_suppression(values, multi_label=True, layout="yolov8", backend=backend)
    assert found[:, 4:].tolist() == [[0.75, 131], [0.625, 299], [0.5, 3]]
