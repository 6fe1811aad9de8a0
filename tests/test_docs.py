"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from nms_lab.cli import main

ROOT = Path(__file__).resolve().parents[1]
PAGES = [
    *ROOT.glob("README*.md"),
    ROOT / "sample_data" / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
]


def test_the_api_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_command_examples(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sample_data").symlink_to(ROOT / "sample_data")
    text = "".join(page.read_text("utf-8") for page in PAGES)
    commands = re.findall(r"```sh\nnms-lab (.*)\n", text)
    assert len(commands) >= 4
    assert [main(shlex.split(command)) for command in commands] == [0] * len(commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
