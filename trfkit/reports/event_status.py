"""Where an event stands."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NotRequired, TypeAlias, TypedDict, cast

from trfkit.event.games import Game
from trfkit.event.guards import entrants
from trfkit.event.players import label
from trfkit.event.status import EventStatus
from trfkit.reports.data import defined_as
from trfkit.reports.pairings import byes_in_words, games_table
from trfkit.reports.terminal import wrap
from trfkit.text import count, listed, sentence

RequestedLetter: TypeAlias = Literal["H", "Z", "F"]


@defined_as("game")
class GameJson(TypedDict):
    """A game, by its players' starting numbers. In a `match`, `board` counts within it."""

    round: int
    match: NotRequired[int]
    board: int
    white: int
    black: int


class RequestJson(TypedDict):
    """A bye that is requested for a round to come, apart from withdrawals."""

    no: int
    round: int
    bye: RequestedLetter


class WithdrawalJson(TypedDict):
    """A player who is absent from that round to the end."""

    no: int
    round: int


class EventStatusJson(TypedDict):
    """`missing` are the games without a result, and `forbidden` the groups of whom no two may meet.

    `no_shows` forfeited the latest round, and are still to be paired. `next` is the event command
    that comes next. In a team event, byes, withdrawals, groups and no-shows are the teams'.
    """

    file: str
    name: str
    system: str
    players: int
    rounds: int | None
    rounds_paired: int
    missing: list[GameJson]
    adjourned: list[GameJson]
    postponed: list[GameJson]
    byes: list[RequestJson]
    withdrawn: list[WithdrawalJson]
    forbidden: list[list[int]]
    no_shows: list[int]
    next: Literal["pair", "result", "report"]


def summary(status: EventStatus) -> str:
    """`Harbour Open: 23 players, 7 rounds (dutch-2026)`."""
    event = status.event
    length = count(status.rounds, "round") if status.rounds else "number of rounds not set"
    name = f"{event.name}: " if event.name else ""
    teams = f"{count(len(event.teams), 'team')}, " if event.is_team_event else ""
    return wrap(f"{name}{teams}{count(len(event.players), 'player')}, {length} ({status.system})")


def as_table(status: EventStatus) -> str:
    """The latest round, the games still open, and what is arranged for the rounds to come."""
    parts = [f"{summary(status)}\n{wrap(sentence(status.progress))}"]
    for round, games in groupby(
        sorted(status.open_games, key=lambda game: game.round), lambda game: game.round
    ):
        parts.append(f"Open in round {round}:\n{games_table(list(games))}")
    if arranged := [wrap(line, hanging="  ") for line in _arrangements(status)]:
        parts.append("\n".join(arranged))
    return "\n\n".join(parts)


def _arrangements(status: EventStatus) -> Iterator[str]:
    players = entrants(status.event).by_number
    for number, byes in status.byes.items():
        yield f"{label(players[number])}: {byes_in_words(byes)}."
    for number, round in status.withdrawn.items():
        yield f"{label(players[number])}: withdrawn from round {round}."
    for group in status.forbidden:
        until = (
            "" if group.last_round in (None, status.rounds) else f" until round {group.last_round}"
        )
        yield f"Kept apart{until}: {listed([label(players[no]) for no in group.numbers])}."
    if not status.all_paired:
        round = status.rounds_paired + 1
        present = count(status.present, "team" if status.event.is_team_event else "player")
        yield f"To be paired in round {round}: {present}."


def as_json(status: EventStatus) -> EventStatusJson:
    """Players are starting numbers."""

    def game_json(game: Game) -> GameJson:
        white, black = game.white.number, game.black.number
        shown: GameJson = {"round": game.round, "board": game.board, "white": white, "black": black}
        if game.match:
            shown["match"] = game.match
        return shown

    event = status.event
    return {
        "file": event.file,
        "name": event.name,
        "system": status.system,
        "players": len(event.players),
        "rounds": status.rounds,
        "rounds_paired": status.rounds_paired,
        "missing": [game_json(game) for game in status.missing],
        "adjourned": [game_json(game) for game in status.adjourned],
        "postponed": [game_json(game) for game in status.postponed],
        "byes": [
            {"no": number, "round": round, "bye": cast("RequestedLetter", bye.value)}
            for number, byes in status.byes.items()
            for round, bye in byes.items()
        ],
        "withdrawn": [{"no": no, "round": round} for no, round in status.withdrawn.items()],
        "forbidden": [list(group.numbers) for group in status.forbidden],
        "no_shows": list(status.no_shows),
        "next": status.next.value,
    }
