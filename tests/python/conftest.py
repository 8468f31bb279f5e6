"""The tests use whichever etscope is importable, and nothing else of the checkout."""

import pytest
from etscope import _programs


def pytest_configure(config):
    # Runs on a busy machine are noisy, and a test that wants a warning says so.
    config.addinivalue_line("filterwarnings", "ignore::etscope.ProfileWarning")


@pytest.fixture(scope="session")
def cli():
    return _programs.path_of(_programs.CLI)


@pytest.fixture(scope="session")
def sample(cli):
    return cli.parent.parent / "share" / "etscope" / "sample"
