"""Box lists: the same two detections, written as each tool and each spreadsheet writes them."""

import json
import random

import numpy as np
import pytest

from nms_core.errors import InputError, NeedsChoice
from nms_core.io import exports
from nms_core.io.files import File
from nms_core.io.tables import list_reader
from nms_core.reading import Hints
from tests.files.helpers import damaged

PHOTO = 1280, 720
# A person and a dog: corners, score, class.
EXPECTED = np.array([[160, 90, 480, 450, 0.875, 0], [640, 360, 960, 540, 0.5, 16]], np.float32)
HEADER = "xmin,ymin,xmax,ymax,confidence,class,name\n"
CSV = HEADER + "160.0,90,480,450,0.875,0,person\n640,360,960,540,0.5,16,dog\n"
YOLO = "0 0.25 0.375 0.25 0.5 0.875\n16 0.625 0.625 0.25 0.25 0.5\n"


def coco(*rows):
    keys = "image_id", "category_id", "bbox", "score"
    return json.dumps([dict(zip(keys, row, strict=True)) for row in rows])


LISTS = {
    "xyxy.csv": CSV,
    "xyxyn.csv": HEADER + ".125,.125,.375,.625,0.875,0,person\n.5,.5,.75,.75,0.5,16,dog\n",
    "xywh.csv": ",xcenter,ycenter,width,height,confidence,class,name\n"
    "0,320,270,320,360,0.875,0,person\n1,800,450,320,180,0.5,16,dog\n",
    "supervision.csv": "x_min,y_min,x_max,y_max,class_id,confidence,tracker_id,class_name\n"
    "160,90,480,450,0,0.875,,person\n640,360,960,540,16,0.5,,dog\n",
    "ultralytics.csv": "name,class,confidence,box\n"
    "person,0,0.875,\"{'x1': 160.0, 'y1': 90, 'x2': 480, 'y2': 450}\"\n"
    "dog,16,0.5,\"{'x1': 640, 'y1': 360, 'x2': 960, 'y2': 540}\"\n",
    "european.csv": "name;confidence;box\n"
    "person;0,875;{'x1': 160.0, 'y1': 90, 'x2': 480, 'y2': 450}\n"
    "dog;0,5;{'x1': 640, 'y1': 360, 'x2': 960, 'y2': 540}\n",
    "ultralytics.json": '[{"name": "person", "class": 0, "confidence": 0.875, "box": '
    '{"x1": 160, "y1": 90, "x2": 480, "y2": 450}}, {"name": "dog", "class": 16, '
    '"confidence": 0.5, "box": {"x1": 640, "y1": 360, "x2": 960, "y2": 540}, "track_id": 3}]',
    "coco.json": coco(
        (139, 1, [160, 90, 320, 360], 0.875),
        (7, 90, [1, 2, 3, 4], 0.9),
        (139, 18, [640, 360, 320, 180], 0.5),
    ),
    "image_size.csv": "filename,width,height,label,xmin,ymin,xmax,ymax,score\n"
    "a\\139.jpg,1280,720,person,160,90,480,450,87.5%\na\\139.jpg,1280,720,dog,640,360,960,540,50%",
    "yolo.txt": YOLO,
    "tracked.txt": YOLO.replace("\n", " 4\n"),
    "savetxt.txt": "# " + CSV.replace(",", "  "),
    "tabs.tsv": CSV.replace(",", "\t"),
    "semicolons.csv": "sep=;\n" + CSV.replace(",", ";").replace(".", ","),
    "titled.csv": "Run 3, Monday,,\n\n" + CSV.replace("\n", "\r\n,,,,,,\r\n"),
    "capitals.csv": CSV.replace(HEADER, HEADER.upper().replace(",", ", ")),
    "appended.csv": CSV.replace("person\n", "person\n" + HEADER),
}


def read(text, name="list.csv", encoding="utf-8", **hints):
    file = File(name, text.encode(encoding))
    return list_reader(file, "000000000139.jpg", PHOTO)(Hints(**hints))


def detections(capture):
    summary = capture.predictions.summary
    corners = capture.geometry.to_photo(summary.boxes)
    return np.column_stack([corners, summary.best_score, summary.best_class])


def labels(capture):
    return [capture.names[number] for number in capture.predictions.summary.best_class]


def said(reading):
    return " ".join(map(str, reading.remarks))


