"""From a model to its profile in one step."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from etscope import _bundle, _programs, _recording
from etscope._errors import Error, failing_as, warn
from etscope._options import FilePath, absolute, check_names
from etscope._profile import Profile, TemporaryFolder
from etscope._reasons import capture_reasons
from etscope._recording import Recording

if TYPE_CHECKING:
    from typing import Unpack

    import torch
    from executorch.exir import EdgeCompileConfig, ExecutorchBackendConfig, ExecutorchProgramManager
    from executorch.exir.backend.partitioner import Partitioner
    from torch.export import ExportedProgram

    from etscope._lowering import Method

    Model: TypeAlias = torch.nn.Module | ExportedProgram
    Partitioners: TypeAlias = Partitioner | Sequence[Partitioner] | Literal["xnnpack"] | None


def profile(
    model: Model | Mapping[str, Model],
    example_inputs: torch.Tensor | Sequence[Any] | Mapping[str, Any] | None = None,
    kwargs: Mapping[str, Any] | None = None,
    *,
    dynamic_shapes: Any = None,
    partitioner: Partitioners | Mapping[str, Partitioners] = "xnnpack",
    transform_passes: Any = None,
    compile_config: EdgeCompileConfig | None = None,
    backend_config: ExecutorchBackendConfig | None = None,
    accuracy: bool = False,
    output: FilePath | None = None,
    **recording: Unpack[Recording],
) -> Profile:
    """Exports a model in evaluation mode, lowers it, runs it on the example inputs and opens the result.

    Args:
        model: A module, an exported program, or a dict of them by method. It is not changed. With a dict,
            `example_inputs`, `kwargs` and `dynamic_shapes` are dicts by method too.
        example_inputs: A tensor, a tuple of arguments, or a mapping of keyword arguments such as a tokenizer returns.
            An exported program brings its own.
        kwargs: Keyword arguments besides those.
        dynamic_shapes: As for `torch.export.export`.
        partitioner: One, a list, a dict of them by method, or None to delegate nothing.
        transform_passes, compile_config: As for `to_edge_transform_and_lower`.
        backend_config: As for `to_executorch`.
        accuracy: Also compares each layer's result with eager PyTorch's, in a run that is not timed. Inside a delegate,
            only the outputs of its calls can be compared. The report is `layer_accuracy`.
        output: A folder in which to keep the bundle. Without it the files last as long as the profile.
        recording: The options of `etscope-cli record`, such as `repeat` and `threads`.
    """
    check_names(recording, Recording)
    if accuracy and recording.get("runner"):
        raise Error("executor_runner cannot log tensors, which accuracy=True needs; leave out runner or accuracy")
    output_folder = None if output is None else Path(absolute(output))
    # Before the export, which may take minutes.
    _programs.path_of(_programs.CLI)
    with failing_as("profiling a model needs ExecuTorch; run pip install executorch"):
        from etscope import _lowering

    methods = _lowering.export_methods(model, example_inputs, kwargs, dynamic_shapes)
    with capture_reasons() as reasons:
        program = _lowering.lower(
            methods, partitioner, backend_config, transform_passes=transform_passes, compile_config=compile_config
        )
    exported = TemporaryFolder()
    bundle = _bundle.save(program, exported.path / "bundle", reasons=reasons)
    # `record` takes the export along to the output, and knows how to replace what is there without harm.
    folder = output_folder or bundle
    inputs = {name: None if recording.get("sizes") else method.inputs for name, method in methods.items()}
    _recording.run(bundle / _bundle.PROGRAM, folder, inputs, recording)
    with failing_as(f"{folder} cannot be written"):
        (folder / _bundle.EAGER_RESULTS).unlink(missing_ok=True)
    if accuracy:
        try:
            _check_accuracy(folder, program, methods, recording)
        except Error as error:
            warn(f"The model was timed, but its accuracy was not checked: {error}")
    return Profile([folder], {}, None if output_folder else exported)


def record(
    program: FilePath,
    inputs: Mapping[str, Sequence[Any] | None] | None = None,
    *,
    output: FilePath | None = None,
    **recording: Unpack[Recording],
) -> Profile:
    """Runs a .pte, or the bundle that `save` wrote, and opens the result.

    Args:
        program: A file, or a bundle's folder.
        inputs: By method, its tensors or arrays in the program's order. By default, every method runs on made-up ones.
        output: A folder in which to keep the recording, which may be the bundle's own.
        recording: The options of `etscope-cli record`, such as `repeat` and `threads`.
    """
    check_names(recording, Recording)
    if inputs is not None and not (
        isinstance(inputs, Mapping) and all(isinstance(given, list | tuple | None) for given in inputs.values())
    ):
        raise Error('inputs must be a dict of lists by method, as in {"forward": [x]}')
    path = Path(absolute(program))
    temporary = TemporaryFolder()
    folder = temporary.path / "bundle" if output is None else Path(absolute(output))
    _recording.run(path / _bundle.PROGRAM if path.is_dir() else path, folder, inputs or {}, recording)
    return Profile([folder], {}, temporary)


def _check_accuracy(
    bundle: Path, program: ExecutorchProgramManager, methods: Mapping[str, Method], recording: Recording
) -> None:
    from etscope import _eager

    if not (bundle / _bundle.RECORD).exists():
        raise Error("it needs the ETRecord")
    once: Recording = {**recording, "repeat": 1, "warm_up": 0, "tensors": True, "sizes": None, "vary": None}
    with (
        failing_as("its files could not be written"),
        tempfile.TemporaryDirectory(prefix=".etscope-", dir=bundle) as scratch,
    ):
        runs = {}
        # Methods share their arenas, so only in a process of its own does each start from fresh state.
        for number, (name, method) in enumerate(methods.items()):
            if method.inputs is None:
                raise Error(f"{name} has no example inputs")
            folder = Path(scratch, str(number))
            _recording.run(bundle / _bundle.PROGRAM, folder, {name: method.inputs}, once)
            runs[name] = _eager.LoggedRun(
                method.exported, method.inputs, folder / _recording.DUMP, folder / _recording.DEBUG_BUFFER
            )
        file = Path(scratch, _bundle.EAGER_RESULTS)
        _eager.write(file, bundle / _bundle.PROGRAM, bundle / _bundle.RECORD, program.get_etrecord(), runs)
        file.replace(bundle / file.name)
