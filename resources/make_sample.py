"""Makes the sample and its mended build. Run it with `./dev sample`.

The mended build is the same model, exported with the lines of Python that etscope's advice on the sample gives.
"""

import site
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import etscope
import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import ExecutorchBackendConfig, to_edge_transform_and_lower
from executorch.exir.passes import MemoryPlanningPass
from executorch.runtime import Runtime
from sample.tiny_llm import VOCABULARY, TinyLlm

RESOURCES = Path(__file__).resolve().parent
PROMPT_LENGTH = 64
LARGEST_SPREAD = 1.3
# The record names the file of each source line. etscope finds sample/tiny_llm.py by the end of its path.
NEUTRAL_FOLDERS = {str(RESOURCES): "project", site.getsitepackages()[0]: "site-packages"}

Inputs = dict[str, tuple[torch.Tensor, torch.Tensor]]


def export(model: TinyLlm, inputs: Inputs, change: str, folder: Path) -> Path:
    """`change` is Python that replaces the exported `program` of each method."""
    programs = {}
    for method, arguments in inputs.items():
        scope: dict[str, Any] = {"torch": torch, "program": torch.export.export(model, arguments)}
        exec(change, scope)
        programs[method] = scope["program"]
    edge = to_edge_transform_and_lower(programs, partitioner=[XnnpackPartitioner()], generate_etrecord=True)
    one_cache = ExecutorchBackendConfig(
        memory_planning_pass=MemoryPlanningPass(share_mutable_buffers=True), emit_mutable_buffer_names=True
    )
    bundle = etscope.save(edge.to_executorch(one_cache), folder)
    hide_local_folders(bundle / "etrecord.bin")
    return bundle


def hide_local_folders(record: Path) -> None:
    with zipfile.ZipFile(record) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(record, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            if content.startswith(b"{"):
                for local, neutral in NEUTRAL_FOLDERS.items():
                    content = content.replace(local.encode(), neutral.encode())
            archive.writestr(name, content)


def check_results(model: TinyLlm, inputs: Inputs, bundle: Path) -> None:
    """The prompt and then the next token must score as they do in eager PyTorch."""
    program = Runtime.get().load_program(bundle / "model.pte")
    for method, arguments in inputs.items():
        torch.testing.assert_close(program.load_method(method).execute(arguments)[0], model(*arguments))


def record(bundle: Path, inputs: Inputs, folder: Path) -> etscope.Profile:
    """Records until nothing else disturbs the runs."""
    while True:
        profile = etscope.record(bundle, inputs, output=folder, threads=1)
        methods = profile.methods
        if profile.diagnostics.empty and (methods.p90_ms < LARGEST_SPREAD * methods.p50_ms).all():
            return profile
        print(f"The runs of {folder.name} vary too much; recording again.", flush=True)


def main() -> None:
    torch.manual_seed(0)
    model = TinyLlm().eval().requires_grad_(False)
    inputs = {
        "prefill": (torch.randint(VOCABULARY, (1, PROMPT_LENGTH)), torch.arange(PROMPT_LENGTH)),
        "decode": (torch.randint(VOCABULARY, (1, 1)), torch.tensor([PROMPT_LENGTH])),
    }
    with tempfile.TemporaryDirectory() as scratch:
        plain = export(model, inputs, "", Path(scratch, "plain"))
        advice = etscope.record(plain, inputs, threads=1).advice
        change = advice[advice.cause == "attention"].remedy.iloc[0].partition("\n\n")[2]
        mended = export(model, inputs, change, Path(scratch, "mended"))
        for bundle in (plain, mended):
            check_results(model, inputs, bundle)
        before = record(plain, inputs, RESOURCES / "sample")
        after = record(mended, inputs, RESOURCES / "sample-mended")
    print(etscope.compare(before, after, "methods").to_string())


if __name__ == "__main__":
    main()
