"""Makes DataFrames of etscope's tables. Types come from the table's columns, and are never guessed from values."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas

# Nullable types throughout, so that a column's type does not depend on whether a cell is unknown.
_DTYPES = {"TEXT": "string", "INTEGER": "Int64", "REAL": "float64", "BOOLEAN": "boolean"}


def from_typed_json(text: str) -> pandas.DataFrame:
    table = json.loads(text)
    return _frame([(column["name"], column["type"]) for column in table["columns"]], table["rows"])


def from_session(session: Path, table: str) -> pandas.DataFrame:
    """`table` is one of `report_tables`."""
    with closing(_connect(session)) as database:
        columns = database.execute("SELECT name, type FROM pragma_table_info(?)", [table]).fetchall()
        return _frame(columns, database.execute(f'SELECT * FROM "{table}" ORDER BY rowid').fetchall())


def report_tables(session: Path) -> list[str]:
    with closing(_connect(session)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return [name for name in names if not name.startswith(("et_", "sqlite_")) and name != "operator_times"]


def _connect(session: Path) -> sqlite3.Connection:
    database = sqlite3.connect(session)
    database.text_factory = lambda text: text.decode(errors="replace")
    return database


def _frame(columns: Sequence[tuple[str, str]], rows: Sequence[Sequence[object]]) -> pandas.DataFrame:
    import pandas

    # By position, since a query may give two columns one name.
    frame = pandas.DataFrame(
        {
            position: pandas.Series([row[position] for row in rows], dtype=_DTYPES[kind])
            for position, (_, kind) in enumerate(columns)
        }
    )
    return frame.set_axis([name for name, _ in columns], axis="columns")
