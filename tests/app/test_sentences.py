"""The narration of the blackboard scene."""

import pytest

from nms_core import Settings
from nms_lab.classroom.board import Board, Box
from nms_lab.i18n import speaking
from tests.app.blackboard import ROWS, view


def test_an_iteration_and_its_phases():
    outcome = "It removes 1 box, at IoU 0.80 > 0.45. 1 box overlaps it and stays, at 0.33."
    assert view().storyboard.step(1)["text"] == {
        "whole": f"Keep cat 0.90. {outcome}",
        "pick": "Pick the best box in the queue, cat 0.90, and keep it.",
        "compare": "Compare it with 2 rivals. "
        "For cat 0.80: intersection 8,000 ÷ union 10,000 = IoU 0.80 > 0.45.",
        "remove": f"{outcome} 2 boxes are left in the queue.",
    }


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"iou_thres": 0.8}, "It removes nothing: its largest overlap is IoU 0.80 ≤ 0.80."),
        ({"iou_thres": 0.3}, "It removes 2 boxes; the closest call is IoU 0.33 > 0.30."),
        ({"conf_thres": 0.85}, "No rival is close to it, so nothing changes."),
    ],
)
def test_other_outcomes(settings, sentence):
    assert view(**settings).storyboard.step(1)["text"]["whole"] == f"Keep cat 0.90. {sentence}"


@pytest.mark.parametrize(
    ("settings", "rank", "sentence"),
    [
        ({}, 1, "Removed by cat 0.90 in iteration 1: IoU 0.80 > 0.45."),
        ({}, 3, "Kept in iteration 3."),
        ({"agnostic": True}, 3, "Removed by cat 0.90 in iteration 1: IoU 1.00 > 0.45."),
        ({"method": "ios"}, 2, "Removed by cat 0.90 in iteration 1: IoS 0.50 > 0.45."),
        (
            {"method": "soft_linear"},
            1,
            "Faded in iteration 1: no longer above 0.25. Lowered to 0.16 by cat 0.90 (IoU 0.80).",
        ),
        (
            {"method": "soft_gaussian"},
            2,  # 0.7 x exp(-(1/3)² / 0.5)
            "Kept in iteration 3. Lowered to 0.56 by cat 0.90 (IoU 0.33).",
        ),
        ({"max_det": 1}, 2, "Cut by max_det: the loop ended at 1 kept."),
        ({"merge": True}, 0, "Kept in iteration 1. 1 box merged into it."),
        (
            {"merge": True},
            2,
            "Kept in iteration 2, then dropped by merge: no other box supports it.",
        ),
    ],
)
def test_the_fate_of_a_candidate(settings, rank, sentence):
    shown = view(**settings)
    assert shown.card(shown.trace.candidate_fate(rank))["fate"] == sentence


@pytest.mark.parametrize(
    ("settings", "spot", "sentence"),
    [
        ({}, (600, 600), "Below the confidence threshold: objectness 0.10 ≤ 0.25."),
        ({}, (1000, 1000), "Below the confidence threshold: score 0.20 ≤ 0.25."),
        ({"classes": [1]}, (280, 100), "Its class is filtered out."),
        ({"max_nms": 2}, (280, 100), "Cut by max_nms: only the best 2 enter the loop."),
    ],
)
def test_the_fate_of_the_row_at_a_spot(settings, spot, sentence):
    assert [card["fate"] for card in view(**settings).spot(*spot)["cards"]] == [sentence]


@pytest.mark.parametrize(
    ("settings", "start"),
    [
        ({"conf_thres": 0.95}, "No box is left. The best that missed is cat 0.90."),
        ({"max_nms": 3}, "max_nms cut 1 candidate."),
        ({"max_det": 1}, "max_det ended the loop with 2 boxes still waiting."),
        ({"merge": True}, "Merge dropped 2 boxes that stood alone, the best cat 0.70;"),
    ],
)
def test_a_loss_gets_a_note(settings, start):
    [note] = view(**settings).narrator.notes()
    assert note.startswith(start)


@pytest.mark.parametrize(
    ("method", "number", "phase", "ending"),
    [
        # The centres are 10 apart, and the enclosing box's diagonal² is 20,000.
        ("diou", 1, "compare", "IoU 0.800 − distance penalty 0.005 = DIoU 0.795 > 0.45."),
        ("ios", 1, "compare", "intersection 5,000 ÷ smaller area 10,000 = IoS 0.50 > 0.45."),
        ("fast", 2, "pick", "gives cat 0.80 its turn, though iteration 1 removed it."),
        ("soft_linear", 1, "whole", "from 0.80 to 0.16 at IoU 0.80 > 0.45. {fades}"),
        ("soft_gaussian", 1, "whole", "2 scores, one from 0.70 to 0.56 at IoU 0.33. {fades}"),
    ],
)
def test_each_method_has_its_own_sentence(method, number, phase, ending):
    text = view(method=method).storyboard.step(number)["text"][phase]
    assert text.endswith(ending.format(fades="1 box fades to 0.25 or less and leaves."))


def test_a_broken_row_gets_a_note():
    broken = view([*ROWS, [float("nan"), 0, 1, 1, 1, 1, 0]])
    assert broken.narrator.notes() == ["1 row holds NaN or infinity and was left out."]
    assert view().narrator.notes() == []


def test_a_funnel_of_one_is_singular():
    labels = [label for _, label in view(ROWS[:1]).narrator.funnel()]
    assert labels == ["row", "passes objectness", "candidate", "kept"]


def test_chinese_quotes_a_name_but_not_a_boards_letter():
    board = Board((Box(0, 0, 100, 100, 0.9), Box(0, 0, 100, 80, 0.8))).view(Settings())
    with speaking("zh"):
        assert view().storyboard.step(1)["text"]["whole"].startswith("保留“猫 0.90”。")
        assert board.storyboard.step(1)["text"]["whole"].startswith("保留 A。")
        assert "被 A 抑制" in board.narrator.fate(board.trace.fate(1))
