"""A round robin's schedule: as a table, an engine's pairs, CSV, JSON or a printable page.

With `player`, a seat, each shows just that player's games.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from trfkit.model.result import Board
from trfkit.pairing.round_robin.schedule import Fixture, Schedule
from trfkit.reports.data import FindingJson, csv_text, findings_json
from trfkit.reports.pairs import pairs_text
from trfkit.reports.terminal import table, wrap
from trfkit.text import count


class SeatJson(TypedDict):
    no: int
    name: str


class FixtureJson(TypedDict):
    """`board` and `black` are null for whoever rests."""

    board: int | None
    white: int
    black: int | None
    white_name: str
    black_name: str | None


class ScheduledRoundJson(TypedDict):
    round: int
    boards: list[FixtureJson]


class ScheduleJson(TypedDict):
    """The players by seat, and the rounds that were asked for. `seed` repeats a draw."""

    system: str
    title: str
    cycles: int
    total_rounds: int
    players: list[SeatJson]
    rounds: list[ScheduledRoundJson]
    remarks: list[str]
    seed: int | None
    findings: list[FindingJson]


class Sheet(NamedTuple):
    """A table that the terminal and the page share. `align` has `<` or `>` for each column."""

    heading: str
    header: Sequence[str]
    rows: list[Sequence[object]]
    align: str


def as_table(schedule: Schedule, player: int | None = None) -> str:
    """Without names a line for each round, as the printed tables have; with them, the boards."""
    if player is None and not _has_names(schedule):
        body = ["\n".join(_round_line(schedule, round) for round in schedule.rounds)]
    else:
        body = [
            f"{wrap(sheet.heading)}\n{table(sheet.header, sheet.rows, sheet.align)}"
            for sheet in _sheets(schedule, player)
        ]
    return "\n\n".join([wrap(heading(schedule)), *body, *map(wrap, schedule.remarks)])


def as_html(schedule: Schedule, player: int | None = None) -> str:
    """With room to write the results in."""
    from trfkit.reports.html import page

    sheets = list(_sheets(schedule, player))
    return page("schedule.html", heading(schedule), sheets=sheets, remarks=schedule.remarks)


def as_pairs(schedule: Schedule, player: int | None = None) -> str:
    """For each round in turn, the number of lines and then the pairs."""
    return "".join(
        pairs_text([Board(game.white, game.black) for game in schedule.fixtures(round, player)])
        for round in schedule.rounds
    )


def as_csv(schedule: Schedule, player: int | None = None) -> str:
    """A row for each game or rest."""
    header = "round", "board", "white", "black", "white_name", "black_name"
    rows = (
        [game.round, *_board_json(schedule, game).values()] for game in _games(schedule, player)
    )
    return csv_text(header, rows)


def as_json(schedule: Schedule, player: int | None = None) -> ScheduleJson:
    """Whoever rests has null for `board` and `black`."""
    return {
        "system": schedule.system.name,
        "title": schedule.system.title,
        "cycles": schedule.system.cycles,
        "total_rounds": schedule.total_rounds,
        "players": [{"no": seat.number, "name": seat.name} for seat in schedule.players],
        "rounds": [
            {
                "round": round,
                "boards": [_board_json(schedule, g) for g in schedule.fixtures(round, player)],
            }
            for round in schedule.rounds
        ],
        "remarks": schedule.remarks,
        "seed": schedule.seed,
        "findings": findings_json(schedule.findings),
    }


def heading(schedule: Schedule) -> str:
    """The system, and the size of the event."""
    players, rounds = count(len(schedule.players), "player"), count(schedule.total_rounds, "round")
    return f"{schedule.system.title}: {players}, {rounds}"


def _has_names(schedule: Schedule) -> bool:
    return any(seat.name for seat in schedule.players)


def _name(schedule: Schedule, seat: int) -> str:
    return schedule.players[seat - 1].name


def _games(schedule: Schedule, player: int | None) -> Iterator[Fixture]:
    return (game for round in schedule.rounds for game in schedule.fixtures(round, player))


def _board_json(schedule: Schedule, game: Fixture) -> FixtureJson:
    return {
        "board": game.board,
        "white": game.white,
        "black": game.black or None,
        "white_name": _name(schedule, game.white),
        "black_name": _name(schedule, game.black) if game.black else None,
    }


def _round_line(schedule: Schedule, round: int) -> str:
    width = 2 * len(str(len(schedule.players))) + 1
    label = f"Round {round:<{len(str(max(schedule.rounds)))}}  "
    pairs = [
        f"{white}-{black}".ljust(width) if black else f"({white} rests)"
        for white, black in schedule.rounds[round]
    ]
    return wrap("  ".join(pairs), label, " " * len(label))


def _sheets(schedule: Schedule, player: int | None) -> Iterator[Sheet]:
    """One player's opponents, or each round's boards, without the columns that stay empty."""
    if player is None:
        sheets = [_round_sheet(schedule, round) for round in schedule.rounds]
    else:
        sheets = [_player_sheet(schedule, player)]
    for title, header, rows, align in sheets:
        kept = [place for place, column in enumerate(zip(*rows)) if any(column)]
        yield Sheet(
            title,
            [header[place] for place in kept],
            [[row[place] for place in kept] for row in rows],
            "".join(align[place] for place in kept),
        )


def _round_sheet(schedule: Schedule, round: int) -> Sheet:
    named = _has_names(schedule)
    sections = schedule.system.sections(len(schedule.players))
    quad_of = {seat: quad for quad, section in enumerate(sections, 1) for seat in section.seats}
    rest = ("", "(rests)") if named else ("rests", "")
    rows: list[Sequence[object]] = [
        (
            quad_of.get(white, ""),
            board or "",
            white,
            _name(schedule, white),
            *((black, _name(schedule, black)) if black else rest),
        )
        for _, board, white, black in schedule.fixtures(round)
    ]
    sides = ("No", "White", "No", "Black") if named else ("White", "", "Black", "")
    return Sheet(f"Round {round}", ("Quad", "Bd", *sides), rows, ">>><><")


def _player_sheet(schedule: Schedule, player: int) -> Sheet:
    rows: list[Sequence[object]] = []
    for round, board, white, black in _games(schedule, player):
        opponent, colour = (black, "White") if white == player else (white, "Black")
        game = board, colour, opponent, _name(schedule, opponent)
        rows.append((round, *game) if black else (round, "", "rests", "", ""))
    title = f"Player {player}: {_name(schedule, player)}".removesuffix(": ")
    return Sheet(title, ("Round", "Bd", "Colour", "Opponent", "Name"), rows, ">><><")
