"""A comparison on the page is true as it is written."""

from decimal import Decimal

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nms_lab.narration import numbers

FRACTIONS = st.floats(0, 1, width=32)


def assert_reads_true(value, limit):
    left, sign, right = numbers.against(value, limit).split()
    assert (sign == ">") == (np.float32(value) > np.float32(limit))
    assert (sign == ">") == (Decimal(left) > Decimal(right))
    assert float(left) == pytest.approx(value, abs=0.0051)
    assert np.float32(right) == np.float32(limit)


@given(FRACTIONS, FRACTIONS)
def test_any_comparison_reads_true(value, limit):
    assert_reads_true(value, limit)


@given(st.floats(0, 1))
@example(0.001)
@example(0.45)
def test_the_nearest_numbers_to_a_threshold_read_true(limit):
    for towards in (0, limit, 1):
        assert_reads_true(float(np.nextafter(np.float32(limit), np.float32(towards))), limit)


@pytest.mark.parametrize(
    ("value", "limit", "text"),
    [
        (0.5234, 0.45, "0.52 > 0.45"),
        (0.4512, 0.45, "0.451 > 0.45"),
        (0.4491, 0.45, "0.449 ≤ 0.45"),
        (0.5, 0.5, "0.50 ≤ 0.50"),
        (0.00123, 0.001, "0.0012 > 0.001"),
    ],
)
def test_no_more_digits_than_it_takes(value, limit, text):
    assert numbers.against(value, limit) == text
