"""The Your data page does slow work only when its input changes."""

from unittest.mock import patch

import onnxruntime

from nms_core.geometry import FITS
from nms_core.io import tables
from nms_core.io.files import File
from nms_core.reading import BOX_FORMATS
from nms_lab.intake.desk import Desk
from tests.files.helpers import photo
from tests.files.test_damaged import tiny_model


def test_new_names_do_not_run_the_model_again():
    desk, session = Desk(), onnxruntime.InferenceSession
    desk.take("photo", photo())
    desk.take("model", tiny_model())
    with patch.object(session, "run", autospec=True, side_effect=session.run) as run:
        assert desk.take("names", File("a.txt", b"fox")).capture.names == ("fox",)
        assert desk.take("names", None).capture.names == ("hen",)
        assert run.call_count == 0
        assert desk.choose("fit", "stretch").capture.geometry.resized == (64, 64)
        assert run.call_count == 1


def test_all_previews_share_one_parse_of_a_list():
    desk = Desk()
    desk.take("photo", photo())
    with patch.object(tables, "read_table", wraps=tables.read_table) as parse:
        desk.take("raw", File("boxes.csv", b"100,50,300,200,0.9,0\n"))
        assert len(dict(desk.alternatives("box_format", BOX_FORMATS))) == 3
        desk.choose("box_format", "xywh")
        assert len(dict(desk.alternatives("fit", FITS))) == 4
    assert parse.call_count == 1
