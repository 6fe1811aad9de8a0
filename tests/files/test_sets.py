"""Folders and zips of photos, predictions and labels."""

import argparse
import io
import json
import random
import zipfile
from contextlib import suppress

import cv2
import numpy as np
import PIL.Image
import pytest

from nms_core.errors import InputError, NeedsChoice
from nms_core.io import tables
from nms_core.io.files import File
from nms_core.io.images import read_image, read_size, size_of
from nms_core.io.names import COCO_NAMES
from nms_core.io.sets import open_bundle, open_set
from nms_core.reading import Hints
from nms_core.tuning.dataset import load
from nms_lab.cli import sets as set_options
from nms_lab.paths import SAMPLE_DATA
from nms_lab.samples import SAMPLES, credit, demo_set, load_sample
from tests.files import label_files as made
from tests.files.helpers import damaged, detector_output, npy, photo
from tests.files.label_files import FOUND, NAMES, OBJECTS, all_found, all_objects, said


def bundle(*parts, **hints):
    files = {name: data for part in parts for name, data in part.items()}
    return open_bundle(File("set.zip", made.zipped(files)), Hints(**hints))


def finished_tensors():
    rows = {stem: np.array(each, np.float32).reshape(-1, 6) for stem, each in FOUND.items()}
    return {f"found/{stem}.npy": npy(each).data for stem, each in rows.items()}


def named_lists(shared=False):
    lines = {
        stem: "".join(f"{stem}.png,{x},{y},{r},{b},{s},{NAMES[c]}\n" for x, y, r, b, s, c in rows)
        for stem, rows in FOUND.items()
    }
    lines = {"all": "".join(lines.values())} if shared else lines
    return {f"found/{s}.csv": f"image,x1,y1,x2,y2,score,name\n{text}" for s, text in lines.items()}


PREDICTIONS = {
    "captures": made.captures_of(),
    "captures without names": made.captures_of(("0", "1", "2")),
    "finished tensors": finished_tensors(),
    "yolo": made.yolo_results(),
    "coco results by stem": made.coco_results("abc", (1, 2, 3)),
    "a csv each": named_lists(),
    "one csv": named_lists(shared=True),
}
LABELS = {
    "coco": made.coco(),
    "yolo": made.yolo(),
    "voc": made.voc() | {"x.names": "cat\ndog\nhen"},
}


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("predictions", PREDICTIONS)
def test_every_form_of_predictions_with_every_form_of_labels(predictions, labels):
    images = bundle(made.photos(), PREDICTIONS[predictions], LABELS[labels])
    assert images.names == NAMES and images.labelled
    assert all_found(images) == FOUND and all_objects(images) == OBJECTS
    scene = images.items[0].scene()
    assert scene.photo_name == "a.png" and made.objects_in(scene.labels, NAMES) == OBJECTS["a"]


@pytest.mark.parametrize("way", ["folders", "zips", "one folder", "data.yaml"])
def test_three_paths(tmp_path, way):
    parts = {
        "found": made.yolo_results(),
        "images": made.photos("images/x/"),
        "labels": made.yolo(),
    }
    for name, files in parts.items():
        made.write(tmp_path / "set", files)
        (tmp_path / f"{name}.zip").write_bytes(made.zipped(files))
    paths = {
        "folders": ["set/found", "set/images", "set/labels"],
        "zips": ["found.zip", "images.zip", "labels.zip"],
        "one folder": ["set"] * 3,
        "data.yaml": ["set/found", "set", "set/labels/data.yaml"],
    }
    images = open_set(*(tmp_path / path for path in paths[way]))
    assert all_found(images) == FOUND and all_objects(images) == OBJECTS


