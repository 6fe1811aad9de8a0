"""The diagnosis of the demo set, held to `non_max_suppression` and to torchvision's overlaps."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from torchvision.ops import box_iou

from nms_core import Settings, non_max_suppression
from nms_core.errors import InputError
from nms_core.tuning.census import census, diagnose
from nms_core.tuning.dataset import FLOOR, load
from nms_core.tuning.matching import review
from nms_core.tuning.metrics import judge
from nms_core.tuning.remedies import remedy, set_cost
from nms_lab.samples import demo_set

SETTINGS = [
    Settings(),
    Settings(0.1, 0.2, agnostic=True, max_det=6),
    Settings(merge=True),
    Settings(0.2, method="soft_gaussian", multi_label=True, max_nms=40),
]


@pytest.fixture(scope="module")
def dataset():
    return load(demo_set())


def rerun(capture, labels, settings):
    predictions = capture.predictions
    (found,) = non_max_suppression(predictions.batch, **vars(settings), layout=predictions.layout)
    return review(capture.in_photo(found), labels)


def one_step_back(found, now):
    """The remedy's settings, a step nearer to `now`. A switch has no steps."""
    value, start = getattr(found.settings, found.field), getattr(now, found.field)
    if type(value) not in (int, float):
        return now
    step = 1 if isinstance(value, int) else 0.001 if value != round(value, 2) else 0.01
    return replace(now, **{found.field: round(value + (step if start > value else -step), 3)})


@pytest.mark.parametrize("settings", SETTINGS)
def test_every_remedy_works_and_no_smaller_step_does(dataset, settings):
    fields = []
    for image, entry in enumerate(dataset.entries):
        capture, labels = entry.item.read()
        held = diagnose(dataset, image, capture, settings, 0.5)
        for label in held.review.missed.tolist():
            if found := remedy(held, label):
                fields.append(found.field)
                assert (
                    replace(found.settings, **{found.field: vars(settings)[found.field]})
                    == settings
                )
                assert label not in rerun(capture, labels, found.settings).missed
                assert label in rerun(capture, labels, one_step_back(found, settings)).missed
            else:
                for change in ({"conf_thres": FLOOR}, {"iou_thres": 1}, {"max_det": 30000}):
                    assert label in rerun(capture, labels, replace(settings, **change)).missed
    assert len(set(fields)) > 1


def test_the_cost_over_the_set_is_the_sum_of_reruns(dataset):
    before, after = Settings(), Settings(conf_thres=0.1, iou_thres=0.1)
    gained = lost = false = 0
    for entry in dataset.entries:
        was, now = (rerun(*entry.item.read(), each) for each in (before, after))
        gained += len(set(was.missed) - set(now.missed))
        lost += len(set(now.missed) - set(was.missed))
        for sign, held in ((-1, was), (1, now)):
            false += sign * sum(mark.value not in ("right", "ignored") for mark in held.marks)
    assert min(gained, lost) > 0
    assert set_cost(judge(dataset, before), judge(dataset, after)) == (gained, lost, false)


@pytest.mark.parametrize("settings", [*SETTINGS, Settings(conf_thres=0)])
def test_the_census_has_exactly_the_missed_objects(dataset, settings):
    judged = judge(dataset, settings)
    cases = {(case.image, case.label) for case in census(judged, 0.5).cases}
    assert len(cases) == judged.total.missed
    assert not cases & judged.objects_found


@pytest.mark.parametrize("change", [{}, {"multi_label": True}, {"classes": (0,)}])
def test_the_ceiling_is_what_keeping_every_candidate_touches(dataset, change):
    everything = Settings(FLOOR, 1, max_det=10**6, max_nms=10**6, **change)
    touched = 0
    for entry in dataset.entries:
        capture, labels = entry.item.read()
        predictions = capture.predictions
        (found,) = non_max_suppression(predictions.batch, **vars(everything))
        pairs = torch.tensor(capture.in_photo(found)[:, :4]).double(), torch.tensor(labels.boxes)
        fits = (box_iou(*pairs).numpy() >= 0.5) & (found[:, 5:] == labels.classes)
        touched += int((fits.any(axis=0) & ~labels.ignored).sum())
    for conf in (0.1, 0.6):
        counted = census(judge(dataset, Settings(conf, **change)), 0.5)
        assert counted.ceiling(FLOOR) == touched / counted.objects
    assert judge(dataset, everything).total.recall <= counted.ceiling(FLOOR) <= counted.ceiling()


def test_only_images_with_a_miss_are_read_and_a_lost_file_is_reported(dataset):
    def gone():
        raise InputError("gone")

    entries = tuple(replace(e, item=replace(e.item, read=gone)) for e in dataset.entries)
    judged = judge(replace(dataset, entries=entries), Settings())
    with_miss = np.count_nonzero(judged.by_image().missed)
    assert 0 < len(census(judged, 0.5).unread) == with_miss < len(entries)
