"""The play loop: pair a round, draw its results, go on."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from trfkit.generator.chance import (
    Attendance,
    Games,
    draw_forbidden,
    draw_ratings,
    player_name,
)
from trfkit.generator.plan import Plan, draw_plan
from trfkit.generator.settings import Preset, Settings
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.player import Player
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell
from trfkit.model.tournament import Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.pairing import registry
from trfkit.pairing.position import Card, Position
from trfkit.standings.ranking import with_ranks

_ATTEMPTS_A_PLAN = 25  # then ranges are drawn from again, in case this size is hopeless
_MOST_ATTEMPTS = 2_000
_MOST_GAMES = 300_000  # in failed attempts, so that a large hopeless event is given up sooner

_cell = lru_cache(maxsize=1 << 14)(Cell)  # quicker than making each anew


class Generated(NamedTuple):
    """A whole event, and how many attempts before it ran out of legal pairings."""

    event: Tournament
    redraws: int


def new_seed() -> int:
    """A seed for a run that was given none."""
    return Random().randrange(10**12)


def generate(settings: Settings, seed: int, index: int = 1) -> Generated:
    """Event number `index` of the run `seed`. It depends on these three arguments alone."""
    rng = Random(f"{seed}/{index}")
    name = f"Generated event {index}, seed {seed}"
    games = 0
    for redraws in range(_MOST_ATTEMPTS):
        if redraws % _ATTEMPTS_A_PLAN == 0:
            if games > _MOST_GAMES:
                break
            plan = draw_plan(settings, rng)
        try:
            return Generated(_play(name, settings, plan, rng), redraws)
        except NoPairingError:
            games += plan.entrants * plan.rounds // 2
    raise UsageError(
        f"{plan.entrants} entrants ran out of legal pairings within {plan.rounds} rounds in every "
        "attempt",
        "Ask for fewer rounds, more players, or fewer absences and forbidden pairs.",
    )


def _play(name: str, settings: Settings, plan: Plan, rng: Random) -> Tournament:
    system = plan.system
    ratings = draw_ratings(settings, plan, rng)
    frame = Tournament(
        name=name,
        total_rounds=plan.rounds * system.games_per_round,
        initial_colour=WHITE if system.round_robin or rng.random() < 0.5 else BLACK,
        scoring=plan.scoring,
        tiebreaks=plan.tiebreaks,
        forbidden=draw_forbidden(plan, rng),
    )
    frame = registry.declare(frame, system)
    games, attendance = Games(plan, ratings, settings.even_results, rng), Attendance(plan, rng)
    if plan.counts.forfeit_losses:
        games.forfeit_exactly(plan.counts, attendance.pairs * plan.boards * system.games_per_round)
    if system.teams:
        from trfkit.generator.teams import play_teams

        event = play_teams(frame, plan, ratings, games, attendance)
    elif system.games_per_round > 1:
        from trfkit.generator.double_games import play_double_games

        event = play_double_games(frame, plan, ratings, games, attendance)
    else:
        event = _play_individuals(frame, plan, ratings, games, attendance)
    if settings.preset is Preset.FIDE:
        from trfkit.generator.paperwork import completed

        event = completed(event, system)
    return with_ranks(event, system)


def _play_individuals(
    frame: Tournament, plan: Plan, ratings: list[int], games: Games, attendance: Attendance
) -> Tournament:
    cards = [Card(number, player_name(number), rating) for number, rating in enumerate(ratings, 1)]
    if plan.acceleration:
        frame = plan.accelerated(replace(frame, players=_players(cards)))
    position = Position(
        cards,
        total_rounds=plan.rounds,
        scoring=plan.scoring,
        initial_colour=frame.initial_colour or WHITE,
        forbidden=frame.forbidden,
        accelerations=frame.accelerations,
    )
    system = plan.system
    if system.round_robin:  # what a rest is worth may depend on the size of the field
        system = system.for_event(replace(frame, players=_players(cards)))
    bye = Cell(0, None, system.bye_result)
    for round in range(1, plan.rounds + 1):
        if plan.accelerates_by_results and round > 1:
            so_far = replace(frame, players=_players(position.cards))
            position.accelerations = accelerations_of(so_far)
            position.rescore()
        cells = [EMPTY] * plan.entrants
        for number, cell in attendance.away(round).items():
            cells[number - 1] = cell
            position.present ^= 1 << (number - 1)
        for white, black in system.pair(position):
            if black:
                first, second = games.play(white, black)
                cells[white - 1] = _cell(black, WHITE, first)
                cells[black - 1] = _cell(white, BLACK, second)
            else:
                cells[white - 1] = bye
        position.advance(cells)
    return replace(
        frame, players=_players(position.cards), accelerations=tuple(position.accelerations)
    )


def _players(cards: Iterable[Card]) -> tuple[Player, ...]:
    return tuple(Player(c.number, c.name, c.rating, tuple(c.cells)) for c in cards)
