"""The backends under test. A test that takes `backend` runs once on each."""

import pytest

BACKENDS = ("cpu", "torchvision")


@pytest.fixture(params=BACKENDS)
def backend(request):
    return request.param
