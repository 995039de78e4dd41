"""Title norms as JSON."""

from typing import TypedDict

from trfkit.model.points import as_number
from trfkit.ratings.norms.forms import headcounts
from trfkit.ratings.norms.prospects import Prospect
from trfkit.ratings.norms.verdicts import Norm, Norms
from trfkit.reports.data import FindingJson, findings_json


class ShortfallJson(TypedDict):
    """A requirement of B.01 that is not met."""

    article: str
    text: str


class NeedJson(TypedDict):
    """Points that are enough, if the opponents not yet paired have this `average`, or more."""

    points: float
    average: int | None


class ProspectJson(TypedDict):
    """Any one of `needs`, in the next `games` games, meets the requirements.

    `opponents` are those already known, and `mix` says what the others must be.
    """

    games: int
    needs: list[NeedJson]
    opponents: list[int]
    mix: list[str]


class NormJson(TypedDict):
    """A player's result against one title. `met` is about the requirements: FIDE alone awards.

    The figures are of the games in `rounds`: those used, or all if the requirements are not met.
    `length` is the number of games that the norm counts as. `concessions` and `exemption` are
    articles of B.01.
    """

    no: int
    name: str
    title: str
    met: bool
    rounds: list[int]
    score: float
    score_needed: float | None
    average: int | None
    performance: int | None
    length: int | None
    concessions: list[str]
    exemption: str | None
    shortfalls: list[ShortfallJson]
    prospect: ProspectJson | None
    conditions: list[str]


class ForeignersJson(TypedDict):
    """The count of art. 1.4.3d, at its lowest in any round."""

    players: int
    federations: int
    titled: int
    enough: bool


class HeadcountJson(TypedDict):
    """A line of the form IT3."""

    kind: str
    players: int
    federations: int
    host: int
    others: int


class NormsJson(TypedDict):
    """The norms that are met, within reach, or narrowly missed. Any other is not met.

    `bars` rule out every norm. `conditions` are what a file cannot tell, and change no verdict.
    `large_swiss` says whether the event is of the kind that art. 1.5.6 asks for.
    """

    file: str
    name: str
    finished: bool
    norms: list[NormJson]
    bars: list[ShortfallJson]
    conditions: list[str]
    foreigners: ForeignersJson | None
    large_swiss: bool
    headcounts: list[HeadcountJson]
    findings: list[FindingJson]


def as_json(norms: Norms, form: str | None = None) -> NormsJson:
    """The same whichever `form` is asked for."""
    circumstances, guests = norms.circumstances, norms.circumstances.foreigners
    return {
        "file": norms.event.file,
        "name": norms.event.name,
        "finished": circumstances.finished,
        "norms": [_norm_json(norm) for norm in norms.norms],
        "bars": [{"article": article, "text": text} for article, text in circumstances.bars],
        "conditions": list(norms.conditions),
        "foreigners": guests
        and {
            "players": guests.players,
            "federations": guests.federations,
            "titled": guests.titled,
            "enough": guests.enough,
        },
        "large_swiss": circumstances.large_swiss,
        "headcounts": [
            {"kind": kind, "players": players, "federations": flags, "host": host, "others": others}
            for kind, players, flags, host, others in headcounts(circumstances)
        ],
        "findings": findings_json(norms.findings),
    }


def _norm_json(norm: Norm) -> NormJson:
    tally = norm.tally
    needed = tally.score_needed if tally else None
    return {
        "no": norm.player.number,
        "name": norm.player.name,
        "title": norm.title,
        "met": norm.met,
        "rounds": [game.round for game in tally.games] if tally else [],
        "score": as_number(tally.score if tally else 0),
        "score_needed": None if needed is None else as_number(needed),
        "average": tally.average if tally else None,
        "performance": tally.performance if tally else None,
        "length": norm.length or None,
        "concessions": list(norm.concessions),
        "exemption": norm.exemption or None,
        "shortfalls": [{"article": article, "text": text} for article, text in norm.shortfalls],
        "prospect": _prospect_json(norm.prospect) if norm.prospect else None,
        "conditions": list(norm.conditions),
    }


def _prospect_json(prospect: Prospect) -> ProspectJson:
    return {
        "games": prospect.games,
        "needs": [{"points": as_number(n.points), "average": n.average} for n in prospect.needs],
        "opponents": [opponent.number for opponent in prospect.opponents],
        "mix": list(prospect.mix),
    }
