import zipfile

import pytest

from trfkit.api.sheets import read_entries
from trfkit.model.errors import FileAccessError, InvalidInputError
from trfkit.sheets import rating_list
from trfkit.sheets.entry import Entry
from trfkit.sheets.entry_rows import with_listed
from trfkit.sheets.rating_list import RatingType, search

MAJA = Entry("Lindqvist, Maja", 2214, "WIM", "w", "SWE", "990000107", "1998/00/00")
SIOBHAN = Entry("O'Neill, Siobhan", 1934, "", "w", "IRL", "990000163", "1994/00/00")
VIKTOR = Entry("Holm, Viktor", 0, "", "m", "SWE", "990000247")
IDS = {"990000107", "990000163", "990000247", "99000010"}


def look_up(file, ids, speed=RatingType.STANDARD):
    found = search(file, ids).by_id
    return {i: with_listed(Entry("", fide_id=i), found[i], speed) for i in found}


@pytest.fixture(params=["txt", "xml", "txt.zip", "xml.zip"])
def fide_list(request, fixtures, tmp_path):
    plain = fixtures / "event" / f"players_list.{request.param[:3]}"
    if not request.param.endswith("zip"):
        return plain
    with zipfile.ZipFile(tmp_path / "list.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(plain, plain.name)
    return tmp_path / "list.zip"


def test_players_are_looked_up(fide_list):
    assert list(look_up(fide_list, IDS).values()) == [MAJA, SIOBHAN, VIKTOR]


def test_without_a_rapid_rating_the_standard_one_counts(fide_list):
    found = look_up(fide_list, IDS, RatingType.RAPID)
    assert [entry.rating for entry in found.values()] == [2180, 1934, 0]


@pytest.mark.parametrize("form", ["txt", "xml"])
def test_no_record_is_lost_between_blocks(fixtures, tmp_path, monkeypatch, form):
    text = (fixtures / "event" / f"players_list.{form}").read_text()
    first, second = ("990000107", "990000114") if form == "txt" else ("<player>", "</player>")
    at = text.index(first)
    record = text[at : text.index(second) + len(second) * (form == "xml")]
    ids = [str(number) for number in range(100_000_000, 100_000_300)]
    (tmp_path / "list").write_text(text[:at] + "".join(record.replace("990000107", i) for i in ids))
    monkeypatch.setattr(rating_list, "_BLOCK", 997)
    found = look_up(tmp_path / "list", set(ids))
    assert [(entry.fide_id, entry.birth_date) for entry in found.values()] == [
        (i, "1998/00/00") for i in ids
    ]


def test_a_list_for_one_speed_heads_its_rating_with_the_month(tmp_path):
    (tmp_path / "list.txt").write_text(
        f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit {'OTit':15}FOA MAR26 Gms K  B-day Flag\n"
        f"{'990000107':15}{'Lindqvist, Maja':61}SWE F   WIM  WIM  {'':19}2214  9   20 1998  w\n",
        newline="\r\n",
    )
    assert look_up(tmp_path / "list.txt", IDS) == {"990000107": MAJA}


def test_an_entry_list_of_ids_alone(fixtures, tmp_path):
    (tmp_path / "ids.txt").write_text("990000163\n990000107\n")
    listed = read_entries(tmp_path / "ids.txt", rating_list=fixtures / "event" / "players_list.txt")
    assert (listed.entries, listed.findings) == ((SIOBHAN, MAJA), ())


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Okafor, Chidi;990000107", "is that of Lindqvist, Maja"), (";123456", "not in the rating")],
)
def test_a_mistyped_id_is_refused(fixtures, tmp_path, row, cause):
    (tmp_path / "ids.csv").write_text(f"Name;FIDE ID\n{row}\n")
    with pytest.raises(InvalidInputError, match=cause):
        read_entries(tmp_path / "ids.csv", rating_list=fixtures / "event" / "players_list.txt")


@pytest.mark.parametrize("content", [b"", b"<html>Not found</html>", b"PK\x03\x04 cut short"])
def test_a_failed_download_is_named(tmp_path, content):
    (tmp_path / "list.zip").write_bytes(content)
    with pytest.raises(InvalidInputError, match=r"not a FIDE rating list|damaged"):
        look_up(tmp_path / "list.zip", IDS)
    with pytest.raises(FileAccessError):
        look_up(tmp_path / "missing.zip", IDS)


def test_k_and_the_birth_year(fide_list):
    maja = search(fide_list.read_bytes(), ["0990000107"]).by_id["990000107"]
    assert (maja.birth_year, maja.k[RatingType.BLITZ], maja.womens_title) == (1998, 20, "WIM")


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("Maja Lindqvist", ["990000107"]),
        ("LINDQVIST, Maja Sofia", ["990000107"]),
        ("O’Neill, Siobhán", ["990000163"]),
        ("Lindqvist, Erik", []),
    ],
)
def test_players_are_found_by_name(fide_list, name, ids):
    found = search(fide_list, names=[name, "Holm, Viktor"])
    assert [player.fide_id for player in found.named(name)] == ids


@pytest.mark.parametrize(("speed", "warned"), [("standard", True), ("blitz", False)])
def test_the_list_of_another_speed(tmp_path, speed, warned):
    with zipfile.ZipFile(tmp_path / "blitz_rating_list.zip", "w") as archive:
        archive.writestr(
            "list.xml",
            "<playerslist><player><fideid>123456</fideid><name>Ek, Jo</name>"
            "<rating>1900</rating><k>20</k></player></playerslist>",
        )
    listed = read_entries(b"123456", rating_list=archive.filename, rating_type=speed)
    assert listed.entries[0].rating == 1900
    assert [finding.rule for finding in listed.findings] == ["rating-list-speed"] * warned


def test_a_rating_that_fide_lacks_is_a_national_one(fixtures):
    sheet = b"Name;FIDE ID;Rating\nHolm, Viktor;990000247;1500\n"
    (entry,) = read_entries(sheet, rating_list=fixtures / "event" / "players_list.txt").entries
    assert (entry.rating, entry.national_rating) == (0, 1500)


@pytest.mark.parametrize("ending", [b"\r", b"\r\n"])
def test_any_line_ending(fixtures, ending):
    lines = (fixtures / "event" / "players_list.txt").read_bytes().splitlines()
    assert list(look_up(ending.join(lines), IDS).values()) == [MAJA, SIOBHAN, VIKTOR]
