"""Writes a bundle: the folder with a program, its record and all else that belongs to one export."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from etscope._errors import Error, describe, failing_as, warn
from etscope._options import FilePath, absolute
from etscope._reasons import LIST_FILE, LOG_FILE, Reasons

if TYPE_CHECKING:
    from executorch.exir import ExecutorchProgramManager

PROGRAM = "model.pte"
RECORD = "etrecord.bin"
EAGER_RESULTS = "eager_results.zip"


def save(program: ExecutorchProgramManager, folder: FilePath, *, reasons: Reasons | None = None) -> Path:
    """Writes what `to_executorch()` returned as a bundle, in place of an earlier export in that folder.

    Lower with `generate_etrecord=True`, and within `capture_reasons()` to keep the partitioner's `reasons`.
    """
    if not hasattr(program, "write_tensor_data_to_file"):
        raise Error(f"a {type(program).__name__} cannot be saved; pass what to_executorch() returns")
    try:
        record = program.get_etrecord()
    except RuntimeError as error:
        raise Error("the program has no ETRecord to name modules from; lower it with generate_etrecord=True") from error
    target = Path(absolute(folder))
    with failing_as(f"the bundle could not be written to {target}"), _replacing(target) as staging:
        with (staging / PROGRAM).open("wb") as file:
            program.write_to_file(file)
        program.write_tensor_data_to_file(str(staging))
        try:
            record.save(str(staging / RECORD))
        except OSError:
            raise
        except Exception as error:
            # ExecuTorch cannot serialise every graph that it lowers. The program alone gives operators and times.
            (staging / RECORD).unlink(missing_ok=True)
            cause = describe(error).splitlines()[0]
            warn(f"ExecuTorch could not write the ETRecord, so modules are not named: {cause}")
        if reasons:
            reasons._write(staging)
        written = {file.name for file in staging.glob("*.ptd")}
    if written and (others := [file for file in sorted(target.glob("*.ptd")) if file.name not in written]):
        warn(f"{others[0]} is from before this export; remove it, or it may be taken for the new program's weights")
    if dumps := [file for file in sorted(target.iterdir()) if file.suffix in (".etdp", ".etdump")]:
        warn(f"{dumps[0]} is from before this export; record again, or its times may be shown for the new program")
    return target


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """Lends an empty folder, whose files move into `folder` only if the block succeeds."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".etscope-", dir=folder) as staging:
        yield Path(staging)
        # These describe one export, and the new one need not have them.
        for name in (RECORD, LIST_FILE, LOG_FILE, EAGER_RESULTS):
            if not Path(staging, name).exists():
                (folder / name).unlink(missing_ok=True)
        for file in Path(staging).iterdir():
            file.replace(folder / file.name)
