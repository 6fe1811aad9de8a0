"""The exported PNG and GIF, on scenes whose answer can be worked out by hand."""

import io
import subprocess
import sys

import numpy as np
import PIL.Image
import PIL.ImageSequence
import pytest

from nms_core import Settings
from nms_core.geometry import Geometry
from nms_core.predictions import Predictions
from nms_core.scene import Capture, Scene
from nms_core.settings import METHODS
from nms_lab import i18n
from nms_lab.colours import class_colours
from nms_lab.paths import PACKAGE
from nms_lab.pictures import animation, before_and_after, labels, slides
from nms_lab.pictures.text import Font
from nms_lab.viewer.frames import View

PHOTO = (90, 60, 30)
BLUE, YELLOW, ORANGE = (0x56, 0xB4, 0xE9), (0xF0, 0xE4, 0x42), (0xFF, 0x6A, 0x2B)


def scene_of(centres, scores, classes, size=(760, 380)):
    """Boxes in a 760 by 380 input, over a plain photo of this size."""
    columns = np.array(centres, np.float32), np.array(scores, np.float32), np.array(classes)
    geometry = Geometry.of("stretch", size, (760, 380))
    capture = Capture(Predictions.from_boxes(*columns, 2), geometry, ("cat", "dog"))
    return Scene(np.full((*size[::-1], 3), PHOTO[::-1], np.uint8), capture)


def pets(size=(760, 380)):
    """A dog, its duplicate at IoU 0.67, and a cat on its own."""
    centres = [(200, 200, 200, 200), (240, 200, 200, 200), (600, 200, 100, 100)]
    return scene_of(centres, [0.9, 0.8, 0.7], [1, 1, 0], size)


def frames_of(data):
    picture = PIL.Image.open(io.BytesIO(data))
    return [np.array(frame.convert("RGB")) for frame in PIL.ImageSequence.Iterator(picture)]


def has(picture, colour):
    return (picture == colour).all(axis=-1)


@pytest.fixture
def chinese():
    token = i18n.language.set("zh")
    yield
    i18n.language.reset(token)


def test_the_best_class_gets_the_first_colour():
    assert list(class_colours(pets().capture.predictions).items()) == [
        (1, "#56B4E9"),
        (0, "#F0E442"),
    ]


@pytest.mark.parametrize("size", [(760, 380), (4560, 2280), (38, 19)])
def test_boxes_lie_where_they_belong_whatever_the_photos_size(size):
    (picture,) = frames_of(before_and_after(pets(size), Settings()))
    ys, xs = np.nonzero(has(picture, PHOTO))  # only After has the photo without shade
    after = picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    assert after.shape == (380, 760, 3)
    assert np.flatnonzero(has(after[200], BLUE)).tolist() == [99, 100, 101, 299, 300, 301]
    assert np.flatnonzero(has(after[200], YELLOW)).tolist() == [549, 550, 551, 649, 650, 651]
    before = picture[ys.min() + 200, 16 : 16 + 760]
    assert np.flatnonzero(before.max(axis=1) > 150).tolist() == [100, 140, 300, 340, 550, 650]


def test_the_animation_loops_through_every_step():
    data = animation(pets(), Settings(merge=True))
    assert PIL.Image.open(io.BytesIO(data)).info["loop"] == 0
    # Orange marks the duplicate in iteration 1, and the cat that merge drops.
    orange = [bool(has(frame, ORANGE).any()) for frame in frames_of(data)]
    assert orange == [False, True, False, True, False]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_frame_for_each_iteration(method):
    # Soft-NMS leaves the duplicate at 0.27 or 0.33, and Fast NMS gives it a turn.
    iterations = 2 if method in ("greedy", "diou", "ios") else 3
    assert len(frames_of(animation(pets(), Settings(method=method)))) == 1 + iterations + 1


@pytest.mark.parametrize("size", [(3000, 4000), (1, 1), (9000, 2), (2, 9000)])
@pytest.mark.parametrize("conf", [0.25, 0.99])
def test_any_photo_fits_a_screen_with_or_without_boxes(size, conf):
    for export in (before_and_after, animation):
        width, height = PIL.Image.open(io.BytesIO(export(pets(size), Settings(conf)))).size
        assert 1000 < width < 1600
        assert 200 < height < 1000


def test_a_long_run_is_cut_short_and_says_so():
    random = np.random.default_rng(0)
    centres = random.uniform((0, 0, 10, 10), (760, 380, 90, 90), (30000, 4))
    scene = scene_of(centres, random.uniform(0.3, 1, 30000), random.integers(0, 2, 30000))
    scene.image[:] = random.integers(0, 256, scene.image.shape)
    data = animation(scene, Settings())
    assert PIL.Image.open(io.BytesIO(data)).n_frames == 1 + 36 + 1
    assert len(data) < 5_000_000
    story = slides.story(View(scene.capture, Settings()))
    assert "the first 36 of 300 iterations" in story[-1].text


def test_a_picture_does_not_ask_for_a_click(chinese):
    overview, first, *_ = slides.story(View(pets().capture, Settings()))
    assert overview.text == "3 个框的得分高于 0.25，非极大值抑制（NMS）保留了 2 个。"
    assert first.title == "第 1 轮，共 2 轮"


def test_the_font_has_every_chinese_character_of_the_catalogue():
    font = Font(17)

    def drawn(character):
        paper = np.full((30, 30, 3), 255, np.uint8)
        font.write(paper, character, 0, 0)
        return paper.tobytes()

    catalogue = (PACKAGE / "locale" / "zh.po").read_text("utf-8")
    wanted = {character for character in catalogue if character >= "\u3001"} | set("→≤−×÷σ“”")
    missing = drawn("\U0010fffd"), drawn(" ")
    assert [character for character in wanted if drawn(character) in missing] == []


@pytest.mark.parametrize(
    "sentence", ["Keep dog 0.90, and remove the rest. ", "保留“狗”，得分 0.90。"]
)
def test_long_sentences_wrap_without_losing_or_splitting_anything(sentence):
    font = Font(17)
    for width in range(100, 300, 7):
        lines = font.wrap(sentence * 9, width)
        assert max(map(font.width, lines)) <= width
        assert "".join(lines).replace(" ", "") == sentence.replace(" ", "") * 9
        assert sum(line.count("0.90") for line in lines) == 9
        assert not any(line.startswith(("，", "。", "”")) for line in lines)


def test_labels_stay_on_the_picture_and_off_each_other():
    crowd = [labels.Label((x, 0, x + 150, 200), "#56B4E9", "dog", "0.90") for x in range(0, 150, 5)]
    places = [place for *_, place in labels.arrange(crowd, Font(13), (300, 220))]
    cover = np.zeros((220, 300), int)
    for x1, y1, x2, y2 in places:
        cover[y1:y2, x1:x2] += 1
    assert len(places) > 5
    assert cover.max() == 1
    assert cover.sum() == sum((x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in places)


def test_pictures_need_no_streamlit():
    code = "import sys, nms_lab.pictures; sys.exit('streamlit' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=PACKAGE.parent)
