"""A file as it is really saved or typed gives the same event as a clean one."""

import random
import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from trfkit.trf import dumps, loads


def on_players(change):
    return lambda text: re.sub(r"(?m)^001.*", lambda line: change(line[0]), text)


def in_bytes(line):
    name = line[14:47].rstrip()
    return line[:14] + name + " " * (33 - len(name.encode())) + line[47:]


def with_tabs(line, stop=8):
    pieces = (line[at : at + stop] for at in range(0, len(line), stop))
    return "".join(re.sub("  +$", "\t", p) if len(p) == stop else p for p in pieces)


def shuffled(text):
    lines = text.splitlines()
    random.Random(1).shuffle(lines)
    return "\n".join(lines) + "\n"


IN_LINES = {
    "comma": on_players(lambda line: line[:80] + line[80:84].replace(".", ",") + line[84:]),
    "case": on_players(
        lambda line: line[:9] + line[9:13].swapcase() + line[13:89] + line[89:].swapcase()
    ),
    "zeros": on_players(lambda line: f"001 {int(line[4:8]):04}{line[8:]}"),
}
COLUMNS = {
    "bytes": on_players(in_bytes),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "decomposed-and-counted": on_players(
        lambda line: line[:14] + unicodedata.normalize("NFD", line[14:47])[:33] + line[47:]
    ),
    "tabs": on_players(with_tabs),
    "tabs-of-four": on_players(lambda line: with_tabs(line, 4)),
    "tab-for-a-blank": lambda text: re.sub(r"(?m)^(...) ", "\\1\t", text),
    "no-break-spaces": lambda text: text.replace(" ", "\u00a0"),
    "bars": on_players(lambda line: f"{line[:47]}|{line[48:52]}|{line[53:]}"),
    "long-dashes": on_players(lambda line: line.replace("-", "\u2013")),
    "name-too-wide": on_players(lambda line: line[:47] + "   " + line[47:]),
    "name-too-narrow": on_players(lambda line: line[:42] + line[47:]),
    "single-blanks": on_players(lambda line: " ".join(line.split())),
    "tab-separated": on_players(lambda line: re.sub(" {2,}", "\t", line)),
}
AROUND = {
    "padded": lambda text: text.replace("\n", " " * 30 + "\n"),
    "indented": lambda text: re.sub("(?m)^(?=.)", "  ", text),
    "title": lambda text: "250th Anniversary Open\n=====\n\n" + text,
    "rulers": lambda text: "0123456789" * 9 + "\nDDD SSSS sTTT NNNNNNNNN\n### SSS NNNN\n" + text,
    "blank-lines": lambda text: text.replace("\n", "\n \n"),
    "shuffled": shuffled,
    "no-last-line-end": str.rstrip,
}
ENDS = {
    "cr": lambda text: text.replace("\n", "\r"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "end-mark": lambda text: text + "\x1a",
}
RESPELLINGS = IN_LINES | COLUMNS | AROUND | ENDS
ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"


@pytest.mark.parametrize("name", RESPELLINGS)
def test_a_respelling_changes_nothing(report, name):
    data = RESPELLINGS[name](report).encode()
    assert data != report.encode()
    assert loads(data) == loads(report)
    assert dumps(loads(data)) == data


@pytest.mark.parametrize(
    "name", sorted(COLUMNS.keys() - {"decomposed-and-counted", "tab-for-a-blank"})
)
def test_a_repair_can_be_listed(report, name):
    assert loads(COLUMNS[name](report)).source.findings


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_encoding_changes_nothing(report, encoding):
    assert loads(report.encode(encoding)) == loads(report)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_its_mark_must_be_named(report, faults, encoding):
    data = report.encode(encoding)
    assert faults(data)[0].setting == "input-encoding"
    assert loads(data, "", encoding) == loads(report)


@given(
    st.tuples(*(st.sampled_from([*kind]) for kind in (IN_LINES, COLUMNS, AROUND, ENDS))),
    st.sampled_from(ENCODINGS[:-1]),
)
@example(names=("case", "single-blanks", "padded", "cr"), encoding="utf-8")
def test_respellings_combine(report, names, encoding):
    text = report
    for name in names:
        text = RESPELLINGS[name](text)
    assert loads(text.encode(encoding)) == loads(report)


@pytest.mark.parametrize("letters", range(1, 17))
@pytest.mark.parametrize("cells", ["", "  0000 - H"])
def test_bytes_that_shift_a_line_by_whole_fields(letters, cells):
    line = f"001    1      {'Ж' * letters:33} 2105{'':28} 0.0    1{cells}"
    assert loads(in_bytes(line) + "\n").players == loads(line + "\n").players


@pytest.mark.parametrize(
    ("typed", "in_columns"),
    [
        ("240 h 4 3 7", "240 H   4    3    7"),
        ("250 1,0 1 3 1 4", "250       1.0   1   3    1    4"),
        ("260 1 3 2 5", "260   1   3    2    5"),
        ("299 -0.5 2 3", "299          -0.5    2    3"),
        ("299 +  2.0  2.5   1    1", "299 +   2.0   2.5    1    1"),
        ("XXA 3 1 0.5", "XXA    3  1.0  0.5"),
        ("xxp 1, 2", "XXP 1 2"),
        ("XXZ\t3", "XXZ 3"),
        ("XXC  RANK", "XXC rank"),
        ("XXR3", "XXR 3"),
        (f"013 {'Rooks 2':32}    1    5", f"013 {'Rooks 2':32}   1    5"),
    ],
)
def test_a_record_typed_out_of_its_columns(report, typed, in_columns):
    assert loads(f"{report}{typed}\n") == loads(f"{report}{in_columns}\n")


@pytest.mark.parametrize("title", ["250 Years of Chess", "XXV Open 2026", "BBC Club Championship"])
def test_a_title_that_begins_like_a_record(report, title):
    event = loads(f"{title}\n{report}")
    assert event == loads(report)
    assert [finding.rule for finding in event.source.findings] == ["other-text"]


def test_a_first_line_with_numbers_is_no_title(report, faults):
    assert [fault.rule for fault in faults(f"240 Half 4 3\n{report}")] == ["unreadable-line"]


def test_a_mistyped_rating_does_not_become_part_of_the_name(fixtures, faults):
    text = (fixtures / "cases" / "next-half-point-counted.trf").read_text()
    (fault,) = faults(text.replace("2015", "2O15"))
    assert "should hold the rating, not '2O15'" in fault.message


def test_a_clean_file_loads_neither_the_repairs_nor_the_writer(fixtures):
    script = "import sys; from trfkit.trf import read; read(sys.argv[1]); print(*sys.modules)"
    command = [sys.executable, "-c", script, fixtures / "trf" / "report.trf"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "trfkit.trf.reading.reader" in loaded
    assert {"lark", "trfkit.trf.reading.repairs", "trfkit.trf.writing.dialects"}.isdisjoint(loaded)
