"""Every backend against the oracle, on seeded random inputs with every option."""

from dataclasses import asdict

import numpy as np
import pytest

from nms_core import Settings, non_max_suppression
from nms_core.predictions import LAYOUTS
from tests.core import oracle
from tests.core.helpers import (
    BROKEN,
    assert_matches_oracle,
    assert_same_detections,
    awkward_rows,
    clustered_rows,
    in_layout,
    random_case,
    random_settings,
)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_image_with_any_settings(backend, layout):
    with_detections = 0
    for seed in range(600):
        image, settings, labels = random_case(seed, layout)
        found = assert_matches_oracle(image, settings, backend, layout, labels, f"seed {seed}")
        with_detections += len(found) > 0
    assert with_detections > 200


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [0, 1, 2, 9])
def test_each_image_of_a_batch_gets_its_own_answer(backend, layout, size):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        batch = in_layout(awkward_rows(rng, size * 20, 3).reshape(size, 20, 8), layout)
        labels = [[[index % 3, 2, 2, 4, index]] * (index % 2) for index in range(size)]
        settings = random_settings(rng, 3)
        found = non_max_suppression(
            batch, **asdict(settings), labels=labels, layout=layout, backend=backend
        )
        assert len(found) == size
        for image, prior, detections in zip(batch, labels, found, strict=True):
            expected = oracle.post_process(image, settings, layout, prior).detections
            assert_same_detections(detections, expected, settings.merge, f"seed {seed}")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("multi_label", [False, True])
def test_a_broken_value_in_any_column_costs_only_its_row(backend, layout, multi_label):
    table = clustered_rows(np.random.default_rng(0), 12, 6)
    table[3, 4:] = 0.99
    options = {"multi_label": multi_label, "layout": layout, "backend": backend}
    (whole,) = non_max_suppression(in_layout(table, layout)[None], **options)
    (without,) = non_max_suppression(in_layout(np.delete(table, 3, 0), layout)[None], **options)
    assert not np.array_equal(whole, without)
    for value in BROKEN:
        for column in range(table.shape[1] if layout == "yolov5" else table.shape[1] - 1):
            image = in_layout(table, layout).copy()
            (image if layout == "yolov5" else image.T)[3, column] = value
            (found,) = non_max_suppression(image[None], **options)
            assert_same_detections(found, without, note=f"{value} in column {column}")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("classes", [*range(1, 10), 16, 17, 80, 1203])
def test_the_only_class_that_scores_is_found_wherever_it_is(backend, layout, classes):
    table = np.zeros((classes, 5 + classes), np.float32)
    table[:, 0], table[:, 2:5], table[:, 5:] = np.arange(classes) * 10, 1, np.eye(classes) / 2
    batch = in_layout(table, layout)[None]
    (found,) = non_max_suppression(batch, max_det=classes, layout=layout, backend=backend)
    assert found[:, 5].tolist() == list(range(classes))


@pytest.mark.parametrize("multi_label", [False, True])
@pytest.mark.parametrize(
    ("shape", "constants"),
    [((1, 13860, 10), {"max_wh": 7680}), ((1, 9072, 31), {"max_wh": 4096, "max_nms": 1000})],
)
def test_the_shapes_of_the_published_walk_throughs(backend, shape, constants, multi_label):
    image = clustered_rows(np.random.default_rng(0), shape[1], shape[2] - 5, busy=0.02)
    assert image[None].shape == shape
    settings = Settings(multi_label=multi_label, max_det=40, **constants)
    assert len(assert_matches_oracle(image, settings, backend)) > 20
