"""The exercises and their marking, against a student who works in exact fractions."""

import hashlib
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
import torch
from torchvision.ops import batched_nms

from nms_core.errors import InputError
from nms_lab.classroom.homework import marking, mistakes, working
from nms_lab.classroom.homework.exercise import FORMAT, exercise

LETTERS = "ABCDEFGH"
TRAPS = {"a chain": "CHAIN", "a nested box": "NESTED", "two classes": "CLASSES"}
# Printed sheets exist: if these change, students' answers are checked against other boxes.
# fmt: off
PINNED = {
    0: (0.35, 0.5, [(27, 4, 35, 9, 0.8, 1), (18, 2, 26, 10, 0.75, 0), (3, 1, 11, 10, 0.9, 0),
                    (4, 2, 10, 9, 0.95, 0), (28, 3, 34, 10, 0.55, 0), (19, 4, 24, 7, 0.6, 0)]),
    7: (0.25, 0.3, [(4, 3, 9, 10, 0.95, 0), (14, 9, 21, 13, 0.45, 1), (20, 3, 25, 6, 0.15, 1),
                    (30, 2, 34, 7, 0.7, 0), (8, 5, 13, 12, 0.75, 0), (27, 1, 37, 11, 0.85, 0),
                    (5, 4, 12, 11, 0.9, 0), (15, 8, 22, 14, 0.55, 1)]),
    20270102123: (0.35, 0.4, [(16, 4, 23, 14, 0.85, 0), (17, 7, 22, 10, 0.5, 0),
                              (27, 1, 36, 8, 0.65, 0), (29, 2, 35, 9, 0.75, 0),
                              (2, 7, 7, 11, 0.6, 0), (1, 6, 8, 12, 0.8, 1),
                              (21, 1, 24, 6, 0.15, 0)]),
}
# fmt: on
THOUSAND_SEEDS_SHA256 = "b481cea078543247efd0121a9e690ae4772b1cfb9df014bfbccf2f6135c6d75b"


@pytest.fixture(scope="module")
def thousand():
    return [exercise(seed) for seed in range(1000)]


def area(box):
    return (box.x2 - box.x1) * (box.y2 - box.y1)


def shared(a, b):
    width, height = min(a.x2, b.x2) - max(a.x1, b.x1), min(a.y2, b.y2) - max(a.y1, b.y1)
    return max(width, 0) * max(height, 0)


def iou(a, b):
    return Fraction(shared(a, b), area(a) + area(b) - shared(a, b))


def student(sheet, *errors):
    """The rows kept by someone who makes these errors, named as in `mistakes`."""
    boxes, limit = sheet.board.boxes, Fraction(str(sheet.settings.iou_thres))
    conf = 0 if "CONFIDENCE" in errors else sheet.settings.conf_thres
    queue = [row for row, box in enumerate(boxes) if box.score > conf]
    if "UNSORTED" not in errors:
        queue.sort(key=lambda row: boxes[row].score, reverse="WORST_FIRST" not in errors)

    def removes(a, b):
        if "NO_LOOP" in errors or (a.cls != b.cls and "CLASSES" not in errors):
            return False
        if "NESTED" in errors:
            return Fraction(shared(a, b), min(area(a), area(b))) > limit
        if "UNION" in errors:
            return Fraction(shared(a, b), area(a) + area(b)) > limit
        return iou(a, b) > (0 if "ANY_OVERLAP" in errors else limit)

    kept = []
    for place, row in enumerate(queue):
        removers = queue[:place] if "CHAIN" in errors else kept
        if not any(removes(boxes[other], boxes[row]) for other in removers):
            kept.append(row)
    return frozenset(kept)


def rows(letters):
    return frozenset(map(LETTERS.index, letters))


def test_a_seed_gives_the_sheet_that_it_always_gave(thousand):
    def stated(sheet):
        return sheet.settings.conf_thres, sheet.settings.iou_thres, [*map(tuple, sheet.board.boxes)]

    assert FORMAT == 1
    assert {seed: stated(exercise(seed)) for seed in PINNED} == PINNED
    everything = repr([stated(sheet) for sheet in thousand]).encode()
    assert hashlib.sha256(everything).hexdigest() == THOUSAND_SEEDS_SHA256


def test_every_student_gets_other_boxes(thousand):
    assert len({frozenset(box[:4] for box in sheet.board.boxes) for sheet in thousand}) == 1000
    assert Counter(sheet.answer for sheet in thousand).most_common(1)[0][1] < 100  # no safe guess


def test_the_numbers_suit_hand_calculation(thousand):
    assert {len(sheet.board.boxes) for sheet in thousand} == {5, 6, 7, 8}
    for sheet in thousand:
        boxes, (width, height) = sheet.board.boxes, sheet.board.size
        for x1, y1, x2, y2, score, _ in boxes:
            assert all(type(edge) is int for edge in (x1, y1, x2, y2))
            assert 0 < x1 < x2 < width and 0 < y1 < y2 < height
            assert max(x2 - x1, y2 - y1) <= 10
            assert abs(score - sheet.settings.conf_thres) > 0.04
        for a, b in combinations(boxes, 2):
            assert a.score != b.score
            assert abs(iou(a, b) - Fraction(str(sheet.settings.iou_thres))) > Fraction(49, 1000)
            assert iou(a, b) * 100 % 1 != Fraction(1, 2)
            assert not {a.x1, a.x2} & {b.x1, b.x2}, "one edge would hide another"


