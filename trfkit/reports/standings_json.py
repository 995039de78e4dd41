"""Standings as JSON."""

from typing import Literal, NotRequired, TypedDict, cast

from trfkit.model.points import as_number
from trfkit.model.result import BLACK, WHITE, Colour
from trfkit.reports.crosstable import as_recorded
from trfkit.reports.data import FindingJson, findings_json
from trfkit.standings.ledger import Entry
from trfkit.standings.ranking import Origin, PrizeList, Row, Standings
from trfkit.standings.terms import Value

ResultLetter = Literal["1", "=", "0", "W", "D", "L", "+", "-", "U", "F", "H", "Z", "?"]

_COLOURS: dict[Colour | None, Literal["white", "black"]] = {WHITE: "white", BLACK: "black"}


class EntryJson(TypedDict):
    """One round. `result` is null for a game in progress. A team's `points` are game points."""

    opponent: int | None
    colour: Literal["white", "black"] | None
    result: ResultLetter | None
    points: float


class RowJson(TypedDict):
    """A player or a team.

    `values` has one for each of `tiebreaks`; null is undefined. For DE and its like, it is the
    place within the tied group. `rounds` comes with the crosstable.
    """

    rank: int
    no: int
    name: str
    rating: int | None
    points: float
    values: list[float | None]
    match_points: NotRequired[float]
    game_points: NotRequired[float]
    rounds: NotRequired[list[EntryJson]]


class PlaceJson(TypedDict):
    """A place within a category, and who has it."""

    place: int
    no: int


class PrizeListJson(TypedDict):
    """The best of a category."""

    category: str
    title: str
    places: list[PlaceJson]


class FootnoteJson(TypedDict):
    """A remark on rows.

    `rule` is open-game, left-early, withdrawn, penalty, bonus or rating-only.
    """

    mark: str
    rule: str
    text: str
    players: list[int]


class StandingsJson(TypedDict):
    """The standings after `round`, best first.

    `system` is null for one that trfkit does not have. They are `provisional` while a game of the
    rounds counted has no result. `edition` is that of C.07: 2026, 2024, or 2022 for the virtual
    opponent.
    """

    file: str
    name: str
    system: str | None
    teams: bool
    round: int
    provisional: bool
    edition: int
    tiebreaks: list[str]
    tiebreaks_from: Origin
    standings: list[RowJson]
    prizes: list[PrizeListJson]
    findings: list[FindingJson]
    footnotes: NotRequired[list[FootnoteJson]]


def as_json(standings: Standings, crosstable: bool = False) -> StandingsJson:
    """The whole field, and the prize lists by starting number."""
    answer: StandingsJson = {
        "file": standings.event.file,
        "name": standings.event.name,
        "system": standings.system,
        "teams": standings.ledger.teams is not None,
        "round": standings.round,
        "provisional": standings.provisional,
        "edition": standings.edition,
        "tiebreaks": [descriptor.text for descriptor in standings.tiebreaks],
        "tiebreaks_from": standings.origin,
        "standings": [_row_json(standings, row, crosstable) for row in standings.rows],
        "prizes": [_prize_list_json(each) for each in standings.prizes],
        "findings": findings_json(standings.findings),
    }
    if footnotes := standings.footnotes:
        answer["footnotes"] = [
            {"mark": note.mark, "rule": note.rule, "text": note.text, "players": list(note.numbers)}
            for note in footnotes
        ]
    return answer


def _prize_list_json(prize_list: PrizeList) -> PrizeListJson:
    return {
        "category": prize_list.category,
        "title": prize_list.title,
        "places": [{"place": place, "no": row.entrant.number} for place, row in prize_list.places],
    }


def _row_json(standings: Standings, row: Row, crosstable: bool) -> RowJson:
    number, ledger = row.entrant.number, standings.ledger
    line: RowJson = {
        "rank": row.rank,
        "no": number,
        "name": row.entrant.name,
        "rating": row.entrant.rating or None,
        "points": as_number(row.points),
        "values": [_number(value) for value in row.values],
    }
    if ledger.teams:
        line["match_points"] = as_number(ledger.on("MP").scores[number])
        line["game_points"] = as_number(ledger.on("GP").scores[number])
    if crosstable:
        line["rounds"] = [_entry_json(entry) for entry in as_recorded(standings).entries[number]]
    return line


def _entry_json(entry: Entry) -> EntryJson:
    return {
        "opponent": entry.opponent or None,
        "colour": _COLOURS.get(entry.colour),
        "result": None if entry.pending else cast(ResultLetter, entry.result.value),
        "points": as_number(entry.points),
    }


def _number(value: Value) -> float | None:
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else float(value)
