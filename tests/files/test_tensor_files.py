"""The kinds of file that hold tensors, whole, huge and damaged."""

import contextlib
import io
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import torch
from numpy.lib.format import write_array_header_1_0

from nms_core import explain
from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.tensors import load_arrays
from nms_core.reading import BOX_FORMATS, FILE_LAYOUTS
from tests.files.helpers import damaged, detector_output, npy, npz
from tests.files.test_bare_tensors import FOUND, V8, found, read

SMALL = detector_output(32, 32)


def pt(value):
    buffer = io.BytesIO()
    torch.save(value, buffer)
    return File("raw.pt", buffer.getvalue())


def safe(**tensors):
    return File("raw.safetensors", safetensors.torch.save(tensors))


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16, torch.float32, torch.float64])
@pytest.mark.parametrize("save", [pt, lambda tensor: safe(output=tensor)])
def test_every_float_type(save, dtype):
    assert found(read(load_arrays(save(torch.tensor(V8, dtype=dtype))))[0]) == FOUND


def test_bfloat16_saved_by_numpy():
    bits = torch.tensor([1.5, -160], dtype=torch.bfloat16).view(torch.int16).numpy()
    assert load_arrays(npy(bits.view("V2")))[""].tolist() == [1.5, -160]


def test_the_prediction_is_the_first_tensor_depth_first():
    logits = {"boxes": -torch.ones(1, 64, 5040), "scores": -torch.ones(1, 3, 5040), "feats": None}
    output = torch.tensor(V8, requires_grad=True)
    arrays = load_arrays(pt(((output, torch.zeros(1, 32, 8, 8)), logits)))
    assert list(arrays) == ["0.0", "0.1", "1.boxes", "1.scores"]
    assert found(read(arrays)[0]) == FOUND


def test_an_npz_keeps_its_keys_and_its_text():
    arrays = load_arrays(npz(z=1, names=["猫"]))
    assert [(key, each.tolist()) for key, each in arrays.items()] == [("z", 1), ("names", ["猫"])]


def test_a_list_that_holds_itself():
    loop = [torch.ones(1)]
    loop.append(loop)
    assert list(load_arrays(pt(loop))) == ["0"]


@pytest.mark.parametrize("save", [pt, lambda value: npy(np.array([value])), lambda v: npz(a=[v])])
def test_nothing_is_executed(save, tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    with pytest.raises(InputError, match="holds Python objects"):
        load_arrays(save(Trap()))
    assert not (tmp_path / "ran").exists()


def test_a_huge_tensor_is_refused_from_its_header():
    header, archive = io.BytesIO(), io.BytesIO()
    write_array_header_1_0(header, {"descr": "<f2", "fortran_order": False, "shape": (2**29,)})
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("a.npy", header.getvalue())
    text = b'{"a": {"dtype": "F32", "shape": [1000000000], "data_offsets": [0, 4000000000]}}'
    view = pt(torch.zeros(1).expand(10**6, 10**6)).data
    for data in (
        header.getvalue(),
        archive.getvalue(),
        len(text).to_bytes(8, "little") + text,
        view,
    ):
        with pytest.raises(InputError, match="more than 1 GB"):
            load_arrays(File("huge", data))


def test_numpy_files_do_not_import_torch():
    code = (
        "import sys, numpy, safetensors.numpy; from nms_core.io import files, tensors; "
        "tensors.load_arrays(files.File('a', safetensors.numpy.save({'a': numpy.ones(2)}))); "
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "file",
    [npy(SMALL), npz(a=SMALL), pt([torch.tensor(SMALL)]), safe(a=torch.tensor(SMALL))],
    ids=lambda file: file.name,
)
def test_a_damaged_file_gives_a_result_or_our_error(file):
    chance = random.Random(1)
    for _ in range(300):
        with contextlib.suppress(InputError):
            found(read(load_arrays(File(file.name, damaged(file.data, chance))))[0])


@pytest.mark.filterwarnings("error")
def test_odd_arrays_with_any_hints_give_a_result_or_our_error():
    rng = np.random.default_rng(2)
    pool = [0, 1, 0.5, 0.9, np.nan, 3, 50, -2, np.inf, 1e38]
    for _ in range(2000):
        rows = rng.choice([0, 1, 2, 5, 21, 63])
        tails = [(), (0,), (4,), (4,), (5,), (6,), (6,), (7,), (7,), (40,)]
        shapes = [(rows, *tails[i]) for i in rng.integers(len(tails), size=rng.integers(1, 4))]
        some = rng.choice(pool, size=rng.integers(1, 4))
        arrays = {str(i): rng.choice(some, size=shape) for i, shape in enumerate(shapes)}
        layout = rng.choice([None] * 5 + list(FILE_LAYOUTS))
        with contextlib.suppress(InputError):
            capture, _ = read(arrays, layout=layout, box_format=rng.choice([None, *BOX_FORMATS]))
            explain(capture.predictions)
