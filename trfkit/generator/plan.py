"""From settings, which may leave much open, to the plan of one event."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from trfkit.generator.presets import PRESETS, Defaults
from trfkit.generator.settings import ABSENCES, Rates, Settings, Span
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS
from trfkit.model.points import Scoring
from trfkit.pairing import registry
from trfkit.pairing.system import System

_NO_ABSENCES = dict.fromkeys(ABSENCES, 0.0)


MAX_TEAMS = 999  # a team's number has three columns


class Plan(NamedTuple):
    """One event's settings, with nothing left open. `boards` is 1 for individuals."""

    system: System
    entrants: int
    rounds: int
    boards: int
    rates: Rates
    rating_range: Span
    scoring: Scoring
    baku: bool
    forbidden_pairs: int
    tiebreaks: tuple[str, ...]


def system_of(settings: Settings) -> System:
    """The system that the settings name, with their options."""
    system = registry.get(settings.system)
    return system.with_options(dict(settings.options)) if settings.options else system


def draw_plan(settings: Settings, rng: Random) -> Plan:
    """Fill in what is unset. Settings that can never give a whole event are refused."""
    defaults = PRESETS[settings.preset](rng)
    system = system_of(settings)
    _refuse_what_does_not_apply(settings, system)
    boards = (settings.boards or defaults.boards) if system.teams else 1
    fields = _fields(settings, defaults, system, boards)
    if system.round_robin:
        system, entrants, rounds = _draw_schedule(settings, system, fields, rng)
    else:
        entrants, rounds = _draw_swiss(settings, defaults, system, fields, rng)
    scoring = settings.scoring or defaults.scoring
    baku = settings.baku
    if baku and not _allows_baku(scoring):
        if settings.scoring:
            raise UsageError(
                "Baku acceleration needs a win to be worth two draws, and a loss nothing"
            )
        scoring = Scoring()
    if baku is None:
        baku = defaults.baku and system.accelerable and _allows_baku(scoring)
    return Plan(
        system,
        entrants,
        rounds,
        boards,
        _rates(settings, defaults, system),
        settings.rating_range or defaults.rating_range,
        scoring,
        baku,
        _forbidden_pairs(settings, defaults, system, entrants),
        _tiebreaks(settings, defaults, system),
    )


def most_rounds(system: System, entrants: int) -> int:
    """After this many rounds everyone has met everyone, and has had the bye if there is one."""
    return entrants - 1 + entrants % 2 if system.rematch_rule else MAX_ROUNDS


def _refuse_what_does_not_apply(settings: Settings, system: System) -> None:
    if settings.boards and not system.teams:
        raise UsageError(f"{system.name} pairs individuals, so it takes no number of boards")
    if settings.baku and not system.accelerable:
        raise UsageError(f"{system.title or system.name} has no Baku acceleration")
    if system.round_robin:
        for name in *ABSENCES, "forbidden_pairs":
            if getattr(settings, name):
                cause = f"a round robin has no {name.replace('_', ' ')}"
                raise UsageError(cause, "Leave that setting out, or choose a Swiss system.")


def _allows_baku(scoring: Scoring) -> bool:
    return scoring.win == 2 * scoring.draw and not scoring.loss


def _fields(settings: Settings, defaults: Defaults, system: System, boards: int) -> Span:
    """The range of the number of entrants."""
    fields = settings.players
    if settings.ratings:
        listed, left_over = divmod(len(settings.ratings), boards)
        if left_over or listed < 2 or fields not in (None, (listed, listed)):
            cause = f"{len(settings.ratings)} ratings are listed, which is not one for each player"
            raise UsageError(cause, "List them all; the number of players then follows.")
        return Span.of(listed)
    if fields is None:
        fields = defaults.players
        if settings.rounds and system.round_robin:
            fields = Span(max(2, settings.rounds.low), settings.rounds.high + 1)
        elif system.round_robin:
            fields = Span(min(fields.low, 10), min(fields.high, 20))
        elif settings.rounds and settings.rounds.low + 2 > fields.high:
            fields = Span.of(2 * settings.rounds.low + 2)
    if system.teams and fields.high > MAX_TEAMS:
        raise LimitError(f"{fields.high:,} teams are past the limit of {MAX_TEAMS}")
    if fields.high * boards > MAX_PLAYERS:
        raise LimitError(f"{fields.high * boards:,} players are past the limit of {MAX_PLAYERS:,}")
    return fields


