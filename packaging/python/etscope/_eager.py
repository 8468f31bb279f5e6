"""Saves what eager PyTorch computes for each node, beside a run that logged its tensors. etscope-cli pairs them."""

from __future__ import annotations

import json
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import torch
from executorch.devtools.etrecord import ETRecord
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.utils._pytree import tree_leaves

from etscope import _cli
from etscope._errors import failing_as

# What stays inside a delegate call is never logged, and would make up most of the file.
_LOGGED_NODES = """
SELECT method, node FROM graph_nodes WHERE placement = 'CPU'
UNION SELECT method, edge.source FROM graph_edges edge
JOIN (SELECT method, node AS source, instruction FROM graph_nodes WHERE placement != 'removed') producer
    USING (method, source)
JOIN (SELECT method, node AS target, instruction FROM graph_nodes) consumer USING (method, target)
WHERE producer.instruction IS NOT consumer.instruction
"""


@dataclass(frozen=True)
class LoggedRun:
    exported: ExportedProgram
    inputs: list[object]
    dump: Path
    debug_buffer: Path


def write(file: Path, program: Path, record_file: Path, record: ETRecord, runs: Mapping[str, LoggedRun]) -> None:
    answer = _cli.run(["sql", _LOGGED_NODES, str(program), str(record_file), "--format", "json"])
    logged = json.loads(answer.output)
    header = {"version": 1, "program_crc32": zlib.crc32(program.read_bytes()), "methods": list(runs)}
    with ZipFile(file, "w") as archive:
        archive.writestr("etscope_eager.json", json.dumps(header))
        for number, (name, run) in enumerate(runs.items()):
            archive.write(run.dump, f"{number}/dump")
            archive.write(run.debug_buffer, f"{number}/debug_buffer")
            stage, graph = _recorded_graph(record, name)
            wanted = {row["node"] for row in logged if row["method"] == name} | _output_nodes(graph)
            with (
                archive.open(f"{number}/values", "w", force_zip64=True) as stream,
                failing_as(f"PyTorch could not run {name}"),
                torch.no_grad(),
            ):
                values = _Values(stream)
                recorder = _Recorder(graph, wanted, values)
                recorder.run(*_graph_inputs(graph, run.inputs), enable_io_processing=False)
                outputs = [values.add(tensor) for tensor in _outputs(run.exported, run.inputs)]
            index = {"stage": stage, "nodes": recorder.entries, "outputs": outputs}
            archive.writestr(f"{number}/index.json", json.dumps(index))


class _Values:
    """Tensors one after another, each in row-major order."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._size = 0

    def add(self, tensor: torch.Tensor) -> dict[str, object]:
        entry = {"dtype": str(tensor.dtype).removeprefix("torch."), "sizes": list(tensor.shape), "offset": self._size}
        flat = torch.empty(tensor.numel(), dtype=tensor.dtype)
        flat.view(tensor.shape).copy_(tensor)
        if flat.numel():
            self._size += self._stream.write(flat.view(torch.uint8).numpy().data)
        return entry


class _Recorder(torch.fx.Interpreter):  # type: ignore[misc]
    def __init__(self, graph: ExportedProgram, wanted: Collection[str], values: _Values) -> None:
        super().__init__(graph.graph_module)
        self._wanted = wanted
        self._values = values
        self.entries: list[dict[str, object]] = []

    def run_node(self, node: torch.fx.Node) -> object:
        result = super().run_node(node)
        if node.op == "call_function" and node.name in self._wanted:
            for position, tensor in enumerate(_tensors_in(result)):
                self.entries.append({"node": node.name, "result": position, **self._values.add(tensor)})
        return result


def _recorded_graph(record: ETRecord, method: str) -> tuple[str, ExportedProgram]:
    """The graph that the program was made from, with the name of its stage."""
    if transformed := (record.graph_map or {}).get(f"edge_after_transform/{method}"):
        return "after_transform", transformed
    edge = record.edge_dialect_program
    return "edge", edge[method] if isinstance(edge, dict) else edge


def _output_nodes(graph: ExportedProgram) -> set[str]:
    """A record has no `getitem`; it gives the node before that several results."""
    nodes = graph.graph.output_node().all_input_nodes
    return {node.args[0].name if getattr(node.target, "__name__", "") == "getitem" else node.name for node in nodes}


def _outputs(exported: ExportedProgram, inputs: list[object]) -> list[torch.Tensor]:
    """From the graph before lowering, so that they also show what decomposition and passes changed."""
    results = torch.fx.Interpreter(exported.graph_module).run(
        *_graph_inputs(exported, inputs), enable_io_processing=False
    )
    specs = exported.graph_signature.output_specs
    return _tensors_in(
        [value for value, spec in zip(results, specs, strict=True) if spec.kind == OutputKind.USER_OUTPUT]
    )


def _graph_inputs(graph: ExportedProgram, inputs: list[object]) -> Iterator[object]:
    """All but the parameters are copied, since a graph may write to them and they are the user's own."""
    given = iter(inputs)
    stored = {**graph.state_dict, **graph.constants}
    for spec in graph.graph_signature.input_specs:
        value = next(given) if spec.kind == InputKind.USER_INPUT else stored.get(spec.target, torch.empty(0))
        yield value.clone() if isinstance(value, torch.Tensor) and spec.kind != InputKind.PARAMETER else value


def _tensors_in(value: object) -> list[torch.Tensor]:
    return [leaf for leaf in tree_leaves(value) if isinstance(leaf, torch.Tensor)]