@pytest.mark.parametrize("name", LISTS)
def test_every_form_gives_the_same_detections(name):
    capture, reading = read(LISTS[name], name)
    np.testing.assert_array_equal(detections(capture), EXPECTED)
    assert labels(capture) == ["person", "dog"]
    assert capture.finished
    assert reading.used.fit == "photo"
    assert "fit" in reading.guessed
    assert ("box_format" in reading.guessed) == (name in ("yolo.txt", "tracked.txt"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_names(encoding):
    capture, _ = read(CSV.replace("person", "行人").replace("dog", "狗"), encoding=encoding)
    assert labels(capture) == ["行人", "狗"]


def test_our_own_exports_load_again():
    names = ["=1+1", *"abcdefghijklmno", 'C#, "sharp" #']
    for text in exports.to_csv(EXPECTED, names).decode(), exports.to_json(EXPECTED, names):
        capture, _ = read(text)
        np.testing.assert_array_equal(detections(capture), EXPECTED)
        assert labels(capture) == [names[0], names[16]]


@pytest.mark.parametrize(
    ("text", "box_format", "columns"),
    [
        ("160,90,480,450,0.875,0\n640,360,960,540,0.5,16", "xyxy", (5, 6)),
        ("0,1,2,3,4,5\n160,90,480,450,0.875,0\n640,360,960,540,0.5,16", "xyxy", (5, 6)),
        ("160.5,90,319,360,0,0.875\n640,360,320,180,16,0.5", "xywh", (6, 5)),
        ("person 0.875 320 270 320 360\ndog 0.5 800 450 320 180", "cxcywh", (2, 1)),
    ],
)
def test_a_list_without_a_header_asks_for_its_box_format(text, box_format, columns):
    with pytest.raises(NeedsChoice) as asked:
        read(text)
    assert asked.value.hint == "box_format"
    capture, reading = read(text, box_format=box_format)
    np.testing.assert_allclose(detections(capture), EXPECTED, atol=0.5)
    assert "Column {} was read as the score and column {} ".format(*columns) in said(reading)


def test_x_and_y_may_be_a_corner_or_a_centre():
    with pytest.raises(NeedsChoice, match="box format"):
        read("x,y,w,h,score\n10,20,30,40,0.5")


@pytest.mark.parametrize(
    "box", ["100,62,200,162", f"{100 / 640},{62 / 384},{200 / 640},{162 / 384}"]
)
def test_boxes_in_the_networks_input(box):
    capture, reading = read(f"x1,y1,x2,y2,score\n{box},0.5", fit="centred", input_size=(640, 384))
    np.testing.assert_allclose(detections(capture)[0, :4], [200, 100, 400, 300], atol=1e-3)
    assert not reading.guessed


def test_the_input_size_is_a_stated_guess():
    _, reading = read(CSV, fit="stretch")
    assert (reading.used.input_size, reading.guessed) == ((640, 640), {"input_size"})


@pytest.mark.parametrize(
    ("ids", "names", "expected", "stated"),
    [
        ((13, 90), None, ["stop sign", "toothbrush"], "COCO's own"),
        ((0, 16), None, ["person", "dog"], "from 0"),
        ((1, 12), None, ["person", "stop sign"], "from 1"),
        ((1, 500), None, ["1", "500"], "from 0"),
        ((0, 1), ("hen", "fox"), ["hen", "fox"], "from 0"),
        ((1, 2), ("hen", "fox"), ["hen", "fox"], "from 1"),
    ],
)
def test_category_ids(ids, names, expected, stated):
    text = coco(*((139, category, [10, 20, 30, 40], 0.5) for category in ids))
    capture, reading = read(text, "coco.json", names=names)
    assert labels(capture) == expected
    assert stated in said(reading)


def test_choosing_among_images():
    text = coco(("a", 1, [10, 20, 30, 40], 0.25), ("b", 1, [10, 20, 30, 40], 0.5))
    with pytest.raises(NeedsChoice) as asked:
        read(text)
    assert (asked.value.hint, asked.value.choices) == ("image", ("a", "b"))
    capture, reading = read(text, image="b.jpg")
    assert detections(capture)[:, 4].tolist() == [0.5]
    assert (reading.used.image, reading.images) == ("b", ("a", "b"))
    with pytest.raises(NeedsChoice):
        read(text, image="c")


def test_the_user_may_choose_another_image_than_the_photos():
    capture, reading = read(LISTS["coco.json"], image="7")
    assert labels(capture) == ["toothbrush"]
    assert "for image 7" in said(reading)


@pytest.mark.parametrize(("name", "text"), [("list.csv", HEADER), ("list.json", "[]")])
def test_a_list_may_be_empty(name, text):
    assert detections(read(text, name)[0]).shape == (0, 6)


def test_inverted_corners_are_put_in_order_with_a_remark():
    capture, reading = read("x1,y1,x2,y2,score\n60,20,10,70,0.9\n60,20,10,70,0.8")
    assert detections(capture)[:, :4].tolist() == [[10, 20, 60, 70]] * 2
    assert "inverted corners in list.csv: 2 of 2" in said(reading)
    assert not capture.finished


def test_boxes_outside_the_photo_get_a_remark():
    _, reading = read(CSV + "1200,0,1500,100,0.5,0,person")
    assert "outside the photo in list.csv: 1 of 3" in said(reading)


def test_overlap_across_classes_is_what_nms_leaves():
    assert read(CSV + "160,90,480,450,0.5,16,dog")[0].finished


def test_a_row_with_nan_is_kept_for_nms_to_report():
    capture, _ = read(CSV.replace("160.0", "NaN"))
    assert capture.predictions.summary.finite.tolist() == [False, True]


def test_a_long_list():
    capture, _ = read(HEADER + "160,90,480,450,0.875,0,hen\n" * 100_000)
    assert (capture.predictions.row_count, capture.finished) == (100_000, False)


REFUSED = {
    "empty.csv": ("\n", "is empty"),
    "zip.csv": ("PK\3\4\0\0\0", "is not UTF-8 text"),
    "cut.csv": (CSV[:-12], "Row 3 .* 4 values where 7"),
    "quote.csv": (LISTS["ultralytics.csv"][:-9], "Row 3 .* quotation mark"),
    "cut.json": (LISTS["coco.json"][:-9], "not valid JSON at line 1"),
    "deep.json": ("[" * 100_000, "not valid JSON"),
    "other.json": ('{"a": 1}', "not a list"),
    "instances.json": ('{"annotations": []}', "COCO data set"),
    "save_csv.csv": ("Image Name,Prediction,Confidence\na.jpg,dog,0.9", "no box columns"),
    "unknown.csv": ("a,b,c,d,e,f\n160,90,480,450,0.875,0", "no box columns"),
    "labels.txt": ("0 0.5 0.5 0.2 0.2", "no confidences"),
    "tracked_labels.txt": ("0 0.5 0.5 0.2 0.2 1", "no confidences"),
    "labels.csv": ("xmin,ymin,xmax,ymax,class\n1,2,3,4,0", "no confidences"),
    "polygon.txt": ("0 .1 .1 .5 .1 .5 .5 .1 .5 .9", "rotated boxes, polygons"),
    "obb.json": (LISTS["ultralytics.json"].replace('"y2"', '"x3": 5, "y2"'), "rotated"),
    "angle.csv": ("cx,cy,w,h,angle,score\n9,9,4,4,0.3,0.5", "rotated"),
    "angle.json": (coco((1, 1, [9, 9, 4, 4, 0.3], 0.5)), "rotated"),
    "percent.csv": (CSV.replace("0.5", "50"), "Row 3 .* score 50"),
    "thousands.csv": (CSV.replace("960", '"1,060"'), "Row 3 .*1,060"),
    "blank.csv": (CSV.replace("480", ""), "Row 2 .* where a number belongs"),
    "twice.csv": (CSV.replace("name", "Class"), "two columns named class"),
    "unclear.csv": ("160,90,480,450,0,0.875", "which column is the class"),
    "negative.csv": (CSV.replace(",16,", ",-1,"), "Row 3 .* class -1"),
    "absurd.csv": (CSV.replace(",16,", ",4000000000,"), "Row 3 .* class 4000000000"),
    "renamed.csv": (CSV.replace(",16,", ",0,"), "Row 3 .* one name"),
    "huge.csv": (HEADER + "10,20,30,40,0.5,99999,hen\n" * 3000, "over 1 GB"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(name):
    text, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause) as refusal:
        read(text, name)
    assert name in str(refusal.value)


def test_too_few_names_are_refused():
    with pytest.raises(InputError, match=r"Row 2 .*16.* not among the class names"):
        read(YOLO, "yolo.txt", names=("hen", "fox"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", LISTS)
def test_a_damaged_file_gives_a_result_or_our_error(name):
    chance = random.Random(name)
    for _ in range(200):
        data = damaged(LISTS[name].encode(), chance)
        try:
            capture, _ = list_reader(File(name, data), "139.jpg", PHOTO)(Hints())
        except InputError as error:
            assert name in str(error)
        else:
            assert len(capture.names) == capture.predictions.class_count
