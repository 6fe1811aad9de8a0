"""Fixtures that every folder of tests may use."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of models and cases whose licences keep them out of the repository."""
    folder = ROOT / os.environ.get("NMS_LAB_SHARED", "../shared")
    if not folder.is_dir():
        pytest.skip(f"{folder} is absent; set NMS_LAB_SHARED to the folder of models and cases")
    return folder
