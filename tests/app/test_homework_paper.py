"""The homework as people get it: from the command, on paper and on the page."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.browser import ROOT
from nms_lab.cli import main
from nms_lab.i18n import language
from tests.app.explore import COMPILE_MS


def write(folder, *options):
    assert main(["homework", "--out", str(folder), *map(str, options)]) == 0
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def body(html):
    return html.partition("<body>")[2]


def test_the_command_writes_a_sheet_without_the_answer_and_a_key_with_it(tmp_path):
    files = write(tmp_path / "new folder", "--seed", 7)
    assert files.keys() == {"sheet-7.html", "key-7.html"}
    for html in files.values():
        assert "Seed 7 · format 1" in html
        assert not re.search(r"src=|href=|url\(|<script", html)
    for secret in ("A, D, E, F, H", 'class="kept"', "24 ÷ 60", "Trap: a chain."):
        assert secret in body(files["key-7.html"])
        assert secret not in body(files["sheet-7.html"])
    assert "lets G remove E" in files["key-7.html"]


def test_a_count_gives_each_student_a_file_and_the_teacher_one_to_print(tmp_path):
    files = write(tmp_path / "class", "--seed", 6, "--count", 3)
    assert len(files) == 8
    assert write(tmp_path / "one", "--seed", 7).items() <= files.items()
    for kind in ("sheet", "key"):
        assert re.findall(r"Seed (\d+) ·", files[f"all-{kind}s-6-8.html"]) == ["6", "7", "8"]
    assert "Seed 7 <b>A, D, E, F, H</b>" in files["all-keys-6-8.html"]


def test_the_chinese_files_hold_no_english(tmp_path):
    files = write(tmp_path, "--seed", 0, "--count", 9, "--lang", "zh")
    text = re.sub("<[^>]*>|&gt;", " ", "".join(map(body, files.values())))
    assert set(re.findall("[A-Za-z]{2,}", text)) == {"NMS", "IoU", "Lab"}
    assert language.get() == "en"


@pytest.mark.parametrize(
    ("seed", "count", "word"),
    [(-1, 1, "seed"), (10**15 - 1, 2, "seed"), (1, 0, "sheets"), (1, 501, "sheets")],
)
def test_a_bad_number_writes_nothing(tmp_path, capsys, seed, count, word):
    assert main(["homework", f"--seed={seed}", f"--count={count}", f"--out={tmp_path}"]) == 2
    assert word in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_command_needs_neither_streamlit_nor_torch(tmp_path):
    code = (
        "import sys; from nms_lab.cli import main; main(sys.argv[1:]);"
        "sys.exit(bool({'streamlit', 'torch'} & sys.modules.keys()))"
    )
    command = [sys.executable, "-c", code, "homework", "--seed=1", f"--out={tmp_path}"]
    subprocess.run(command, check=True, cwd=ROOT, capture_output=True)
    assert (tmp_path / "key-1.html").exists()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_student_takes_one_printed_page(browser, tmp_path, lang):
    files = write(tmp_path, "--seed", 1, "--count", 12, "--lang", lang)
    with browser.new_page() as page:
        for name, pages in (("all-sheets-1-12.html", 12), ("all-keys-1-12.html", 13)):
            page.set_content(files[name])
            for size in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == pages


def test_a_student_learns_their_mistake_and_a_teacher_downloads_a_class(visit):
    app = visit("mode=homework&seed=nonsense", path="learn", wait=False)
    page, preview = app.page, app.page.frame_locator("iframe").locator("body")
    expect(preview).to_contain_text("Seed 1 ·", timeout=COMPILE_MS)
    expect(page.get_by_text("Ignored in the address: seed.")).to_be_visible()

    def enter(key, text):
        page.locator(f".st-key-homework_{key} input").fill(text)
        page.keyboard.press("Enter")

    enter("seed", "7")
    app.has_in_address("seed=7")
    expect(preview).to_contain_text("Seed 7 ·")
    enter("answer_7", "adfh")
    expect(page.locator(".mistake")).to_have_text("A removed box removed another")
    enter("answer_7", "h, f, e, d and a")
    expect(page.locator(".right")).to_have_text("Right: NMS keeps A, D, E, F, H.")
    expect(preview).not_to_contain_text("Trap")
    page.get_by_text("Show the worked key").click()
    expect(preview).to_contain_text("Trap: a chain.")

    enter("seed", "8")
    expect(preview).to_contain_text("Seed 8 ·")
    expect(preview).not_to_contain_text("Trap")
    page.get_by_text("中文").click()
    expect(preview).to_contain_text("种子 8 ·")
    enter("count", "0")
    expect(page.get_by_role("button", name="下载作业")).to_be_disabled()
    page.locator(".st-key-homework_count input").fill("3")  # with no Enter
    expect(page.get_by_text("种子 8 到 10。")).to_be_visible()
    expect(page.locator(".lead")).to_have_text(["核对答案", "为全班打印"])
    with page.expect_download() as download:
        page.get_by_role("button", name="下载作业").click()
    assert download.value.suggested_filename == "all-sheets-8-10.html"
    html = download.value.path().read_text(encoding="utf-8")
    assert re.findall(r"种子 (\d+) ·", html) == ["8", "9", "10"]
