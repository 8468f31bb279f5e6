"""The one exception and the one warning of the package."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Error(Exception):
    """Anything that etscope could not do. The message gives the cause."""


class ProfileWarning(UserWarning):
    """Something to know before acting on the numbers. A diagnostic's message ends in its code: `[cold-first-run]`."""


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    """Gives a failure of PyTorch, ExecuTorch or the disk the package's type. The original stays its cause."""
    try:
        yield
    except Error:
        raise
    except Exception as error:
        raise Error(f"{what}: {describe(error)}") from error


def describe(error: BaseException) -> str:
    """The first cause, since what ExecuTorch wraps around it names only a pass."""
    while error.__cause__:
        error = error.__cause__
    return f"{type(error).__name__}: {error}"


def warn(message: str) -> None:
    """Warns at the user's own line, however deep in the package the call is."""
    level, frame = 1, sys._getframe()
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, ProfileWarning, stacklevel=level)
