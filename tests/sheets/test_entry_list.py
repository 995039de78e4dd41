import unicodedata
from datetime import date

import pytest
from openpyxl import Workbook

import trfkit
from trfkit.api.sheets import read_entries
from trfkit.model.errors import InvalidInputError, LimitError, UsageError
from trfkit.sheets.entry import Entry
from trfkit.sheets.fields import read_birth_date, read_rating

PLAIN = "Name;Rating\nMüller, Jörg;2051\nHolm, Viktor;\n"
TWO = (Entry("Müller, Jörg", 2051), Entry("Holm, Viktor"))


@pytest.fixture
def read(tmp_path):
    def from_content(content, **settings):
        file = tmp_path / "entries.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_entries(file, **settings)

    return from_content


@pytest.mark.parametrize(
    "content",
    [
        *(PLAIN.encode(name) for name in ("utf-8-sig", "cp1252", "utf-16", "utf-32")),
        *(PLAIN.replace(";", separator) for separator in ("\t", "|", " ; ")),
        *(PLAIN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", ";;\n;;;\n")),
        unicodedata.normalize("NFD", PLAIN),
        "sep=;\n" + PLAIN,
        *(PLAIN.replace("Holm", f"{row};\nHolm") for row in ("Section B", "Intermediate")),
        "Harbour Open, 7 March\nPlayers\n\n" + PLAIN + "\nTotal;2051\nLast updated: Friday\n",
        'name,rating\n"Müller, Jörg","2,051"\n"Holm, Viktor",unrated',
        "ELO;NAME\n2051.0;Müller, Jörg\nELO;NAME\n-;Holm, Viktor\n",
        "Nr;Name;Vorname;DWZ;Elo\n1;Müller;Jörg;;2.051\n2;Holm;Viktor;;0\n3;;;;\n",
        "First name,Last name,Rapid rating,FIDE rating\nJörg,Müller,1900,2051\nViktor,Holm,1500,\n",
        "Name;Surname;FIDE;ID\nJörg;Müller;2051;4711001\nViktor;Holm;;4711002\n",
        "Player (last, first);Rating (FIDE)\nMüller, Jörg;２０５１\nHolm, Viktor;n/a\n",
        "1;Müller, Jörg;2051\n2;Holm, Viktor;\n",
        "Müller, Jörg;2051\nHolm, Viktor\n",
    ],
)
def test_a_list_as_people_keep_it(read, content):
    assert read(content).entries == TWO


@pytest.mark.parametrize("header", ["Name\n", "Players\nName\n", ""])
def test_a_single_column_is_not_split_at_commas(read, header):
    listed = read(header + "Müller, Jörg\nHolm, Viktor\n")
    assert [entry.name for entry in listed.entries] == ["Müller, Jörg", "Holm, Viktor"]
    assert "everybody is unrated" in listed.findings[-1].message


def test_a_player_may_be_called_sum(read):
    assert read("Surname;First name;Elo\nSum;Kai;1800\n").entries == (Entry("Sum, Kai", 1800),)


def test_every_field_is_read(read):
    listed = read(
        "Club,DOB,Gender,Fed,FIDE-ID,Rtg,Name\nLund,17/04/1998,F,swe,1700123,2214,WIM Maja O’Hara\n"
        "Kiel,03/04/1967,male,GER,https://ratings.fide.com/profile/4600011,,Jo Ek\n"
    )
    assert listed.entries == (
        Entry("Maja O'Hara", 2214, "WIM", "w", "SWE", "1700123", "1998/04/17", club="Lund"),
        Entry("Jo Ek", 0, "", "m", "GER", "4600011", "1967/04/03", club="Kiel"),
    )
    assert (listed.ignored, listed.findings) == ((), ())


def test_what_is_unclear_is_left_out_and_said(read):
    listed = read("Name;Elo;Born;Title;Fed\nEk, Jo;2000;03/04/1967;NM;Sweden\nJo Ek;1900;;;\n")
    assert listed.entries[0] == Entry("Ek, Jo", 2000, birth_date="1967/00/00")
    said = " ".join(finding.message for finding in listed.findings)
    assert all(part in said for part in ("two ways", "'NM'", "'Sweden'", "on line 2 too"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the file is empty"),
        ("Name;Elo\n", "no players"),
        ("Name;Elo\nEk;2000\nLi;about 1800\n", "csv:3: 'about 1800' is not a rating"),
        ("Name;Elo\nEk;1700123\n", "not a rating"),
        ("Name;FIDE ID\nEk;1,70012E+06\n", "not a FIDE ID"),
        ("Name;Elo\nEk;2000\n;1800\n", "csv:3: this entry has no name"),
        ("Name,Elo\nEk, Jo,2000\n", "more cells than the header"),
        ('Name;Elo\nLi;1800\n"Ek;2000;1900"\n', "runs on"),
        ("Name;FIDE ID\nEk;123456\nLi;123456\n", "on line 2 too"),
        ("Name;Elo 2025;Elo 2026\nEk;2000;2010\n", "could each be the rating"),
        ("Wer;Elo\nEk;2000\n", "none of these columns"),
        ("Ek;2000;1990\nLi;1800;2005\n", "no header"),
        ("1700123\n4600011\n", "no names"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old or a protected Excel"),
        (b"PK\x03\x04 cut short", "not an XLSX"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(content)


def test_the_user_settles_what_the_file_cannot(read):
    two = "Name;Elo 2025;Elo 2026\nDvořák;2000;2010\n".encode("cp1250")
    listed = read(two, rating_column="elo 2026", encoding="cp1250")
    assert listed.entries == (Entry("Dvořák", 2010),)
    assert "Windows-1252, as in 'Dvoøák'" in read(two, rating_column="Elo 2025").findings[0].message
    with pytest.raises(UsageError, match="no column 'DWZ'"):
        read(two, rating_column="DWZ")
    assert read("Name;Elo;Blitz\nEk;2000;1900\n", rating_type="blitz").entries[0].rating == 1900


def test_utf_16_without_its_mark_must_be_named(read):
    with pytest.raises(InvalidInputError) as refused:
        read(PLAIN.encode("utf-16-be"))
    assert refused.value.findings[0].setting == "encoding"
    assert read(PLAIN.encode("utf-16-be"), encoding="utf-16-be").entries == TWO


def test_a_list_past_the_limit(read):
    with pytest.raises(LimitError):
        read("Name\n" + "x\n" * 20_000)


def test_a_workbook(tmp_path):
    book, file = Workbook(), tmp_path / "entries.xlsx"
    book.active.append(["Remember the clocks"])
    for title, name in ("Open", "Ek, Jo"), ("Minor", "Li, Wei"):
        sheet = book.create_sheet(title)
        for row in (
            ["Harbour"],
            [],
            [None, "Name", "Elo", "Born"],
            [None, name, 2000.0, date(1967, 4, 3)],
        ):
            sheet.append(row)
    book.save(file)
    listed = read_entries(file)
    assert listed.entries == (Entry("Ek, Jo", 2000, birth_date="1967/04/03"),)
    assert "only the worksheet 'Open' was read" in listed.findings[-1].message
    assert read_entries(file, worksheet="minor").entries[0].name == "Li, Wei"
    book["Open"]["C4"] = "=1990+10"
    book.save(file)
    with pytest.raises(InvalidInputError, match="xlsx:4: a formula was saved without its value"):
        read_entries(file)


@pytest.mark.parametrize(
    "text", ["1850", "1 850", "1'850", "1850,0", "1850P", "1850*", "1.850E+03"]
)
def test_ratings(text):
    assert read_rating(text) == 1850


@pytest.mark.parametrize(
    "text", ["1967-04-23", "23.4.67", "4/23/1967", "23 Apr 1967", "1967-04-23 00:00:00", "24585"]
)
def test_birth_dates(text):
    assert read_birth_date(text) == "1967/04/23"


@pytest.mark.parametrize(
    ("third", "fourth", "clubs", "lines"),
    [
        ('"Old Rooks', "East", ["Old Rooks", "East"], [3]),
        ('"Old Rooks', 'East"', ["Old Rooks", "East"], [3, 4]),
        ('"', '"', ["North", "North"], [3, 4]),
        ('""""', "East", ["North", "East"], [3]),
        ('"Old; Rooks" ', 'The "A" side', ["Old; Rooks", 'The "A" side'], []),
    ],
)
def test_a_stray_quotation_mark_costs_no_row(read, third, fourth, clubs, lines):
    rows = "Aa;2200;North", f"Bb;2150;{third}", f"Cc;2100;{fourth}", "Dd;2000;West"
    listed = read("\n".join(["Name;Rating;Club", *rows]))
    assert [entry.club for entry in listed.entries] == ["North", *clubs, "West"]
    assert [finding.line for finding in listed.findings] == lines


def test_a_cell_may_span_lines(read):
    listed = read('Name,Rating,Address\nAa,2200,"1 High St\nLeeds"\nBb,2150,\n')
    assert [entry.name for entry in listed.entries] == ["Aa", "Bb"]
    assert [finding.severity for finding in listed.findings] == ["note"]


@pytest.mark.parametrize(
    "content",
    [
        "First name,Surname,Rating\nJo,Ek,\nWei,Li,\n,,\nTotal entries,2,\n",
        "First name,Surname,Rating\nJo,Ek,\nWei,Li,\nNumber of players,,2\n",
        "Harbour Open\nEk, Jo\nLi, Wei\n",
        "Wexcombe 2026\nEk, Jo\nLi, Wei\nTotal: 2\n",
        "Wexcombe Spring\n\nEk, Jo\nLi, Wei\n",
        "Vereinsmeisterschaft;\nEk, Jo;2000\nLi, Wei;1900\n",
    ],
)
def test_a_title_or_a_total_is_no_player(read, content):
    listed = read(content)
    assert [entry.name for entry in listed.entries] == ["Ek, Jo", "Li, Wei"]
    assert any(finding.line and finding.severity == "warning" for finding in listed.findings)


def test_swiss_managers_export(read):
    listed = read(
        "Nr;Name;Titel;Identnr;EloNat;EloInt;Geburt;Fed;Sex;FideIdent;Nachname;Vorname\n"
        "1;Zinnia Pat;;77;1850;1900;01.06.1992;SUI;W;99000011;Zinnia;Pat\n"
    )
    assert listed.entries == (
        Entry("Zinnia, Pat", 1900, "", "w", "SUI", "99000011", "1992/06/01", "", "", 1850, "77"),
    )


def test_swiss_chess_export(read):
    listed = read("Teilnehmer;TWZ;ELO;Lan;Geburt\nEk,Jo;1900;1900;GER;1992\nLi,Wei;1700;;GER;\n")
    assert [(e.rating, e.national_rating, e.federation) for e in listed.entries] == [
        (1900, 1900, "GER"),
        (0, 1700, "GER"),
    ]
    assert listed.entries[0].birth_date == "1992/00/00"


def test_a_national_rating_never_takes_fides_field(read):
    listed = read("Name;DWZ\nEk;1850-42\n")
    assert (listed.entries, listed.rating_federation) == (
        (Entry("Ek", national_rating=1850),),
        "GER",
    )
    listed = read("Name;DWZ;Elo\nEk;1850;1900\n", rating_column="dwz")
    assert (listed.entries[0].rating, listed.ranking_method) == (1900, "NRO")


@pytest.mark.parametrize(
    ("text", "byes"),
    [
        ("1", "1H"),
        ("R1 & R3", "1H 3H"),
        ("1.3", "1H 3H"),
        ("2.0", "2H"),
        ("rounds 1-2", "1H 2H"),
        ("Rd 2, 4 (zero)", "2H 4Z"),
        ("none", ""),
    ],
)
def test_requested_byes(read, text, byes):
    listed = read(f"Name;Elo;Byes\nEk;2000;{text}\n")
    assert [f"{round}{letter}" for round, letter in listed.entries[0].byes] == byes.split()
    assert listed.findings == ()


def test_byes_in_a_column_for_each_round_and_those_that_cannot_be_read(read):
    listed = read("Name;Elo;Bye R1;Round 3 bye;Byes\nEk;2000;x;no;\nLi;1900;;Yes;\nWu;;;;Friday\n")
    assert [entry.byes for entry in listed.entries] == [((1, "H"),), ((3, "H"),), ()]
    assert [(each.line, "'Friday'" in each.message) for each in listed.findings] == [(4, True)]


def test_squads_are_named_once_and_sit_by_board(read):
    text = "Team;Board;Name;Elo\nNorth;Res;Cc;\n;2;Bb;\n;1;Aa;1500\nSouth;;;\n;1;Dd;\n"
    listed = read(text, system="team-swiss")
    assert [f"{e.team} {e.name}" for e in listed.entries] == [
        "North Aa",
        "North Bb",
        "North Cc",
        "South Dd",
    ]


@pytest.mark.parametrize(
    ("heading", "federation"),
    [
        ("Rating (US Chess)", "USA"),
        ("CFC Rating", "CAN"),
        ("KNSB", "NED"),
        ("Elo FEDA", "ESP"),
        ("Elo nacional", ""),
    ],
)
def test_a_national_rating_is_known_by_its_federation(read, heading, federation):
    listed = read(f"Name;{heading}\nHolm, Viktor;1850\n")
    assert listed.entries == (Entry("Holm, Viktor", national_rating=1850),)
    assert listed.rating_federation == federation


def test_nobody_is_unrated_in_silence_who_has_a_rating_in_another_column(read):
    listed = read("Teilnehmer;TWZ;ELO;NWZ\nMaier;2000;2000;1950\nZorn;1500;;\nYork;;;\n")
    assert [(each.line, each.message) for each in listed.findings] == [
        (3, "Zorn is unrated: the 1500 in 'TWZ' is not read")
    ]


def test_members_numbers_under_a_federation_are_no_ratings(read):
    assert read("Name;KNSB\nHolm, Viktor;8123456\n").entries == (Entry("Holm, Viktor"),)


@pytest.mark.parametrize(
    ("content", "sections"),
    [
        ("Name;Elo\nOpen;\nAl;2000\nBo;1900\nU1800;\nCy;1700\n", ["Open", "Open", "U1800"]),
        ("Section;Name\nOpen;Al\n;Bo\nU1800;Cy\n", ["Open", "Open", "U1800"]),
        ("Section;Name\nOpen;Al\nOpen;Bo\n;Cy\nU1800;Di\n", ["Open", "Open", "", "U1800"]),
        ("Name;Elo\nAl;2000\nMajor;\nBo;1900\nMinor;\nCy;1700\n", ["", "", ""]),
    ],
)
def test_a_section_may_be_named_once(read, content, sections):
    assert [entry.section for entry in read(content).entries] == sections


@pytest.mark.parametrize("title", ["Masters", "Tuesday night"])
def test_a_line_unlike_the_names_below_it_is_a_title(title):
    names = ["Aho, Anna", "Berg, Bo Ivar", "Costa, Carla"]
    listed = trfkit.read_entries("\n".join([title, *names]).encode())
    assert [entry.name for entry in listed.entries] == names
    assert any(title in finding.message for finding in listed.findings)


@pytest.mark.parametrize("form", ["{}", "{}.0", "{},0", "{}.", "Bd {}", "Board {}", "{}.00E+00"])
def test_a_team_is_in_the_order_of_its_boards(form):
    boards = {"Cc": "Reserve", "Bb": form.format(2), "Aa": form.format(1), "Dd": "captain"}
    rows = (f"Rooks;{board};{name};1500" for name, board in boards.items())
    data = "\n".join(["Team;Board;Name;Rating", *rows]).encode()
    listed = read_entries(data, system="team-swiss")
    assert [entry.name for entry in listed.entries] == ["Aa", "Bb", "Cc", "Dd"]
    assert [(each.line, "'captain'" in each.message) for each in listed.findings] == [(5, True)]


@pytest.mark.parametrize(
    ("top", "first"),
    [("Open\nName;Rating", "Open"), ("Open\nName;Rating\nMajor", "Major")],
)
def test_the_first_section_may_be_named_above_the_header(top, first):
    listed = read_entries(f"{top}\nAa;2000\nBb;1900\n\nMinor\nName;Rating\nCc;1500".encode())
    assert [entry.section for entry in listed.entries] == [first, first, "Minor"]


def test_a_waiting_list_is_not_entered_in_silence():
    listed = read_entries(b"Name;Rating\nAa;2000\nWaiting list\nBb;1900")
    assert "those below it are entered" in listed.findings[0].message


@pytest.mark.parametrize(
    ("text", "rounds"),
    [("1/2", []), ("1/2 point, round 3", []), ("3 (1/2)", [3]), ("3 (½)", [3]), ("1/3", [1, 3])],
)
def test_half_a_point_is_not_rounds_one_and_two(text, rounds):
    listed = read_entries(f"Name;Rating;Bye requested\nAa;2000;{text}".encode())
    assert listed.entries[0].byes == tuple((round, "H") for round in rounds)
    assert bool(listed.findings) == (not rounds)
