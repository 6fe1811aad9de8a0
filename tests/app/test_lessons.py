"""The lesson files: every number and every answer, and what a teacher's own files do."""

import re

import msgspec
import numpy as np
import pytest
import torch
from torchvision import ops

from benchmarks.browser import ROOT
from nms_lab.classroom import files
from nms_lab.classroom.lesson.course import course
from nms_lab.classroom.lesson.curve import plot
from nms_lab.classroom.lesson.facts import Facts
from nms_lab.classroom.lesson.schema import Chapter
from nms_lab.classroom.lesson.shot import Shot
from nms_lab.i18n import speaking
from tests.core import oracle

MANUAL = (ROOT / "docs" / "teaching.md").read_text("utf-8")
EXAMPLE = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
# Names, and the constants of a definition. Any other digit would be a number typed by hand.
CONSTANTS = r"YOLOv\d+|n²/2|It is 1 for|and 0 for|重合时为 1|相交时为 0"


def moments():
    return [moment for part in course().parts.values() for moment in part.moments]


def texts(content):
    if isinstance(content, files.Words):
        yield content
    elif isinstance(content, msgspec.Struct | tuple):
        for part in content if isinstance(content, tuple) else msgspec.structs.astuple(content):
            yield from texts(part)


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Writes a teacher's file, and reads the course."""
    monkeypatch.setenv(files.OWN_LESSONS, str(tmp_path))

    def write(text, name="12-mine.yaml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return course()

    return write


def test_every_claim_and_answer_holds():
    assert [str(fault) for fault in course().faults] == []
    questions = [moment.beat for moment in moments() if moment.asking]
    assert len(questions) >= 17
    for beat in questions:
        assert all(choice.when for choice in beat.choices)
        assert sum(choice.right for choice in beat.choices) == 1
        assert len({choice.why for choice in beat.choices}) == len(beat.choices)


def test_every_picture_agrees_with_the_plain_loop():
    for moment in moments():
        predictions, facts = moment.shot.view.trace.predictions, Facts(moment.shot)
        expected = oracle.post_process(predictions.values, moment.shot.settings, predictions.layout)
        counts = expected.counts["candidates"], expected.counts["detections"]
        assert (facts.candidates, facts.kept) == counts
        scores = [facts.score(place + 1) for place in range(facts.kept)]
        np.testing.assert_allclose(scores, np.reshape(expected.detections, (-1, 6))[:, 4], 1e-5)


def test_the_facts_of_a_board_by_hand():
    facts = Facts(Shot({"scene": "six"}))
    corners = torch.tensor([facts.corners(name) for name in "AE"], dtype=torch.float32)
    assert facts.overlap("A", "E") == pytest.approx(float(ops.box_iou(corners, corners)[0, 1]))
    assert facts.letters == ["A", "C", "E"]
    assert facts.comparisons == 5 + 2  # A meets all the others, and C meets D and E
    assert facts.at(scene="chain", method="fast").letters == ["A"]


@pytest.mark.parametrize(
    ("conf", "recall", "area"),
    # Right, right, false, right, right, of four objects. COCO reads the curve at 101 recalls.
    [(0.95, 0, 0), (0.8, 0.25, 26), (0.25, 0.5, 51), (0.15, 0.75, 51 + 25 * 0.75), (0, 1, 91)],
)
def test_the_curve_of_a_board_by_hand(conf, recall, area):
    shot = Shot({"scene": "faint", "conf": str(conf)})
    facts, drawn = Facts(shot), plot(shot)
    assert (facts.recall, facts.average_precision) == pytest.approx((recall, area / 101))
    assert [point["letter"] for point in drawn["points"]] == list("ABCDE")
    assert [point["letter"] for point in drawn["points"] if point["kept"]] == facts.letters


def test_both_languages_speak_of_the_same_numbers_and_type_none():
    chapters = [path for path in files.lesson_files() if not files.holds_boards(path)]
    for words in texts(tuple(files.read(path, Chapter) for path in chapters)):
        assert words.en and words.zh
        en, zh = (sorted(re.findall(r"{{.*?}}", text)) for text in (words.en, words.zh))
        assert en == zh
        assert not re.search(r"\d", re.sub(r"{{.*?}}|" + CONSTANTS, "", words.en + words.zh))


def test_the_manual_plans_every_slide():
    plan = MANUAL[MANUAL.index("| Minute") : MANUAL.index("## The playground")]
    assert re.findall(r"`([a-z-]+)`", plan) == list(course().parts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb2312"])
def test_the_manual_s_example_adds_a_slide(own, encoding):
    read = own(EXAMPLE.replace("\n", "\r\n"), encoding=encoding)
    assert read.faults == []
    asked, revealed = list(read.parts.values())[-1].moments
    assert asked.words()["text"] == ["4 hens have a box. How many have one at IoU 0.10?"]
    with speaking("zh"):
        assert revealed.words()["choices"][1]["why"] == "只剩 3 个。"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("format: 1", "format: 2", "format"),
        ("controls:", "contrls:", "contrls"),
        ("four_hens", "five_hens", "five_hens"),
        ("iou: 0.1", "iou: 7", "iou cannot be 7"),
        ("iou: 0.1", "iuo: 0.1", "iuo"),
        ("iou: 0.1", "iou: 0.3", "`right` and `when` disagree"),
        ("right: true", "right: false", "no choice"),
        ("{{ kept }} hens", "{{ kpt }} hens", "kpt"),
        ("{{ kept }} hens", "{{ letters }} hens", "have no letters"),
        ("{{ kept }} hens", "{{ score(0) }} hens", "from 1 to 4"),
        ("scene: four_hens", "scene: fewer, pair: A label", "has no labels"),
        ("id: hens", "id: chain", "another slide"),
        ("scene: four_hens", "scene: four_hens, show: curve", "has no labels"),
        ("slides:", "slides: [", "line"),
        ("id: hens", "id: 2020-13-45", "month"),
    ],
)
def test_a_fault_is_named_and_costs_no_other_slide(own, old, new, named):
    shipped = list(course().parts)
    assert old in EXAMPLE
    read = own(EXAMPLE.replace(old, new))
    (fault,) = map(str, read.faults)
    assert "12-mine.yaml" in fault and named in fault
    assert list(read.parts) == shipped


def test_a_fact_s_name_is_an_ordinary_word_outside_the_braces(own):
    assert own(EXAMPLE.replace("All of them", "Those with letters that I recall")).faults == []


def test_a_file_of_the_same_name_replaces_ours(own):
    assert next(iter(own(EXAMPLE, "01-duplicates.yaml").parts)) == "hens"
    assert "duplicates" not in course().parts
