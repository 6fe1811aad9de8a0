"""The playground's answers, its game and its address, without a browser."""

import json

import msgspec
import numpy as np
import pytest
import torch
from torchvision import ops

from nms_core import Settings
from nms_core.settings import METHODS
from nms_lab.classroom.board import Board, Box
from nms_lab.classroom.playground import address, starts
from nms_lab.classroom.playground.game import Game, Mistake
from nms_lab.classroom.playground.sketch import Sketch, rules_of
from nms_lab.live import SERVER, Conversation
from nms_lab.samples import IN_PICKER, load_sample
from nms_lab.viewer import scenes

# A chain of dogs, a cat on top of A, and a dog under the confidence threshold.
BOXES = (
    Box(0, 0, 100, 100, 0.9),
    Box(30, 0, 130, 100, 0.8),
    Box(60, 0, 160, 100, 0.7),
    Box(0, 0, 100, 100, 0.7, 1),
    Box(200, 0, 250, 50, 0.2),
)
A, B, C, D, E = range(5)
HALF = Settings(iou_thres=0.5)


def random_boxes(seed, count=12):
    random = np.random.default_rng(seed)
    low, size = random.integers(0, 70, (count, 2)), random.integers(50, 100, (count, 2))
    scores = (random.permutation(99)[:count] + 1) / 100
    rows = np.column_stack([low, low + size, scores]).tolist()
    return tuple(Box(*row, int(random.integers(2))) for row in rows)


def ask(boxes, settings=HALF, playing=False, **more):
    sketch = msgspec.to_builtins(Sketch(boxes, rules_of(settings), playing=playing))
    question = {"ask": "playground", "server": SERVER, "lang": "en", "sketch": sketch, **more}
    return json.loads(Conversation().reply(json.dumps(question)))


@pytest.mark.parametrize("seed", range(5))
def test_overlaps_and_kept_boxes_are_torchvisions(seed):
    boxes = random_boxes(seed)
    table = torch.tensor(boxes)
    answer = ask(boxes, Settings(0, 0.45), selected=3)
    kept = ops.batched_nms(table[:, :4], table[:, 4], table[:, 5], 0.45).tolist()
    assert [mark["row"] for mark in answer["marks"] if mark["state"] == "kept"] == kept
    ious = ops.box_iou(table[3:4, :4], table[:, :4])[0].tolist()
    shown = {other["row"]: other["bar"] for other in answer["selection"]["others"]}
    assert shown == pytest.approx({row: iou for row, iou in enumerate(ious) if row != 3})


def test_an_empty_board_has_an_answer_and_no_game():
    assert "empty" in ask(())["sentence"]
    assert "nothing to play" in ask((), playing=True)["sentence"]


@pytest.mark.parametrize(
    ("moves", "mistake", "words"),
    [
        ([B], Mistake.NOT_BEST, "B scores 0.80, but A is still waiting with 0.90"),
        ([E], Mistake.TOO_LOW, "score 0.20 ≤ 0.25"),
        ([A, C], Mistake.NOT_ABOVE, "IoU 0.25 ≤ 0.50"),
        ([A, D], Mistake.OTHER_CLASS, "D (cat) and A (dog)"),
        ([A, "done"], Mistake.MISSED, "You missed B. A removes B: IoU 0.54 > 0.50"),
        ([A, B, "done", B], Mistake.DECIDED, "Removed by A in iteration 1"),
        ([A, B, "done", A], Mistake.DECIDED, "Kept in iteration 1"),
        ([A, B, "done", C, B], Mistake.DECIDED, "Removed by A in iteration 1"),
        ([A, B, "done", D], Mistake.NOT_BEST, "D ties with C at 0.70"),
        ([A, A, B, B, C, C], Mistake.NOT_ABOVE, "IoU 0.25"),
    ],
)
def test_each_mistake_is_named_once_with_its_numbers(moves, mistake, words):
    game = Game(Board(BOXES).view(HALF), moves)
    assert list(game.mistakes.values()) == [mistake]
    assert words in game.feedback[0][1]