def test_the_letters_give_nothing_away(thousand):
    for sheet in thousand:
        scores = [box.score for box in sheet.board.boxes]
        assert scores not in (sorted(scores), sorted(scores, reverse=True))
        assert student(sheet, "UNSORTED") != sheet.answer


def test_the_answer_is_that_of_fractions_and_of_torchvision(thousand):
    for sheet in thousand:
        table = torch.tensor(sheet.board.boxes)
        kept = batched_nms(table[:, :4], table[:, 4], table[:, 5], sheet.settings.iou_thres)
        passing = kept[table[kept, 4] > sheet.settings.conf_thres]
        assert sheet.answer == student(sheet) == set(passing.tolist())


def test_every_sheet_has_a_trap_that_changes_the_answer_and_the_key_names_it(thousand):
    seen = Counter()
    for sheet in thousand:
        wrong = {name: student(sheet, error) for name, error in TRAPS.items()}
        wrong = {name: kept for name, kept in wrong.items() if kept != sheet.answer}
        named = working.traps(sheet)
        assert named and named.keys() == wrong.keys()
        assert len(set(wrong.values())) == len(wrong)
        for name, kept in wrong.items():
            assert named[name].endswith(f" {', '.join(LETTERS[row] for row in sorted(kept))}.")
        seen.update(named.keys())
    assert min(seen[name] for name in TRAPS) > 300


def test_the_arithmetic_of_the_key_is_right(thousand):
    for sheet in thousand[:200]:
        boxes, gone = dict(zip(LETTERS, sheet.board.boxes, strict=False)), set()
        iterations = working.iterations(sheet)
        for line in (line for iteration in iterations for line in iteration.comparisons):
            a, b = (boxes[letter] for letter in line.pair.split(", "))
            both, union = shared(a, b), area(a) + area(b) - shared(a, b)
            width, height, product = map(int, re.findall(r"\d+", line.intersection))
            assert width * height == product == both
            assert line.union == f"{area(a)} + {area(b)} − {both} = {union}"
            limit = sheet.settings.iou_thres
            equals, side = "≈="[both * 100 % union == 0], "≤>"[both / union > limit]
            assert line.iou == f"{both} ÷ {union} {equals} {both / union:.2f} {side} {limit:.2f}"
            gone |= set(re.findall("remove (.)", line.decision))
        gone |= set(re.findall("Drop (.)", working.preparation(sheet)))
        assert rows(iteration.winner for iteration in iterations) == student(sheet)
        assert rows(boxes.keys() - gone) == student(sheet)


@pytest.mark.parametrize(
    "errors",
    [
        *([each] for each in (*TRAPS.values(), "CONFIDENCE", "UNSORTED", "WORST_FIRST")),
        *([each] for each in ("UNION", "ANY_OVERLAP", "NO_LOOP")),
        *combinations([*TRAPS.values(), "CONFIDENCE"], 2),
        ["UNSORTED", "CONFIDENCE"],
        ["CHAIN", "NESTED", "CONFIDENCE"],
    ],
    ids="+".join,
)
def test_a_mistake_is_recognised_from_the_answer(thousand, errors):
    made, recognised = tuple(getattr(mistakes, error) for error in errors), 0
    for sheet in thousand[:60]:
        given = student(sheet, *errors)
        assert mistakes.mistaken_answer(sheet, made) == given
        if given != sheet.answer:
            found = [set(each) for each in marking.explanations(sheet, given)]
            assert set(made) in found or 0 < len(found[0]) < len(made)
            recognised += set(made) in found
    assert recognised


def test_naming_the_boxes_that_go_is_recognised():
    assert marking.explanations(exercise(7), rows("BCG")) == [(marking.OPPOSITE,)]


def test_any_other_answer_is_corrected_box_by_box():
    sheet, given = exercise(7), rows("CDFGH")
    assert marking.explanations(sheet, given) == []
    assert marking.corrections(sheet, given) == [
        "A should stay. Kept in iteration 1. "
        "No kept box of its class with a higher score overlaps it.",
        "C should go. Below the confidence threshold: score 0.15 ≤ 0.25.",
        "E should stay. Kept in iteration 3. A does not remove it: IoU 0.08 ≤ 0.30.",  # 5 / 65
        "G should go. Removed by A in iteration 1: IoU 0.40 > 0.30.",  # 24 / 60
    ]


@pytest.mark.parametrize(
    "text",
    [
        "A, C, D",
        "acd",
        "d c a a",
        "Ａ，Ｃ，ｄ",
        "A、C和D。",
        "保留ACD",
        "{A; C; D}",
        "Keep A, C and D.",
    ],
)
def test_an_answer_may_be_typed_in_many_ways(text):
    assert marking.read_answer(text, exercise(0)) == rows("ACD")


@pytest.mark.parametrize("text", ["", " ，", "1 3 4", "A, G", "no idea"])
def test_what_is_no_answer_is_refused(text):
    with pytest.raises(InputError, match="A to F"):
        marking.read_answer(text, exercise(0))
