"""What every command promises of its output, tried in real processes."""

import os
import subprocess
import sys

import pytest

from trfkit.cli.app import COMMANDS, PIPE_CLOSED
from trfkit.reports.data import csv_text
from trfkit.reports.terminal import table

TRFKIT = [sys.executable, "-m", "trfkit"]


@pytest.fixture
def foreign(fixtures, tmp_path):
    text = (fixtures / "cases" / "bye-worth-half.trf").read_text()
    file = tmp_path / "événement.trf"
    file.write_text(text.replace("Alder, Mira", "Ωψ\x1b[2J Łódź"), encoding="utf-8")
    return file


@pytest.mark.parametrize(
    "environment",
    [{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}, {"PYTHONIOENCODING": "cp437"}],
)
@pytest.mark.parametrize("arguments", [["pair"], ["standings"], ["explain"], ["pair", "--help"]])
def test_a_narrow_encoding_is_no_crash(foreign, environment, arguments):
    done = subprocess.run(
        [*TRFKIT, *arguments, foreign], env=os.environ | environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout
    assert b"\x1b" not in done.stdout


def test_a_pipe_that_closes_early_ends_the_command_quietly():
    command = [*TRFKIT, "schedule", "--players", "400", "--format", "csv"]
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == PIPE_CLOSED


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_no_color_is_honoured_on_a_terminal(no_color, coloured):
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color}
    subprocess.run([*TRFKIT, "pair", "missing.trf"], stderr=theirs, env=environment)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in shown) == coloured


def test_pair_loads_no_heavy_library(fixtures):
    file = fixtures / "explain" / "club.trf"
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *TRFKIT[1:], "pair", file],
        capture_output=True,
        text=True,
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"lark", "networkx", "rich", "jinja2", "msgspec"}


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_and_fits_80_columns(cli, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    overview, page = cli("--help").out, cli(name, "--help").out
    assert f"│ {name} " in overview
    assert any(f"trfkit {name}" in line and "Usage" not in line for line in page.splitlines()), page
    assert max(map(len, (overview + page).splitlines())) <= 80


def test_a_wide_table_is_cut_to_80_columns():
    text = table(["No", "Name", "Club"], [[1, "x" * 70, "王" * 40]], "><<")
    assert len(text.splitlines()[1]) == 80
    assert text.splitlines()[2].count("~") == 2


def test_a_formula_stays_text_in_csv():
    assert csv_text(["a", "b"], [["=1+1", "-0.5"]]) == "a,b\n'=1+1,-0.5\n"
