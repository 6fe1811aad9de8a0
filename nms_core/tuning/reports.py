"""The files that tuning hands out."""

import csv
import io
import json

import numpy as np

from nms_core.settings import Settings
from nms_core.tuning.dataset import Dataset
from nms_core.tuning.sweep import CONFS, Sweep, axis

FORMAT_VERSION = 1
JUDGED = ("right", "false", "missed", "precision", "recall", "f1")


def settings_json(settings: Settings) -> str:
    """Its `settings` are the keywords of `non_max_suppression`."""
    return json.dumps({"format_version": FORMAT_VERSION, "settings": vars(settings)}, indent=2)


def axis_key(settings: Settings) -> str:
    return axis(settings).removesuffix("_thres")


def map_csv(dataset: Dataset, swept: Sweep) -> bytes:
    """A line for each cell, pooled over the classes."""
    confs, values = np.meshgrid(CONFS, swept.values)
    columns = {"conf": confs, axis_key(swept.base): values, "boxes": swept.total.boxes}
    if dataset.labelled:
        columns |= {name: getattr(swept.total, name) for name in JUDGED}
    text = io.StringIO()
    lines = zip(*(column.round(6).ravel().tolist() for column in columns.values()), strict=True)
    csv.writer(text).writerows([columns, *lines])
    return text.getvalue().encode()
