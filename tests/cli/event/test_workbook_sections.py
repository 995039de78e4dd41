"""A congress whose workbook has a worksheet for each section."""

from pathlib import Path

import pytest
from openpyxl import Workbook

from trfkit import read

OPEN = [["Name", "Rating"], ["Oa", 2100], ["Ob", 2200]]
MINOR = [["Minor entries"], ["ECF", "Name"], [1500, "Ma"], [1400, "Mb"], [1600, "Mc"]]
NEW = "new entries.xlsx --rounds 3"


@pytest.fixture
def workbook(run):
    def save(**sheets):
        book = Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save("entries.xlsx")

    return save


def names(file):
    return [player.name for player in read(file).players]


def test_each_worksheet_is_a_section(run, workbook):
    workbook(Minor=MINOR, Notes=[["Pay for the hall"]], Open=OPEN)
    said = run(f"{NEW} --sections", file="c.trf")
    assert (names("c-open.trf"), names("c-minor.trf")) == (["Ob", "Oa"], ["Mc", "Ma", "Mb"])
    assert read("c-minor.trf").rating_federation == "ENG"
    assert "the worksheet 'Notes' has no entries" in said
    run(f"{NEW} --section minor", file="minor.trf")
    assert names("minor.trf") == ["Mc", "Ma", "Mb"]


def test_an_error_names_its_worksheet(run, workbook):
    workbook(Minor=MINOR, Open=[*OPEN, ["Oc", "strong"]])
    said = run(f"{NEW} --sections", code=3)
    assert "entries.xlsx:4: error: worksheet 'Open': 'strong' is not a rating" in said


def test_national_ratings_of_two_federations_are_not_mixed(run, workbook):
    workbook(Minor=MINOR, Open=[["Name", "DWZ"], *OPEN[1:]])
    assert "different national ratings" in run(f"{NEW} --sections", code=3)


def test_a_column_of_sections_comes_before_the_worksheets(run, workbook):
    rows = [[f"{section}{n}", 1500, section] for section in "AB" for n in "xy"]
    workbook(Entries=[["Name", "Rating", "Section"], *rows], Waiting=OPEN)
    run(f"{NEW} --sections", file="c.trf")
    assert sorted(file.name for file in Path().glob("*.trf")) == ["c-a.trf", "c-b.trf"]
