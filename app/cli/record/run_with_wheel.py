"""Runs a program with the executorch wheel, for `etscope-cli record`, which carries this file within it.

usage: run_with_wheel.py JOB.json PROGRAM DUMP DEBUG_BUFFER [WEIGHTS]

It tells its parent where it is in lines of standard output that start with "etscope-". Several mistakes kill the
interpreter, so the parent checks all that it can beforehand, and words every failure.
"""

from __future__ import annotations

import ctypes
import importlib
import importlib.metadata
import json
import os
import sys
import time
from pathlib import Path
from typing import Any

UNUSABLE_PYTHON = 3
OLDEST_RELEASE = (1, 6)
# Waking the parent after every run would disturb short ones.
SECONDS_BETWEEN_REPORTS = 0.25


def tell(what: str, value: object) -> None:
    print(f"\netscope-{what} {value}", flush=True)


def import_runtime(needs_llm_kernels: bool) -> tuple[Any, Any]:
    """Gives the runtime, with all of the wheel's kernels registered, and the module of its bindings."""
    release = importlib.metadata.version("executorch")
    if tuple(int(part) for part in release.split(".")[:2]) < OLDEST_RELEASE:
        raise ImportError(f"its executorch is {release}")
    tell("release", release)
    # This keeps the bindings from importing PyTorch, which takes seconds.
    os.environ["EXECUTORCH_PYBINDINGS_TENSOR_OUTPUT"] = "executorch"
    importlib.import_module("numpy")
    bindings = importlib.import_module("executorch.extension.pybindings.portable_lib")
    for folder in importlib.import_module("executorch").__path__:
        for library in Path(folder, "lib").glob("*executorch_kernels_quantized.*"):
            if library.suffix in (".so", ".dylib", ".dll"):
                ctypes.CDLL(str(library))
    if needs_llm_kernels:
        importlib.import_module("executorch.extension.llm.custom_ops.custom_ops")
    return importlib.import_module("executorch.runtime").Runtime.get(), bindings


def read_input(spec: dict[str, Any], folder: Path) -> object:
    if spec["kind"] != "tensor":
        text = spec["text"]
        convert: dict[str, Any] = {"int": int, "float": float, "bool": "true".__eq__, "str": str}
        return convert[spec["kind"]](text) if spec["kind"] in convert else None
    numpy = importlib.import_module("numpy")
    is_bfloat16 = spec["dtype"] == "bfloat16"
    order = spec["order"]
    stored = numpy.fromfile(folder / spec["file"], "int16" if is_bfloat16 else spec["dtype"])
    array = stored.reshape([spec["sizes"][dimension] for dimension in order])
    array = array.transpose([order.index(dimension) for dimension in range(len(order))])
    if not is_bfloat16:
        return array
    # NumPy has no such type.
    torch = importlib.import_module("torch")
    return torch.from_numpy(array).view(torch.bfloat16)


def run_series(program: Any, series: dict[str, Any], folder: Path) -> None:
    method = program.load_method(series["method"])
    inputs = [read_input(spec, folder) for spec in series["inputs"]]
    reported = time.monotonic()
    for done in range(series["runs"]):
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            tell("done", done)
            reported = time.monotonic()
        method.execute(inputs)


def record(job_file: str, pte: str, dump: str, debug_buffer: str, weights: str | None = None) -> int:
    job = json.loads(Path(job_file).read_text(encoding="utf-8"))
    try:
        runtime, bindings = import_runtime(job["llm_kernels"])
    except (ImportError, OSError) as error:
        print(error, file=sys.stderr)
        return UNUSABLE_PYTHON
    if job["threads"]:
        bindings._unsafe_reset_threadpool(job["threads"])
    tell("threads", bindings._threadpool_get_thread_count())
    program = runtime.load_program(pte, enable_etdump=True, debug_buffer_size=job["buffer_bytes"], data_path=weights)
    for number, series in enumerate(job["series"]):
        tell("series", number)
        run_series(program, series, Path(job_file).parent)
    # Only once: writing again, or running afterwards, crashes.
    program.write_etdump_result_to_file(dump, debug_buffer)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(record(*sys.argv[1:]))
    except Exception as failure:
        sys.exit(" ".join(str(failure).split("; arg 0 ")[0].split()) or type(failure).__name__)