@pytest.mark.parametrize("given", ["data.yaml", "labels/val"])
def test_a_yolo_data_set_is_found_from_either_end(tmp_path, given):
    labels = {f"labels/val/{stem}.txt": made.yolo()[f"labels/{stem}.txt"] for stem in "ab"}
    labels["labels/train/a.txt"] = "0 .5 .5 .1 .1"
    labels["data.yaml"] = "path: /nowhere\nval: images/val\nnames:\n  0: cat\n  1: dog\n  2: hen"
    made.write(tmp_path, labels | made.photos("images/val/") | made.captures_of())
    images = open_set(tmp_path / "found", tmp_path / "images", tmp_path / given)
    assert all_objects(images) == OBJECTS
    assert "taken to have no objects (1): images/val/c.png" in said(images)


@pytest.mark.parametrize("listed", ["./images/val/", "images\\val\\", "/another/disk/images/val/"])
def test_a_data_yaml_may_list_its_photos_in_a_text_file(tmp_path, listed):
    files = {f"labels/val/{stem}.txt": made.yolo()[f"labels/{stem}.txt"] for stem in "abc"}
    files["val.txt"] = "".join(f"{listed}{stem}.png\r\n" for stem in "abc")
    files["train.txt"] = "./images/train/a.png"
    if "another" not in listed:
        files["labels/train/a.txt"] = "0 .5 .5 .1 .1"
    files["data.yaml"] = f"train: train.txt\nval: val.txt\nnames: {list(NAMES)}"
    made.write(tmp_path, files | made.photos("images/val/") | made.captures_of())
    images = open_set(tmp_path / "found", tmp_path / "images", tmp_path / "data.yaml")
    assert all_objects(images) == OBJECTS and "left out" not in said(images)


def test_keypoints_are_no_polygon():
    labels = made.yolo()
    labels["labels/b.txt"] = labels["labels/b.txt"].strip() + " 0.1 0.1 2 0.2 0.2 2"
    labels["labels/a.txt"] = labels["labels/a.txt"].replace("\n", " 0.1 0.1 2 0.2 0.2 2\n")
    labels["labels/data.yaml"] += "\nkpt_shape: [2, 3]"
    assert all_objects(bundle(made.photos(), made.captures_of(), labels)) == OBJECTS


def test_coco_results_use_the_ids_of_the_labels_and_are_parsed_once(monkeypatch):
    parsed, read_table = [], tables.read_table
    monkeypatch.setattr(tables, "read_table", lambda f: parsed.append(f.name) or read_table(f))
    images = bundle(made.photos(), made.coco_results(), made.coco())
    assert all_found(images) == FOUND and images.names == NAMES
    assert parsed == ["found/results.json"]
    assert "taken to have no detections (1): images/c.png" in said(images)


def test_results_in_cocos_91_ids_against_labels_in_80():
    images = bundle(
        made.photos(),
        made.coco_results(ids=(17, 18, 90)),
        made.coco(names=COCO_NAMES, ids=range(80), objects=OBJECTS | {"a": [OBJECTS["a"][0]]}),
    )
    assert [images.names[int(row[5])] for row in all_found(images)["a"]] == ["cat", "toothbrush"]
    assert all_objects(images)["b"] == OBJECTS["b"]


def test_cocos_names_in_another_order_do_not_rename_the_detectors_classes():
    labels = {"labels/b.txt": "", "data.yaml": f"names: {sorted(COCO_NAMES)}"}
    assert bundle(made.photos(), made.yolo_results(), labels).names == COCO_NAMES


def test_a_class_that_a_list_never_names_is_missed_and_not_left_out():
    lists = {name: text.replace("dog", "cat") for name, text in named_lists().items()}
    images = bundle(made.photos(), lists, made.voc())
    assert all_objects(images) == OBJECTS and "count as missed: dog" in said(images)


