"""One small set of photos, with the same labels and predictions in every format."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np

from nms_core import Settings, explain
from nms_core.geometry import Geometry
from nms_core.io import captures
from nms_core.predictions import Predictions
from nms_core.scene import Capture
from tests.files.helpers import photo

WIDTH, HEIGHT = 256, 128  # powers of two, so that 0..1 units lose nothing
NAMES = ("cat", "dog", "hen")
OBJECTS = {
    "a": [("cat", 10, 20, 110, 100), ("hen", 120, 8, 200, 64)],
    "b": [("dog", 0, 0, 256, 128)],
    "c": [],
}
FOUND = {  # corners, score, class
    "a": [[12, 20, 110, 100, 0.75, 0], [120, 8, 200, 60, 0.5, 2]],
    "b": [[4, 4, 250, 120, 0.625, 1]],
    "c": [],
}


def photos(folder="images/"):
    return {f"{folder}{stem}.png": photo(WIDTH, HEIGHT).data for stem in OBJECTS}


def coco_document(names=NAMES, ids=(3, 7, 20), objects=OBJECTS):
    number = dict(zip(names, ids, strict=True))
    rows = [(n, each) for n, listed in enumerate(objects.values(), 100) for each in listed]
    return {
        "images": [
            {"id": n, "file_name": f"val\\{stem}.jpg", "width": WIDTH, "height": HEIGHT}
            for n, stem in enumerate(objects, 100)
        ],
        "annotations": [
            {"id": k, "image_id": n, "category_id": number[name], "bbox": [x, y, r - x, b - y]}
            for k, (n, (name, x, y, r, b)) in enumerate(rows)
        ],
        "categories": [{"id": n, "name": name} for name, n in reversed(number.items())],
    }


def coco(**options):
    return {"labels/instances.json": json.dumps(coco_document(**options))}


def fractions(x1, y1, x2, y2):
    box = (x1 + x2) / 2 / WIDTH, (y1 + y2) / 2 / HEIGHT, (x2 - x1) / WIDTH, (y2 - y1) / HEIGHT
    return " ".join(map(str, box))


def yolo(names=NAMES):
    files = {
        f"labels/{stem}.txt": "".join(f"{names.index(n)} {fractions(*box)}\n" for n, *box in listed)
        for stem, listed in OBJECTS.items()
    }
    return files | {"labels/data.yaml": f"download: import os\nnames: {list(names)}"}


def voc_object(name, x1, y1, x2, y2, extra="", tag="object"):
    sides = zip(("xmin", "ymin", "xmax", "ymax"), (x1, y1, x2, y2), strict=True)
    box = "".join(f"<{side}>{value + 1}</{side}>" for side, value in sides)
    return f"<{tag}>{extra}<name>{name}</name><bndbox>{box}</bndbox></{tag}>\n"


def voc_document(objects):
    size = f"<size><width>{WIDTH}</width><height>{HEIGHT}</height></size>"
    return f"<annotation>{size}\n{objects}</annotation>"


def voc():
    return {
        f"labels/{stem}.xml": voc_document("".join(voc_object(*each) for each in listed))
        for stem, listed in OBJECTS.items()
    }


def captured(stem, names=NAMES, image=None):
    rows = np.array(FOUND[stem], np.float32).reshape(-1, 6)
    centres = np.hstack([(rows[:, :2] + rows[:, 2:4]) / 2, rows[:, 2:4] - rows[:, :2]])
    predictions = Predictions.from_boxes(centres, rows[:, 4], rows[:, 5].astype(int), len(names))
    geometry = Geometry.of("photo", (WIDTH, HEIGHT), (WIDTH, HEIGHT))
    return captures.to_bytes(Capture(predictions, geometry, names), image)


def captures_of(names=NAMES):
    return {f"found/{stem}.npz": captured(stem, names) for stem in FOUND}


def yolo_results():
    return {
        f"found/{stem}.txt": "".join(f"{c} {fractions(*box)} {s}\n" for *box, s, c in rows)
        for stem, rows in FOUND.items()
        if rows
    }


def coco_results(images=(100, 101, 102), ids=(3, 7, 20)):
    results = [
        {"image_id": image, "category_id": ids[c], "bbox": [x, y, r - x, b - y], "score": s}
        for image, rows in zip(images, FOUND.values(), strict=True)
        for x, y, r, b, s, c in rows
    ]
    return {"found/results.json": json.dumps(results)}


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def write(folder, files):
    for name, data in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(data))
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), as_bytes(data), method)
    return buffer.getvalue()


def objects_in(labels, names):
    return [(names[c], *box) for c, box in zip(labels.classes, labels.boxes.tolist(), strict=True)]


def all_objects(images):
    return {item.stem: objects_in(item.read()[1], images.names) for item in images.items}


def all_found(images):
    found = {}
    for item in images.items:
        capture = item.read()[0]
        assert capture.names == images.names
        detections = explain(capture.predictions, Settings()).detections
        found[item.stem] = capture.in_photo(detections).tolist()
    return found


def said(images):
    return "\n".join(map(str, images.remarks))
