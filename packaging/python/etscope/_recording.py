"""Runs a program through `etscope-cli record`."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from etscope import _cli
from etscope._errors import failing_as
from etscope._options import FilePath, flags

# As `record` names them when it runs the program with the executorch wheel.
DUMP = "etdump.etdp"
DEBUG_BUFFER = "debug_buffer.bin"


class Recording(TypedDict, total=False):
    """Each is the option of `etscope-cli record` with that name, and None leaves it out."""

    repeat: int | None
    warm_up: int | None
    threads: int | None
    tensors: bool | None
    sizes: Sequence[int] | None
    vary: Sequence[str] | None
    weights: FilePath | None
    python: FilePath | None
    runner: FilePath | None
    send_runner: bool | None
    ssh: str | None
    ssh_config: FilePath | None
    adb: str | None
    remote_dir: str | None


def run(program: Path, folder: Path, inputs: Mapping[str, Sequence[object] | None], options: Recording) -> None:
    """Records the methods that `inputs` names, or else all. Those without inputs get made-up ones."""
    import numpy

    arguments = ["record", str(program), "-o", str(folder), *flags({**options, "vary": None})]
    for place in options.get("vary") or ():
        arguments += ["--vary", place]
    with tempfile.TemporaryDirectory(prefix="etscope-") as scratch:
        for method, values in inputs.items():
            arguments += ["--method", method]
            for position, value in enumerate(values or ()):
                # The program holds the value that such an input must have.
                if isinstance(value, int | float | str | None):
                    continue
                file = Path(scratch, f"{len(arguments)}.npy")
                with failing_as(f"input {position} of {method} cannot be saved"):
                    numpy.save(file, _for_numpy(value), allow_pickle=False)
                arguments += ["--input", str(file)]
        _cli.run(arguments).issue_warnings()


def _for_numpy(value: Any) -> Any:
    torch = sys.modules.get("torch")
    if not (torch and isinstance(value, torch.Tensor)):
        return value
    # NumPy has no bfloat16. `record` narrows float32 again, which loses nothing.
    return (value.float() if value.dtype == torch.bfloat16 else value).numpy(force=True)
