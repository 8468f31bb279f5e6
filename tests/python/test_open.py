import gc
import html
import io
import math
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import warnings

import etscope
import pandas
import pytest


@pytest.fixture(scope="module")
def profile(sample):
    return etscope.open(sample, skip=1)


def printed(cli, *arguments):
    return subprocess.run([cli, *map(str, arguments)], capture_output=True, encoding="utf-8", check=True).stdout


def assert_same_as_csv(frame, csv):
    expected = pandas.read_csv(io.StringIO(csv), dtype=str, keep_default_na=False)
    assert list(frame.columns) == list(expected.columns)
    for name, column in frame.items():
        if column.dtype == "float64":
            wanted = [float(text or "nan") for text in expected[name]]
            assert list(column) == pytest.approx(wanted, rel=1e-10, nan_ok=True), name
        else:
            cells = ["" if pandas.isna(cell) else str(cell) for cell in column]
            cells = [cell.lower() for cell in cells] if column.dtype == "boolean" else cells
            assert cells == [re.sub(r"^'(?=[-=+@])", "", text) for text in expected[name]], name


def test_every_report_is_that_of_the_command_line(profile, cli, sample, tmp_path):
    printed(cli, "export", sample, "--skip", 1, "--csv", tmp_path)
    assert sorted(profile.reports) == sorted(file.stem.replace("-", "_") for file in tmp_path.iterdir())
    for name in profile.reports:
        assert_same_as_csv(getattr(profile, name), (tmp_path / f"{name.replace('_', '-')}.csv").read_text("utf-8"))


@pytest.mark.parametrize("filters", [{}, {"top": 3}, {"filter": "nothing has this"}])
def test_types_do_not_depend_on_the_rows(profile, filters):
    types = profile.report("fallbacks", **filters).dtypes
    assert [str(types[name]) for name in ("module", "instruction", "per_run_ms", "splits")] == [
        "string",
        "Int64",
        "float64",
        "boolean",
    ]


def test_the_root_module_is_empty_and_not_unknown(profile):
    assert profile.modules.module[0] == ""


@pytest.mark.parametrize("text", ["0", "NA", "nan", "", "=1+1", "true", "µ,\"'\r\n"])
def test_text_stays_text(profile, text):
    literal = text.replace("'", "''")
    column = profile.sql(f"SELECT '{literal}' AS name UNION ALL SELECT NULL").name
    assert column.dtype == "string"
    assert column[0] == text
    assert column[1] is pandas.NA


def test_sql_keeps_numbers_and_columns(profile):
    row = profile.sql("-- a comment\nSELECT 9007199254740993 AS a, 1e999 AS b, 2.0 AS b")
    assert list(row.columns) == ["a", "b", "b"]
    assert [row.iloc[0, column] for column in range(3)] == [9007199254740993, math.inf, 2]
    assert [str(kind) for kind in row.dtypes] == ["Int64", "float64", "float64"]
    empty = profile.sql("SELECT op, share FROM operators WHERE 0")
    assert [str(kind) for kind in empty.dtypes] == ["string", "float64"]


def test_sql_sees_the_chosen_runs_and_raw_events(profile):
    runs = profile.sql("SELECT count(DISTINCT block) AS runs FROM raw_events WHERE role = 'run'", method="decode").runs
    assert runs[0] == profile.methods.set_index("method").runs["decode"]


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"method": "decode", "unit": "us", "fold": True}, ["--method", "decode", "--unit", "us", "--fold"]),
        ({"module": "layers.*.attention", "top": 4}, ["--module", "layers.*.attention", "--top", "4"]),
        ({"backend": ""}, ["--backend", ""]),
        ({"filter": "-x"}, ["--filter=-x"]),
        ({"runs": range(4, 9)}, ["--runs", "4-8"]),
    ],
)
def test_filters_are_the_command_lines(cli, sample, options, flags):
    expected = printed(cli, "report", "modules", sample, "--format", "csv", *flags)
    assert_same_as_csv(etscope.open(sample, **options).modules, expected)
    assert_same_as_csv(etscope.open(sample).report("modules", **options), expected)


