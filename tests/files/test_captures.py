"""The captured .npz: what is written comes back, and a bad file is refused in plain words."""

import io
import pickle
from dataclasses import replace

import numpy as np
import pytest

from nms_core.errors import InputError
from nms_core.io import captures
from nms_core.io.files import File, write_whole
from nms_core.io.scenes import read_scene
from nms_core.predictions import LAYOUTS, Predictions
from tests.core.helpers import in_layout
from tests.files.helpers import npy, npz, photo, small_capture

PHOTO = photo()
DATA = captures.to_bytes(small_capture())
ARRAYS = dict(np.load(io.BytesIO(DATA), allow_pickle=False))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_round_trip(layout):
    written = replace(small_capture(layout), floor=0.001)
    scene = read_scene(PHOTO, File("raw.npz", captures.to_bytes(written)))
    read = scene.capture
    np.testing.assert_array_equal(read.predictions.values, written.predictions.values, strict=True)
    assert (read.predictions.layout, read.geometry) == (layout, written.geometry)
    assert (read.names, read.floor, scene.reading) == (("cat", "狗", "hen"), 0.001, None)


def test_numpy_alone_reads_the_file():
    assert ARRAYS["format_version"] == 1
    assert ARRAYS["prediction"].shape == (1, 15120, 8)
    assert ARRAYS["names"].tolist() == ["cat", "狗", "hen"]


def test_a_newer_version_asks_for_an_upgrade():
    with pytest.raises(InputError, match=r"raw\.npz has format version 2\. Upgrade"):
        read_scene(PHOTO, npz(**ARRAYS | {"format_version": 2}))


@pytest.mark.parametrize("missing", sorted(set(ARRAYS) - {"format_version"}))
def test_a_missing_part(missing):
    with pytest.raises(InputError, match=r"raw\.npz is damaged"):
        read_scene(PHOTO, npz(**{key: ARRAYS[key] for key in ARRAYS if key != missing}))


@pytest.mark.parametrize(
    "change",
    [
        {"layout": "yolov9"},
        {"names": ["cat"]},
        {"prediction": np.zeros(5)},
        {"photo": [1280]},
        {"resized": [0, 360]},
        {"network": [0, 0]},
        {"padding": [np.nan, 0]},
        {"padding": [np.inf, 0]},
        {"floor": "low"},
    ],
    ids=str,
)
def test_a_part_that_makes_no_sense(change):
    with pytest.raises(InputError, match=r"raw\.npz is damaged"):
        read_scene(PHOTO, npz(**ARRAYS | change))


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"x,y,w,h\n1,2,3,4\n", id="text"),
        pytest.param(DATA[: len(DATA) // 2], id="half a capture"),
        pytest.param(DATA[:2000] + bytes(50) + DATA[2050:], id="overwritten bytes"),
        pytest.param(npy(ARRAYS["prediction"]).data[:-100], id="most of a tensor"),
    ],
)
def test_a_file_that_is_not_whole(data):
    with pytest.raises(InputError, match=r"raw\.npz is " + ("not a whole" if data else "empty")):
        read_scene(PHOTO, File("raw.npz", data))


class Loud:
    """Prints when it is unpickled."""

    def __reduce__(self):
        return print, ("unpickled",)


def test_pickles_are_refused_unopened(capsys):
    objects = np.array([Loud()])
    plain = File("raw.npy", pickle.dumps(Loud()))
    for file in (plain, npy(objects), npz(**ARRAYS | {"names": objects})):
        with pytest.raises(InputError, match=r"is not a whole|holds Python objects"):
            read_scene(PHOTO, file)
    assert capsys.readouterr().out == ""


def test_the_wrong_photo():
    with pytest.raises(InputError, match=r"1280×720 pixels, but photo\.png is 720×1280"):
        read_scene(photo(720, 1280), File("raw.npz", DATA))


@pytest.mark.parametrize("data", [b"", b"not a picture", PHOTO.data[:40]])
def test_a_photo_that_cannot_be_read(data):
    with pytest.raises(InputError, match=r"photo\.png is not a picture"):
        read_scene(File("photo.png", data), File("raw.npz", DATA))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_thinning_zeroes_faint_classes_but_for_the_best_of_a_row(layout):
    rows = np.float32([[5, 5, 2, 2, 1, 0.5, 0.1, 0.01], [9, 9, 2, 2, 1, 0.01, 0.03, 0.02]])
    thin = np.float32([[5, 5, 2, 2, 1, 0.5, 0.1, 0], [9, 9, 2, 2, 1, 0, 0.03, 0]])
    full = Predictions(in_layout(rows.copy(), layout), layout)
    thinned = captures.thinned(replace(small_capture(), predictions=full), 0.1)
    np.testing.assert_array_equal(thinned.predictions.values, in_layout(thin, layout))
    np.testing.assert_array_equal(full.values, in_layout(rows, layout))
    assert thinned.floor == 0.1


def test_writing_makes_the_folder_and_replaces_the_file(tmp_path):
    path = tmp_path / "new" / "raw.npz"
    write_whole(path, b"the first")
    write_whole(path, b"second")
    assert File.read(path) == ("raw.npz", b"second")
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    taken = tmp_path / "raw.npz"
    taken.mkdir()
    with pytest.raises(InputError, match=r"Cannot write .*raw\.npz"):
        write_whole(taken, DATA)
    assert list(tmp_path.iterdir()) == [taken]