def _draw_swiss(
    settings: Settings, defaults: Defaults, system: System, fields: Span, rng: Random
) -> tuple[int, int]:
    fewest = settings.rounds.low if settings.rounds else 1
    if fewest > (most := most_rounds(system, fields.high)):
        who = "teams" if system.teams else "players"
        raise UsageError(
            f"{fields.high} {who} cannot fill {fewest} rounds without meeting twice",
            f"Ask for at most {most} rounds, or for more {who}.",
        )
    smallest = next(
        n for n in range(fields.low, fields.high + 1) if most_rounds(system, n) >= fewest
    )
    entrants = rng.randint(smallest, fields.high)
    low, high = settings.rounds or defaults.rounds(entrants)
    high = max(1, min(high, most_rounds(system, entrants), MAX_ROUNDS))
    return entrants, rng.randint(max(1, min(low, high)), high)


def _draw_schedule(
    settings: Settings, system: System, fields: Span, rng: Random
) -> tuple[System, int, int]:
    """A round robin is played whole. A multiple of its rounds asks for that many cycles."""
    sizes = list(range(fields.low, fields.high + 1))
    rng.shuffle(sizes)
    refusal = None
    for entrants in sizes:
        try:
            fitting = list(_schedules(settings, system, entrants))
        except UsageError as error:  # some systems have tables for certain sizes only
            refusal = error
            continue
        if fitting:
            chosen, rounds = rng.choice(fitting)
            return chosen, entrants, rounds
    if refusal:
        raise refusal
    rounds = system.fixed_rounds(fields.high) or 0
    if rounds > MAX_ROUNDS:
        raise LimitError(f"{rounds:,} rounds are past the limit of {MAX_ROUNDS}")
    cause = f"{system.name} for {fields.high} has {rounds} rounds, not {settings.rounds}"
    raise UsageError(cause, "Leave the number of rounds out.")


def _schedules(settings: Settings, system: System, entrants: int) -> Iterator[tuple[System, int]]:
    low, high = settings.rounds or (1, MAX_ROUNDS)
    rounds = system.fixed_rounds(entrants) or entrants - 1 + entrants % 2
    if low <= rounds <= high:
        yield system, rounds
    elif "cycles" not in dict(settings.options):
        for cycles in range(-(-low // rounds), high // rounds + 1):
            yield system.with_options({"cycles": cycles}), cycles * rounds


def _rates(settings: Settings, defaults: Defaults, system: System) -> Rates:
    rates = defaults.rates._replace(**_NO_ABSENCES) if system.round_robin else defaults.rates
    chosen = (getattr(settings, name) for name in Rates._fields)
    return Rates(*[usual if own is None else own for own, usual in zip(chosen, rates)])


def _forbidden_pairs(settings: Settings, defaults: Defaults, system: System, entrants: int) -> int:
    if settings.forbidden_pairs is None:
        return 0 if system.round_robin else int(defaults.forbidden_share * entrants)
    if settings.forbidden_pairs >= entrants * (entrants - 1) // 2:
        cause = f"{settings.forbidden_pairs} forbidden pairs leave {entrants} entrants no game"
        raise UsageError(cause, "Forbid fewer.")
    return settings.forbidden_pairs


def _tiebreaks(settings: Settings, defaults: Defaults, system: System) -> tuple[str, ...]:
    if settings.tiebreaks is None:
        return () if system.teams or system.round_robin else defaults.tiebreaks
    if not settings.tiebreaks:
        return ()
    from trfkit.standings.descriptors import parse_list

    return tuple(item.record_text for item in parse_list(settings.tiebreaks, teams=system.teams))
