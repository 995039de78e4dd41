"""From settings, which may leave much open, to the plan of one event."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from trfkit.generator.presets import PRESETS, Defaults
from trfkit.generator.settings import ABSENCES, Counts, Rates, Settings, Span
from trfkit.model.acceleration import BAKU, PROGRESSIVE, Method
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS
from trfkit.model.points import Scoring
from trfkit.model.team import Team
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated, method_named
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
    acceleration: Method | None
    forbidden_pairs: int
    tiebreaks: tuple[str, ...]
    counts: Counts

    @property
    def accelerates_by_results(self) -> bool:
        """Whether each round's virtual points depend on the rounds before it."""
        return self.acceleration is not None and self.acceleration.name == PROGRESSIVE

    def accelerated(self, event: Tournament) -> Tournament:
        """An event with its entrants, given the method and its virtual points so far."""
        explicit = accelerated(event, self.system, self.acceleration)
        return registry.declare(explicit, self.system, self.acceleration)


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
    acceleration, scoring = _acceleration_and_scoring(settings, defaults, system)
    return Plan(
        system,
        entrants,
        rounds,
        boards,
        _rates(settings, defaults, system),
        settings.rating_range or defaults.rating_range,
        scoring,
        acceleration,
        _forbidden_pairs(settings, defaults, system, entrants),
        _tiebreaks(settings, defaults, system),
        _counts(settings),
    )


def most_rounds(system: System, entrants: int) -> int:
    """After this many rounds everyone has met everyone, and has had the bye if there is one."""
    return entrants - 1 + entrants % 2 if system.rematch_rule else MAX_ROUNDS


def _refuse_what_does_not_apply(settings: Settings, system: System) -> None:
    if settings.boards and not system.teams:
        raise UsageError(f"{system.name} pairs individuals, so it takes no number of boards")
    if system.round_robin:
        for name in *ABSENCES, "forbidden_pairs":
            if getattr(settings, name):
                cause = f"a round robin has no {name.replace('_', ' ')}"
                raise UsageError(cause, "Leave that setting out, or choose a Swiss system.")


def _acceleration_and_scoring(
    settings: Settings, defaults: Defaults, system: System
) -> tuple[Method | None, Scoring]:
    """Of the two, one that is set wins over one that the preset drew."""
    scoring = settings.scoring or defaults.scoring
    if settings.baku is None and settings.acceleration is None:
        drawn = defaults.baku and system.accelerable and _allows_baku(scoring)
        return BAKU if drawn else None, scoring
    method = BAKU if settings.baku else method_named(settings.acceleration or "none")
    if method and not system.accelerable:
        raise UsageError(f"{system.title or system.name} has no {method.words}")
    if method and method.name == BAKU.name and not _allows_baku(scoring):
        if settings.scoring:
            cause = "Baku acceleration needs a win to be worth two draws, and a loss nothing"
            raise UsageError(cause)
        scoring = Scoring()
    return method, scoring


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
    if (recorded := fewest * system.games_per_round) > MAX_ROUNDS:
        raise LimitError(f"{recorded:,} rounds of the file are past the limit of {MAX_ROUNDS}")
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
    high = max(1, min(high, most_rounds(system, entrants), MAX_ROUNDS // system.games_per_round))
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
    if settings.counts.zero_byes:  # the rounds that these miss would add to the count
        rates = rates._replace(withdrawals=0, late_entries=0)
    chosen = map(settings.rate, Rates._fields)
    rates = Rates(*[usual if own is None else own for own, usual in zip(chosen, rates)])
    wins, losses = settings.rate("forfeit_wins"), settings.rate("forfeit_losses")
    if wins is None and losses is None:
        return rates
    single, double = _single_and_double(wins, losses)
    forfeits = single + double
    return rates._replace(forfeits=forfeits, double_forfeits=double / forfeits if forfeits else 0)


def _single_and_double(wins: float | None, losses: float | None) -> tuple[float, float]:
    """The games that one side forfeits, and those that both do. Unless both are set, none is."""
    single = wins if wins is not None else losses or 0
    return single, 0 if losses is None else (losses - single) / 2


def _counts(settings: Settings) -> Counts:
    counts = settings.counts
    if not counts.forfeit_wins and not counts.forfeit_losses:
        return counts
    single, double = _single_and_double(settings.forfeit_wins, settings.forfeit_losses)
    return counts._replace(forfeit_wins=int(single), forfeit_losses=int(single + 2 * double))


def _forbidden_pairs(settings: Settings, defaults: Defaults, system: System, entrants: int) -> int:
    if settings.forbidden_pairs is None:
        return 0 if system.round_robin else int(defaults.forbidden_share * entrants)
    if settings.forbidden_pairs >= entrants * (entrants - 1) // 2:
        cause = f"{settings.forbidden_pairs} forbidden pairs leave {entrants} entrants no game"
        raise UsageError(cause, "Forbid fewer.")
    return settings.forbidden_pairs


def _tiebreaks(settings: Settings, defaults: Defaults, system: System) -> tuple[str, ...]:
    if settings.tiebreaks is None:
        if system.teams:
            return defaults.team_tiebreaks if system.round_robin else defaults.team_swiss_tiebreaks
        return defaults.round_robin_tiebreaks if system.round_robin else defaults.tiebreaks
    if not settings.tiebreaks:
        return ()
    from trfkit.standings.regulations import record_codes

    return record_codes(registry.declare(_like(system), system), settings.tiebreaks)


def _like(system: System) -> Tournament:
    """An event without games that the system can pair."""
    return Tournament(teams=(Team(1), Team(2)) if system.teams else ())
