"""The twelve stages, slowly and plainly, around the textbook loop.

It shares nothing with the backends. It writes down a fate at the moment that a stage decides it,
where the trace works fates out afterwards.
"""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from nms_core import Decay, Fate, Verdict, textbook


class Candidate(NamedTuple):
    row: int
    cls: int
    score: np.float32
    box: np.ndarray


@dataclass
class Answer:
    """`fates` is by (row, class). `stopped` has the rows that fell as a whole, before stage 5."""

    stopped: dict = field(default_factory=dict)
    fates: dict = field(default_factory=dict)
    counts: dict = field(default_factory=dict)
    candidates: list = field(default_factory=list)  # those that entered the loop, by rank
    queue: list = field(default_factory=list)  # the same, as the loop saw them
    keep: list = field(default_factory=list)  # ranks
    detections: np.ndarray = None

    def record(self, verdict, candidate, **details):
        row, cls, score, _ = candidate
        self.fates[row, cls] = Fate(verdict, row, cls, float(score), **details)


@np.errstate(all="ignore")
def post_process(image, settings, layout="yolov5", labels=()):
    """One image's raw output, without its batch axis, through every stage."""
    answer = Answer()
    table = np.asarray(image).astype(np.float32)
    if layout == "yolov8":
        table = np.insert(table.T, 4, 1, axis=1)
    table = with_labels(table, labels)
    found = find_candidates(table, layout == "yolov5", settings, answer)
    found.sort(key=lambda candidate: (-candidate.score, candidate.row, candidate.cls))
    for candidate in found[settings.max_nms :]:
        answer.record(Verdict.CUT_BY_MAX_NMS, candidate)
    answer.candidates = found[: settings.max_nms]
    answer.queue = separate_classes(answer.candidates, settings)
    kept = run_loop(answer.queue, settings, [(each.row, each.cls) for each in answer.candidates])
    answer.keep = [box.index for box in kept]
    record_loop(kept, settings, answer)
    answer.detections = output(kept, settings, answer)
    answer.counts.update(
        candidates=len(found),
        sorted=len(answer.candidates),
        kept=len(kept),
        detections=len(answer.detections),
    )
    return answer


@np.errstate(all="ignore")
def bare(boxes, scores, settings, classes=None):
    """The indices that `nms` or `soft_nms` should return."""
    floor = np.float32(settings.conf_thres if settings.is_soft else -np.inf)
    usable = np.flatnonzero(np.isfinite(boxes).all(axis=1) & np.isfinite(scores) & (scores > floor))
    ordered = np.sort(boxes[usable].reshape(-1, 2, 2), axis=1).reshape(-1, 4)
    groups = None if classes is None else classes[usable]
    kept = run_loop(textbook.make_queue(ordered, scores[usable], groups), settings)
    return [int(usable[box.index]) for box in kept]


def run_loop(queue, settings, ties=None):
    """Stages 9 and 10. The only calls of the textbook loops are here."""
    threshold = np.float32(settings.iou_thres)
    if settings.method == "fast":
        return textbook.fast(list(queue), threshold, settings.max_det)
    if not settings.is_soft:
        return textbook.greedy(list(queue), threshold, settings.max_det, measure(settings))
    # The textbook breaks ties by a box's index, so that holds (row, class) while it runs.
    copies = {replace(box, index=ties[box.index] if ties else box.index): box for box in queue}
    conf = np.float32(settings.conf_thres)
    kept = textbook.soft(list(copies), conf, settings.max_det, weight(settings))
    return [replace(box, index=copies[box].index) for box in kept]


def measure(settings):
    others = {"ios": textbook.ios, "diou": partial(textbook.diou, beta=settings.beta)}
    return others.get(settings.method, textbook.iou)


def weight(settings):
    if settings.method == "soft_gaussian":
        return partial(textbook.gaussian, sigma=settings.sigma)
    return partial(textbook.linear, iou_thres=np.float32(settings.iou_thres))


def with_labels(table, labels):
    """Stage 2."""
    rows = np.zeros((len(labels), table.shape[1]), np.float32)
    for row, (cls, *box) in zip(rows, labels, strict=True):
        row[:4], row[4], row[5 + int(cls)] = box, 1, 1
    return np.vstack([table, rows])


