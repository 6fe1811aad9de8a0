"""Running a user's model, and reading what real models give."""

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper

from nms_core.detectors.onnx_model import OnnxDetector
from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.images import read_image, size_of
from nms_core.reading import Hints
from nms_lab.samples import SAMPLES
from tests.files.test_bare_tensors import found, read

DOG = [130, 215, 315, 543]  # in dog_bicycle_truck


def model(rows, **metadata):
    """Gives `rows`, with each -1 replaced by a thousandth of the first input channel's maximum."""
    constants = {"marked": rows == -1, "first": np.int64(0), "scale": np.float32(1000)}
    stored = [numpy_helper.from_array(np.asarray(value), key) for key, value in constants.items()]
    nodes = [
        helper.make_node("Gather", ["images", "first"], ["channel"], axis=1),
        helper.make_node("ReduceMax", ["channel"], ["most"], keepdims=0),
        helper.make_node("Div", ["most", "scale"], ["score"]),
        helper.make_node("Where", ["marked", "score", "rows"], ["output"]),
    ]
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, (1, 3, 64, 64))],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, rows.shape)],
        [numpy_helper.from_array(rows, "rows"), *stored],
    )
    made = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(made, metadata)
    return made


def detector(made):
    return OnnxDetector(File("tiny.onnx", made.SerializeToString()))


def yolox_rows():
    rows = np.zeros((1, 84, 6), np.float32)
    rows[0, 9] = 1.5, 0.25, np.log(4), np.log(2), 1, -1
    return rows


@pytest.mark.parametrize(("fit", "box"), [(None, [8, 4, 72, 36]), ("stretch", [8, 2, 72, 18])])
def test_yolox_sees_blue_first_from_0_to_255(fit, box):
    blue = np.full((64, 128, 3), (255, 0, 0), np.uint8)
    capture, reading = detector(model(yolox_rows(), names="['hen']")).reader(blue)(Hints(fit=fit))
    assert capture.predictions.scores().max() == pytest.approx(0.255)
    assert (found(capture)[0][:4], capture.names, reading.guessed) == (box, ("hen",), set())


def test_a_model_of_rotated_boxes_is_refused():
    with pytest.raises(InputError, match="rotated boxes"):
        detector(model(yolox_rows(), task="obb"))


@pytest.mark.parametrize("location", ["other.bin", "../{0.name}/other.bin", "{0}/other.bin"])
def test_a_model_cannot_read_other_files(location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = model(yolox_rows())
    weights = made.graph.initializer[0]
    (tmp_path / "other.bin").write_bytes(weights.raw_data)
    weights.ClearField("raw_data")
    weights.data_location = TensorProto.EXTERNAL
    weights.external_data.add(key="location", value=location.format(tmp_path))
    with pytest.raises(InputError, match="with its weights inside"):
        detector(made)


@pytest.mark.parametrize(
    ("name", "layout"), [("yolov5n", "yolov5"), ("yolov8n_int8", "yolov8"), ("yolox_nano", "yolox")]
)
def test_a_real_model_finds_the_dog_and_its_bare_output_is_read_alike(shared, name, layout):
    image = read_image(File.read(SAMPLES["dog_bicycle_truck"].photo_path))
    capture, reading = OnnxDetector(File.read(shared / f"models/{name}.onnx")).reader(image)(
        Hints()
    )
    assert (reading.used.layout, reading.guessed <= {"layout"}) == (layout, True)
    (dog,) = (row for row in found(capture) if capture.names[int(row[5])] == "dog")
    np.testing.assert_allclose(dog[:4], DOG, atol=12)
    assert found(read(capture.predictions.values, size_of(image))[0]) == found(capture)
