"""Lists of boxes: CSV, TSV, JSON and YOLO's text files.

Each kind becomes a `Table` of text first. From there on, they are all read alike.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nms_core import boxes
from nms_core.arrays import Floats
from nms_core.geometry import Geometry, Size
from nms_core.io import signs
from nms_core.io.files import File
from nms_core.io.limits import check_matrix
from nms_core.io.tables import delimited, json_lists, measures, placing
from nms_core.io.tables.choosing import Choice, choose_image
from nms_core.io.tables.classes import Classes, Names, read_classes
from nms_core.io.tables.table import Table
from nms_core.io.text import read_text
from nms_core.predictions import Predictions
from nms_core.reading import USUAL_INPUT, BoxFormat, Hints, Reading, Remark
from nms_core.scene import Capture

SUFFIXES = (".csv", ".tsv", ".txt", ".json")


class BoxList(NamedTuple):
    """The numbers of a table, which take far less room than its text."""

    file: str
    values: Floats
    scores: Floats
    told_format: BoxFormat | None
    usual_format: BoxFormat | None = None
    remarks: tuple[Remark, ...] = ()


def list_reader(
    file: File, photo_name: str, photo: Size
) -> Callable[[Hints], tuple[Capture, Reading]]:
    """Reads the list with any hints. Only other names or another image parse its text again."""

    @lru_cache(maxsize=1)
    def parse(names: Names | None, image: str | None) -> tuple[BoxList, Classes, Choice]:
        table = read_table(file)
        # The classes come from all images, which tell more than one does.
        return measure(table), read_classes(table, names), choose_image(table, photo_name, image)

    return lambda hints: place(*parse(hints.names, hints.image), photo, hints)


@np.errstate(all="ignore")  # a row may hold NaN or infinity: NMS counts it, and leaves it out
def measure(table: Table) -> BoxList:
    return BoxList(table.file, *measures.read_measures(table), table.usual_format, table.remarks)


@np.errstate(all="ignore")
def place(
    listed: BoxList, classes: Classes, choice: Choice, photo: Size, hints: Hints
) -> tuple[Capture, Reading]:
    """Lay the chosen rows over their photo."""
    file, told_format, rows = listed.file, listed.told_format, choice.rows
    values, scores, numbers = listed.values[rows], listed.scores[rows], classes.numbers[rows]
    check_matrix(file, len(scores), len(classes.names))

    box_format = hints.box_format or told_format or listed.usual_format
    if box_format is None:
        raise measures.ask_box_format(file)
    fit = hints.fit or ("centred" if hints.input_size else "photo")
    input_size = None if fit == "photo" else hints.input_size or USUAL_INPUT
    geometry = Geometry.of(fit, photo, input_size or photo)
    remarks = [*listed.remarks, *classes.remarks, *choice.remarks]
    if signs.are_fractions(values):
        values = values * np.tile(geometry.network, 2).astype(np.float32)
        remarks.append(Remark("The boxes in {file} were read as 0 to 1 units.", file=file))
    centres = boxes.centres(values, box_format)
    remarks += placing.doubts(file, centres, geometry)

    guesses = {
        "fit": hints.fit is None,
        "input_size": input_size and hints.input_size is None,
        "box_format": not (hints.box_format or told_format),
        "names": classes.guessed,
    }
    used = Hints(None, input_size, fit, box_format, choice.image, classes.names)
    guessed = frozenset(hint for hint, is_guess in guesses.items() if is_guess)
    predictions = Predictions.from_boxes(centres, scores, numbers, len(classes.names))
    finished = placing.looks_finished(centres, scores, numbers)
    capture = Capture(predictions, geometry, classes.names, finished=finished)
    return capture, Reading(used, guessed, tuple(remarks), choice.images)


def read_table(file: File) -> Table:
    text = read_text(file)
    is_json = file.name.lower().endswith(".json") or re.match(r"\s*\[\s*\{", text)
    reader = json_lists if is_json else delimited
    return measures.unpacked(reader.read_table(file.name, text))
