"""The tests use whichever etscope is importable, and of the checkout only a fixture."""

from pathlib import Path

import pytest
from etscope import _programs


def pytest_configure(config):
    # Runs on a busy machine are noisy, and a test that wants a warning says so.
    config.addinivalue_line("filterwarnings", "ignore::etscope.ProfileWarning")


@pytest.fixture(scope="session")
def cli():
    return _programs.path_of(_programs.CLI)


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).resolve().parents[1] / "fixtures" / "toy"
