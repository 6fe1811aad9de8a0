"""The wheel, installed and used from another folder."""

import json
import os
import subprocess
import sys

import pytest

from benchmarks.browser import ROOT, serving


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    wheels, target = tmp_path_factory.mktemp("wheels"), tmp_path_factory.mktemp("installed")
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", wheels, ROOT)
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", target, *wheels.iterdir())
    return target


@pytest.fixture(scope="module")
def environment(installed):
    return os.environ | {"PYTHONPATH": str(installed)}


def test_it_adds_two_packages_and_one_command(installed):
    added = {path.name for path in installed.iterdir() if path.suffix != ".dist-info"}
    assert added == {"nms_core", "nms_lab", "bin"}
    assert [path.stem for path in (installed / "bin").iterdir()] == ["nms-lab"]


def test_the_run_command_works_from_another_folder(installed, environment, tmp_path):
    samples = installed / "nms_lab" / "site" / "sample_data"
    files = samples / "kingfisher.jpg", samples / "kingfisher.npz"
    printed = python("-m", "nms_lab", "run", *files, "--json", cwd=tmp_path, env=environment)
    assert [row["name"] for row in json.loads(printed)] == ["bird"]


def test_the_homework_templates_came_along(environment, tmp_path):
    python("-m", "nms_lab", "homework", "--seed", 7, "--out", ".", cwd=tmp_path, env=environment)
    assert "<svg" in (tmp_path / "key-7.html").read_text("utf-8")


def test_it_runs_where_no_cache_can_be_written(environment, tmp_path):
    # Tests may run as root, who can write anywhere. This leaves Numba no folder all the same.
    nowhere = environment | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    code = "import nms_core; print(nms_core.nms([[0, 0, 2, 2], [0, 0, 2, 1]], [0.5, 0.9], 0.4))"
    assert python("-c", code, cwd=tmp_path, env=nowhere).strip() == "[1]"


def test_the_app_works_from_another_folder(visit, environment, tmp_path):
    with serving([sys.executable, "-m", "nms_lab"], tmp_path, environment) as address:
        app = visit("lang=zh", at=address)
        app.shows(candidates=61, kept=4)
        app.control("next").click()
        app.shows(step=1)
        assert "马" in app.sentence.inner_text()
        # The theme shows that the configuration, with its privacy settings, came along.
        assert "rgb(251, 252, 253)" in app.page.get_by_test_id("stApp").evaluate(
            "element => getComputedStyle(element).backgroundColor"
        )
        for path in ("learn", "tune"):  # they read files that are not Python
            app.page.goto(f"{address}/{path}")
            app.wait_for_first_paint()
        app.page.close()