def test_none_lifts_a_filter(profile):
    assert list(profile.report("methods", skip=None).runs) == [runs + 1 for runs in profile.methods.runs]


def test_assignments_and_ticks_reach_every_answer(sample):
    plain = etscope.open(sample)
    blocks = plain.runs.query("method == 'decode'").block[:3]
    changed = etscope.open(sample, assign={"decode:0": blocks}, tick="us")
    assert changed.methods.set_index("method").runs["decode:0"] == 3
    assert changed.sql("SELECT runs FROM methods", method="decode:0").runs[0] == 3
    assert changed.runs.total_ms[0] == pytest.approx(plain.runs.total_ms[0] * 1000)


def test_the_files_are_read_once(sample, tmp_path, monkeypatch):
    folder = shutil.copytree(sample, tmp_path / "-a 'b'")
    monkeypatch.chdir(tmp_path)
    profile = etscope.open(folder.name)
    shutil.rmtree(folder)
    assert len(profile.operators) == len(profile.sql("SELECT * FROM operators")) > 0
    assert "decode" in str(profile)


def test_paths_come_one_by_one_or_as_a_list(sample):
    files = [sample / "model.pte", sample / "etdump.etdp"]
    assert etscope.open(files).paths == etscope.open(*files).paths == tuple(files)


def test_warnings_point_at_the_caller(sample):
    with pytest.warns(etscope.ProfileWarning, match=r"first run .*\[cold-first-run\]") as caught:
        profile = etscope.open(sample)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error", category=etscope.ProfileWarning):
        assert len(profile.report("operators", top=1)) == 1


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda _: etscope.open("no such.pte"), "no such.pte: there is no such file"),
        (lambda _: etscope.open(__file__), "not an ETDump"),
        (lambda _: etscope.open([]), "nothing to open"),
        (lambda _: etscope.open(""), "not a path"),
        (lambda _: etscope.open(3), "not a path"),
        (lambda p: etscope.open(p.paths, skpi=1), "no option skpi"),
        (lambda p: etscope.open(p.paths, skip=-1), "--skip"),
        (lambda p: p.report("methods", method="nobody"), "nobody"),
        (lambda p: p.report("nonsense"), "no report nonsense"),
        (lambda p: p.sql("DROP TABLE et_block"), "read"),
        (lambda p: p.sql("SELECT '\0'"), "null byte"),
        (lambda p: p.export(), "nothing to write"),
        (lambda p: etscope.compare(p, p, "nonsense"), "cannot be compared"),
    ],
)
def test_failures_have_one_type(profile, attempt, message):
    with pytest.raises(etscope.Error, match=message):
        attempt(profile)


def test_an_unknown_attribute_is_no_report(profile):
    assert not hasattr(profile, "advise")
    assert "advice" in dir(profile)


def test_compare_is_the_command_lines(profile, cli, sample):
    frame = etscope.compare(profile, etscope.open(sample, skip=1, tick="us"), "op_types", sort="change")
    sides = ["--base", sample, "--new", sample, "--new-tick", "us"]
    flags = ["--skip", 1, "--sort", "change", "--format", "csv"]
    assert_same_as_csv(frame, printed(cli, "compare", "op-types", *sides, *flags))
    assert frame.significant.dtype == "boolean"
    assert (etscope.compare(sample, sample, "size").delta_bytes == 0).all()


def test_compare_does_not_choose_between_filters(profile, sample):
    with pytest.raises(etscope.Error, match="different values of skip"):
        etscope.compare(profile, etscope.open(sample))
    assert len(etscope.compare(profile, etscope.open(sample), "methods", skip=1)) == 3


def test_printing_gives_the_overview(profile, cli, sample):
    assert str(profile) == printed(cli, sample, "--skip", 1).rstrip("\n")