def find_candidates(table, has_objectness, settings, answer):
    """Stages 1 and 3 to 6."""
    conf, found, scored = np.float32(settings.conf_thres), [], 0
    low = np.isfinite(table[:, 4]) & (table[:, 4] <= conf) & has_objectness
    answer.stopped = dict.fromkeys(np.flatnonzero(low).tolist(), Verdict.LOW_OBJECTNESS)
    for row in np.flatnonzero(~low).tolist():
        x, y, width, height, objectness = table[row, :5]
        x1, x2 = sorted([x - width / 2, x + width / 2])
        y1, y2 = sorted([y - height / 2, y + height / 2])
        box, scores = np.array([x1, y1, x2, y2]), objectness * table[row, 5:]
        if not (np.isfinite(box).all() and np.isfinite(scores).all()):
            answer.stopped[row] = Verdict.NOT_FINITE
            continue
        for cls in np.flatnonzero(scores > conf).tolist():
            candidate = Candidate(row, cls, scores[cls], box)
            if not settings.multi_label and cls != scores.argmax():
                answer.record(Verdict.NOT_BEST_CLASS, candidate)
                continue
            scored += 1
            if settings.classes is None or cls in settings.classes:
                found.append(candidate)
            else:
                answer.record(Verdict.CLASS_FILTERED, candidate)
    passed = len(table) - len(answer.stopped)
    answer.counts.update(rows=len(table), objectness=passed, scored=scored)
    return found


def separate_classes(candidates, settings):
    """Stage 8."""
    queue = []
    for rank, (_, cls, score, box) in enumerate(candidates):
        if settings.agnostic:
            cls = 0
        elif settings.max_wh is not None:
            box, cls = box + np.float32(cls) * np.float32(settings.max_wh), 0
        queue.append(textbook.Box(*box, float(score), cls, rank))
    return queue


def too_close(a, b, settings):
    return a.group == b.group and measure(settings)(a, b) > np.float32(settings.iou_thres)


def turns(kept, queue, settings):
    """Each iteration's winner. Under `fast`, that is every box until the last one is kept."""
    if settings.method != "fast":
        return kept
    ended_early = len(kept) == settings.max_det
    return queue[: max((box.index + 1 for box in kept), default=0)] if ended_early else queue


def record_loop(kept, settings, answer):
    winners = turns(kept, answer.queue, settings)
    for box, candidate in zip(answer.queue, answer.candidates, strict=True):
        verdict, details = follow(box, winners, settings)
        answer.record(verdict, candidate, rank=box.index, **details)


def follow(box, winners, settings):
    """One box meets each winner in turn, until it is kept or lost, or the loop ends."""
    score, decays = box.score, ()
    for iteration, winner in enumerate(winners, 1):
        if winner.index == box.index:
            return Verdict.KEPT, {"iteration": iteration, "decays": decays}
        if winner.group != box.group:
            continue
        overlap = measure(settings)(winner, box)
        details = {"iteration": iteration, "by": winner.index, "overlap": float(overlap)}
        if not settings.is_soft and too_close(winner, box, settings):
            return Verdict.SUPPRESSED, details
        if settings.is_soft and weight(settings)(overlap) < 1:
            score *= weight(settings)(overlap)
            decays += (Decay(winner.index, float(overlap), float(np.float32(score))),)
            if np.float32(score) <= np.float32(settings.conf_thres):
                return Verdict.FADED, details | {"decays": decays}
    return Verdict.CUT_BY_MAX_DET, {"decays": decays}


def output(kept, settings, answer):
    """Stages 11 and 12."""
    candidates, detections = answer.candidates, []
    by_iou = replace(settings, max_wh=None, method="greedy")
    plain = separate_classes(candidates, by_iou)
    for winner in kept:
        row, cls, _, box = candidates[winner.index]
        if settings.merge and len(candidates) > 1:
            own, fate = plain[winner.index], answer.fates[row, cls]
            others = [b.index for b in plain if b is not own and too_close(own, b, by_iou)]
            if settings.redundant and not others:
                answer.fates[row, cls] = replace(fate, verdict=Verdict.NOT_REDUNDANT)
                continue
            answer.fates[row, cls] = replace(fate, merged=tuple(others))
            support = [candidates[rank] for rank in (own.index, *others)]
            weights = [float(each.score) for each in support]
            box = np.average([each.box for each in support], axis=0, weights=weights)
        detections.append([*box, winner.score, cls])
    return np.array(detections, np.float32).reshape(-1, 6)
