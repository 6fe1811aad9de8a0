"""Detections as JSON and CSV, and class names from a file."""

import codecs
import csv
import io
import json

import numpy as np
import pytest

from nms_core.errors import InputError
from nms_core.io.exports import to_csv, to_json
from nms_core.io.files import File
from nms_core.io.names import read_names

DETECTIONS = np.float32([[1.234, 2, 30, 40.5, 0.876543, 1]])
HEADER = ["name", "class", "confidence", "x1", "y1", "x2", "y2"]


def cells(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_json_has_the_form_of_ultralytics():
    box = {"x1": 1.23, "y1": 2, "x2": 30, "y2": 40.5}
    assert json.loads(to_json(DETECTIONS, ["cat", "=狗"])) == [
        {"name": "=狗", "class": 1, "confidence": 0.87654, "box": box}
    ]


@pytest.mark.parametrize("name", ["dog", "狗", 'a "big", old\ndog', "t-shirt"])
def test_csv_keeps_any_name_and_marks_itself_as_utf_8(name):
    data = to_csv(DETECTIONS, ["cat", name])
    assert data.startswith(codecs.BOM_UTF8)
    assert cells(data) == [HEADER, [name, "1", "0.87654", "1.23", "2.0", "30.0", "40.5"]]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1+1", "\t=1+1"])
def test_a_name_that_starts_like_a_formula_stays_text(name):
    assert cells(to_csv(DETECTIONS, ["cat", name]))[1][0] == "'" + name


def test_no_detections():
    assert json.loads(to_json(DETECTIONS[:0], [])) == []
    assert cells(to_csv(DETECTIONS[:0], [])) == [HEADER]


def test_names_as_notepad_saves_them():
    data = "cat\r\n traffic light \r\n狗\r\n\r\n".encode("utf-8-sig")
    assert read_names(File("names.txt", data)) == ("cat", "traffic light", "狗")


@pytest.mark.parametrize("text", ["vélo\nchat", "vélo\nchat\n", "Bär\nHund", "Straße\nniño"])
def test_names_in_a_western_code_page_are_refused_rather_than_garbled(text):
    with pytest.raises(InputError, match=r"names\.txt is not UTF-8"):
        read_names(File("names.txt", text.encode("cp1252")))