def test_a_notebook_gets_the_page_in_a_frame(profile, tmp_path):
    profile.export(html=tmp_path / "page.html")
    page = re.fullmatch(r'<iframe [^>]*sandbox [^>]*srcdoc="([^"<]*)"></iframe>', profile._repr_html_())[1]
    assert html.unescape(page) == (tmp_path / "page.html").read_text("utf-8")


def test_an_exported_session_opens_again(profile, tmp_path):
    profile.export(session=tmp_path / "saved.etscope")
    assert etscope.open(tmp_path / "saved.etscope", skip=1).operators.equals(profile.operators)


def test_temporary_files_go_with_the_profile(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    profile = etscope.open(sample)
    assert list(tmp_path.iterdir())
    del profile
    gc.collect()
    assert not list(tmp_path.iterdir())


def test_show_without_a_display_says_so(profile, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(etscope.Error, match="there is no display"):
        profile.show(block=True)


@pytest.fixture
def window_arguments(cli, tmp_path, monkeypatch):
    """Replaces the window with a script, and gives a function that tells what that was started with."""
    (tmp_path / "etscope-cli").symlink_to(cli)
    (tmp_path / "etscope").write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"\n')
    (tmp_path / "etscope").chmod(0o755)
    monkeypatch.setenv("ETSCOPE_BIN", str(tmp_path))
    return lambda: (tmp_path / "etscope.arguments").read_text().splitlines()


def test_show_hands_the_window_what_was_opened(sample, window_arguments):
    in_cycles = etscope.open(sample, tick="cycles")
    in_cycles.show(base=etscope.open(sample), block=True)
    *arguments, session = window_arguments()
    assert arguments == ["--base", str(sample), "--new"]
    assert sqlite3.connect(session).execute("SELECT mean_cycles FROM methods").fetchall()


def test_show_hands_the_window_a_debug_buffer_of_any_name(sample, cli, tmp_path, window_arguments):
    bundle = sample.with_name("tensors_fp32")
    buffer = shutil.copy(bundle / "debug_buffer.bin", tmp_path / "values")
    logged = etscope.open(bundle / "model.bpte", bundle / "etdump.etdp", debug_buffer=buffer)
    for _ in range(2):
        logged.show(block=True)
        # The command line finds its files as the window does. Comparing tensors needs their values.
        shown = window_arguments()
        assert "inf" in printed(cli, "compare", "tensors", "--base", *shown, "--new", *shown, "--format", "csv")


def run_python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env={**os.environ, **environment})


def test_only_what_is_needed_is_imported(sample):
    code = """
import sys, etscope
loaded = lambda: sorted({"pandas", "torch", "executorch"} & set(sys.modules))
print(loaded())
etscope.open(sys.argv[1]).advice
print(loaded())
"""
    assert run_python(code, sample).stdout == "[]\n['pandas']\n"


def test_profile_names_the_missing_package():
    code = "import sys, etscope; sys.modules['torch'] = None; etscope.profile(None)"
    assert "Error: profiling a model needs ExecuTorch" in run_python(code).stderr


def test_the_console_command_becomes_the_program(tmp_path):
    code = "from etscope._programs import run_cli; run_cli()"
    assert run_python(code, "--version").stdout.startswith("etscope-cli ")
    missing = run_python(code, ETSCOPE_BIN=str(tmp_path))
    assert missing.returncode == 2
    assert missing.stderr.startswith(f"etscope-cli: there is no program {tmp_path}")

    (tmp_path / "etscope-cli").write_text('#!/bin/sh\necho "$ETSCOPE_PYTHON"\n')
    (tmp_path / "etscope-cli").chmod(0o755)
    assert run_python(code, ETSCOPE_BIN=str(tmp_path), ETSCOPE_PYTHON="").stdout == sys.executable + "\n"
    assert run_python(code, ETSCOPE_BIN=str(tmp_path), ETSCOPE_PYTHON="mine").stdout == "mine\n"
