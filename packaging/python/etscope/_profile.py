"""An opened profile. Its files are loaded once, into a session that answers all later questions."""

from __future__ import annotations

import html
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from etscope import _cli, _frames, _window
from etscope._errors import Error
from etscope._options import FilePath, Filters, Options, absolute, check_names, flags

if TYPE_CHECKING:
    from typing import Unpack

    import pandas

# A session's report tables are saved with these applied. The other filters only hide or merge rows.
_SAVED_FILTERS = ("method", "skip", "runs", "unit")
_TYPED_JSON = ["--format", "typed-json"]


class TemporaryFolder:
    """It is removed when nothing refers to it any more, without the warning that `tempfile` gives then."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="etscope-"))
        weakref.finalize(self, _remove, self.path, os.getpid())


def _remove(folder: Path, owner: int) -> None:
    # A forked worker inherits the finaliser.
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


class Profile:
    """Made by `etscope.open` and `etscope.profile`.

    Each report is an attribute that gives a new DataFrame: `profile.advice`, `profile.op_types`. Printing a profile
    gives its overview, and a notebook displays its HTML report.
    """

    def __init__(self, paths: Iterable[FilePath], options: Options, temporary: TemporaryFolder | None = None) -> None:
        check_names(options, Options)
        self.paths = tuple(Path(absolute(path)) for path in paths)
        if not self.paths:
            raise Error("there is nothing to open; give a file, a folder or a zip")
        given = _given(options)
        if buffer := options.get("debug_buffer"):
            given["debug_buffer"] = absolute(buffer)
        self._filters = {name: value for name, value in given.items() if name in Filters.__annotations__}
        self._reading = {name: value for name, value in given.items() if name not in self._filters}
        self._temporary = temporary or TemporaryFolder()
        self._session = self._temporary.path / "profile.etscope"
        loaded = _cli.run(["export", *map(str, self.paths), *flags(given), "--session", str(self._session)])
        self._tables = _frames.report_tables(self._session)
        loaded.issue_warnings()

    @property
    def reports(self) -> list[str]:
        """The names of the reports, as attributes and SQL spell them."""
        return list(self._tables)

    def report(self, name: str, **filters: Unpack[Filters]) -> pandas.DataFrame:
        """One report. `filters` override those that the profile was opened with."""
        chosen = self._with(filters)
        table = name.replace("-", "_")
        if table in self._tables and chosen == {k: v for k, v in self._filters.items() if k in _SAVED_FILTERS}:
            return _frames.from_session(self._session, table)
        return self._ask(["report", name.replace("_", "-")], chosen)

    def sql(self, query: str, **filters: Unpack[Filters]) -> pandas.DataFrame:
        """One read-only SQLite statement, in which each report is a table."""
        # The space keeps a query that opens with a comment from being taken for a flag.
        return self._ask(["sql", " " + query], self._with(filters))

    def export(
        self,
        *,
        html: FilePath | None = None,
        trace: FilePath | None = None,
        session: FilePath | None = None,
        csv: FilePath | None = None,
    ) -> None:
        """Writes an HTML report, a trace for Perfetto, a session that opens again, or a folder of all reports."""
        targets = {"html": html, "trace": trace, "session": session, "csv": csv}
        paths = {name: absolute(path) for name, path in targets.items() if path is not None}
        _cli.run(["export", str(self._session), *flags(self._filters | paths)])

    def show(self, *, base: Profile | None = None, block: bool | None = None) -> None:
        """Opens the window, on the Compare page if there is a `base`.

        A script waits until the window is closed, and a prompt or notebook goes on, unless `block` says otherwise.
        """
        shown = self._for_window()
        _window.show(["--base", *base._for_window(), "--new", *shown] if base else shown, block, (self, base))

    def __getattr__(self, name: str) -> pandas.DataFrame:
        if name not in vars(self).get("_tables", ()):
            raise AttributeError(f"a profile has no report or attribute {name!r}", name=name, obj=self)
        return self.report(name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._tables]

    def __str__(self) -> str:
        return _cli.run(["overview", str(self._session), *flags(self._filters)]).output.rstrip("\n")

    def __repr__(self) -> str:
        return f"<etscope.Profile of {', '.join(map(str, self.paths))}>"

    def _repr_html_(self) -> str:
        page = _cli.run(["export", str(self._session), *flags(self._filters), "--html", "-"]).output
        # A frame keeps the page's styles and the notebook's apart.
        return (
            '<iframe title="etscope report" sandbox style="width: 100%; height: 720px; border: 0; resize: vertical"'
            f' srcdoc="{html.escape(page)}"></iframe>'
        )

    def _with(self, filters: Filters) -> dict[str, object]:
        check_names(filters, Filters)
        return _given({**self._filters, **filters})

    def _ask(self, command: list[str], filters: Mapping[str, object]) -> pandas.DataFrame:
        answer = _cli.run([*command, str(self._session), *flags(filters), *_TYPED_JSON])
        # Other runs may deserve other warnings than those given on opening.
        if any(filters.get(name) != self._filters.get(name) for name in ("skip", "runs")):
            answer.issue_warnings()
        return _frames.from_typed_json(answer.output)

    def _for_window(self) -> list[str]:
        # The window takes no options, so only the session can tell it of ticks and assignments.
        paths = [str(self._session)] if self._reading else self._files()
        if buffer := self._reading.get("debug_buffer"):
            # A session lacks tensor values, and the window knows a debug buffer by its name.
            link = self._temporary.path / "debug_buffer.bin"
            link.unlink(missing_ok=True)
            link.symlink_to(str(buffer))
            paths.append(str(link))
        return paths

    def _files(self) -> list[str]:
        return [str(path) for path in self.paths]

    def _as_side(self, side: str, needs_tensor_values: bool) -> list[str]:
        if not needs_tensor_values:
            return [f"--{side}", str(self._session)]
        return [f"--{side}", *self._files(), *flags({f"{side}_{name}": v for name, v in self._reading.items()})]


def open(paths: FilePath | Iterable[FilePath], *more: FilePath, **options: Unpack[Options]) -> Profile:
    """Opens a program, an ETRecord and ETDumps, a folder or zip of them, or a saved session.

    It needs neither PyTorch nor ExecuTorch. `options` are those of etscope-cli, as in `skip=1`.
    """
    if isinstance(paths, str | bytes) or not isinstance(paths, Iterable):
        paths = [paths]
    return Profile([*paths, *more], options)


def compare(
    base: Profile | FilePath | Iterable[FilePath],
    new: Profile | FilePath | Iterable[FilePath],
    level: str = "modules",
    *,
    sort: Literal["increase", "decrease", "change"] | None = None,
    min_change: float | None = None,
    **filters: Unpack[Filters],
) -> pandas.DataFrame:
    """Two builds, row by row, at any level of `etscope-cli compare`. Its remarks are in `attrs["notes"]`.

    Filters apply to both builds, so those that the two were opened with must agree, or be given here.
    """
    check_names(filters, Filters)
    old, changed = (side if isinstance(side, Profile) else open(side) for side in (base, new))
    chosen = changed._with(filters)
    if differing := [name for name in Filters.__annotations__ if old._with(filters).get(name) != chosen.get(name)]:
        raise Error(f"the two profiles were opened with different values of {differing[0]}; pass one to compare")
    answer = _cli.run(
        [
            "compare",
            level.replace("_", "-"),
            *old._as_side("base", level == "tensors"),
            *changed._as_side("new", level == "tensors"),
            *flags(chosen | {"sort": sort, "min_change": min_change}),
            *_TYPED_JSON,
        ]
    )
    answer.issue_warnings()
    frame = _frames.from_typed_json(answer.output)
    frame.attrs["notes"] = answer.notes
    return frame


def _given(options: Mapping[str, object]) -> dict[str, object]:
    """Blocks become a list, so that they can be read and compared again."""
    return {
        name: list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else value
        for name, value in options.items()
        if value is not None and value is not False
    }
