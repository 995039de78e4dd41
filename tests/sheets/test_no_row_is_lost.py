"""Whatever is typed into a sheet, each row is read or is named in a message."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from trfkit.api.sheets import read_entries, read_results
from trfkit.model.errors import InvalidInputError

SURNAMES = "Alder", "Birch", "Cedar", "Dunmore", "Elm", "Fir", "Gorse"
SLIPS = st.sampled_from(["{}"] * 8 + ['"{}', '{}"', '"{}"', '"', "", ' "{}" ', '""{}'])
TITLES = st.lists(
    st.sampled_from(["Harbour Open 2026", '"Spring cup', "", 'Section "B"']), max_size=2
)


@st.composite
def sheets(draw, header, rows, totals):
    """The text of a sheet, and for each row that is not empty its line and its clean cells."""
    separator = draw(st.sampled_from(";,\t"))
    order = draw(st.permutations(range(len(header))))
    lines, placed = [*draw(TITLES), separator.join(header[column] for column in order)], []
    for cells in rows[: draw(st.integers(2, len(rows)))]:
        typed = [draw(SLIPS).format(cells[column]) for column in order]
        lines += [""] * draw(st.integers(0, 1)) + [separator.join(typed)]
        if any(typed):
            placed.append((len(lines), cells))
    if draw(st.booleans()):
        lines.append(separator.join(totals))
    return draw(st.sampled_from(["\n", "\r\n"])).join(lines).encode(), placed


def lines_named(findings):
    """Only what is shown counts: a finding's own line, and those in its message."""
    named = set()
    for finding in findings:
        if finding.severity != "note":
            named.add(finding.line)
            for first, last in re.findall(r"lines ([0-9]+) to ([0-9]+)", finding.message):
                named.update(range(int(first), int(last) + 1))
    return named


ENTRIES = [(name, "Pat", str(2000 - 10 * n), f"Club {n}") for n, name in enumerate(SURNAMES)]


@settings(max_examples=300)
@given(sheets(("Surname", "First name", "Rating", "Club"), ENTRIES, ("Total entries", "7", "", "")))
def test_an_entry_list(sheet):
    data, placed = sheet
    try:
        listed = read_entries(data)
    except InvalidInputError as error:
        assert any(finding.line for finding in error.findings) or "no " in str(error)
        return
    named = lines_named(listed.findings)
    unnamed = [cells for line, cells in placed if line not in named]
    assert len(unnamed) <= len(listed.entries) <= len(placed)
    entries = iter(listed.entries)
    for surname, _, rating, club in unnamed:  # in order, and with nobody else's details
        assert any(
            each.name in (surname, "Pat", f"{surname}, Pat")
            and each.rating in (0, int(rating))
            and each.club in ("", club)
            for each in entries
        )


GAMES = [(str(n), name, ("1-0", "0-1", "1/2")[n % 3]) for n, name in enumerate(SURNAMES, 1)]


@settings(max_examples=300)
@given(sheets(("Board", "White", "Result"), GAMES, ("Total", "", "7")))
def test_a_result_sheet(sheet):
    data, placed = sheet
    try:
        read = read_results(data)
    except InvalidInputError as error:
        assert any(finding.line for finding in error.findings)
        return
    rows = {row.line: row for row in read.rows}
    blank = {each.line for each in read.findings if each.message == "this row has no result"}
    assert rows.keys() <= {line for line, _ in placed}
    for line, (board, _, result) in placed:
        if line not in lines_named(read.findings) | blank:
            assert (rows[line].board or board, rows[line].result) == (board, result)
