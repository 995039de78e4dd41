"""The figures of FIDE's forms: the norm certificate (IT1) and the report on the event (IT3)."""

from collections.abc import Sequence
from typing import NamedTuple

from trfkit.model.player import Player
from trfkit.ratings.norms.circumstances import Circumstances
from trfkit.ratings.norms.requirements import TITLE_HOLDERS, Tally, federation_of, title_of

_IT3_TITLES = "GM", "IM", "FM", "WGM", "WIM", "WFM"


class Headcount(NamedTuple):
    """A line of IT3."""

    kind: str
    players: int
    federations: int
    host: int
    others: int


class Opposition(NamedTuple):
    """The counts of IT1, over the games used. `by_title` has each title that counts."""

    federations: int
    foreign: int
    rated: int
    host: int
    titled: int
    by_title: dict[str, int]


def headcounts(circumstances: Circumstances) -> list[Headcount]:
    """Of those who have played a game: the rated, the unrated, and the holders of each title."""
    players = [p for p in circumstances.event.players if any(cell.played for cell in p.cells)]

    def count(kind: str, members: Sequence[Player]) -> Headcount:
        federations = [federation_of(member) for member in members]
        hosts = federations.count(circumstances.host) if circumstances.host else 0
        return Headcount(
            kind, len(members), len({*federations} - {""}), hosts, len(members) - hosts
        )

    return [
        count("Rated", [player for player in players if player.rating]),
        count("Unrated", [player for player in players if not player.rating]),
        *(count(title, [p for p in players if title_of(p) == title]) for title in _IT3_TITLES),
    ]


def opposition(tally: Tally, circumstances: Circumstances) -> Opposition:
    """An opponent who is met twice counts twice, but for the number of federations."""
    federations = tally.federations
    return Opposition(
        len(federations),
        federations.total() - federations[tally.own],
        sum(game.opponent.rating > 0 for game in tally.games),
        federations[circumstances.host],
        tally.holders(TITLE_HOLDERS),
        {title: tally.holders([title]) for title in TITLE_HOLDERS},
    )
