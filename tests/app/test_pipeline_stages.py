"""The Pipeline page's tensors, held to the plain oracle, to the trace and to arithmetic."""

import numpy as np
import orjson
import pytest

from nms_core import Settings, Verdict
from nms_core.geometry import Geometry
from nms_core.predictions import LAYOUTS, Predictions
from nms_core.scene import Capture
from nms_lab.samples import load_sample
from nms_lab.stages.frame import frame
from nms_lab.stages.journey import journey
from nms_lab.stages.marks import MOST_DRAWN
from nms_lab.stages.place import Prior, Stage, priors_in, stage_in
from nms_lab.stages.tour import Tour
from tests.app.reference import arrays
from tests.core import oracle
from tests.core.helpers import assert_same_detections, clustered_rows, random_case, raw

LOST_AT = {
    Verdict.NOT_FINITE: {Stage.OBJECTNESS, Stage.CLASS},
    Verdict.LOW_OBJECTNESS: {Stage.OBJECTNESS, Stage.PRIORS},  # a label's 1 is not above 1
    Verdict.LOW_SCORE: {Stage.CLASS},
    Verdict.NOT_BEST_CLASS: {Stage.CLASS},
    Verdict.CLASS_FILTERED: {Stage.FILTER},
    Verdict.CUT_BY_MAX_NMS: {Stage.SORT},
    Verdict.SUPPRESSED: {Stage.LOOP},
    Verdict.FADED: {Stage.LOOP},
    Verdict.CUT_BY_MAX_DET: {Stage.LIMIT},
    Verdict.NOT_REDUNDANT: {Stage.MERGE},
    Verdict.KEPT: {None},
}


def tour_of(values, settings, layout="yolov5", priors=()):
    predictions = Predictions(np.ascontiguousarray(values, np.float32), layout)
    names = tuple(f"c{cls}" for cls in range(predictions.class_count))
    geometry = Geometry.of("photo", (640, 480), (640, 480))
    return Tour.of(Capture(predictions, geometry, names), settings, tuple(priors))


def random_tour(seed, layout):
    image, settings, labels = random_case(seed, layout)
    priors = [
        Prior(cls, x - w / 2, y - h / 2, x + w / 2, y + h / 2)
        for cls, x, y, w, h in labels.tolist()
    ]
    expected = oracle.post_process(image, settings, layout, labels)
    return tour_of(image, settings, layout, priors), expected


def whole(sheet):
    return sheet.read(np.arange(len(sheet)))


def at(tour, stage, **place):
    return frame(tour, {"stage": str(int(stage)), **place})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_row_leaves_the_tensors_at_the_stage_that_its_fate_names(layout):
    seen = set()
    for seed in range(250):
        tour, expected = random_tour(seed, layout)
        found = whole(tour.sheets[Stage.OUTPUT])
        assert_same_detections(found, expected.detections, tour.settings.merge, str(seed))
        assert [len(tour.sheets[stage]) for stage in (5, 6, 7, 10, 12)] == [*tour.trace.counts[2:]]
        predictions = tour.capture.predictions
        for row, cls in np.ndindex(predictions.row_count, predictions.class_count):
            fate = tour.trace.fate(row, cls)
            stages = list(Stage)[Stage.PRIORS if row >= tour.first_prior else 0 :]
            gone = (stage for stage in stages if tour.sheets[stage].find(row, cls) is None)
            assert next(gone, None) in LOST_AT[fate.verdict], (seed, fate)
            seen.add(fate.verdict)
    assert set(Verdict) - seen <= ({Verdict.LOW_OBJECTNESS} if layout == "yolov8" else set())


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_stage_of_an_awkward_input_can_be_shown(layout):
    for seed in range(70):
        tour, expected = random_tour(seed, layout)
        for stage in Stage:
            answer = at(tour, stage, row=str(seed % 25))
            sent = orjson.loads(orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY))
            assert all(None not in mark["box"] for mark in sent["picture"]["remain"])
        assert len(sent["picture"]["remain"]) == len(expected.detections)