def test_whatever_has_no_partner_is_listed():
    found, labels = made.captures_of(), made.voc()
    found["found/lone.npz"] = found.pop("found/b.npz")
    labels["labels/stray.xml"] = labels.pop("labels/c.xml")
    clutter = {"__MACOSX/images/._a.png": "x", ".git/a.png": "x", "README.txt": "Hello"}
    images = bundle(made.photos(), found, labels, clutter)
    assert [item.stem for item in images.items] == ["a"]
    assert said(images).splitlines() == [
        "Predictions without a photo, left out (1): found/lone.npz.",
        "Photos without predictions, left out (1): images/b.png.",
        "Other files, not used (1): README.txt.",
        "Labels without a photo, left out (1): labels/stray.xml.",
        "Photos without labels, left out (1): images/c.png.",
    ]


def test_a_guess_is_stated_once_and_a_hint_replaces_it():
    files = {f"{stem}.npy": npy(detector_output(640, 384)).data for stem in "ab"}
    files |= {f"{stem}.png": photo(1280, 720).data for stem in "ab"}
    assert said(bundle(files)).count("fit is a guess: centred") == 1
    images = bundle(files, fit="top-left", names=NAMES)
    assert not images.labelled and "fit" not in said(images)
    assert all_found(images)["b"] == [[200, 124, 400, 324, 0.75, 1]]


def test_a_choice_is_asked_for_once_for_the_whole_set():
    lists = {"found/a.csv": "100,50,200,100,0.5,2"}
    with pytest.raises(NeedsChoice, match="box format"):
        bundle(made.photos(), lists)
    assert all_found(bundle(made.photos(), lists, box_format="xyxy"))["a"][0][2] == 200


def test_saved_scenes_bring_their_own_photos():
    image = np.zeros((made.HEIGHT, made.WIDTH, 3), np.uint8)
    images = bundle({f"{s}.npz": made.captured(s, image=image) for s in FOUND}, made.coco())
    assert all_found(images) == FOUND and all_objects(images) == OBJECTS
    assert images.items[0].scene().image.shape == image.shape


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("found/a.npz", b"PK cut short"),
        ("found/b.npz", made.captured("b", ("cat", "dog", "fox"))),
        ("images/a.png", b"no picture"),
        ("labels/a.txt", b"0 0.5 0.5"),
        ("labels/b.txt", b"3 .5 .5 .1 .1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_bad_file_costs_only_its_own_photo(name, data):
    dataset = load(bundle(made.photos(), made.captures_of(), made.yolo(), {name: data}))
    assert len(dataset.entries) == 2 and name in str(*dataset.unread)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([made.captures_of(), made.photos("more/")], "images/a.png and more/a.png"),
        ([made.captures_of(), made.yolo_results()], "both stand for the image a"),
        ([made.yolo_results(), named_lists(shared=True)], "both stand for the image a"),
        ([made.captures_of(), named_lists(shared=True)], "two sets of predictions"),
        ([made.captures_of(), made.coco(), made.voc()], "two sets of labels"),
        ([made.yolo_results(), {"found/c.txt": "0 .5 .5 .1 .1"}], "separate folders"),
        ([made.captures_of(), made.yolo(), {"classes.txt": "ox"}], "different classes"),
        ([made.captures_of(("x", "y", "z")), made.coco()], "no class in common"),
        ([made.captures_of(("0", "1", "2", "3")), made.coco()], "no class in common"),
        ([made.captures_of(), {"labels/z.txt": "0 .5 .5 .1 .1"}], "No names pair up"),
        ([made.coco_results()], "No names pair up"),
        ([{"results.json": "[]"}, made.coco()], "results.json lists no boxes"),
        ([{"x.json": "[]", "y.csv": "x1,y1,x2,y2,score\n1,1,9,9,0.5"}], "No names pair up"),
        ([made.yolo()], "No predictions"),
    ],
)
def test_what_is_ambiguous_is_refused(parts, message):
    with pytest.raises(InputError, match=message):
        bundle(made.photos(), *parts)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_zip_names_in_an_unstated_encoding(encoding):
    name = "母鸡".encode(encoding)
    stand_in = "Q" * len(name)
    files = {
        f"{stand_in}.png": made.photos()["images/a.png"],
        f"{stand_in}.npz": made.captured("a"),
    }
    data = made.zipped(files | made.coco(objects={"母鸡": OBJECTS["a"]}))
    images = open_bundle(File("set.zip", data.replace(stand_in.encode(), name)))
    assert all_objects(images) == {"母鸡": OBJECTS["a"]}


