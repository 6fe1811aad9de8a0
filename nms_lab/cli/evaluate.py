"""Score one setting on a labelled set of images."""

import argparse
import json
from dataclasses import replace

from nms_core.tuning.dataset import FLOOR
from nms_core.tuning.metrics import judge, map_at
from nms_core.tuning.reports import JUDGED
from nms_lab.cli import arguments, sets
from nms_lab.narration.advice import size
from nms_lab.options import DEFAULTS


def configure(parser: argparse.ArgumentParser) -> None:
    sets.configure(parser)
    arguments.add_judging(parser)
    arguments.add_settings(parser)
    parser.set_defaults(execute=execute, conf_thres=None)


def execute(parsed: argparse.Namespace) -> int:
    # A deployment's confidence would cut off the curve that mAP is the area under.
    given = parsed.conf_thres
    parsed.conf_thres, map_conf = (DEFAULTS.conf_thres, FLOOR) if given is None else (given, given)
    settings, match_iou = arguments.settings_of(parsed), arguments.match_iou_of(parsed)
    images = sets.images_of(parsed)
    if not images.labelled:
        raise ValueError("evaluate needs --labels. Without them, tune still counts boxes.")
    dataset = sets.dataset_of(images, map_conf)
    sets.warn_of_drops(settings)
    total = judge(dataset, settings, match_iou).total
    mean_ap = map_at(dataset, replace(settings, conf_thres=map_conf))
    if parsed.json:
        about = {"conf": settings.conf_thres, "iou": settings.iou_thres, "match_iou": match_iou}
        scores = {name: getattr(total, name) for name in JUDGED} | mean_ap._asdict()
        print(json.dumps(scores | {"map_conf": map_conf, "images": len(dataset.entries)} | about))
    else:
        print(size(dataset))
        print(f"mAP {mean_ap.map:.4f}, mAP50 {mean_ap.map50:.4f} at confidence {map_conf}")
        print(
            f"precision {total.precision:.4f}, recall {total.recall:.4f}, F1 {total.f1:.4f} "
            f"at confidence {settings.conf_thres} and matching IoU {match_iou}"
        )
        print(f"{total.right:,} right, {total.false:,} false, {total.missed:,} missed")
    return 1 if dataset.unread else 0
