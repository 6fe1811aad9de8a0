"""NumPy's files, held against NumPy: of any shape and order, and read by several threads."""

import gc
import io
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.tensors import load_arrays
from nms_core.io.threads import AHEAD, in_threads
from tests.files import label_files as made
from tests.files.helpers import npy, npz

LONG = np.random.default_rng(0).random((3001, 85), np.float32)  # several pieces, and a part of one


@pytest.mark.parametrize("array", [LONG, LONG.T, LONG.astype(">f8"), LONG[:0], LONG[0, 0], "猫"])
def test_an_array_comes_back_as_it_was_saved(array):
    packed = io.BytesIO()
    np.savez_compressed(packed, a=array)
    for file in (npy(array), npz(a=array), File("a.npz", packed.getvalue())):
        (loaded,) = load_arrays(file).values()
        np.testing.assert_array_equal(loaded, np.asarray(array), strict=True)
        assert loaded.flags.writeable


@pytest.mark.parametrize("lost", [1, LONG.nbytes - 1, LONG.nbytes])
def test_a_file_that_ends_early_is_refused(lost):
    with pytest.raises(InputError, match="not a whole"):
        load_arrays(File("a.npy", npy(LONG).data[:-lost]))


def test_good_files_stay_good_when_threads_switch_in_the_middle_of_a_header():
    def switch_threads(*_):
        if sys._getframe(1).f_code.co_name == "parse":
            time.sleep(0.001)

    file, usual = npz(**dict.fromkeys("abcdefgh", LONG[0])), gc.get_threshold()
    gc.callbacks.append(switch_threads)
    gc.set_threshold(5, 10**6, 10**6)
    try:
        assert list(map(len, in_threads(load_arrays, [file] * 100))) == [8] * 100
    finally:
        gc.set_threshold(*usual)
        gc.callbacks.remove(switch_threads)


def test_threads_keep_the_order_and_stay_only_a_little_ahead():
    numbers = iter(range(100))
    results = in_threads(str, numbers)
    assert [next(results), next(results)] == ["0", "1"]
    assert next(numbers) == AHEAD + 1


def test_a_capture_opens_with_python_s_own_zlib_which_the_library_leaves_in_place():
    code = (
        "import io, sys, zipfile, zlib, numpy, nms_core; assert zipfile.zlib is zlib; "
        "print(numpy.load(io.BytesIO(sys.stdin.buffer.read()))['prediction'].max())"
    )
    root, data = Path(__file__).parents[2], made.captured("b")
    printed = subprocess.check_output([sys.executable, "-c", code], input=data, cwd=root)
    assert float(printed) == 250 - 4  # the box's width
