import pytest
from hypothesis import settings

import core

pytest.register_assert_rewrite("driver")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def model():
    return core.load("d64-h4-sinusoidal")
