"""An event in progress: its state, its players, and what a change did to it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from trfkit.event.absences import requests
from trfkit.event.games import Game, games_of
from trfkit.event.outcomes import OPEN
from trfkit.event.players import label
from trfkit.event.status import Status
from trfkit.event.team_mates import team_names
from trfkit.model.player import Player
from trfkit.model.result import Result
from trfkit.model.tournament import Tournament
from trfkit.reports.data import csv_text
from trfkit.reports.pairings import BYE_WORDS, games_table
from trfkit.reports.terminal import table, wrap
from trfkit.text import count, listed, rounds

_LISTED_CHANGES = 6


def summary(status: Status) -> str:
    """`Harbour Open: 23 players, 7 rounds (dutch-2026)`."""
    event = status.event
    length = count(status.rounds, "round") if status.rounds else "number of rounds not set"
    name = f"{event.name}: " * bool(event.name)
    return wrap(f"{name}{count(len(event.players), 'player')}, {length} ({status.system})")


def progress(status: Status) -> str:
    """One sentence on the latest round."""
    done = status.event.rounds_paired
    if status.missing:
        round = status.missing[0].round
        boards = [str(game.board) for game in status.missing if game.round == round]
        which = f": board{'s' * (len(boards) > 1)} {listed(boards)}" * (len(boards) <= 12)
        return f"Round {round} lacks {count(len(boards), 'result')}{which}."
    if not done:
        return "No round is paired yet."
    if status.all_paired and status.adjourned:
        return f"The report must wait for {count(len(status.adjourned), 'adjourned game')}."
    return f"Round {done} is complete{', and was the last' * status.all_paired}."


def status_text(status: Status) -> str:
    """The latest round, the games still open, and what is arranged for the rounds to come."""
    parts = [f"{summary(status)}\n{wrap(progress(status))}"]
    for round, games in groupby((*status.missing, *status.adjourned), lambda game: game.round):
        parts.append(f"Open in round {round}:\n{games_table(list(games))}")
    if arranged := [wrap(line, hanging="  ") for line in _arrangements(status)]:
        parts.append("\n".join(arranged))
    return "\n\n".join(parts)


def _arrangements(status: Status) -> Iterator[str]:
    players = status.event.by_number
    for number, byes in status.byes.items():
        yield f"{label(players[number])}: {byes_in_words(byes)}."
    for number, round in status.withdrawn.items():
        yield f"{label(players[number])}: withdrawn from round {round}."
    for group in status.forbidden:
        until = f" until round {group.last_round}" * (group.last_round not in (None, status.rounds))
        yield f"Kept apart{until}: {listed([label(players[no]) for no in group.numbers])}."
    if not status.all_paired:
        round = status.event.rounds_paired + 1
        yield f"To be paired in round {round}: {count(status.present, 'player')}."


def byes_in_words(byes: Mapping[int, Result]) -> str:
    """`half-point bye in rounds 2 and 3`."""
    return "; ".join(
        f"{BYE_WORDS[kind]} in {rounds([round for round in byes if byes[round] is kind])}"
        for kind in dict.fromkeys(byes.values())
    )


def status_json(status: Status) -> dict[str, object]:
    """Players are starting numbers."""

    def game_json(game: Game) -> dict[str, int]:
        white, black = game.white.number, game.black.number
        return {"round": game.round, "board": game.board, "white": white, "black": black}

    event = status.event
    return {
        "file": event.file,
        "name": event.name,
        "system": status.system,
        "players": len(event.players),
        "rounds": status.rounds,
        "rounds_paired": event.rounds_paired,
        "missing": [game_json(game) for game in status.missing],
        "adjourned": [game_json(game) for game in status.adjourned],
        "byes": [
            {"no": number, "round": round, "bye": bye.value}
            for number, byes in status.byes.items()
            for round, bye in byes.items()
        ],
        "withdrawn": [{"no": no, "round": round} for no, round in status.withdrawn.items()],
        "forbidden": [list(group.numbers) for group in status.forbidden],
        "next": status.next.value,
    }


def players_table(event: Tournament, only: int | None = None) -> str:
    """The starting list, or one line of it, without the columns that are empty."""
    header = "No", "Title", "Name", "Rating", "Fed", "FIDE ID", "Sex", "Born", "Team"
    teams = team_names(event)
    players = [event.by_number[only]] if only else event.players
    rows = [(*_details(p), p.birth_date[:4], teams.get(p.number, "")) for p in players]
    kept = [place for place in range(len(header)) if any(row[place] for row in rows)]
    return table(
        [header[place] for place in kept],
        [[row[place] for place in kept] for row in rows],
        "".join("><<><><<<"[place] for place in kept),
    )


def players_csv(event: Tournament) -> str:
    """The starting list, which can be the entry list of another event."""
    header = "no", "title", "name", "rating", "federation", "fide_id", "sex", "birth_date", "team"
    teams = team_names(event)

    def row(player: Player) -> tuple[object, ...]:
        born = player.birth_date.removesuffix("/00/00").replace("/", "-")
        return *_details(player), born, teams.get(player.number, "")

    return csv_text(header, map(row, event.players))


def _details(p: Player) -> tuple[object, ...]:
    return p.number, p.title, p.name, p.rating or "", p.federation, p.fide_id, p.sex


def differences(before: Tournament, after: Tournament) -> list[str]:
    """What a change did, as things now stand. Of the kinds below, the first that applies."""
    old, new = (Counter(player.name for player in event.players) for event in (before, after))
    if old != new:
        gone = [f"{name} is no longer entered." for name in old - new]
        return gone + [f"{name} is entered." for name in new - old]
    if before.rounds_paired > after.rounds_paired:
        return [f"Round {before.rounds_paired} is no longer paired."]
    if before.rounds_paired < after.rounds_paired:
        return [f"Round {after.rounds_paired} is paired."]
    if _identities(before) != _identities(after):
        return ["A player's details changed."]
    if changes := [*_round_changes(before, after), *_request_changes(before, after)]:
        more = len(changes) - _LISTED_CHANGES
        return changes[:_LISTED_CHANGES] + [f"And {more} more."] * (more > 0)
    what = "forbidden pairs" if before.forbidden != after.forbidden else "settings"
    return [f"The {what} changed."]


def _round_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    for round in range(1, after.rounds_paired + 1):
        cells = zip(after.players, before.entered(round), after.entered(round))
        changed = {player.number: now for player, was, now in cells if was != now}
        for game in games_of(after, round) if changed and not after.is_team_event else ():
            if changed.keys() & {game.white.number, game.black.number}:
                result = "no result" if game.outcome == OPEN else game.outcome
                yield f"Round {round}, {game}: {result}."
        for number, cell in changed.items():
            if not cell.opponent:
                bye = BYE_WORDS.get(cell.result, "absent")
                yield f"Round {round}, {label(after.by_number[number])}: {bye}."


def _request_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    old, new = requests(before), requests(after)
    for player in after.players:
        if old.get(player.number) != (byes := new.get(player.number)):
            words = byes_in_words(byes) if byes else "no bye or absence to come"
            yield f"{label(player)}: {words}."


def _identities(event: Tournament) -> tuple[list[Player], dict[int, str]]:
    return [replace(player, cells=(), rank=None) for player in event.players], team_names(event)
