"""Proves the changes that the report `advice` offers. Run it with `./dev remedies [CASE...]`.

For each case it exports a model that has one problem, records it, and asks etscope for advice. It then runs the
Python of that advice as it stands, exports and records again, and checks that the results agree, that the advice
is gone and that the model is faster. The times need an idle machine.
"""

import argparse
import contextlib
import csv
import io
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.backends.xnnpack.quantizer import xnnpack_quantizer
from executorch.exir import to_edge_transform_and_lower
from executorch.extension.pybindings import portable_lib
from executorch.runtime import Runtime
from remedy_cases import CASES, Case
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

Inputs = tuple[torch.Tensor, ...]
Row = dict[str, str]

RECORDED_RUNS = 15
TIMING_SECONDS = 2.0
LEAST_GAIN = 0.02
# Of the results' norm. A layer that is newly quantised, or rounds at another place, moves them more.
FLOAT_TOLERANCE = 1e-4
INT8_TOLERANCE = 0.03


def quantiser_without(module: str | None) -> xnnpack_quantizer.XNNPACKQuantizer:
    config = xnnpack_quantizer.get_symmetric_quantization_config(is_per_channel=True)
    quantiser = xnnpack_quantizer.XNNPACKQuantizer().set_global(config)
    return quantiser.set_filter_function(
        lambda node: all(path != module for path, _ in node.meta.get("nn_module_stack", {}).values())
    )


def export(case: Case, model: torch.nn.Module, inputs: Inputs, python: str, folder: Path) -> None:
    """Writes the program and its record. `python` runs at the step that it is written for."""
    scope: dict[str, Any] = {"torch": torch, "program": torch.export.export(model, inputs)}
    if case.quantised:
        scope["quantizer"] = quantiser_without(case.left_in_float)
        if "quantizer =" in python:
            exec(python, scope)
        observed = prepare_pt2e(scope["program"].module(), scope["quantizer"])
        observed(*inputs)
        scope["program"] = torch.export.export(convert_pt2e(observed), inputs)
    if "edge.to_executorch" not in python:
        exec(python, scope)
    if "edge" not in scope:
        partitioners = [XnnpackPartitioner()] if case.delegated else None
        scope["edge"] = to_edge_transform_and_lower(scope["program"], partitioner=partitioners, generate_etrecord=True)
    folder.mkdir(parents=True)
    if "edge.to_executorch" in python:
        with contextlib.chdir(folder):
            exec(python, scope)
    lowered = scope.get("lowered") or scope["edge"].to_executorch()
    lowered.save(str(folder / "model.pte"))
    lowered.get_etrecord().save(str(folder / "etrecord.bin"))


def load(folder: Path, **options: Any) -> Any:
    return Runtime.get().load_program(folder / "model.pte", data_path=next(folder.glob("*.ptd"), None), **options)


def record(folder: Path, inputs: Inputs) -> torch.Tensor:
    program = load(folder, enable_etdump=True, debug_buffer_size=0)
    method = program.load_method("forward")
    for _ in range(RECORDED_RUNS):
        result = method.execute(inputs)[0]
    program.write_etdump_result_to_file(str(folder / "etdump.etdp"), str(folder.parent / "unused"))
    return result.clone()


def advice_on(cli: str, folder: Path) -> list[Row]:
    command = [cli, "report", "advice", str(folder), "--skip", "1", "--format", "csv"]
    return list(csv.DictReader(io.StringIO(subprocess.run(command, capture_output=True, text=True, check=True).stdout)))


def median_times(folders: list[Path], inputs: Inputs) -> list[float]:
    """In milliseconds, without the tracer. The programs take turns, so that a disturbance meets them all."""
    programs = [load(folder) for folder in folders]
    methods = [program.load_method("forward") for program in programs]
    times: list[list[float]] = [[] for _ in methods]
    end = time.perf_counter() + TIMING_SECONDS
    while time.perf_counter() < end or len(times[0]) < RECORDED_RUNS:
        for method, own in zip(methods, times, strict=True):
            start = time.perf_counter()
            method.execute(inputs)
            own.append(1000 * (time.perf_counter() - start))
    return [statistics.median(own) for own in times]


@dataclass(frozen=True)
class Outcome:
    figures: str
    faults: list[str]


def prove(case: Case, cli: str, scratch: Path) -> Outcome:
    torch.manual_seed(0)
    model, inputs = case.model().eval().requires_grad_(False), (torch.randn(case.shape),)
    before, after = scratch / case.name / "before", scratch / case.name / "after"
    export(case, model, inputs, "", before)
    expected = record(before, inputs)
    advice = next((row for row in advice_on(cli, before) if row["cause"] == case.cause), {"remedy": ""})
    python = advice["remedy"].partition("\n\n")[2]
    if not python:
        return Outcome("", [f"no advice with code for the cause {case.cause}"])
    export(case, model, inputs, python, after)
    error = float((record(after, inputs) - expected).norm() / expected.norm())
    old, new = median_times([before, after], inputs)
    sizes = [sum(file.stat().st_size for file in folder.glob("*.pt[ed]")) for folder in (before, after)]
    gain = 1 - new / old if advice["share"] else 1 - sizes[1] / sizes[0]
    checks = {
        "the results differ": not error <= (INT8_TOLERANCE if case.quantised else FLOAT_TOLERANCE),
        "the advice is still given": any(row["cause"] == case.cause for row in advice_on(cli, after)),
        "it does not help": gain < LEAST_GAIN,
    }
    change = f"{old:.2f} ms to {new:.2f} ms" if advice["share"] else f"{sizes[0]} to {sizes[1]} bytes"
    stake = f" of {float(advice['share']):.0%} at stake" if advice["share"] else ""
    return Outcome(
        f"{change}, {gain:.0%} saved{stake}, error {error:.0e}", [fault for fault, found in checks.items() if found]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", required=True)
    parser.add_argument("--keep", type=Path, help="a new folder for the bundles")
    parser.add_argument("cases", nargs="*", metavar="CASE", help="default: all")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - {case.name for case in CASES}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    torch.set_num_threads(1)
    portable_lib._unsafe_reset_threadpool(1)
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        for case in CASES:
            if not arguments.cases or case.name in arguments.cases:
                outcome = prove(case, arguments.cli, arguments.keep or Path(scratch))
                print(f"{case.name}: {outcome.figures}", *(f"FAILED: {fault}" for fault in outcome.faults), flush=True)
                failed = failed or bool(outcome.faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