def test_the_first_stages_are_the_files_own_arithmetic():
    rows = arrays("horse_herd")["prediction"][0].astype(np.float32)
    passed = rows[rows[:, 4] > 0.25]
    scored = np.hstack([passed[:, :5], passed[:, 5:] * passed[:, 4:5]])
    centre, half = passed[:, :2], passed[:, 2:4] / 2
    cornered = np.hstack([centre - half, centre + half, scored[:, 4:]])
    sheets = Tour.of(load_sample("horse_herd").capture, Settings()).sheets
    for sheet, expected in zip(sheets, [rows, passed, passed, scored, cornered], strict=False):
        assert sheet.shape == expected.shape
        np.testing.assert_array_equal(whole(sheet), expected)


def test_a_layout_without_objectness_skips_two_stages():
    answer = at(Tour.of(load_sample("dog_bicycle_truck_v8").capture, Settings()), 3)
    funnel = answer["funnel"]
    assert [number for number, each in enumerate(funnel) if each["skipped"]] == [1, 2, 3, 6, 11]
    assert [each["shape"] for each in funnel[3:5]] == ["(84, 8400)", "(8400, 84)"]
    assert "no objectness" in answer["about"]


def test_the_followed_row_shows_its_own_numbers_and_changed_cells():
    rows = [[50, 50, 100, 100, 0.9, 0.1, 0.9], [60, 50, 100, 100, 0.8, 0, 0.5]]
    tour = tour_of(rows, Settings(max_wh=1000))
    texts = [line["text"] for line in journey(tour, tour.trace.fate(1))]
    assert texts[3:6] == [
        "0.800 × 0.500 = 0.400",
        "x1 10.0, y1 0, x2 110.0, y2 100.0",
        "c1 0.400 > 0.25",
    ]
    assert texts[8:] == [
        "+ 1 × 1000: x1 1010.0, …",
        "Removed by c1 0.81 in iteration 1: IoU 0.82 > 0.45.",  # 90 / 110
    ]

    def changed(stage):
        table = at(tour, stage)["tables"][1]
        return np.compress(table["lines"][1]["changed"], table["heads"]).tolist()

    assert changed(Stage.SCORE) == ["c1"]  # 0 stays 0
    assert changed(Stage.CORNERS) == changed(Stage.SEPARATE) == ["x1", "y1", "x2", "y2"]
    assert [line["lost"] for line in at(tour, Stage.LOOP)["tables"][0]["lines"]] == [False, True]


@pytest.mark.parametrize(("max_wh", "meet", "kept"), [(5, 1, 1), (479, 1, 2), (481, 0, 2)])
def test_copies_of_the_photo_overlap_until_the_offset_clears_it(max_wh, meet, kept):
    twins = raw([[0, 0, 100, 100]] * 2, [0.9, 0.8], [0, 1]).reshape(2, -1)
    answer = at(tour_of(twins, Settings(max_wh=max_wh)), Stage.SEPARATE)
    first, second = answer["offsets"]["copies"]
    assert (second["box"][1] < first["box"][3]) == meet
    assert answer["counts"]["detections"] == kept
    assert second["marks"][0]["lost"] == bool(answer["notes"]) == (kept == 1)


def test_two_million_candidates_are_counted_but_few_are_drawn():
    rows = clustered_rows(np.random.default_rng(0), 25200, 80) + np.float32(1e-3)
    tour = tour_of(rows, Settings(conf_thres=0, multi_label=True))
    answer = at(tour, Stage.CLASS)
    assert answer["funnel"][5]["shape"] == "(2016000, 6)"
    assert answer["picture"]["caption"] == "The best 1,500 of 2,016,000"
    assert len(answer["picture"]["remain"]) == MOST_DRAWN
    np.testing.assert_array_equal(whole(tour.sheets[Stage.OUTPUT]), tour.trace.detections)


def test_nonsense_in_the_address_is_left_out():
    text = "1,0,0,5,5;9,0,0,5,5;1,nan,0,5,5;1,2;x;-1,0,0,5,5;0,1e40,0,1,1"
    assert priors_in({"prior": text}, 3) == (Prior(1, 0, 0, 5, 5),)
    assert {stage_in({"stage": text}) for text in ("13", "-1", "x", "")} == {Stage.OBJECTNESS}
