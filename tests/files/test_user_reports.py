"""Small inputs after public bug reports about NMS, each read as a user's file would be."""

import itertools
import math
import time

import numpy as np

from nms_core import Settings, explain, non_max_suppression
from tests.files.test_bare_tensors import found, read

SQUARE = (640, 640)


def finished(boxes, scores, classes=0, **hints):
    rows = np.column_stack([boxes, scores, np.broadcast_to(classes, len(scores))])
    return read(rows, SQUARE, **hints)


def kept(capture, **settings):
    """The scores that survive, which are all different in these inputs."""
    scores = explain(capture.predictions, Settings(**settings)).detections[:, 4]
    return scores.astype(float).round(2).tolist()


def test_an_overlap_equal_to_the_threshold_is_allowed():
    capture, _ = finished([[0, 0, 30, 20], [10, 0, 40, 20]], [0.9, 0.6])
    assert (kept(capture, iou_thres=0.5), kept(capture, iou_thres=0.499)) == ([0.9, 0.6], [0.9])


def test_nan_rows_are_counted_and_beat_nothing():
    boxes = [[10, 10, 50, 50], [11, 10, 51, 50], [math.nan, 10, 50, 50]]
    capture, _ = finished(boxes, [0.9, math.nan, 0.7])
    assert capture.predictions.summary.finite.tolist() == [True, False, False]
    assert kept(capture, iou_thres=0.5) == [0.9]


def test_a_slow_image_does_not_empty_the_rest_of_the_batch(monkeypatch):
    batch = np.array([[[50, 50, 20, 20, 0.9, 1]], [[80, 80, 20, 20, 0.8, 1]]], np.float32)
    expected = [[[40, 40, 60, 60, 0.9, 0]], [[70, 70, 90, 90, 0.8, 0]]]
    assert [found(read(batch, SQUARE, image=image)[0]) for image in "01"] == expected
    with monkeypatch.context() as patch:
        for clock in ("time", "monotonic", "perf_counter"):
            patch.setattr(time, clock, itertools.count(step=10.0).__next__)
        detections = non_max_suppression(batch)
    np.testing.assert_allclose(detections, expected)


def test_one_object_keeps_two_labels_unless_agnostic():
    capture, _ = finished([[20, 20, 120, 80], [22, 20, 122, 80]], [0.85, 0.7], [2, 7])
    assert (kept(capture), kept(capture, agnostic=True)) == ([0.85, 0.7], [0.85])


def test_a_nested_box_goes_only_by_intersection_over_the_smaller():
    capture, _ = finished([[0, 0, 200, 100], [20, 20, 70, 60]], [0.9, 0.6])
    assert (kept(capture), kept(capture, method="ios")) == ([0.9, 0.6], [0.9])


def test_corners_taken_for_sizes_lose_a_neighbour_so_the_format_is_stated():
    neighbours = [[400, 400, 430, 460], [440, 400, 470, 460]], [0.9, 0.8]
    capture, reading = finished(*neighbours)
    assert (kept(capture), reading.used.box_format) == ([0.9, 0.8], "xyxy")
    assert "box_format" in reading.guessed
    assert kept(finished(*neighbours, box_format="xywh")[0]) == [0.9]


def test_inverted_corners_are_put_in_order_with_a_remark():
    capture, reading = finished([[60, 20, 10, 70]] * 2, [0.9, 0.8])
    assert found(capture) == [[10, 20, 60, 70, 0.9, 0]]
    assert "inverted corners in raw.npy: 2 of 2" in str(reading.remarks[0])


def test_the_padding_of_a_minimal_rectangle_is_undone():
    capture, _ = read([[100, 62, 200, 162, 0.9, 0]], (1280, 720), input_size=(640, 384))
    assert (capture.geometry.padding, found(capture)) == ((0, 12), [[200, 100, 400, 300, 0.9, 0]])


def test_an_empty_result_still_has_six_columns():
    capture, _ = read([[[50, 50, 20, 20, 0.1, 0.9]]], SQUARE)
    assert explain(capture.predictions).detections.shape == (0, 6)


def test_merging_drops_a_lone_box_only_if_asked_to():
    boxes = [[0, 0, 100, 100], [10, 0, 110, 100], [300, 300, 340, 340]]
    capture, _ = finished(boxes, [0.6, 0.4, 0.95])
    assert (kept(capture), kept(capture, merge=True)) == ([0.95, 0.6], [0.6])
    merged = explain(capture.predictions, Settings(merge=True, redundant=False)).detections
    np.testing.assert_allclose(merged[:, :4], [boxes[2], [4, 0, 104, 100]], atol=1e-4)


def test_yolov8_with_fewer_rows_than_channels():
    rows = np.array([[50, 50, 20, 20, 0.02, 0.9, 0.01], [150, 50, 20, 20, 0.8, 0.05, 0.01]])
    capture, reading = read(rows.T[None], SQUARE)
    assert found(capture) == [[40, 40, 60, 60, 0.9, 1], [140, 40, 160, 60, 0.8, 0]]
    assert (reading.used.layout, "input_size" in reading.guessed) == ("yolov8", True)


def test_one_class_yolov7_scores_by_objectness_alone():
    output = [[[60, 60, 40, 40, 0.92, 0.5], [200, 60, 40, 40, 0.4, 0.5]]]
    capture, reading = read(output, SQUARE)
    assert found(capture) == [[40, 40, 80, 80, 0.92, 0], [180, 40, 220, 80, 0.4, 0]]
    assert (reading.used.layout, "layout" in reading.guessed) == ("yolov7", True)
    assert kept(read(output, SQUARE, layout="yolov5")[0]) == [0.46]


def test_undecoded_yolox_is_decoded():
    output = np.zeros((1, 84, 6))
    output[0, 9] = 1.5, 0.25, math.log(4), math.log(2), 0.9, 0.8
    assert found(read(output, (64, 64))[0]) == [[4, 2, 36, 18, 0.72, 0]]
    assert "undecoded YOLOX" in str(read(output, (64, 64), layout="yolov5")[1].remarks[0])
