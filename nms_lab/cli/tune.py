"""Sweep the confidence and the IoU threshold on a set of images, and recommend a pair."""

import argparse
import json
from pathlib import Path
from typing import Any

from nms_core import checks
from nms_core.io.files import write_whole
from nms_core.tuning import reports
from nms_core.tuning.advice import Advice, Goal, advise
from nms_core.tuning.dataset import FLOOR
from nms_core.tuning.metrics import Tally, judge
from nms_core.tuning.sweep import CONFS, Sweep, sweep
from nms_lab.cli import arguments, sets
from nms_lab.narration import advice as wording

COUNTED_AT = (0.001, 0.05, 0.1, 0.25, 0.5, 0.75)


def configure(parser: argparse.ArgumentParser) -> None:
    sets.configure(parser)
    arguments.add_judging(parser)
    parser.add_argument(
        "--precision-floor",
        type=float,
        metavar="X",
        help="seek the best recall at this precision or more, instead of the best F1",
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write every cell of the map")
    arguments.add_settings(parser)
    parser.set_defaults(execute=execute)


def execute(parsed: argparse.Namespace) -> int:
    settings, match_iou = arguments.settings_of(parsed), arguments.match_iou_of(parsed)
    floor = parsed.precision_floor
    goal = Goal(floor and checks.fraction("--precision-floor", floor))
    if parsed.csv and parsed.csv.suffix.lower() != ".csv":
        raise ValueError(f"--csv writes a .csv file, but {parsed.csv} has another ending.")
    dataset = sets.dataset_of(sets.images_of(parsed), min(FLOOR, settings.conf_thres))
    sets.warn_of_drops(settings)
    with sets.progress_bar("Sweeping") as progress:
        swept = sweep(dataset, settings, match_iou, progress)
    if parsed.csv:
        write_whole(parsed.csv, reports.map_csv(dataset, swept))
    if dataset.labelled:
        advice = advise(swept, judge(dataset, settings, match_iou), goal)
        print(json.dumps(_facts(swept, advice)) if parsed.json else _text(swept, advice, goal))
    else:
        print(json.dumps(_counts(swept)) if parsed.json else _count_table(swept))
    return 1 if dataset.unread else 0


def _facts(swept: Sweep, advice: Advice) -> dict[str, Any]:
    def scored(conf: float, iou: float, tally: Tally) -> dict[str, float]:
        ratios = {name: float(getattr(tally, name)) for name in ("f1", "precision", "recall")}
        return {"conf": conf, "iou": iou} | ratios

    best, now, gain = swept.settings(advice.cell), swept.base, advice.gain
    key, (rows, columns) = reports.axis_key(now), advice.plateau.nonzero()
    return {
        "best": scored(best.conf_thres, best.iou_thres, advice.best)
        | {
            key: swept.values[advice.cell[0]],
            "meets_goal": advice.reached and advice.finds_objects,
        },
        "current": scored(now.conf_thres, now.iou_thres, advice.now),
        "gain": gain
        and {"value": gain.value, "low": gain.low, "high": gain.high, "noise": gain.is_noise},
        "plateau": [
            {"conf": CONFS[column], key: swept.values[row]}
            for row, column in zip(rows, columns, strict=True)
        ],
        "map_conf": FLOOR,
        "maps": [
            {key: value} | each._asdict()
            for value, each in zip(swept.values, swept.maps, strict=True)
        ],
    }


def _text(swept: Sweep, advice: Advice, goal: Goal) -> str:
    if not advice.finds_objects:
        return wording.nothing_found()
    mean_ap = swept.maps[advice.cell[0]]
    lines = [
        f"Now:  {wording.choice(swept.base)}. {wording.scores(advice.now)}",
        f"Best: {wording.choice(swept.settings(advice.cell))}. {wording.scores(advice.best)}",
        f"Its mAP is {mean_ap.map:.4f} and its mAP50 {mean_ap.map50:.4f}, at confidence {FLOOR}.",
        wording.plateau(advice, swept) if advice.reached else "",
        wording.gain(advice, goal),
    ]
    return "\n".join(filter(None, lines))


def _counts(swept: Sweep) -> dict[str, Any]:
    axes = {"conf": CONFS, reports.axis_key(swept.base): swept.values}
    return {"best": None} | axes | {"boxes": swept.total.boxes.tolist()}


def _count_table(swept: Sweep) -> str:
    counts = swept.total.boxes[:, [CONFS.index(conf) for conf in COUNTED_AT]].tolist()
    rows = [[reports.axis_key(swept.base), *COUNTED_AT]]
    rows += [[value, *row] for value, row in zip(swept.values, counts, strict=True)]
    table = ["".join(f"{cell:>9}" for cell in row) for row in rows]
    return "\n".join(["Without labels: the boxes kept at each confidence.", *table])
