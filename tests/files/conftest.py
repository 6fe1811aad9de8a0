"""A way to run the command."""

from typing import NamedTuple

import pytest

from nms_lab.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `nms-lab` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: Result(main([*map(str, arguments)]), *capsys.readouterr())
