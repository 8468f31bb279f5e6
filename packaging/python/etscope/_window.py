"""Opens etscope's window from Python."""

import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress

from etscope import _cli, _programs
from etscope._errors import Error

# A window that cannot open, as without a display, ends within this time.
_START_SECONDS = 1.0


def show(arguments: Sequence[str], block: bool | None, owner: object) -> None:
    """`owner` is kept alive, and with it its temporary files, until the window is closed."""
    if block is None:
        block = not (hasattr(sys, "ps1") or sys.flags.interactive)
    program = _programs.path_of(_programs.WINDOW)
    # A file, since a pipe that nobody reads would fill up and stop the window.
    with tempfile.TemporaryFile() as said:
        try:
            process = subprocess.Popen(
                [program, *arguments],
                stdin=subprocess.DEVNULL,
                stderr=said,
                env=_programs.environment(),
                # Interrupting a notebook's cell would otherwise close the window.
                start_new_session=not block,
            )
        except OSError as error:
            raise Error(f"{program} could not be started: {error}") from error
        with suppress(subprocess.TimeoutExpired):
            process.wait(None if block else _START_SECONDS)
        if process.returncode:
            said.seek(0)
            raise Error(_cli.failure(_programs.WINDOW, process.returncode, said.read().decode(errors="replace")))
    threading.Thread(target=lambda _: process.wait(), args=[owner], daemon=True).start()
