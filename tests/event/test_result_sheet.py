from datetime import date

import pytest
from openpyxl import Workbook

from trfkit.api.sheets import read_results
from trfkit.event.sheet_results import results_on
from trfkit.model.errors import InvalidInputError

EXPECTED = [(1, "1-0"), (2, "1/2-1/2"), (4, "-/+")]


@pytest.fixture
def results(tmp_path, start, pair):
    """The boards are Aa-Ee, Ff-Bb, Cc-Gg and Hh-Dd."""

    def of(content):
        if content:
            (tmp_path / "sheet").write_text(content, encoding="utf-8")
        found = results_on(read_results(tmp_path / "sheet"), pair(start()))
        return [(game.board, str(outcome)) for game, outcome in found]

    return of


@pytest.mark.parametrize(
    "content",
    [
        "Board,Result\n1,1-0\n2,1/2\n3,\n4,'-/+\n",
        "Round 1\n\nBo.;White;Result;Black\n"
        "1.;Aa;1 - 0;Ee\n2.;Ff;½ - ½;Bb\n3.;Cc;-;Gg\n4.;Hh;- - +;Dd",
        "Weiß\tSchwarz\tErgebnis\nAa\tEe\t1:0\nFf\tBb\t0,5:0,5\nHh\tDd\t-:+\nZz\tbye\t1\n",
        "Name,Score,Result,Score,Name\nAa,0,1-0,0,Ee\nFf,0,1/2,0,Bb\nHh,0,-/+,0,Dd\n",
        "white_no,black_no,result\n1,5,1-0\n6,2,=\n8,4,0-1F\n",
        "Player;Result\nEe;0\nBb;draw\nHh;no-show\n",
        "Board;Result\n1;Jan-00\n2;01. Feb\n4;-/+\n",
        "Board;Result\n１;１-０\n2;½\n4;-/+\n",
        'Board;Result\n1;1-0\n2;1/2"\n4;-/+\nTotal;3\n',
        "1;1-0\n2;1/2\n4;-/+\n",
        "1 1-0\nBb 1/2\n4 -/+\n",
    ],
)
def test_a_sheet_as_people_keep_it(results, content):
    assert results(content) == EXPECTED


def test_results_that_a_spreadsheet_took_for_dates(results, tmp_path):
    book = Workbook()
    for row in ["Board", "Result"], [1, date(2000, 1, 1)], [2.0, date(2026, 1, 2)], [4, "-/+"]:
        book.active.append(row)
    book.save(tmp_path / "sheet")
    assert results(None) == EXPECTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Board;White;Result\n1;Cc;1-0\n", r"sheet:2: Cc \(3\) is not White on board 1"),
        ("White;Black;Result\nEe;Aa;1-0\n", r"Ee \(5\) is not White"),
        ("White;Black;Result\nAa;Bb;1-0\n", r"Bb \(2\) is not Black"),
        ("Round;Board;Result\n2;1;1-0\n", "for round 2, not for round 1"),
        ("Board;Result\n1;1-0\n9;1-0\n", "sheet:3: round 1 has no board 9"),
        ("Board;Result\n1;1-1\n", "not a result"),
        ("Board;Result\n1;\n", "has no result"),
        ("Board;White\n1;Aa\n", "not among"),
        ("1;Aa;1-0;Ee\n", "no header"),
    ],
)
def test_a_sheet_that_does_not_fit_the_round(results, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        results(content)
