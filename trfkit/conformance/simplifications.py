"""Simpler versions of a question: an event, up to the round that an engine is asked to pair.

Every edit leaves a well-formed event. Its past rounds need not be the prescribed ones any more,
since the rules give one pairing for any history.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from trfkit.generator.chance import player_name
from trfkit.model.acceleration import Acceleration
from trfkit.model.declaration import Declaration
from trfkit.model.points import STANDARD
from trfkit.model.result import BLACK, EMPTY, RATED, WHITE, Cell, Result
from trfkit.model.tournament import Forbidden, Tournament
from trfkit.pairing.system import System

Column = dict[int, Cell]

PAIRING_BYES = "pairing-allocated byes (U)"

_OTHER_SIDE = {Result(own): Result(other) for own, other in zip("1=0WDL+-", "0=1LDW-+")}
_AS_RATED = {Result(odd): Result(plain) for odd, plain in zip("WDL+-?", "1=010=")}
_AS_BYE = {Result(game): Result(bye) for game, bye in zip("1W+=D?", "FFFHHH")}
_ABSENT = Cell(0, None, Result.ZERO_BYE)
_IRREGULAR = {
    "+-": "forfeits",
    "WDL": "unrated games",
    "U": PAIRING_BYES,
    "F": "full-point byes (F)",
    "H": "half-point byes (H)",
}


def size(event: Tournament) -> tuple[int, int, int]:
    """What "simpler" means: fewer players, then fewer rounds, then fewer irregularities."""
    oddness = sum(_oddness(column, number) for column in _columns(event) for number in column)
    oddness += len(event.forbidden) + bool(event.accelerations) + (event.scoring != STANDARD)
    return len(event.players), event.rounds_paired, oddness


def irregularities(event: Tournament) -> tuple[str, ...]:
    """The kinds of irregularity in an event. Z is not one: it stands in for dropped players."""
    cells = [(cell, column) for column in _columns(event) for cell in column.values()]
    results = {cell.result.value for cell, _ in cells}
    found = {name: not results.isdisjoint(letters) for letters, name in _IRREGULAR.items()} | {
        "unusual results": any(
            cell.result in RATED and not _fit(cell, column[cell.opponent])
            for cell, column in cells
            if cell.opponent
        ),
        "forbidden pairs": bool(event.forbidden),
        "acceleration": bool(event.accelerations),
        "other scoring": event.scoring != STANDARD,
    }
    return tuple(name for name in found if found[name])


def without_players(event: Tournament, dropped: set[int], keep_scores: bool) -> Tournament:
    """The event without some players. Those who had played them now play each other.

    With `keep_scores` they do so only where both keep result and colour. Whoever is left over gets
    a bye of the same value.
    """
    columns = [
        {number: cell for number, cell in column.items() if number not in dropped}
        for column in _columns(event)
    ]
    for column in columns:
        alone = [number for number, cell in column.items() if cell.opponent in dropped]
        for exactly in (True,) if keep_scores else (True, False):
            for a, b in combinations(alone[:], 2):
                free = a in alone and b in alone
                if free and (not exactly or _fit(column[a], column[b])) and not _met(columns, a, b):
                    column |= _game(a, b, column[a])
                    alone.remove(a)
                    alone.remove(b)
        for number in alone:
            column[number] = Cell(0, None, _AS_BYE.get(column[number].result, Result.ZERO_BYE))
    return _rebuilt(event, dict(enumerate(columns, 1)))


def without_rounds(event: Tournament, dropped: set[int]) -> Tournament:
    """The event without some of its past rounds."""
    columns = enumerate(_columns(event), 1)
    return _rebuilt(event, {round: column for round, column in columns if round not in dropped})


def plainer(event: Tournament) -> Iterator[Tournament]:
    """The event with one irregularity less, in each possible way."""
    if event.accelerations:
        yield replace(_without_baku(event), accelerations=())
    if event.scoring != STANDARD:
        yield replace(event, scoring=STANDARD)
    if len(event.forbidden) > 1:
        yield replace(event, forbidden=())
    for place in range(len(event.forbidden)):
        yield replace(event, forbidden=event.forbidden[:place] + event.forbidden[place + 1 :])
    columns = _columns(event)
    for round, column in enumerate(columns, 1):
        for cells in _plainer_cells(column, columns, is_past=round < len(columns)):
            yield _rebuilt(event, dict(enumerate(columns, 1)) | {round: column | cells})


def _plainer_cells(column: Column, columns: Sequence[Column], is_past: bool) -> Iterator[Column]:
    idle = [number for number, cell in column.items() if not cell.opponent]
    for a, b in pairwise(idle) if is_past else ():
        if not _met(columns, a, b):
            for result in Result.DRAW, Result.WIN, Result.LOSS:
                yield _game(a, b, Cell(b, WHITE, result))
    for number, cell in column.items():
        if not cell.opponent:
            if cell.result not in (Result.ZERO_BYE, Result.BLANK):
                yield {number: _ABSENT}
        elif _oddness(column, number) and (cell.played or not _met(columns, number, cell.opponent)):
            rated = cell._replace(result=_AS_RATED.get(cell.result, cell.result))
            yield _game(number, cell.opponent, rated)


def _oddness(column: Column, number: int) -> int:
    cell = column[number]
    if cell.opponent:
        return 0 if cell.result in RATED and _fit(cell, column[cell.opponent]) else 1
    return {Result.BLANK: 0, Result.ZERO_BYE: 1}.get(cell.result, 2)


def _columns(event: Tournament) -> list[Column]:
    """The past rounds, and last the byes entered for the round to pair."""
    rounds = range(1, event.rounds_paired + 2)
    return [dict(zip(event.by_number, event.column(round))) for round in rounds]


def _fit(a: Cell, b: Cell) -> bool:
    return a.colour is not b.colour and _OTHER_SIDE.get(a.result) is b.result


def _met(columns: Sequence[Column], a: int, b: int) -> bool:
    return any(column[a].opponent == b and column[a].played for column in columns)


def _game(a: int, b: int, side_of_a: Cell) -> Column:
    colour, result = side_of_a.colour or BLACK, side_of_a.result
    return {
        a: Cell(b, colour, result),
        b: Cell(a, colour.opposite, _OTHER_SIDE.get(result, result)),
    }


def _rebuilt(event: Tournament, columns: Mapping[int, Column]) -> Tournament:
    """The event with these rounds and their players, both numbered afresh.

    A round that is left without a game goes too: no engine would count it as played.
    """
    coming = max(columns)
    rounds = [r for r, column in columns.items() if any(c.opponent for c in column.values())]
    rounds.append(coming)
    new = {old: number for number, old in enumerate(columns[coming], 1)}
    players = []
    for old, number in new.items():
        cells = [columns[round][old] for round in rounds]
        cells = [cell._replace(opponent=new.get(cell.opponent, 0)) for cell in cells]
        kept = tuple(cells[:-1] if cells[-1] == EMPTY else cells)
        renamed = replace(event.by_number[old], number=number, name=player_name(number))
        players.append(replace(renamed, cells=kept, stated_points=None, rank=None))
    total = event.total_rounds and event.total_rounds - coming + len(rounds)
    return replace(
        _without_baku(event) if event.accelerations else event,
        players=tuple(players),
        total_rounds=total,
        round_dates=event.round_dates[:total],
        requested_byes=(),
        accelerations=tuple(_accelerations(event, new, rounds)),
        forbidden=tuple(_forbidden(event, new, coming)),
    )


def _accelerations(
    event: Tournament, new: Mapping[int, int], rounds: Sequence[int]
) -> Iterator[Acceleration]:
    for span in event.accelerations:
        who = [new[old] for old in new if span.first_number <= old <= span.last_number]
        when = [r for r, old in enumerate(rounds, 1) if span.first_round <= old <= span.last_round]
        if who and when:
            yield Acceleration(span.points, when[0], when[-1], min(who), max(who))


def _forbidden(event: Tournament, new: Mapping[int, int], round: int) -> Iterator[Forbidden]:
    for group in event.forbidden:
        numbers = tuple(new[old] for old in group.numbers if old in new)
        if len(numbers) > 1 and group.first_round <= round <= (group.last_round or round):
            yield Forbidden(numbers)


def _without_baku(event: Tournament) -> Tournament:
    """Once explicit virtual points are edited, the method's name must not bring them back."""
    return replace(event, **Declaration.of(event).without_baku()._asdict())


def is_editable(system: System) -> bool:
    """Without one of its players or rounds, a schedule or a match is not smaller but another."""
    return not system.round_robin and not system.teams and system.games_per_round == 1