def test_a_zip_that_would_grow_too_large_is_refused():
    data = bytearray(made.zipped(made.photos()))
    for entry in range(len(data)):
        if data[entry : entry + 4] == b"PK\1\2":  # a directory entry, with its size at 24
            data[entry + 24 : entry + 28] = (2**29).to_bytes(4, "little")
    with pytest.raises(InputError, match="too large"):
        open_bundle(File("set.zip", bytes(data)))
    with pytest.raises(InputError, match="unusual compression"):
        open_bundle(File("set.zip", made.zipped(made.photos(), zipfile.ZIP_BZIP2)))


def test_a_link_in_a_circle_is_followed_once(tmp_path):
    made.write(tmp_path, made.photos() | made.captures_of())
    (tmp_path / "images/again").symlink_to(tmp_path)
    assert all_found(open_bundle(tmp_path)) == FOUND


@pytest.mark.parametrize("predictions", PREDICTIONS)
def test_a_damaged_set_gives_a_result_or_our_own_error(predictions):
    rng, loaded = random.Random(0), 0

    for turn in range(120):
        files = made.photos() | PREDICTIONS[predictions] | rng.choice(list(LABELS.values()))
        name = rng.choice(list(files))
        data = made.zipped(files | {name: damaged(made.as_bytes(files[name]), rng)})
        with suppress(InputError):
            images = open_bundle(File("set.zip", data if turn % 3 else damaged(data, rng)))
            load(images).entries[0].item.scene()
            loaded += 1
    assert 0 < loaded < 120


@pytest.mark.parametrize("orientation", range(10))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "BMP"])
def test_the_header_tells_the_size_that_decoding_gives(kind, orientation):
    tags, buffer = PIL.Image.Exif(), io.BytesIO()
    tags[0x0112] = orientation
    PIL.Image.new("RGB", (40, 24)).save(buffer, kind, exif=tags)
    file = File("photo", buffer.getvalue())
    assert read_size(file) == size_of(read_image(file))


def test_reading_an_item_decodes_no_photo(monkeypatch):
    monkeypatch.delattr(cv2, "imdecode")
    assert all_objects(bundle(made.photos(), made.yolo_results(), made.coco())) == OBJECTS


def test_the_command_line_lists_what_it_left_out(tmp_path, capsys):
    made.write(tmp_path, made.photos() | made.captures_of() | made.voc() | {"found/c.npz": "x"})
    made.write(tmp_path, {"images/\x1b[2J.png": "x"})
    parser = argparse.ArgumentParser()
    set_options.configure(parser)
    dataset = set_options.dataset_of(
        set_options.images_of(parser.parse_args([str(tmp_path)])), 0.01
    )
    out, err = capsys.readouterr()
    assert dataset.objects_by_image.tolist() == [2, 1] and not out
    assert "found/c.npz is not a whole" in err and r"images/\x1b[2J.png" in err


def test_the_demo_set():
    document = json.loads((SAMPLE_DATA / "labels.json").read_text())
    dataset = load(demo_set())
    assert len(dataset.entries) == 20 and "Model-labelled" in document["info"]["description"]
    assert dataset.objects_by_image.sum() == len(document["annotations"])
    assert all(credit(key)["licence"] for key in SAMPLES)
    assert len(load_sample("two_giraffes").labels.boxes) == 2
    assert load_sample("red_panda").labels is None
    assert sum(path.stat().st_size for path in SAMPLE_DATA.glob("*.*")) < 20 * 10**6
