"""The trace against the oracle's own record of fates, and on a scene with every verdict."""

import numpy as np
import pytest

from nms_core import Fate, Settings, Verdict, explain
from nms_core.predictions import LAYOUTS, Predictions
from tests.core import oracle
from tests.core.helpers import assert_same_detections, random_case, raw

EVERY_FATE = np.float32(
    [
        [50, 50, 100, 100, 1, 0.875, 0.5, 0],  # kept; its class 1 is not its best
        [75, 50, 100, 100, 1, 0.75, 0, 0],  # overlaps the first by 0.6
        [300, 300, 20, 20, 1, 0.625, 0, 0],  # stands alone
        [400, 400, 20, 20, 1, 0.5, 0, 0],
        [500, 500, 20, 20, 1, 0.375, 0, 0],
        [50, 50, 20, 20, 1, 0, 0, 0.9375],
        [50, 50, 20, 20, 0.5, 0.5, 0, 0],
        [50, 50, 20, 20, 0.125, 1, 0, 0],
        [50, 50, np.nan, 20, 1, 1, 0, 0],
    ]
)
EVERY_STAGE = Settings(classes=(0, 1), max_nms=4, max_det=2, merge=True)


def random_traces(backend, layout, seeds):
    for seed in seeds:
        image, settings, labels = random_case(seed, layout)
        trace = explain(image, settings, labels=labels, layout=layout, backend=backend)
        yield trace, oracle.post_process(image, settings, layout, labels), f"seed {seed}"


def test_every_verdict_of_greedy_in_one_scene(backend):
    trace = explain(EVERY_FATE, EVERY_STAGE, backend=backend)
    fates = [*map(trace.fate, range(9)), trace.fate(0, 1)]
    assert fates == [
        Fate(Verdict.KEPT, 0, 0, 0.875, rank=0, iteration=1, merged=(1,)),
        Fate(Verdict.SUPPRESSED, 1, 0, 0.75, 1, iteration=1, by=0, overlap=float(np.float32(0.6))),
        Fate(Verdict.NOT_REDUNDANT, 2, 0, 0.625, rank=2, iteration=2),
        Fate(Verdict.CUT_BY_MAX_DET, 3, 0, 0.5, rank=3),
        Fate(Verdict.CUT_BY_MAX_NMS, 4, 0, 0.375),
        Fate(Verdict.CLASS_FILTERED, 5, 2, 0.9375),
        Fate(Verdict.LOW_SCORE, 6, 0, 0.25),
        Fate(Verdict.LOW_OBJECTNESS, 7, 0, 0.125),
        Fate(Verdict.NOT_FINITE, 8, 0, 1.0),
        Fate(Verdict.NOT_BEST_CLASS, 0, 1, 0.5),
    ]
    assert {fate.verdict for fate in fates} == set(Verdict) - {Verdict.FADED}
    assert trace.counts == (9, 7, 6, 5, 4, 2, 1)
    assert (trace.detected.tolist(), trace.dropped.tolist()) == ([0], [2])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_fate_of_every_row_and_class(backend, layout):
    seen = set()
    for trace, answer, note in random_traces(backend, layout, range(250)):
        for row, cls in np.ndindex(answer.counts["rows"], trace.predictions.class_count):
            fate = trace.fate(row, cls)
            if (row, cls) in answer.fates:
                assert fate == answer.fates[row, cls], note
            else:
                assert fate.verdict is answer.stopped.get(row, Verdict.LOW_SCORE), note
                assert (fate.row, fate.cls, fate.rank) == (row, cls, None), note
            seen.add(fate.verdict)
    assert set(Verdict) - seen == (set() if layout == "yolov5" else {Verdict.LOW_OBJECTNESS})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_counts_candidates_and_detections(backend, layout):
    for trace, answer, note in random_traces(backend, layout, range(250, 450)):
        assert trace.counts._asdict() == answer.counts, note
        entered = zip(trace.candidates.rows, trace.candidates.classes, strict=True)
        assert list(entered) == [(each.row, each.cls) for each in answer.candidates], note
        assert trace.keep.tolist() == answer.keep, note
        kept = {fate.rank for fate in answer.fates.values() if fate.verdict is Verdict.KEPT}
        assert trace.detected.tolist() == [rank for rank in answer.keep if rank in kept], note
        assert_same_detections(trace.detections, answer.detections, trace.settings.merge, note)


