"""What the trace, the other methods and merge cost, over our own plain greedy call."""

from functools import partial
from statistics import median

from benchmarks.data import raw_batch
from benchmarks.timing import heading, row, use_one_thread
from nms_core import Settings, explain, non_max_suppression
from nms_lab.timing import Call, duration, race


def calls(photo: int, candidates: int, agnostic: bool) -> dict[str, Call]:
    batch = raw_batch("yolov5")[photo : photo + 1]
    scores = explain(batch, Settings(0)).candidates.scores
    conf = float(scores[candidates])  # the threshold that lets this many through
    greedy = partial(non_max_suppression, batch, conf, agnostic=agnostic)
    return {
        "greedy": greedy,
        "explain": lambda: explain(batch, Settings(conf, agnostic=agnostic)),
        "diou": partial(greedy, method="diou"),
        "diou, β 0.6": partial(greedy, method="diou", beta=0.6),
        "ios": partial(greedy, method="ios"),
        "fast": partial(greedy, method="fast"),
        "merge": partial(greedy, merge=True),
    }


def main() -> None:
    use_one_thread()
    names = list(calls(0, 1, False))
    heading("Candidates", "Classes", *names)
    for candidates in (100, 1000, 3000):
        for agnostic in (False, True):
            results = [race(calls(photo, candidates, agnostic), 0.01) for photo in range(7)]
            ratios = [median(each[name] / each["greedy"] for each in results) for name in names[1:]]
            greedy = duration(median(each["greedy"] for each in results))
            label = [f"{candidates:,}", "agnostic" if agnostic else "apart", greedy]
            row(label + [f"{ratio:.1f}x" for ratio in ratios])


if __name__ == "__main__":
    main()
