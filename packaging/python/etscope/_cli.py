"""Runs etscope-cli, and turns what it says on standard error into exceptions and warnings."""

import signal
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from etscope import _programs
from etscope._errors import Error, warn


@dataclass(frozen=True)
class Answer:
    output: str
    warnings: list[str]
    notes: list[str]

    def issue_warnings(self) -> None:
        for message in self.warnings:
            warn(message)


def run(arguments: Sequence[str]) -> Answer:
    program = _programs.path_of(_programs.CLI)
    try:
        process = subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            env=_programs.environment(),
        )
    except (OSError, ValueError) as error:
        raise Error(f"{program} could not be started: {error}") from error
    with process:
        try:
            output, said = process.communicate()
        except BaseException:
            # subprocess.run would kill it, which leaves a recording's child and unfinished files behind.
            process.terminate()
            process.communicate()
            raise
    if process.returncode != 0:
        raise Error(failure(_programs.CLI, process.returncode, said))
    lines = [line.partition(": ") for line in said.split("\n")]
    return Answer(
        output,
        warnings=[message for severity, _, message in lines if severity in ("warning", "error")],
        notes=[message for severity, _, message in lines if severity == "info"],
    )


def failure(program: str, status: int, said: str) -> str:
    """The program's own message, without the progress and warnings that came before it."""
    if status < 0:
        return f"{program} was ended by signal {-status} ({signal.strsignal(-status)}). {said}".strip()
    _, found, message = f"\n{said}".partition(f"\n{program}: ")
    return (message if found else said).strip() or f"{program} ended with status {status}"