def test_the_steps_replay_the_loop(backend):
    removals = 0
    for trace, answer, note in random_traces(backend, "yolov5", range(450, 1200)):
        removals += replay(trace, answer, note)
    assert removals > 500


def replay(trace, answer, note):
    """Run the loop by hand beside the trace's steps. Returns how many boxes were removed."""
    settings, queue, gone, kept = trace.settings, list(answer.queue), set(), 0
    for iteration in range(1, len(trace.winners) + 1):
        queue.sort(key=lambda box: (-np.float32(box.score), answer.candidates[box.index][:2]))
        step, winner = trace.step(iteration), queue.pop(0)
        kept += winner not in gone
        assert (step.iteration, step.winner) == (iteration, winner.index), note
        assert step.queue.tolist() == [box.index for box in queue], note
        for place, box in enumerate(queue):
            rival = box.group == winner.group and box not in gone
            overlap = oracle.measure(settings)(winner, box) if rival else np.float32(0)
            assert step.scores[place] == np.float32(box.score), note
            if settings.is_soft:
                box.score *= oracle.weight(settings)(overlap)
                removed = np.float32(box.score) <= np.float32(settings.conf_thres)
            else:
                removed = overlap > np.float32(settings.iou_thres)
            assert (step.removed[place], step.softened[place]) == (removed, np.float32(box.score))
            # Under a class offset, DIoU between far-apart classes is not reported.
            assert step.overlaps[place] == overlap * step.compared[place], note
            assert step.compared[place] == rival or (settings.max_wh and overlap <= 0), note
            gone |= {box} if removed else set()
        queue = [box for box in queue if box not in gone or settings.method == "fast"]
    assert not queue or kept == settings.max_det, note
    return len(gone)


@pytest.mark.parametrize(
    ("options", "compared"),
    [
        ({}, [False, True]),
        ({"agnostic": True}, [True, True]),
        ({"max_wh": 7680}, [False, True]),
        ({"max_wh": 2}, [True, True]),
    ],
)
def test_a_step_says_which_boxes_were_compared(backend, options, compared):
    batch = raw([[0, 0, 50, 50], [0, 0, 50, 50], [90, 90, 99, 99]], [0.9, 0.8, 0.7], [0, 1, 0])
    trace = explain(batch, Settings(**options), backend=backend)
    assert trace.step(1).compared.tolist() == compared


def test_the_best_rows_of_all_and_at_a_point(backend):
    trace = explain(EVERY_FATE, EVERY_STAGE, backend=backend)
    assert [fate.row for fate in trace.best_rows(3)] == [5, 0, 1]
    assert [fate.row for fate in trace.best_rows(9, at=(45, 45))] == [5, 0, 1, 6, 7]
    assert trace.best_rows(9, at=(505, 495)) == [Fate(Verdict.CUT_BY_MAX_NMS, 4, 0, 0.375)]
    assert trace.best_rows(9, at=(200, 200)) == []


def test_prior_labels_become_the_last_rows_and_leave_the_predictions_alone(backend):
    predictions = Predictions(EVERY_FATE)
    trace = explain(predictions, labels=[[2, 50, 50, 20, 20]], backend=backend)
    assert trace.fate(9) == Fate(Verdict.KEPT, 9, 2, 1.0, rank=0, iteration=1)
    assert (trace.fate(5).verdict, trace.fate(5).by) == (Verdict.SUPPRESSED, 0)
    assert predictions.row_count == 9


@pytest.mark.parametrize(
    ("question", "arguments", "message"),
    [
        ("fate", (9,), "row must be from 0 to 8"),
        ("fate", (-1,), "row must be from 0 to 8"),
        ("fate", (0, 3), "cls must be from 0 to 2"),
        ("candidate_fate", (4,), "rank must be from 0 to 3"),
        ("step", (0,), "iteration must be from 1 to 2"),
        ("step", (3,), "iteration must be from 1 to 2"),
    ],
)
def test_a_question_out_of_range(question, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(explain(EVERY_FATE, EVERY_STAGE), question)(*arguments)
