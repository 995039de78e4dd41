"""What a change did to an event."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from trfkit.event.absences import requests
from trfkit.event.games import games_of
from trfkit.event.outcomes import OPEN
from trfkit.event.players import label
from trfkit.event.team_mates import team_names
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.reports.pairings import BYE_WORDS, byes_in_words

_LISTED_CHANGES = 6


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
        return [*changes[:_LISTED_CHANGES], f"And {more} more."] if more > 0 else changes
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
