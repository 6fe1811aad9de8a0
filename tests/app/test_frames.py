"""What the viewer is given to draw."""

import json

import pytest

from nms_core.settings import METHODS
from nms_lab.live import SERVER, Conversation
from nms_lab.viewer.comparison import compare
from tests.app.blackboard import view


def test_a_frame_has_every_box_in_the_photo_and_one_step():
    frame = view().frame(2)
    assert frame["boxes"].reshape(-1, 4).tolist() == [
        [0, 0, 200, 200],
        [0, 0, 200, 160],
        [100, 0, 300, 200],
        [0, 0, 200, 200],
    ]
    assert frame["classes"].tolist() == [0, 0, 0, 1]
    assert frame["decidedIn"].tolist() == [1, 1, 2, 3]
    assert [kept["rank"] for kept in frame["kept"]] == [0, 2, 3]
    assert [count for count, _ in frame["funnel"]] == ["6", "5", "4", "3"]
    assert list(frame["steps"]) == ["2"]


def test_an_iteration_has_the_queue_with_its_overlaps():
    step = view().storyboard.step(1)
    assert step["queue"] == [
        {"rank": 1, "score": "0.80", "bar": 0.8, "text": "0.80", "removed": True},
        {"rank": 2, "score": "0.70", "bar": 0.3333, "text": "0.33", "removed": False},
        {"rank": 3, "score": "0.60", "aside": "other class"},
    ]
    assert step["stays"].tolist() == [2]
    assert step["pair"]["shared"].tolist() == [0, 0, 200, 160]


def test_merge_is_the_last_step_and_moves_a_box_to_its_mean():
    frame = view(merge=True).frame(99)
    assert frame["steps"]["4"]["kind"] == "merge"
    bottom = (0.9 * 200 + 0.8 * 160) / 1.7
    assert frame["kept"][0]["box"] == pytest.approx([0, 0, 200, bottom], abs=0.051)
    assert [kept["dropped"] for kept in frame["kept"]] == [False, True, True]


@pytest.mark.parametrize("cursor", [0, 150, 300])
def test_all_of_300_steps_are_sent_wherever_the_cursor_is(cursor):
    apart = [[2 * place, 9, 1, 1, 1, 0.9, 0] for place in range(300)]
    assert sorted(map(int, view(apart).storyboard.around(cursor))) == list(range(301))


def test_soft_nms_sorts_the_queue_again():
    rows = view(method="soft_gaussian").storyboard.step(1)["resorted"]["queue"]
    moves = [(row["was"]["place"], row["score"], row["text"], row["removed"]) for row in rows]
    assert moves == [
        (2, "0.60", "0.60", False),
        (1, "0.70", "0.56", False),
        (0, "0.80", "0.22", True),
    ]


def test_diou_draws_the_centres_and_the_enclosing_box():
    pair = view(method="diou").storyboard.step(1)["pair"]
    assert pair["centres"].tolist() == [100, 100, 100, 80]
    assert pair["enclosing"].tolist() == [0, 0, 200, 200]


@pytest.mark.parametrize("method", METHODS)
def test_every_phase_has_lines_of_the_method_s_loop(method):
    lines = view(method=method).frame(0)["code"]
    assert lines[0]["text"].startswith("while queue")
    assert {line["phase"] for line in lines[1:]} == {"pick", "compare", "remove"}


def test_a_comparison_says_why_a_side_lost_what_another_kept():
    plain, agnostic = compare([view(), view(agnostic=True)])["sides"]
    assert [mark["disputed"] for mark in plain["kept"]] == [False, False, True]
    assert (plain["lost"], [mark["row"] for mark in agnostic["lost"]]) == ([], [3])
    [reason] = agnostic["reasons"]
    assert (reason["label"], reason["keepers"]) == ("dog 0.60", "kept by A")
    assert reason["fate"] == "Removed by cat 0.90 in iteration 1: IoU 1.00 > 0.45."


def test_a_long_queue_is_cut_and_says_so():
    step = view([[50, 50, 9, 9, 1, 0.9, 0]] * 20).storyboard.step(1)
    assert (len(step["queue"]), step["more"]) == (12, "and 7 more")


def test_a_bad_question_gets_an_error_and_the_next_an_answer():
    conversation = Conversation()
    question = {"ask": "frame", "scene": "kingfisher", "lang": "en", "settings": {}, "step": 0}

    def reply(**changes):
        return json.loads(conversation.reply(json.dumps({"server": SERVER} | question | changes)))

    assert "Upload it again" in reply(scene="gone")["error"]
    assert list(reply(ask="candidate", rank=13)) == ["error"]
    assert reply(server="an earlier one") == {"restarted": True}
    assert reply()["counts"]["candidates"] == 13
