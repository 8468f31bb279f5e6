"""The command line's options as keyword arguments."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from etscope._errors import Error

FilePath = str | os.PathLike[str]
Blocks = str | int | Iterable[int]
Unit = Literal["ns", "us", "ms", "s", "cycles"]


class Filters(TypedDict, total=False):
    """What to look at. Each is the option of etscope-cli with that name, and None leaves it out."""

    method: str | None
    skip: int | None
    runs: Blocks | None
    unit: Unit | None
    filter: str | None
    module: str | None
    backend: str | None
    top: int | None
    fold: bool | None


class Options(Filters, total=False):
    """The filters, and how to read the files."""

    assign: Mapping[str, Blocks] | None
    tick: Unit | None
    clock_hz: float | None
    debug_buffer: FilePath | None


def absolute(path: FilePath) -> str:
    """It then survives a change of directory, and is never taken for a flag."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise Error(f"{path!r} is not a path")
    return os.path.join(os.getcwd(), os.path.expanduser(path))


def check_names(options: Mapping[str, object], known: type) -> None:
    for name in options:
        if name not in known.__annotations__:
            raise Error(f"there is no option {name} here; the options are {', '.join(known.__annotations__)}")


def flags(options: Mapping[str, object]) -> list[str]:
    """The values are left for etscope-cli to check."""
    result: list[str] = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is None or value is False:
            continue
        if value is True:
            result += [flag]
        elif isinstance(value, Mapping):
            for method, blocks in value.items():
                result += [flag, f"{method}={_text(blocks)}"]
        else:
            result += [flag, _text(value)]
    return result


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)
