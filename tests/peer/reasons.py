"""Holds etscope's reasons for fallbacks against the installed XNNPACK and Vulkan partitioners.

Each round exports one model of many random cases. The partitioner's verdict on every node is noted, and most of what
it accepted is then kept on the CPU all the same, so that etscope judges those nodes too and must find nothing.
"""

# mypy: allow-subclassing-any

import argparse
import csv
import io
import logging
import re
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import executorch.extension.pybindings.portable_lib  # noqa: F401 (the next one needs its symbols)
import executorch.kernels.quantized  # noqa: F401 (registers the quantised kernels)
import torch
from executorch.backends.vulkan.partitioner.vulkan_partitioner import VulkanPartitioner, VulkanSupportedOperators
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import EdgeCompileConfig, ExecutorchBackendConfig, to_edge_transform_and_lower
from executorch.exir.backend.partitioner import Partitioner
from executorch.exir.backend.utils import WhyNoPartition
from reason_cases import FLOAT_FAMILIES, QUANTIZED_FAMILIES, Call, Case, Draw, tensor
from torch import Tensor, nn
from torch.fx import Node
from torch.fx.experimental.symbolic_shapes import has_free_unbacked_symbols

# The first pattern that a partitioner's words match gives the reasons that are right. Some words cover several.
MEANINGS = {
    r"no operator implementation|Unsupported user of max": {"unsupported-op"},
    r"dynamic (dimension|output|shape)|[Ss]ymbolic|SymInt": {"dynamic-shape"},
    r"static param|must be static|must be a parameter": {"weights-not-constant"},
    r"quant|qparam": {"quantization"},
    r"dtype|64.bit|bf16|fp16|bool tensor": {"dtype"},
    r"at most \d+ dims|too many dims|4D tensors, got|input rank|1D \+ 2D|high dim": {"rank"},
    r"no valid representations": {"rank", "argument"},
    r"alpha|ceil mode|padding|divisor|last dim|stride|innermost|keepdim|power|trailing": {"argument"},
    r"concatenation|dim-order|invalid shape|op args": {"argument"},
}

# The rounds take turns with these.
OPTIONS: dict[str, list[dict[str, bool]]] = {
    "xnnpack": [{"enable_bf16": True}, {}, {}],
    "vulkan": [{"require_dynamic_shapes": True, "skip_bool_tensors": True}, {}, {"downcast_64_bit": False}],
}


@dataclass
class Verdict:
    op: str
    words: str
    # Empty for a node that was accepted.
    reasons: set[str]


class Pack(nn.Module):
    def __init__(self, cases: Sequence[Case]) -> None:
        super().__init__()
        self.cases = nn.ModuleList(Call(case.function, case.weights) for case in cases)

    def forward(self, inputs: list[list[Tensor]]) -> list[Any]:
        return [case(*own) for case, own in zip(self.cases, inputs, strict=True)]


def module_of(node: Node) -> str:
    stack = list(node.meta.get("nn_module_stack", {}).values())
    return str(stack[-1][0]) if stack else ""


def op_of(node: Node) -> str:
    return ".".join(getattr(node.target, "__name__", "").split(".")[-2:])


class Witness(Partitioner):
    """Notes what a partitioner says of each node. With `withhold`, it hands over only what must be delegated."""

    def __init__(self, real: Any, withhold: bool) -> None:
        super().__init__()
        self.real = real
        self.withhold = withhold
        self.words: dict[Node, str] = {}
        self.words_before_decomposition: dict[tuple[str, str], str] = {}
        self.verdicts: dict[str, Verdict] = {}

    def hear(self, node: Node, words: str) -> None:
        self.words.setdefault(node, words)
        if "debug_handle" not in node.meta:
            self.words_before_decomposition.setdefault((module_of(node), op_of(node)), words)

    def ops_to_not_decompose(self, program: Any) -> Any:
        # Vulkan keeps some operators whole without checking them, and the export fails if it then refuses one.
        return ([], None) if isinstance(self.real, VulkanPartitioner) else self.real.ops_to_not_decompose(program)

    def partition(self, program: Any) -> Any:
        result = self.real.partition(program)
        nodes = list(result.tagged_exported_program.graph.nodes)
        self.verdicts |= {node.name: self.verdict(node) for node in nodes if node.op == "call_function"}
        if self.withhold:
            whole = {op.__name__ for op in self.ops_to_not_decompose(program)[0]}
            # A layer takes its quantise nodes along, whatever their own rules say.
            kept = {module_of(node) for node in nodes if op_of(node) in whole or "quantize" in op_of(node)}
            for node in reversed(nodes):
                is_used = any("delegation_tag" in user.meta for user in node.users)
                if not (module_of(node) in kept | {"cases.0"} if node.op == "call_function" else is_used):
                    node.meta.pop("delegation_tag", None)
            tags = {node.meta.get("delegation_tag") for node in nodes}
            result.partition_tags = {tag: spec for tag, spec in result.partition_tags.items() if tag in tags}
        return result

    def verdict(self, node: Node) -> Verdict:
        op = op_of(node)
        if "delegation_tag" in node.meta:
            return Verdict(op, "accepted", set())
        # These are what is left of an operator that was refused whole.
        whole = "max_pool2d.default" if op.startswith("max_pool2d") else "linear.default" if "mm." in op else op
        early = self.words_before_decomposition.get((module_of(node), whole)) if op != "bmm.default" else None
        words = early or self.words.get(node)
        if words is None:
            # XNNPACK says nothing of an operator that it lacks, or of a slice's step.
            return Verdict(op, "nothing logged", {"argument" if op == "slice_copy.Tensor" else "unsupported-op"})
        # XNNPACK's words for a symbolic argument, and for a size that depends on data, are those for a type.
        used = [source.meta.get("val") for source in node.all_input_nodes]
        varies = any(isinstance(value, torch.SymInt) or has_free_unbacked_symbols(value) for value in used)
        also = {"dynamic-shape"} if varies else set()
        meant = (reasons for pattern, reasons in MEANINGS.items() if re.search(pattern, words))
        return Verdict(op, words, next(meant, {"unknown"}) | also)


