"""A file past a stated limit is refused before it can take the memory that it asks for."""

import io
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import pytest
from numpy.lib.format import write_array_header_1_0

from tests.files import label_files as made
from tests.files.helpers import npy, photo
from tests.files.test_onnx_detector import model, yolox_rows

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory limits")

# The cap is set after the imports, whose libraries reserve much more than they use.
CAPPED = """
import resource, sys
from nms_lab.cli import capture, evaluate, main, run
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 600 * 2**20,) * 2)
sys.exit(main())
"""
HEADER = b"x1,y1,x2,y2,score,class\n"


def huge_png():
    data = bytearray(photo(1, 1).data)
    data[16:24] = struct.pack(">II", 11_000, 11_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return data


def huge_npy():
    header = io.BytesIO()
    write_array_header_1_0(header, {"descr": "<f4", "fortran_order": False, "shape": (2**28 + 1,)})
    return header.getvalue()


def huge_safetensors():
    text = b'{"a": {"dtype": "F32", "shape": [268435457], "data_offsets": [0, 1073741828]}}'
    return len(text).to_bytes(8, "little") + text


def huge_model():
    tiny = model(yolox_rows())
    for side in tiny.graph.input[0].type.tensor_type.shape.dim[2:]:
        side.dim_value = 50_000
    return tiny.SerializeToString()


def zip_listing(count, size):
    """A zip whose directory lists its one file `count` times, each of `size` bytes."""
    data = made.zipped({"a.png": b"x"}, zipfile.ZIP_DEFLATED)
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    directory = (
        data[start : start + 24] + struct.pack("<I", size) + data[start + 28 : end]
    ) * count
    ending = data[end : end + 12] + struct.pack("<I", len(directory)) + data[end + 16 :]
    return data[:start] + directory + ending


RUN, SET = "run photo.png {}", "evaluate {0} --labels {0}"
# The file's bytes, or its length; the command; and part of the refusal.
CASES = {
    "big.png": (huge_png, "run {} list.csv", "more than 120 megapixels"),
    "long.npy": (2**30 + 1, RUN, "larger than 1 GB"),
    "big.npy": (huge_npy, RUN, "more than 1 GB"),
    "big.npz": (lambda: made.zipped({"a.npy": huge_npy()}), RUN, "more than 1 GB"),
    "big.safetensors": (huge_safetensors, RUN, "more than 1 GB"),
    "big.onnx": (huge_model, "capture {} photo.png --out out", "more than 1 GB"),
    "long.csv": (200 * 10**6 + 1, RUN, "over 200 MB"),
    "long.names": (200 * 10**6 + 1, "run photo.png list.csv --names {}", "over 200 MB"),
    "class.csv": (lambda: HEADER + b"1,2,30,40,0.5,100000\n", RUN, "from 0 to 99999"),
    "matrix.csv": (lambda: HEADER + b"1,2,30,40,0.5,99999\n" * 2700, RUN, "over 1 GB"),
    "matrix.npy": (
        lambda: npy(np.tile([1, 2, 9, 9, 0.5, 99999], (2700, 1))).data,
        RUN,
        "over 1 GB",
    ),
    "bomb.zip": (lambda: zip_listing(3, 2**29), SET, "would grow too large"),
    "many.zip": (lambda: zip_listing(500_001, 1), SET, "more than 500000 files"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_file_past_its_limit_is_refused(name, tmp_path, request):
    content, command, refusal = CASES[name]
    made.write(tmp_path, {"photo.png": photo().data, "list.csv": HEADER})
    with (tmp_path / name).open("wb") as stream:
        stream.write(content()) if callable(content) else stream.truncate(content)
    words = command.format(name).split()
    arguments = [tmp_path / word if "." in word or word == "out" else word for word in words]
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *arguments],
        cwd=request.config.rootpath,
        capture_output=True,
        text=True,
        check=False,
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, name in line, refusal in line) == (2, True, True), line
