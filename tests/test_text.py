"""Bytes to text, and names folded for sorting."""

from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from trfkit import InvalidInputError, UsageError, dumps, loads, read
from trfkit.text import decode, fold

ANY_TEXT = st.text(min_size=1).filter(lambda text: not text.startswith("\ufeff"))
WESTERN = st.text(st.characters(codec="cp1252"))
CODE_PAGES = {
    "windows-1250": "Łada, Żaneta",
    "windows-1251": "Иванов, Пётр",
    "windows-1253": "Παπάς, Νίκος",
    "windows-1254": "Şahin, Çağrı",
}


@given(ANY_TEXT, st.sampled_from([None, *CODE_PAGES]))
@example("Ivanоv, Иvan\nŠimek, Žan", None)
@example("# coding: latin-1\nMüller", None)
def test_valid_utf8_is_read_as_utf8(text, code_page):
    decoded = decode(text.encode(), encoding=code_page)
    assert (decoded.text, decoded.encoding, decoded.guessed) == (text, "utf-8", False)


@given(ANY_TEXT, st.sampled_from(["utf-8-sig", "utf-16", "utf-32"]))
def test_a_byte_order_mark_decides(text, encoding):
    decoded = decode(f"0{text}".encode(encoding))
    assert (decoded.text, decoded.has_mark) == (f"0{text}", True)


@given(WESTERN)
def test_other_text_is_guessed_to_be_western(text):
    decoded = decode(f"Müller {text}".encode("cp1252"))
    assert (decoded.text, decoded.guessed) == (f"Müller {text}", True)


@pytest.mark.parametrize(("encoding", "name"), [*CODE_PAGES.items(), ("utf-16-be", "Smith")])
def test_a_named_encoding_is_no_guess(encoding, name):
    decoded = decode(name.encode(encoding), encoding=encoding)
    assert (decoded.text, decoded.guessed) == (name, False)


def test_a_wrong_encoding_is_refused():
    with pytest.raises(InvalidInputError, match="the file cannot be read as utf-8"):
        decode("Müller".encode("cp1252"), "list.csv", "utf-8")
    with pytest.raises(UsageError, match="no encoding 'klingon'"):
        decode(b"", encoding="klingon")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((each, "Šachy “Cœur” Open") for each in ("utf-8", "utf-8-sig", "utf-16", "windows-1252")),
        ("latin-1", "Sachy ?Coeur? Open"),
    ],
)
def test_what_the_first_release_wrote_opens_whole(fixtures, encoding, name):
    path = fixtures / "released" / "0.1.0" / "encodings" / f"{encoding}.trf"
    assert read(path) == replace(read(fixtures / "trf" / "report.trf"), name=name)
    assert dumps(replace(read(path), total_rounds=9)).decode(encoding).count(name) == 1


def test_what_the_first_release_wrote_in_ascii_opens_whole(fixtures):
    event = loads((fixtures / "released" / "0.1.0" / "encodings" / "ascii.trf").read_bytes())
    assert (event.city, event.players[0].name, len(event.players)) == (
        "Tromso",
        "Akesson, Bjorn",
        7,
    )


def test_names_sort_by_their_plain_letters():
    names = ["Łada", "Maier", "Ødegård", "Zorn"]
    assert sorted(names, key=fold) == names != sorted(names)