@contextmanager
def listening(witness: Witness, log: Path) -> Iterator[None]:
    """Also keeps what the partitioners print."""

    def overheard(owner: Any, name: str) -> Any:
        original = getattr(owner, name)

        def both(self: Any, node: Node, reason: str) -> None:
            witness.hear(node, reason)
            original(self, node, reason)

        return mock.patch.object(owner, name, both)

    logging.basicConfig(filename=log, filemode="w", level=logging.INFO, force=True)
    logging.getLogger("executorch.backends.xnnpack.partition.config").setLevel(logging.DEBUG)
    with overheard(WhyNoPartition, "__call__"), overheard(VulkanSupportedOperators, "log_skip"):
        yield
    logging.basicConfig(level=logging.ERROR, force=True)


def lower(program: Any, witness: Witness, folder: Path) -> None:
    with listening(witness, folder / "export.log"):
        config = EdgeCompileConfig(_check_ir_validity=False)
        edge = to_edge_transform_and_lower(
            program, partitioner=[witness], compile_config=config, generate_etrecord=True
        )
    lowered = edge.to_executorch(ExecutorchBackendConfig(remove_view_copy=not witness.withhold))
    lowered.save(str(folder / "model.pte"))
    lowered.get_etrecord().save(str(folder / "etrecord.bin"))


def export(cases: Sequence[Case]) -> Any:
    shapes = [
        [{dim: torch.export.Dim.AUTO(max=8) for dim in case.dynamic}] + [None] * (len(case.inputs) - 1)
        for case in cases
    ]
    return torch.export.export(Pack(cases).eval(), ([case.inputs for case in cases],), dynamic_shapes=(shapes,))


def compare(cli: Path, witness: Witness, paths: Sequence[Path]) -> Counter[str]:
    """Prints each kernel for which etscope differs from the partitioner."""
    command = [str(cli), "report", "fallbacks", *map(str, paths), "--format", "csv"]
    report = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    counts: Counter[str] = Counter()
    for row in csv.DictReader(io.StringIO(report)):
        verdict = witness.verdicts.get(row["node"])
        if verdict is None:
            counts["without a node"] += 1
            continue
        if row["reason"] == "unknown":
            outcome = "unnamed" if verdict.reasons else "rightly silent"
        else:
            outcome = "rightly named" if row["reason"] in verdict.reasons else "wrong"
        counts[outcome] += 1
        if outcome in ("unnamed", "wrong"):
            print(f"  {outcome}: {row['node']} ({row['shapes']}; {row['arguments']})")
            print(f"    etscope: {row['reason']}: {row['detail']}\n    partitioner: {verdict.words}")
    return counts


def write_verdicts(witness: Witness, path: Path) -> None:
    """For a bundle that is to become a fixture."""
    path.parent.mkdir(exist_ok=True)
    rows = [f"{name},{' '.join(sorted(verdict.reasons)) or 'unknown'}\n" for name, verdict in witness.verdicts.items()]
    path.write_text("node,reasons\n" + "".join(rows))


def run_round(cli: Path, backend: str, seed: int, size: int, folder: Path) -> tuple[Counter[str], Counter[str]]:
    """The outcomes by the rules alone, and with the partitioner's log opened too."""
    draw = Draw(seed)
    options = OPTIONS[backend][seed % len(OPTIONS[backend])]
    families = FLOAT_FAMILIES + (QUANTIZED_FAMILIES if backend == "xnnpack" else ())
    # The first case is always delegated, which gives the method its backend.
    first = Case(torch.sin, [tensor([2, 2], torch.bfloat16 if options.get("enable_bf16") else torch.float32)])
    cases = [first] + [families[index % len(families)](draw) for index in range(size)]
    real = XnnpackPartitioner(**options) if backend == "xnnpack" else VulkanPartitioner(options)
    witness = Witness(real, withhold=True)
    folder.mkdir(parents=True, exist_ok=True)
    lower(export(cases), witness, folder)
    write_verdicts(witness, folder / "expected" / "verdicts.csv")
    return compare(cli, witness, [folder / "model.pte", folder / "etrecord.bin"]), compare(cli, witness, [folder])


def passes(title: str, counts: Counter[str]) -> bool:
    print(f"{title}: " + ", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())), flush=True)
    return counts["wrong"] == 0 and counts["rightly named"] >= max(1, 9 * counts["unnamed"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", type=Path, required=True)
    parser.add_argument("--backend", choices=("xnnpack", "vulkan"), action="append")
    parser.add_argument("--seed", type=int, default=1, help="of the first round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cases", type=int, default=108, help="in each round")
    parser.add_argument("--keep", type=Path, help="a folder for the bundles")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        for backend in args.backend or ("xnnpack", "vulkan"):
            rounds = [
                run_round(args.cli, backend, seed, args.cases, (args.keep or Path(scratch)) / f"{backend}_{seed}")
                for seed in range(args.seed, args.seed + args.rounds)
            ]
            for title, counts in zip(("by its rules", "with its log"), zip(*rounds, strict=True), strict=True):
                results.append(passes(f"{backend}, {title}", sum(counts, Counter())))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
