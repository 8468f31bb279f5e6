"""Runs the examples of the README and the manual, and checks their links. Run it with `./dev snippets [PAGE...]`.

Each page gets a process and a folder of its own, with the files and variables that a reader is assumed to have. Its
examples run there in order, as they stand. Commands that need a device, a runner or an install are listed and left out.
"""

import argparse
import json
import multiprocessing
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy
import torch

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"
SAMPLE = ROOT / "resources/sample"
MENDED = ROOT / "resources/sample-mended"
FOLDERS = {
    ".": SAMPLE,
    "bundle": SAMPLE,
    "old": SAMPLE,
    "new": MENDED,
    "resources/sample": SAMPLE,
    "resources/sample-mended": MENDED,
    "dynamic": FIXTURES / "llm_dynamic_forward",
    "float": FIXTURES / "tensors_fp32",
    "int8": FIXTURES / "tensors_int8",
}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NEEDS_MORE = re.compile(r" --(runner|ssh|adb)\b| /usr/")
# Nobody is there to close the window, so it passes if it is still open after a while.
WINDOW = '#!/bin/sh\nQT_QPA_PLATFORM=offscreen timeout 3 {} "$@"\nstatus=$?\n[ $status = 124 ] || exit $status\n'


def prepare_folder(folder: Path) -> None:
    for name, source in FOLDERS.items():
        shutil.copytree(source, folder / name, dirs_exist_ok=True)
    numpy.save(folder / "tokens.npy", numpy.array([[5]]))
    numpy.save(folder / "positions.npy", numpy.array([64]))
    built, programs = Path(os.environ["ETSCOPE_BIN"]).resolve(), folder / "bin"
    programs.mkdir()
    (programs / "etscope-cli").symlink_to(built / "etscope-cli")
    (programs / "etscope").write_text(WINDOW.format(shlex.quote(str(built / "etscope"))))
    (programs / "etscope").chmod(0o755)
    os.environ.update(
        ETSCOPE_BIN=str(programs),
        ETSCOPE_PYTHON=sys.executable,
        PATH=f"{programs}{os.pathsep}{os.environ['PATH']}",
        XDG_CONFIG_HOME=str(folder / "settings"),
    )
    os.chdir(folder)


def readers_variables() -> dict[str, Any]:
    """The norm stays on the CPU between two delegate calls, which is where ExecuTorch's options tend to fail."""

    def model(activation: torch.nn.Module) -> torch.nn.Module:
        return torch.nn.Sequential(torch.nn.Linear(8, 8), torch.nn.LayerNorm(8), activation, torch.nn.Linear(8, 4))

    return {
        "model": model(torch.nn.GELU()).eval(),
        "changed_model": model(torch.nn.ReLU()).eval(),
        "example_inputs": (torch.randn(2, 8),),
        "encoder": torch.nn.Conv1d(1, 8, 3),
        "audio": torch.randn(1, 1, 64),
        "decoder": torch.nn.GRUCell(4, 8),
        "token": torch.randn(1, 4),
        "state": torch.randn(1, 8),
    }


def examples_in(text: str) -> Iterator[tuple[int, str, str, list[str]]]:
    """The line, language and code of each, and for a command the lines that the page shows it printing."""
    for block in FENCE.finditer(text):
        language, code = block.groups()
        first = text.count("\n", 0, block.start()) + 2
        if language in ("python", "sql", "json"):
            yield first, language, code, []
            continue
        lines = code.splitlines()
        for number, line in enumerate(lines):
            if re.match(r"(\$ )?etscope(-cli)? ", line):
                shown = "\n".join(lines[number + 1 :]).partition("\n$ ")[0] if line.startswith("$") else ""
                yield first + number, "sh", line.removeprefix("$ "), shown.splitlines()


def output_of(command: str) -> str:
    result = subprocess.run(command, shell=True, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"exit status {result.returncode}: {result.stderr}")
    return result.stdout


def run_example(language: str, code: str, shown: list[str], variables: dict[str, Any]) -> None:
    if language == "python":
        exec(code, variables)
    elif language == "json":
        json.loads(code)
    elif language == "sql":
        if not json.loads(output_of(f"etscope-cli sql --format json {shlex.quote(code)} bundle")):
            raise RuntimeError("the query finds nothing in the sample")
    else:
        printed = " ".join(output_of(code).split())
        # Other names, such as bundle/, stand for the reader's own files.
        for line in shown if "resources/sample" in code else []:
            if not all(" ".join(part.split()) in printed for part in line.split("...")):
                raise RuntimeError(f"it does not print: {line}")


def run_page(page: Path, folder: Path) -> None:
    prepare_folder(folder)
    variables = readers_variables()
    failed = False
    for line, language, code, shown in examples_in(page.read_text("utf-8")):
        place = f"{page.relative_to(ROOT)}:{line}"
        if language == "sh" and NEEDS_MORE.search(code):
            print(f"{place}: left out: {code}", flush=True)
            continue
        try:
            run_example(language, code, shown, variables)
            print(f"{place}: ran ({language})", flush=True)
        except Exception:
            print(f"{place}: FAILED\n{traceback.format_exc()}", flush=True)
            failed = True
    sys.exit(failed)


def examples_pass(page: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        # Forked, so that PyTorch is imported once.
        process = multiprocessing.get_context("fork").Process(target=run_page, args=(page, Path(folder)))
        process.start()
        process.join()
    return process.exitcode == 0


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text("utf-8"))


def anchors_in(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_resolve(page: Path) -> bool:
    resolve = True
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            print(f"{page.relative_to(ROOT)}: FAILED: there is no {name}{anchor and '#' + anchor}", flush=True)
            resolve = False
    return resolve


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, metavar="PAGE", help="default: all")
    chosen = [page.resolve() for page in parser.parse_args().pages]
    pages = chosen or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    failed = [page.name for page in pages if not all([links_resolve(page), examples_pass(page)])]
    print(f"FAILED: {', '.join(failed)}" if failed else f"All {len(pages)} pages pass.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
