"""Damaged copies of good files give a result or our own error.

Tensors, lists, labels and zips are damaged beside their other tests.
"""

import io
import random
import zipfile
from contextlib import suppress

import cv2
import numpy as np
import pytest

from nms_core import explain
from nms_core.detectors.onnx_model import OnnxDetector
from nms_core.errors import InputError
from nms_core.io import captures, exports
from nms_core.io.files import File
from nms_core.io.images import read_image, read_size
from nms_core.io.names import read_names
from nms_core.io.scenes import read_scene
from nms_lab.classroom import files
from nms_lab.classroom.lesson.course import course
from tests.app.test_lessons import EXAMPLE
from tests.files import label_files as made
from tests.files.helpers import damaged
from tests.files.test_onnx_detector import model, yolox_rows

NOISE = np.random.default_rng(0).integers(256, size=(24, 40, 3), dtype=np.uint8)


def survives(read, name, data, damage=damaged, copies=300):
    """Some copies must load and some must not, or the damage tests nothing."""
    chance, loaded = random.Random(name), 0
    for _ in range(copies):
        try:
            read(File(name, damage(data, chance)))
            loaded += 1
        except InputError as error:
            assert name in str(error)
    assert 0 < loaded < copies


def use(capture):
    exports.to_csv(capture.in_photo(explain(capture.predictions).detections), capture.names)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".bmp", ".tif"])
def test_photos(suffix):
    def read(file):
        with suppress(InputError):
            assert min(read_size(file)) > 0
        image = read_image(file)
        assert (image.dtype, image.shape[2]) == (np.uint8, 3)

    trailer = bytes(300)  # as phones add. A PNG has no other byte without a checksum
    survives(read, f"photo{suffix}", cv2.imencode(suffix, NOISE)[1].tobytes() + trailer)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb2312"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.names", "hen\n狐狸\n"), ("data.yaml", 'nc: 2\nnames:\n  0: "hen"\n  1: 狐狸\n')],
)
def test_names(name, text, encoding):
    survives(lambda file: "".join(read_names(file)).encode(), name, text.encode(encoding))


def test_lessons(tmp_path_factory, monkeypatch):
    monkeypatch.delenv(files.OWN_LESSONS, raising=False)

    def read(file):
        monkeypatch.setattr(files, "LESSONS", tmp_path_factory.mktemp("lessons"))
        (files.LESSONS / file.name).write_bytes(file.data)
        for fault in course().faults:
            raise fault

    survives(read, "12-mine.yaml", EXAMPLE.encode())


def one_array_damaged(data, chance):
    """Packed again, so that the zip's checksum does not catch it first."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    arrays = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(list(arrays))
    if chance.random() < 0.5:
        return made.zipped(arrays | {name: damaged(arrays[name], chance)})
    header, values = arrays[name][:128], arrays[name][128:]
    return made.zipped(arrays | {name: header + damaged(values, chance)})


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("damage", [damaged, one_array_damaged])
def test_saved_scenes(damage):
    capture = OnnxDetector(tiny_model()).capture(NOISE)
    data = captures.to_bytes(capture, NOISE)
    survives(lambda file: use(read_scene(None, file).capture), "scene.npz", data, damage, 600)


def tiny_model():
    return File("tiny.onnx", model(yolox_rows(), names="['hen']").SerializeToString())


def test_models(capfd):
    def overwritten(data, chance):  # a model of another length hardly ever opens
        place = chance.choice([chance.randrange(300), -chance.randrange(2, 300)])
        return data[:place] + chance.randbytes(1) + data[place + 1 :]

    for damage in (damaged, overwritten):
        survives(lambda file: use(OnnxDetector(file).capture(NOISE)), *tiny_model(), damage)
    assert capfd.readouterr().out == ""
