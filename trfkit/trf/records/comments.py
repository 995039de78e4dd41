"""What trfkit keeps in comments, since TRF has no record for it. Other readers pass over them."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from trfkit.model.finding import Severity
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.player import Player
from trfkit.model.result import Result
from trfkit.model.team import Team
from trfkit.model.tournament import Correction, Tournament
from trfkit.trf.grammar import layout
from trfkit.trf.kind import Fields, Kind, Named
from trfkit.trf.records.fields import positive
from trfkit.trf.records.row import TRF16, Codes, Fact, Row, just_one
from trfkit.trf.source import TrfSource

Value = TypeVar("Value")

# ---- Corrected results


def _read_correction(fields: Fields, _: Fields) -> Correction:
    round, number, old, *until = fields
    last_round = int(until[0]) if until else MAX_ROUNDS
    return Correction(positive(round, "round"), int(number), Result(old.upper()), last_round)


def _correction_line(fix: Correction) -> str:
    fields = fix.round, fix.number, fix.old.value
    if fix.for_rating_only:
        return layout("rating_correction").write(*fields)
    return layout("correction").write(*fields, fix.last_round)


def _its_player(fix: Correction) -> Named:
    return Named(players=[fix.number])


_CORRECTIONS = tuple(
    Kind(rule, rule, _read_correction, lenient=True, names=_its_player)
    for rule in ("correction", "rating_correction")
)
CORRECTIONS = Row(
    _CORRECTIONS,
    lambda source: {"corrections": source.values(*_CORRECTIONS)},
    lambda event, _: list(map(_correction_line, event.corrections)),
    (Fact("corrections", "the results on which rounds were paired before a correction", (TRF16,)),),
)

# ---- Clubs and a site's own IDs. They are read with the players and the teams.


def by_number(
    source: TrfSource, kind: Kind[tuple[int, Value]], known: Collection[int]
) -> dict[int, Value]:
    """What these comments say of each player or team. Another program may have removed one."""
    values: dict[int, Value] = {}
    for line, (number, value), _ in source.of(kind):
        if number in known and values.setdefault(number, value) == value:
            continue
        source.other_lines.append(line)
        reason = "has another such line" if number in known else "is not in the file"
        message = f"this comment has no effect: number {number} {reason}"
        source.report("ignored-record", Severity.WARNING, message, "Correct or remove it.", line)
    return values


def _read_club(fields: Fields, _: Fields) -> tuple[int, str]:
    return int(fields[0]), fields[1].strip()


def _read_id(fields: Fields, _: Fields) -> tuple[int, int | str]:
    import json

    return int(fields[0]), json.loads(fields[1])


def _club_lines(event: Tournament, _: Codes) -> list[str]:
    return [layout("club").write(p.number, p.club) for p in event.players if p.club.strip()]


def _id_lines(rule: str, entrants: Sequence[Player | Team]) -> list[str]:
    """As JSON, so that 7 and "7" stay apart."""
    import json

    known = (entrant for entrant in entrants if entrant.id is not None)
    return [layout(rule).write(entrant.number, json.dumps(entrant.id)) for entrant in known]


CLUB = Kind("club", "club", _read_club, lenient=True)
PLAYER_ID = Kind("player_id", "player_id", _read_id, lenient=True)
TEAM_ID = Kind("team_id", "team_id", _read_id, lenient=True)

CLUBS = Row((CLUB,), lambda _: {}, _club_lines)
PLAYER_IDS = Row((PLAYER_ID,), lambda _: {}, lambda event, _: _id_lines("player_id", event.players))
TEAM_IDS = Row((TEAM_ID,), lambda _: {}, lambda event, _: _id_lines("team_id", event.teams))

# ---- The number of the first board


def _read_first_board(fields: Fields, _: Fields) -> int:
    return positive(fields[0], "board")


FIRST_BOARD = just_one(
    Kind("first_board", "first_board", _read_first_board, lenient=True),
    lambda board: layout("first_board").write(board),
    Fact("first_board", "the number of the first board", (TRF16,)),
)

ROWS = FIRST_BOARD, CLUBS, PLAYER_IDS, TEAM_IDS, CORRECTIONS
