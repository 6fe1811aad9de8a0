"""Class and file names stay text, in every export and on the terminal."""

import csv
import io
import json
from pathlib import Path

import pytest

from nms_core import explain
from nms_core.io import exports
from nms_core.io.files import File
from nms_core.io.scenes import read_scene
from tests.files import label_files as made
from tests.files.helpers import photo
from tests.files.test_capture_command import save_model

ESCAPE = "\x1b[2J"
NAMES = ["<img src=x>", "**a** [b](c)", "=1+1", "{file} %s", ESCAPE, "a\0b", "\ud800"]


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_class_name(command, name):
    record = {"name": name, "confidence": 0.9, "box": {"x1": 9, "y1": 9, "x2": 99, "y2": 99}}
    made.write(Path(), {"photo.png": photo().data, "list.json": json.dumps([record])})
    run, name = ("run", "photo.png", "list.json"), name.replace("\ud800", r"\ud800")
    table = command(*run, "--picture", "a.png", "--animation", "a.gif")
    assert table.status == 0
    assert table.out.endswith(name.replace("\x1b", r"\x1b").replace("\0", r"\x00") + "\n")
    assert json.loads(command(*run, "--json").out)[0]["name"] == name
    capture = read_scene(photo(), File.read(Path("list.json"))).capture
    sheet = exports.to_csv(explain(capture.predictions).detections, capture.names)
    (row,) = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))
    assert row["name"] == ("'=1+1" if name == "=1+1" else name)


def test_a_file_name_cannot_steer_the_terminal(command):
    save_model()
    made.write(Path("in"), {f"good{ESCAPE}.png": photo().data, f"bad{ESCAPE}.png": b"no"})
    done = command("capture", "model.onnx", "in", "--out", "out")
    assert r"good\x1b[2J.npz" in done.out and r"bad\x1b[2J.png is not" in done.err
    assert ESCAPE not in done.out + done.err
