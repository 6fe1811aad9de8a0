"""`nms` and `soft_nms`, NumPy in and out, against the fastest peer at each size."""

from collections.abc import Iterator, Mapping
from functools import partial
from statistics import median

import numpy as np

from benchmarks import peers
from benchmarks.data import raw_batch
from benchmarks.timing import heading, row, use_one_thread
from nms_core import nms, soft_nms
from nms_core.arrays import Floats, Ints
from nms_core.predictions import Predictions
from nms_lab.timing import duration, race

IOU, SIGMA, CONF = 0.45, 0.5, 0.001
TILE = 1024


def real_boxes(count: int, first_photo: int) -> tuple[Floats, Floats, Ints]:
    """The best rows of a photo's output, or for more than it has, of several laid out as tiles.

    Corners are rounded to 1/8 px, which a peer's class offset leaves exact. Scores become evenly
    spaced ranks, so that no two tie and none is under a peer's threshold.
    """
    batch = raw_batch("yolov5")[first_photo:]
    photos = [Predictions(values).summary for values in batch[: -(-count // batch.shape[1])]]
    shifts = [np.tile(divmod(place, 4), 2) * TILE for place in range(len(photos))]
    boxes = np.vstack([photo.boxes + shift for photo, shift in zip(photos, shifts, strict=True)])
    best = np.argsort(-np.hstack([photo.best_score for photo in photos]), kind="stable")[:count]
    scores = np.linspace(1, 0.01, count, dtype=np.float32)[np.argsort(best)]
    rows, classes = np.sort(best), np.hstack([photo.best_class for photo in photos])
    return (np.round(boxes[rows] * 8) / 8).astype(np.float32), scores, classes[rows]


def samples(count: int) -> Iterator[tuple[Floats, Floats, Ints]]:
    return (real_boxes(count, photo) for photo in range(7 if count <= 3000 else 3))


def contest(ours: peers.Peer, rivals: Mapping[str, peers.Peer]) -> dict[str, float]:
    """Check the results, then time. Peers round differently, so 1 box in 1,000 may differ."""
    kept = set(ours().tolist())
    for name, rival in rivals.items():
        differing = kept ^ set(np.asarray(rival()).tolist())
        assert len(differing) <= (0 if name == "torchvision" else len(kept) // 1000), name
    return race({"ours": ours, **rivals}, 0.1)


def report(label: list[object], results: list[dict[str, float]], only: str | None = None) -> None:
    typical = {name: median(each[name] for each in results) for name in results[0]}
    ours = typical.pop("ours")
    fastest = only or min(typical, key=typical.__getitem__)
    ratio = median(each[fastest] / each["ours"] for each in results)
    row([*label, duration(ours), fastest, duration(typical[fastest]), f"{ratio:.1f}x"])


def main() -> None:
    use_one_thread()
    heading("Boxes", "Classes", "Ours", "Peer", "Its time", "Speed-up")
    for count in (30, 300, 3000, 25_200, 300_000):
        for by_class in (False, True):
            results = []
            for boxes, scores, every_class in samples(count):
                classes = every_class if by_class else None
                ours = partial(nms, boxes, scores, IOU, classes=classes)
                results.append(contest(ours, peers.hard(boxes, scores, classes, IOU)))
            label: list[object] = [f"{count:,}", 80 if by_class else 1]
            if count == 30 and not by_class:
                report(label, results, only="torchvision")
            report(label, results)
    heading("Boxes", "Our Gaussian Soft-NMS", "Peer", "Its time", "Speed-up")
    for count in (300, 3000, 25_000):
        results = []
        for boxes, scores, _ in samples(count):
            softly = partial(_soft_indices, boxes.round(), scores)
            results.append(contest(softly, peers.soft(boxes.round(), scores, SIGMA, CONF)))
        report([f"{count:,}"], results)


def _soft_indices(boxes: Floats, scores: Floats) -> object:
    return soft_nms(boxes, scores, sigma=SIGMA, conf_thres=CONF)[0]


if __name__ == "__main__":
    main()
