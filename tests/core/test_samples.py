"""Real detector output: the backends agree with the oracles, and each scene shows its effect."""

import numpy as np
import pytest

from nms_core import Settings, Verdict, explain, non_max_suppression
from nms_lab.samples import IN_PICKER, load_sample
from tests.core.helpers import assert_matches_oracle, torchvision_keep

# Candidates and kept boxes at confidence 0.25 and IoU 0.45.
COUNTS = {
    "dog_bicycle_truck": (39, 4),
    "person_dog_horse": (41, 3),
    "kingfisher": (13, 1),
    "four_hens": (42, 4),
    "horse_herd": (61, 4),
    "opera_chorus": (87, 6),
    "red_panda": (4, 2),
    "coffee_on_table": (16, 2),
    "bison_herd": (173, 15),
    "palace_square_tourists": (134, 16),
}


def trace_of(key, **options):
    return explain(load_sample(key).capture.predictions, Settings(**options))


def names_in(key, **options):
    names = load_sample(key).capture.names
    return [names[int(cls)] for cls in trace_of(key, **options).detections[:, 5]]


@pytest.mark.parametrize("key", IN_PICKER)
def test_against_the_oracle(backend, key):
    predictions = load_sample(key).capture.predictions
    for settings in (
        Settings(),
        Settings(0.1, 0.6, multi_label=True, merge=True, max_wh=7680),
        Settings(0.05, 0.3, agnostic=True, merge=True, redundant=False, max_det=5, max_nms=150),
    ):
        found = assert_matches_oracle(predictions.values, settings, backend, predictions.layout)
        assert len(found) > 0


@pytest.mark.parametrize("agnostic", [False, True])
@pytest.mark.parametrize("key", IN_PICKER)
def test_the_settings_of_validation_against_torchvision(backend, key, agnostic):
    predictions = load_sample(key).capture.predictions
    table, conf = predictions.table, np.float32(0.001)
    every_score = table[:, 4:5] * table[:, 5:] if predictions.has_objectness else table[:, 4:]
    rows, classes = np.nonzero(every_score > conf)
    centres, sizes, scores = table[rows, :2], table[rows, 2:4], every_score[rows, classes]
    boxes = np.hstack([centres - sizes / 2, centres + sizes / 2])
    keep = torchvision_keep(boxes, scores, 0.6, None if agnostic else classes)[:300]
    (found,) = non_max_suppression(
        predictions.values[None], 0.001, 0.6, None, agnostic, True,
        layout=predictions.layout, backend=backend,
    )  # fmt: skip
    np.testing.assert_array_equal(found, np.column_stack([boxes, scores, classes])[keep])


@pytest.mark.parametrize("key", COUNTS)
def test_counts(key):
    counts = trace_of(key).counts
    assert (counts.rows, counts.candidates, counts.detections) == (25200, *COUNTS[key])


def test_confidence_zero_shows_every_row_that_scores():
    trace = trace_of("horse_herd", conf_thres=0)
    table = trace.predictions.table
    scoring = np.flatnonzero(table[:, 4] * table[:, 5:].max(axis=1) > 0)
    assert sorted(trace.candidates.rows) == scoring.tolist()
    # Of the shipped file. Capturing it again can move this by dozens: the last bit of the
    # network's arithmetic decides whether the faintest rows round to 0.
    assert trace.counts.candidates == 23050
    boxes, scores, classes, *_ = trace.candidates
    assert trace.keep.tolist() == torchvision_keep(boxes, scores, 0.45, classes)[:300]


def test_multi_label_makes_the_car_a_truck_as_well():
    key = "dog_bicycle_truck"
    detections = trace_of(key, multi_label=True).detections
    by_name = dict(zip(names_in(key, multi_label=True), detections, strict=True))
    assert "truck" not in names_in(key)
    assert by_name["car"][4] == pytest.approx(0.70, abs=0.005)
    assert by_name["truck"][4] == pytest.approx(0.31, abs=0.005)


def test_a_nested_bicycle_survives():
    trace = trace_of("dog_bicycle_truck")
    first, second = trace.keep[np.array(names_in("dog_bicycle_truck")) == "bicycle"]
    assert trace.overlaps(first, [second])[0] == pytest.approx(0.03, abs=0.005)


def test_the_plain_scenes_hold_what_their_names_say():
    assert sorted(names_in("person_dog_horse")) == ["dog", "horse", "person"]
    assert names_in("kingfisher") == ["bird"]
    assert names_in("four_hens") == ["bird"] * 4


def test_a_looser_threshold_lets_a_duplicate_horse_back_in():
    assert names_in("horse_herd") == ["horse"] * 4
    assert names_in("horse_herd", iou_thres=0.6) == ["horse"] * 5


def test_a_looser_threshold_restores_the_lost_singer():
    strict, loose = trace_of("opera_chorus"), trace_of("opera_chorus", iou_thres=0.6)
    fate = strict.candidate_fate(min(set(loose.keep.tolist()) - set(strict.keep.tolist())))
    assert fate.verdict is Verdict.SUPPRESSED
    assert fate.overlap == pytest.approx(0.473, abs=0.0005)


def test_agnostic_leaves_one_name_on_the_red_panda():
    assert sorted(names_in("red_panda")) == ["bear", "dog"]
    assert len(names_in("red_panda", agnostic=True)) == 1


def test_agnostic_deletes_the_table_under_the_cup():
    assert names_in("coffee_on_table") == ["cup", "dining table"]
    assert names_in("coffee_on_table", agnostic=True) == ["cup"]


def test_agnostic_and_multi_label_change_the_size_of_the_herd():
    assert len(names_in("bison_herd", agnostic=True)) == 14
    assert len(names_in("bison_herd", multi_label=True)) == 17
