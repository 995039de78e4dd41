"""The names for a schedule: from a TRF, from an entry list, or one on each line of a text."""

import os
import re

from trfkit.model.errors import LimitError
from trfkit.model.finding import Finding
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.player import Player
from trfkit.sheets.entry import NAME_CUT
from trfkit.sheets.entry_list import NO_RATINGS, read_entries
from trfkit.sheets.grids import plain_text
from trfkit.trf import loads

_HEADER = re.compile(r"(name|player)s?:?([ ,;]+(rating|elo|rtg))?", re.IGNORECASE)
_RATING = re.compile(r"[ ,;]\(?([0-9]{3,4}|0)\)?$")


def read_names(
    data: bytes, file: str, encoding: str | None = None
) -> tuple[list[Player], tuple[Finding, ...]]:
    """The entrants in the file's order, and the reader's doubts. Only a TRF's have numbers."""
    suffix = os.path.splitext(file)[1].lower()
    if suffix == ".trf":
        return _from_report(data, file, encoding)
    if suffix in (".csv", ".tsv", ".xlsx"):
        listed = read_entries(data, file, encoding=encoding)
        players = [Player(0, each.name, each.rating, title=each.title) for each in listed.entries]
        # A schedule needs no ratings, and cuts no name to the width of a TRF.
        doubts = (f for f in listed.findings if f.rule not in (NO_RATINGS, NAME_CUT))
        return players, tuple(doubts)
    text, findings = plain_text(data, file, encoding)
    return _from_lines(text, file), findings


def _from_report(
    data: bytes, file: str, encoding: str | None
) -> tuple[list[Player], tuple[Finding, ...]]:
    event = loads(data, file, encoding)
    teams = [Player(team.number, team.name) for team in event.teams]
    findings = event.source.findings if event.source else ()
    return teams if event.is_team_event else list(event.players), findings


def _from_lines(text: str, file: str) -> list[Player]:
    """A rating may follow the name. A header, a rule and a `#` comment are skipped."""
    lines = [" ".join(line.split()).strip(",;") for line in text.splitlines()]
    names = [line for line in lines if re.search(r"\w", line) and not line.startswith("#")]
    if names and _HEADER.fullmatch(names[0]):
        del names[0]
    if len(names) > MAX_PLAYERS:
        raise LimitError(f"the list is past the limit of {MAX_PLAYERS:,} players", file=file)
    # In "Team 99, Team 100" the number is part of the name.
    if any(re.search(r" [1-9][0-9]?$", name) for name in names):
        return [Player(0, name) for name in names]
    return [_with_rating(name) for name in names]


def _with_rating(line: str) -> Player:
    rating = _RATING.search(line)
    name = line[: rating.start()].rstrip(" ,;") if rating else ""
    return Player(0, name, int(rating[1])) if rating and name else Player(0, line)
