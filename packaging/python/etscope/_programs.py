"""Finds etscope's two programs, and is the console command of each."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from etscope._errors import Error

CLI = "etscope-cli"
WINDOW = "etscope"


def path_of(name: str) -> Path:
    folder = os.environ.get("ETSCOPE_BIN") or Path(__file__).parent / "_native" / "bin"
    path = Path(folder, name).absolute()
    if not (path.is_file() and os.access(path, os.X_OK)):
        raise Error(f"there is no program {path}; install etscope's wheel, or set ETSCOPE_BIN to a build's bin folder")
    return path


def environment() -> dict[str, str]:
    """Makes the programs record with this interpreter, which is where the user installed executorch."""
    return {**os.environ, "ETSCOPE_PYTHON": os.environ.get("ETSCOPE_PYTHON") or sys.executable}


def _become(name: str) -> NoReturn:
    # Python ignores these, and a program would inherit that: `etscope-cli ... | head` must end quietly.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    try:
        path = path_of(name)
        os.execve(path, [str(path), *sys.argv[1:]], environment())
    except (Error, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        sys.exit(2)


def run_cli() -> NoReturn:
    _become(CLI)


def run_window() -> NoReturn:
    _become(WINDOW)
