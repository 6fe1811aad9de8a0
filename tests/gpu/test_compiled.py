"""What can be known without a card: the machine code, the waits and the refusals."""

import json
import re
import sys

import numpy as np
import pytest

from nms_core import nms
from tests.conftest import ROOT
from tests.gpu.helpers import needs_triton, run_without_interpreter


@pytest.fixture(scope="module")
def report():
    return json.loads(run_without_interpreter("-m", "tests.gpu.dry_run"))


@needs_triton
def test_every_kernel_compiles_for_sm_90(report):
    source = "".join(path.read_text() for path in (ROOT / "nms_core/backends/gpu").glob("*.py"))
    assert {name for name, _ in report["kernels"]} == set(re.findall(r"@kernel\ndef (\w+)", source))
    assert all(".target sm_90" in ptx for _, ptx in report["kernels"])


@needs_triton
def test_the_arithmetic_rounds_as_the_cpu_does(report):
    for name, ptx in report["kernels"]:
        used = set(re.findall(r"\b(?:add|sub|mul|div|rcp|fma|mad)[.\w]*\.f(?:32|64)\b", ptx))
        # Without `.rn`, the assembler would be free to fuse a product and a sum.
        assert used <= {"add.rn.f32", "sub.rn.f32", "mul.rn.f32", "div.rn.f32"}, name
        assert ("div.rn.f32" in used) == (name in ("settle_round", "strike_rest")), name
        assert ".ftz" not in ptx, name


@needs_triton
def test_a_call_waits_for_the_device_once(report):
    assert set(report["waits"].values()) == {1}, report["waits"]


@needs_triton
def test_cpu_data_is_refused_without_the_interpreter():
    script = """
import sys, pytest, nms_core
nms_core.nms([[0, 0, 1, 1]], [1], 0.5)
assert not {"torch", "triton"} & set(sys.modules)
with pytest.raises(ValueError, match="CUDA device.*TRITON_INTERPRET=1"):
    nms_core.nms([[0, 0, 1, 1]], [1], 0.5, backend="triton")
"""
    run_without_interpreter("-c", script)


def test_a_missing_triton_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "triton", None)
    with pytest.raises(ValueError, match="needs the triton package"):
        nms(np.zeros((1, 4)), np.ones(1), 0.5, backend="triton")
