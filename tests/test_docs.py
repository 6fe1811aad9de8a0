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


def test_the_examples_that_need_a_model(shared, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    photo = min((shared / "coco" / "images").iterdir())
    links = dict.fromkeys(["model.onnx", "yolov5n.onnx"], shared / "models" / "yolov5n.onnx")
    links |= {"photos/dog.jpg": photo, f"val/images/{photo.name}": photo}
    for link, target in (links | {"val/instances.json": shared / "coco/instances.json"}).items():
        (tmp_path / link).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / link).symlink_to(target)
    text = "".join(page.read_text("utf-8") for page in PAGES)
    blocks = re.findall(r"```text\n(nms-lab .*?)```", text, re.DOTALL)
    commands = [shlex.split(line)[1:] for block in blocks for line in block.splitlines()]
    assert len(commands) >= 4
    assert [main(command) for command in commands] == [0] * len(commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings]
