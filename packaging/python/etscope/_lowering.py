"""Exports and lowers what the user passed to `profile`, and leaves it as it was."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import ExecutorchProgramManager, to_edge_transform_and_lower
from torch.export import ExportedProgram
from torch.fx._pytree import tree_flatten_spec

from etscope._errors import Error, describe, failing_as

# Every text generator of transformers does so by default, and PyTorch's own advice is to register a type.
_RETURNS_CACHE = 'it takes or returns a cache object; to profile it without one, pass kwargs={"use_cache": False}'


@dataclass(frozen=True)
class Method:
    exported: ExportedProgram
    # Flat and in the program's order. None if an exported program came without any.
    inputs: list[object] | None


def export_methods(model: object, inputs: object, kwargs: object, dynamic_shapes: object) -> dict[str, Method]:
    if not isinstance(model, Mapping):
        return {"forward": _export("the model", model, inputs, kwargs, dynamic_shapes)}
    if not model:
        raise Error("the dict of methods is empty")
    by_method: list[Mapping[str, object]] = []
    for what, given in (("example_inputs", inputs), ("kwargs", kwargs), ("dynamic_shapes", dynamic_shapes)):
        if given is not None and not (isinstance(given, Mapping) and given.keys() <= model.keys()):
            raise Error(f"with a dict of methods, {what} must be a dict by method: {', '.join(model)}")
        by_method.append(given or {})
    return {
        name: _export(f"the method {name}", method, *(given.get(name) for given in by_method))
        for name, method in model.items()
    }


def lower(
    methods: Mapping[str, Method], partitioner: object, backend_config: object, **edge_options: object
) -> ExecutorchProgramManager:
    partitioners = (
        {name: _partitioner_list(one) for name, one in partitioner.items()}
        if isinstance(partitioner, Mapping)
        else _partitioner_list(partitioner)
    )
    with failing_as("ExecuTorch could not lower the model"):
        programs = {name: method.exported for name, method in methods.items()}
        edge = to_edge_transform_and_lower(programs, partitioner=partitioners, generate_etrecord=True, **edge_options)
        return edge.to_executorch(backend_config)


def _partitioner_list(partitioner: object) -> list[object]:
    if isinstance(partitioner, str):
        if partitioner != "xnnpack":
            raise Error(f"there is no partitioner named {partitioner!r}; pass the object, as in VulkanPartitioner()")
        return [XnnpackPartitioner()]
    return [] if partitioner is None else list(partitioner) if isinstance(partitioner, Sequence) else [partitioner]


def _export(what: str, model: object, inputs: object, kwargs: Any, dynamic_shapes: object) -> Method:
    call = None if inputs is None and kwargs is None else _arguments(inputs, kwargs or {})
    if isinstance(model, ExportedProgram):
        if dynamic_shapes is not None:
            raise Error(f"{what} is already exported, so dynamic_shapes comes too late; give it to torch.export.export")
        exported, call = model, call or model.example_inputs
    elif not isinstance(model, torch.nn.Module):
        raise Error(
            f"{what} is a {type(model).__name__}; pass a torch.nn.Module, an exported program, or a dict of them"
        )
    elif call is None:
        raise Error(f"{what} needs example inputs: a tensor, a tuple of arguments, or a dict of keyword arguments")
    else:
        try:
            with _evaluating(model):
                exported = torch.export.export(model, *call, dynamic_shapes=dynamic_shapes)
        except Exception as error:
            cause = _RETURNS_CACHE if "transformers.cache_utils" in str(error) else describe(error)
            raise Error(f"PyTorch could not export {what}: {cause}") from error
    if call is None:
        return Method(exported, None)
    with failing_as(f"the inputs are not those that {what} was exported with"):
        return Method(exported, tree_flatten_spec(call, exported.call_spec.in_spec))


def _arguments(inputs: object, kwargs: Mapping[str, object]) -> tuple[tuple[object, ...], dict[str, object]]:
    """A tokenizer's output is a mapping, but no dict."""
    if isinstance(inputs, Mapping):
        return (), {**inputs, **kwargs}
    args = () if inputs is None else tuple(inputs) if isinstance(inputs, tuple | list) else (inputs,)
    return args, dict(kwargs)


@contextmanager
def _evaluating(model: torch.nn.Module) -> Iterator[None]:
    """Sets the flags itself: a quantised model refuses `eval()`, and some modules change their weights in it."""
    training = [module for module in model.modules() if module.training]
    for module in training:
        module.training = False
    try:
        yield
    finally:
        for module in training:
            module.training = True
