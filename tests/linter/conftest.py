"""A clean report, and a rating list that has its players."""

import pytest

PLAYERS = {
    9900101: ("Aakesson, Bjoern", "SWE", "M", "IM", 2410, 1990),
    9900102: ("Lindqvist, Maja Elin", "SWE", "F", "WIM", 2214, 1998),
    9900103: ("Mueller, Juergen", "GER", "M", "", 2105, 1971),
    9900104: ("Garnet, Oda", "NOR", "F", "", 1980, 2004),
    9900105: ("Pena, Jose", "ESP", "M", "", 1875, 1985),
    9900106: ("Holt, Emeric", "NOR", "M", "", 1790, 2010),
    9900107: ("Eskel, Runa", "NOR", "F", "", 0, 2013),
    9900200: ("Holt, Emeric", "NOR", "M", "", 1500, 1950),
}
TAGS = "name", "country", "sex", "title", "rating", "birthday"


@pytest.fixture(scope="session")
def report(fixtures):
    return (fixtures / "trf" / "report.trf").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def rating_list():
    records = (
        f"<player><fideid>{fide_id}</fideid>"
        + "".join(f"<{tag}>{value}</{tag}>" for tag, value in zip(TAGS, values))
        + "<rapid_rating>1600</rapid_rating></player>\n"
        for fide_id, values in PLAYERS.items()
    )
    return f"<playerslist>\n{''.join(records)}</playerslist>\n".encode()
