"""COCO, YOLO and Pascal VOC labels, and pairing their classes with a detector's."""

import json
import random
from contextlib import suppress

import numpy as np
import pytest
from pycocotools.coco import COCO

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.labels import read_labels_for
from nms_core.io.labels.classes import match_classes
from nms_core.io.labels.coco import read_coco
from nms_core.io.names import COCO_NAMES
from nms_core.io.scenes import read_scene
from nms_lab.intake.desk import Desk
from tests.files import label_files as made
from tests.files.helpers import damaged, photo

PHOTO = File("a.png", photo(made.WIDTH, made.HEIGHT).data)
FILES = {
    "instances.json": made.coco()["labels/instances.json"],
    "a.txt": made.yolo()["labels/a.txt"],
    "a.xml": made.voc()["labels/a.xml"],
}


def read(name, data, names=made.NAMES):
    scene = read_scene(PHOTO, File("a.npz", made.captured("a", names)))
    remarks = []
    labels = read_labels_for(scene, File(name, made.as_bytes(data)), remarks.append)
    return labels, "\n".join(map(str, remarks))


def changed_coco(change):
    document = made.coco_document()
    change(document)
    return json.dumps(document)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_labels(name, encoding):
    labels, _ = read(name, FILES[name].replace("\n", "\r\n").encode(encoding))
    assert made.objects_in(labels, made.NAMES) == made.OBJECTS["a"]
    assert labels.scored.all() and not labels.ignored.any() and not labels.crowd.any()


def test_coco_against_pycocotools(shared):
    path = shared / "coco/instances.json"
    theirs, ours = COCO(path), read_coco(File.read(path))
    matching = match_classes(ours, COCO_NAMES)
    assert len(ours.photos) == len(theirs.imgs)
    for number, image in theirs.imgs.items():
        size = image["width"], image["height"]
        labels = matching.labels(ours.photos[ours.stems[str(number)]], size)
        expected = theirs.imgToAnns[number]
        boxes = np.hstack([labels.boxes[:, :2], labels.boxes[:, 2:] - labels.boxes[:, :2]])
        np.testing.assert_allclose(boxes.ravel(), [v for a in expected for v in a["bbox"]])
        names = [theirs.cats[a["category_id"]]["name"] for a in expected]
        assert [COCO_NAMES[c] for c in labels.classes] == names
        assert labels.crowd.tolist() == [bool(a["iscrowd"]) for a in expected]


@pytest.mark.parametrize("flag", [1, True, "1"])
def test_a_crowd_is_ignored(flag):
    labels, _ = read("x.json", changed_coco(lambda d: d["annotations"][1].update(iscrowd=flag)))
    assert labels.crowd.tolist() == labels.ignored.tolist() == [False, True]


def test_labels_for_a_larger_copy_are_scaled_and_for_a_turned_one_refused():
    doubled = changed_coco(lambda d: d["images"][0].update(width=512, height=256))
    labels, remarks = read("x.json", doubled)
    assert labels.boxes[0].tolist() == [5, 10, 55, 50] and "were scaled: a.png" in remarks
    with pytest.raises(InputError, match=r"128×256 pixels.*256×128"):
        read("x.json", changed_coco(lambda d: d["images"][0].update(width=128, height=256)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d["annotations"][1].update(category_id=4), "Annotation 2 .* category_id 4"),
        (lambda d: d["annotations"][0].update(image_id=4), "Annotation 1 .* image_id 4"),
        (lambda d: d["annotations"][0].update(bbox=[5, 5, -1, 5]), "no size may be negative"),
        (lambda d: d["annotations"][2].pop("bbox"), r"bbox.*annotations\[2\]"),
        (lambda d: d["images"][1].update(file_name="train/a.png"), "“a” more than once"),
        (lambda d: d["images"][0].update(file_name="z.png"), "no labels for a.png"),
    ],
)
def test_coco_refusals(change, message):
    with pytest.raises(InputError, match=message):
        read("x.json", changed_coco(change))


def test_a_polygon_becomes_its_box():
    labels, _ = read("a.txt", "1 0.25 0.5 0.5 0.25 0.75 1 0.5 0.75\n")
    assert made.objects_in(labels, made.NAMES) == [("dog", 64, 32, 192, 128)]


@pytest.mark.parametrize(
    "line",
    ["0 .5 .5 .2 .2 .9", "0 50 50 20 20", "0.5 .5 .5 .2 .2", "0 .5 .5 -.2 .2", "0 nan 1 1 1"],
)
def test_yolo_refusals_name_the_row(line):
    with pytest.raises(InputError, match=r"Row 3 of a\.txt"):
        read("a.txt", f"0 .5 .5 .2 .2\n\n{line}\n")


def test_voc_difficult_objects_are_ignored_and_parts_are_no_objects():
    head = made.voc_object("hen", 1, 1, 5, 5, tag="part")
    objects = made.voc_object("cat", 0, 0, 9, 9, head)
    objects += made.voc_object("dog", 2, 2, 8.5, 8, "<difficult>1</difficult>")
    labels, _ = read("a.xml", made.voc_document(objects))
    assert made.objects_in(labels, made.NAMES) == [("cat", 0, 0, 9, 9), ("dog", 2, 2, 8.5, 8)]
    assert labels.ignored.tolist() == [False, True] and not labels.crowd.any()


def test_xml_entities_are_refused():
    text = '<!DOCTYPE annotation [<!ENTITY n "cat">]>' + FILES["a.xml"].replace("cat", "&n;")
    with pytest.raises(InputError, match="without entities"):
        read("a.xml", text)


def test_classes_pair_by_name_and_synonym():
    theirs = ["aeroplane", "Sofa", "tv/monitor", "potted_plant", "diningtable", "yak", "yak"]
    document = made.voc_document("".join(made.voc_object(name, 0, 0, 9, 9) for name in theirs))
    labels, remarks = read("a.xml", document, COCO_NAMES)
    ours = ["airplane", "couch", "tv", "potted plant", "dining table"]
    assert [COCO_NAMES[c] for c in labels.classes] == ours
    assert "left out: yak (2)" in remarks and "Sofa = couch" in remarks
    assert labels.scored.all()  # VOC declares no classes


def test_classes_outside_a_declared_list_are_not_judged():
    labels, remarks = read("x.json", FILES["instances.json"], ("hen", "fox", "cat"))
    assert labels.classes.tolist() == [2, 0] and labels.scored.tolist() == [True, False, True]
    assert "not judged: fox" in remarks
    with pytest.raises(InputError, match="no class in common"):
        read("x.json", FILES["instances.json"], ("x", "y", "z"))


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_gives_labels_or_our_own_error(name):
    rng, refused = random.Random(0), 0
    for _ in range(400):
        data = damaged(FILES[name].encode(), rng)
        refused += 1
        with suppress(InputError):
            labels, _ = read(name, data)
            refused -= 1
            assert np.isfinite(labels.boxes).all()
            assert (labels.boxes[:, 2:] >= labels.boxes[:, :2]).all()
    assert 0 < refused < 400


def test_the_desk_keeps_a_photos_labels_only_as_long_as_the_photo():
    desk = Desk()
    desk.take("labels", File("a.xml", FILES["a.xml"].encode()))
    desk.take("photo", PHOTO)
    scene = desk.take("raw", File("a.npz", made.captured("a")))
    assert made.objects_in(scene.labels, made.NAMES) == made.OBJECTS["a"]
    desk.take("photo", PHOTO._replace(name="b.png"))
    assert desk.take("raw", File("b.npz", made.captured("b"))).labels is None
