"""Settings as text, the form that they have in the address."""

from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nms_core import Settings
from nms_core.errors import InputError
from nms_core.settings import METHODS
from nms_lab.options import OPTIONS, from_query, parse_size, to_query

SETTINGS = st.builds(
    Settings,
    conf_thres=st.floats(0, 1),
    iou_thres=st.floats(0, 1),
    classes=st.none() | st.lists(st.integers(0, 999)),
    agnostic=st.booleans(),
    multi_label=st.booleans(),
    merge=st.booleans(),
    redundant=st.booleans(),
    max_det=st.integers(0, 10**9),
    max_nms=st.integers(0, 10**9),
    max_wh=st.none() | st.floats(0.001, 1e9),
) | st.builds(
    Settings,
    method=st.sampled_from(METHODS),
    sigma=st.floats(0.01, 100),
    beta=st.floats(0.01, 100),
)


def test_every_setting_has_an_option():
    assert {option.field for option in OPTIONS} == {field.name for field in fields(Settings)}


@given(SETTINGS)
def test_settings_survive_the_address(settings):
    assert from_query(to_query(settings)) == (settings, [])


def test_a_query_written_by_hand():
    query = {"conf": ".5", "classes": "0,16", "merge": "True", "max_wh": "7680", "other": "x"}
    assert from_query(query) == (Settings(0.5, classes=(0, 16), merge=True, max_wh=7680), [])


@pytest.mark.parametrize(
    ("key", "text"),
    [
        *(("conf", text) for text in ("", "high", "nan", "inf", "-0.1", "1.01")),
        *(("classes", text) for text in ("dog", "1,,2", "-1")),
        *(("max_det", text) for text in ("", "-1", "2.5")),
        *(("max_wh", text) for text in ("0", "inf")),
        ("merge", "maybe"),
    ],
)
def test_a_bad_value_is_named_and_spoils_no_other(key, text):
    assert from_query({"iou": "0.6", key: text}) == (Settings(iou_thres=0.6), [key])


def test_an_input_size_is_one_side_or_width_by_height():
    assert parse_size("640") == (640, 640)
    assert parse_size("640x384") == parse_size(" 640 × 384 ") == (640, 384)


@pytest.mark.parametrize("text", ["", "0", "640x", "-640", "640x384x3"])
def test_a_bad_input_size_shows_a_good_one(text):
    with pytest.raises(InputError, match="640x384"):
        parse_size(text)