@pytest.mark.parametrize(
    ("method", "moves"),
    [
        ("greedy", [A, B, "done", C, "done", D, "done"]),
        ("fast", [A, B, "done", B, C, "done", C, "done", D, "done"]),
        # B falls to 0.8 x 6/13 = 0.37, behind C and D, and C then takes it to 0.17.
        ("soft_linear", [A, B, "done", C, B, "done", D, "done"]),
    ],
)
def test_a_game_worked_by_hand_has_no_mistake(method, moves):
    game = Game(Board(BOXES).view(Settings(iou_thres=0.5, method=method)), moves)
    assert (game.over, game.mistakes, game.right) == (True, {}, len(moves))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("max_det", [2, 300])
def test_clicking_everything_ends_every_game_and_no_move_is_given_away(method, max_det):
    boxes, settings = random_boxes(1, 6), Settings(method=method, max_det=max_det)
    start = ask(boxes, settings, playing=True, hints=True)
    assert {mark["state"] for mark in start["marks"]} <= {"waiting", "out"}
    moves = [*range(6), *range(6), "done"] * 6
    for count in range(1, len(moves)):
        answer = ask(boxes, settings, playing=True, moves=moves[:count], hints=True)
        assert answer["feedback"]
    assert answer["phase"] == "over"


@pytest.mark.parametrize("key", IN_PICKER)
def test_a_photos_best_boxes_survive_the_address(key):
    boxes = starts.best_boxes(load_sample(key).capture)
    sketch = Sketch(boxes, rules_of(Settings(method="diou", agnostic=True)), key, playing=True)
    assert len(boxes) >= 3
    assert address.read(address.write(sketch), starts.first()) == (sketch, [], False)


def test_an_empty_board_survives_the_address():
    sketch = Sketch((), rules_of(Settings()))
    assert address.read(address.write(sketch), starts.first()).sketch == sketch


def test_only_its_owner_gets_an_upload_back_from_a_link():
    scene = load_sample("horse_herd")
    key = scenes.publish(scene)
    sketch = Sketch((Box(10, 10, 500, 400, 0.9, 57),), rules_of(HALF), key)
    link, size = address.write(sketch), scene.image.shape[1::-1]
    assert key not in str(link)
    assert address.read(link, starts.first(), key).sketch == sketch
    bare, refused, lost_photo = address.read(link, starts.first(), "another upload")
    assert (bare.scene, bare.size, refused, lost_photo) == (None, size, [], True)
    assert bare.boxes == (Box(10, 10, 500, 400, 0.9, 0),)
    assert address.read(address.write(bare), starts.first()) == (bare, [], False)


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ({"boxes": "dog"}, "boxes"),
        ({"boxes": "0-0-10-10"}, "boxes"),
        ({"boxes": "10-0-10-10-0.5-0"}, "boxes"),
        ({"boxes": "0-0-281-10-0.5-0"}, "boxes"),
        ({"boxes": "0-0-nan-10-0.5-0"}, "boxes"),
        ({"boxes": "0-0-10-10-1.5-0"}, "boxes"),
        ({"boxes": "0-0-10-10-0.5-3"}, "boxes"),
        ({"boxes": "_".join(["0-0-10-10-0.5-0"] * 27)}, "boxes"),
        ({"boxes": "none", "size": "0x9"}, "boxes"),
        ({"boxes": "none", "photo": "upload-1"}, "boxes"),
        ({"boxes": "none", "photo": "moon"}, "photo"),
        ({"rules": "max_wh=1"}, "rules"),
        ({"rules": "conf=high"}, "rules"),
    ],
)
def test_nonsense_is_named_and_leaves_the_first_board(query, key):
    assert address.read(query, starts.first()) == (starts.first(), [key], False)
