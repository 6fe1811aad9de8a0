"""Each command that writes, when it is interrupted or the disk is full."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from nms_lab.samples import SAMPLES
from tests.files import label_files as made
from tests.files.test_capture_command import save_model

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full")

ROOT, HENS = Path(__file__).parents[2], SAMPLES["four_hens"]
RUN = ["run", HENS.photo_path, HENS.predictions_path]
WRITERS = {
    "picture": [*RUN, "--picture", "out/a.png"],
    "animation": [*RUN, "--animation", "out/a.gif"],
    "capture": ["capture", "model.onnx", "set/images", "--out", "out"],
    "homework": ["homework", "--seed", "1", "--out", "out"],
    "tune": ["tune", "set", "--csv", "out/map.csv"],
}
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
# The signal arrives at the worst moment: with half of a file on the disk.
SIGNAL = """
import pathlib, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
write = pathlib.Path.write_bytes
def half(path, data):
    write(path, data[: len(data) // 2])
    signal.raise_signal({:d})
pathlib.Path.write_bytes = half
"""
FAULTS = [
    (FULL_DISK, 2, "nms-lab: Cannot write out/"),
    (SIGNAL.format(signal.SIGINT), 130, "nms-lab: Interrupted."),
    (SIGNAL.format(signal.SIGTERM), 143, "nms-lab: Interrupted."),
]


def in_own_process(arguments, first="", stdout=subprocess.PIPE):
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r})"
    code = f"{start}\n{first}\nfrom nms_lab.cli import main; sys.exit(main())"
    command = [sys.executable, "-B", "-c", code, *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)


@pytest.mark.parametrize("writer", WRITERS)
def test_no_half_file_is_left_and_no_earlier_one_spoilt(command, writer):
    made.write(Path("set"), made.photos() | made.captures_of() | made.coco())
    save_model()
    assert command(*WRITERS[writer]).status == 0
    earlier = {path: path.read_bytes() for path in Path("out").iterdir()}
    for fault, status, message in FAULTS:
        done = in_own_process(WRITERS[writer], fault)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        assert done.stderr.splitlines()[-1].startswith(message)
        assert {path: path.read_bytes() for path in Path("out").iterdir()} == earlier


@pytest.mark.parametrize("arguments", [RUN, [*RUN, "--json", "--conf", "0.001"], ["--help"]])
def test_output_to_a_full_disk(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        done = in_own_process(arguments, stdout=full)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert done.stderr.splitlines()[-1] == "nms-lab: Cannot write: No space left on device."


def test_a_name_as_long_as_the_disk_allows(command):
    name = "a" * 251 + ".png"
    assert command(*RUN, "--picture", name).status == 0
    assert Path(name).exists()


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (["--help"], {"numpy", "nms_core", "streamlit"}),
        (RUN, {"torch", "streamlit", "onnxruntime", "tqdm", "nms_core.tuning", "nms_lab.pictures"}),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, needless):
    done = in_own_process(arguments, "import atexit; atexit.register(lambda: print(*sys.modules))")
    imported = set(done.stdout.splitlines()[-1].split())
    assert done.returncode == 0 and "nms_lab.cli" in imported
    assert imported & needless == set()
