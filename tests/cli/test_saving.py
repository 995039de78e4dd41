"""What --out may replace, what ends up in a saved file, and the ways of Windows (by mocks)."""

import io
import re
import shutil
import sys

import pytest

from trfkit.cli import console

READERS = ["pair", "cards", "explain", "standings", "check", "lint", "event players"]


@pytest.fixture
def club(fixtures, tmp_path):
    return shutil.copy(fixtures / "library" / "club.trf", tmp_path / "club.trf")


@pytest.mark.parametrize("command", READERS)
def test_an_event_is_replaced_only_with_force(cli, club, tmp_path, command):
    other = shutil.copy(club, tmp_path / "other.txt")
    refused = cli(*command.split(), club, "--out", other)
    assert refused.code == 2 and "--force" in refused.err
    assert other.read_bytes() == club.read_bytes()
    for force in ["--force"], []:  # once it is no event, it needs none
        assert cli(*command.split(), club, "--out", other, *force).code < 2
        assert other.read_bytes() != club.read_bytes()
    assert cli(*command.split(), club, "--out", club, "--force").code == 2


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *((command, "out.txt") for command in [*READERS, "ratings", "norms", "event pairings"]),
        *((command, "out.csv") for command in ("cards", "standings", "ratings", "event pairings")),
        ("pair --format pairs", "out.txt"),
        ("standings --crosstable", "out.txt"),
        ("standings --crosstable", "out.csv"),
        ("schedule --names", "out.txt"),
        ("schedule --names", "out.csv"),
    ],
)
def test_a_command_replaces_its_own_output(cli, club, tmp_path, command, name):
    for _ in range(2):
        assert cli(*command.split(), club, "--out", tmp_path / name).code < 2


@pytest.mark.parametrize("command", READERS)
def test_a_file_named_html_gets_a_page_or_nothing(cli, club, tmp_path, command):
    page = tmp_path / "x.html"
    done = cli(*command.split(), club, "--out", page)
    assert page.read_text("utf-8").startswith("<!doctype") if page.exists() else done.code == 2


@pytest.mark.parametrize(
    ("command", "format"),
    [
        ("standings", "csv"),
        ("standings", "html"),
        ("cards", "csv"),
        ("check", "html"),
        ("event players", "csv"),
        *(("event pairings", format) for format in ("csv", "html", "pgn", "table")),
    ],
)
def test_no_control_character_is_passed_on(cli, club, command, format):
    club.write_bytes(
        club.read_bytes().replace(b"Okafor", b"O\x1b[2J\x07").replace(b"Club", b"\x1bub")
    )
    done = cli(*command.split(), club, "--format", format)
    assert "Chidi" in done.out and not re.search("[\x00-\x09\x0b\x0c\x0e-\x1f]", done.out)


def test_csv_has_a_byte_order_mark_only_on_request(cli, club):
    plain, marked = (cli("standings", club, "--format", name).out for name in ("csv", "csv-bom"))
    assert plain.startswith("rank,") and marked == "\N{BYTE ORDER MARK}" + plain


def test_on_windows_a_star_is_expanded(cli, club, tmp_path, monkeypatch):
    shutil.copy(club, tmp_path / "second.trf")
    monkeypatch.setattr("trfkit.cli.options.sys", type("Windows", (), {"platform": "win32"}))
    done = cli("check", tmp_path / "*.trf", "--format", "json", "--jobs", "1")
    assert (done.code, len(done.out.splitlines())) == (0, 2)
    assert cli("check", tmp_path / "*.none").code == 5


def test_on_windows_redirected_output_is_utf8(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with monkeypatch.context() as windows:
        for name, value in ("stdout", stream), ("stderr", None), ("platform", "win32"):
            windows.setattr(sys, name, value)
        console.prepare_streams()
        console.emit("Łada")
    stream.flush()
    assert stream.buffer.getvalue().decode() == "Łada\n"
