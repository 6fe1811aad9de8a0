"""Fixtures that every folder of tests may use."""

import os
from pathlib import Path
from typing import NamedTuple

import pytest

from nms_lab.cli import main

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of models and cases whose licences keep them out of the repository."""
    folder = ROOT / os.environ.get("NMS_LAB_SHARED", "../shared")
    if not folder.is_dir():
        pytest.skip(f"{folder} is absent; set NMS_LAB_SHARED to the folder of models and cases")
    return folder


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `nms-lab` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: Result(main([*map(str, arguments)]), *capsys.readouterr())
