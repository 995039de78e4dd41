"""A new event from its entries."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace

from trfkit import __version__
from trfkit.event import squads
from trfkit.event.details import Details, with_details
from trfkit.event.guards import system_of, with_findings
from trfkit.event.national import with_ranking, with_unused_ratings
from trfkit.event.numbering import renumber, sequence_by, with_order
from trfkit.event.roster import with_entry_byes
from trfkit.event.settings import with_rounds, with_scoring, with_system
from trfkit.event.team_mates import with_teams
from trfkit.model.acceleration import Method
from trfkit.model.errors import InvalidInputError, LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import STANDARD, Scoring
from trfkit.model.result import Colour
from trfkit.model.team import MatchScoring
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.sheets.entry import Entry, require_distinct_ids


def new_event(
    entries: Sequence[Entry],
    *,
    rounds: int | None = None,
    system: str = registry.DEFAULT,
    options: Mapping[str, object] | None = None,
    order: str | None = None,
    initial_colour: Colour | None = None,
    scoring: Scoring = STANDARD,
    acceleration: Method | None = None,
    start_date: str = "",
    seed: int | None = None,
    boards: int | None = None,
    match_scoring: MatchScoring | None = None,
    ranking_method: str | None = None,
    rating_federation: str | None = None,
    federation: str | None = None,
) -> Tournament:
    """An event before round 1. `start_date` decides the edition of its system."""
    event = with_details(_entered(entries, start_date), Details(federation=federation))
    event = with_ranking(event, ranking_method, rating_federation)
    event = with_unused_ratings(event, list(event.players))
    teams = [entry.team for entry in entries]
    if registry.get(system).teams:
        event = squads.with_squads(event, teams, boards)
    elif boards:
        raise UsageError("only a team event has a number of boards", setting="system=team-swiss")
    event = with_scoring(with_system(event, system, options, acceleration), scoring, match_scoring)
    chosen = system_of(event)
    if rounds is not None:
        event = with_rounds(event, rounds)
    elif not chosen.round_robin:
        raise UsageError("the number of rounds is missing", "Give it.", setting="rounds")
    lots = random.Random(seed)
    sequence, doubts = sequence_by(event, order or chosen.numbering, lots)
    event = with_order(with_findings(event, doubts), sequence)
    if chosen.teams:  # the players are numbered team by team
        sequence = [member for team in event.teams for member in team.members]
        event = renumber(event, dict(zip(sequence, event.by_number)))
    listed = {number: entries[place - 1] for number, place in enumerate(sequence, 1)}
    if not initial_colour and not chosen.round_robin:
        initial_colour = lots.choice([*Colour])
    event = replace(event, tiebreaks=chosen.default_tiebreaks, initial_colour=initial_colour)
    if chosen.keeps_team_mates_apart:
        event = with_teams(event, {number: entry.team for number, entry in listed.items()})
    for number, entry in listed.items():
        event = with_entry_byes(event, number, entry)
    return event


def _entered(entries: Sequence[Entry], start_date: str) -> Tournament:
    if len(entries) > MAX_PLAYERS:
        raise LimitError(f"{len(entries):,} entries are past the limit of {MAX_PLAYERS:,}")
    players = tuple(entry.numbered(number) for number, entry in enumerate(entries, 1))
    if len(players) < 2:
        raise InvalidInputError("an event needs at least two entries")
    require_distinct_ids(players)
    return Tournament(players, start_date=start_date, program=f"trfkit {__version__}")
