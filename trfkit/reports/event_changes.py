"""What a change did to an event."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from trfkit.event.absences import requests, withdrawals
from trfkit.event.games import games_of
from trfkit.event.guards import columns_of, entrants, round_of, rounds_paired
from trfkit.event.history import Kind
from trfkit.event.outcomes import OPEN
from trfkit.event.players import label
from trfkit.event.store import Change
from trfkit.event.team_mates import team_names
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.reports.pairings import BYE_WORDS, byes_in_words
from trfkit.reports.terminal import wrap
from trfkit.standings.adjustments import in_words
from trfkit.text import listed

_LISTED_CHANGES = 6
_SETTINGS = {
    "name": ("name",),
    "place": ("city", "federation"),
    "dates": ("start_date", "end_date", "round_dates"),
    "arbiters": ("chief_arbiter", "deputy_arbiters"),
    "time control": ("time_control", "time_code"),
    "system": ("code", "description"),
    "number of rounds": ("total_rounds",),
    "initial colour": ("initial_colour",),
    "scoring": ("scoring", "match_scoring"),
    "tie-breaks": ("tiebreaks",),
    "ranking method": ("ranking_method", "rating_federation"),
    "first board": ("first_board",),
    "forbidden pairs": ("forbidden",),
    "line-ups": ("line_ups",),
}


def step_text(steps: int, change: Change) -> str:
    """A line of the history: the steps that undo the change, its time, and what it did."""
    kind = "" if change.kind is Kind.CHANGE else f"{change.kind.title()}: "
    opening = f"{steps:>3}  {change.time:%a %H:%M}  "
    text = kind + " ".join(differences(change.before, change.after))
    return wrap(text, opening, " " * len(opening))


def differences(before: Tournament | None, after: Tournament | None) -> list[str]:
    """What a change did, as things now stand. None is a version that cannot be read."""
    if before is None or after is None:
        return ["The file can be read again." if after else "The file became unreadable."]
    try:
        changes = [*_roster_changes(before, after), *_settings_changes(before, after)]
        if _names(before) == _names(after):
            changes = [
                *_round_changes(before, after),
                *_request_changes(before, after),
                *_point_changes(before, after),
                *changes,
            ]
        else:
            changes = [*_pairing_changes(before, after), *changes]
    except TrfkitError:
        changes = []  # a version whose matches or whose system are unclear
    more = len(changes) - _LISTED_CHANGES
    if more > 0:
        return [*changes[:_LISTED_CHANGES], f"And {more} more."]
    return changes or ["The file's notes or its layout changed."]


def _names(event: Tournament) -> tuple[list[str], list[str]]:
    return [player.name for player in event.players], [team.name for team in event.teams]


def _roster_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    old, new = (Counter(player.name for player in event.players) for event in (before, after))
    if old == new and after.is_team_event and {*_names(before)[1]} != {*_names(after)[1]}:
        names = zip(_names(before)[1], _names(after)[1])
        yield from (f"The team {was} is now {now}." for was, now in names if was != now)
        return
    yield from (f"{name} is no longer entered." for name in old - new)
    yield from (f"{name} is entered." for name in new - old)
    if old == new:
        was, now = _details(before), _details(after)
        yield from (f"The details of {player.name} changed." for player, _ in now - was)
        if _names(before) != _names(after) and not now - was:
            yield "The starting numbers changed."


def _details(event: Tournament) -> Counter[tuple[Player, str]]:
    teams = team_names(event)
    return Counter(
        (replace(p, number=0, cells=(), rank=None), teams.get(p.number, "")) for p in event.players
    )


def _settings_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    # These records follow the numbers and the pairing, and are no news beside a change to those.
    follow = _names(before) != _names(after) or before.rounds_paired != after.rounds_paired
    changed = [
        words
        for words, fields in _SETTINGS.items()
        if any(getattr(before, field) != getattr(after, field) for field in fields)
        and not (follow and fields[0] in ("forbidden", "line_ups"))
    ]
    if changed:
        yield f"The {listed(changed)} changed."


def _pairing_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    was, now = rounds_paired(before), rounds_paired(after)
    yield from (f"Round {round} is no longer paired." for round in range(was, now, -1))
    yield from (f"Round {round} is paired." for round in range(was + 1, now + 1))


def _round_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    yield from _pairing_changes(before, after)
    for round in range(1, min(rounds_paired(before), rounds_paired(after)) + 1):
        changed = {
            (number, column): now
            for column in columns_of(after, round)
            for number, was, now in zip(
                after.by_number, before.entered(column), after.entered(column)
            )
            if was != now
        }
        for game in games_of(after, round) if changed else ():
            if any((player.number, game.column) in changed for player in (game.white, game.black)):
                result = "no result" if game.outcome == OPEN else game.outcome
                yield f"Round {round}, {game}: {result}."
        idle = {number: cell for (number, _), cell in changed.items() if not cell.opponent}
        for number, cell in idle.items() if not after.is_team_event else ():
            bye = BYE_WORDS.get(cell.result, "absent")
            yield f"Round {round}, {label(after.by_number[number])}: {bye}."


def _request_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    if before.rounds_paired != after.rounds_paired:
        return
    old, new = requests(before), requests(after)
    gone_before, gone = (withdrawals(before), withdrawals(after)) if old != new else ({}, {})
    for entrant in entrants(after).players:
        if old.get(entrant.number) != (byes := new.get(entrant.number)):
            words = byes_in_words(byes) if byes else "no bye or absence to come"
            if gone.get(entrant.number) not in (None, gone_before.get(entrant.number)):
                words = f"withdrawn from round {gone[entrant.number]}"
            yield f"{label(entrant)}: {words}."


def _point_changes(before: Tournament, after: Tournament) -> Iterator[str]:
    old, new = Counter(before.adjustments), Counter(after.adjustments)
    for items, ending in (new - old, ""), (old - new, " is taken back"):
        for item in items.elements():
            who = [label(each) for each in entrants(after).players if item.covers(each.number)]
            amounts = in_words(item.points, item.match_points, after.is_team_event)
            yield f"Round {round_of(after, item.round)}, {amounts} for {listed(who)}{ending}."
