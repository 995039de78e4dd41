"""What a complete report has besides its games: a place, dates, an arbiter and identities."""

from dataclasses import replace
from datetime import date, timedelta

from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import System

_START = date(2026, 3, 1)  # since when C.02.03 asks for such files, and C.07 has its present text
_FEDERATION = "FID"  # FIDE's own flag
_TIME_CODE = "40/5400+30:1800+30"  # long enough for every rating (B.02)
_FIRST_ID = 990_000_000  # far above the IDs that FIDE has issued
_YOUNGEST, _AGES = 16, 50


def completed(event: Tournament, system: System) -> Tournament:
    """The event with every record that TRF26 asks of a rated one. It plays a round a day."""
    rounds = event.total_rounds or 1
    start = _first_day(system, rounds)
    days = [start + timedelta(days=round) for round in range(rounds)]
    return replace(
        event,
        city="Nowhere",
        federation=_FEDERATION,
        chief_arbiter="Arbiter, Test",
        program="trfkit",
        time_code=_TIME_CODE,
        start_date=f"{start:%Y/%m/%d}",
        end_date=f"{days[-1]:%Y/%m/%d}",
        round_dates=tuple(f"{day:%y/%m/%d}" for day in days),
        players=tuple(_identified(player, start.year) for player in event.players),
    )


def _first_day(system: System, rounds: int) -> date:
    """A day on which the system was in force: with the newest tie-breaks, if it still is."""
    since = system.in_force_since or date.min
    later = [each.in_force_since or date.min for each in registry.editions(system.family)]
    if superseded := [day for day in later if day > since]:
        return min(superseded) - timedelta(days=rounds)
    return max(since, _START)


def _identified(player: Player, year: int) -> Player:
    number = player.number
    return replace(
        player,
        name=f"{player.name}, Test",
        sex="m" if number % 2 else "w",
        federation=_FEDERATION,
        fide_id=str(_FIRST_ID + number),
        birth_date=f"{year - _YOUNGEST - number % _AGES}/01/01",
    )
