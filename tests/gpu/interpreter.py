"""A pytest plugin that turns Triton's interpreter on, except under `pytest -m gpu`.

Triton reads the switch when it is first imported, and torchvision imports it. This folder's
conftest would come too late, so pyproject.toml loads this file before any test.
"""

import os


def pytest_configure(config):
    os.environ["TRITON_INTERPRET"] = "0" if config.getoption("markexpr") == "gpu" else "1"
