"""The values that an event takes where the settings leave them open."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from trfkit.generator.settings import Preset, Rates, Span
from trfkit.model.points import STANDARD, Scoring


class Defaults(NamedTuple):
    """`rounds` gives the range of round counts for a field of some size."""

    players: Span
    rounds: Callable[[int], Span]
    rates: Rates
    rating_range: Span = Span(1400, 2600)
    scoring: Scoring = STANDARD
    baku: bool = False
    forbidden_share: float = 0  # forbidden pairs for each entrant
    tiebreaks: tuple[str, ...] = ()
    boards: int = 4


_OTHER_SCORINGS = (
    Scoring.of(300, 100),
    Scoring.of(200, 100),
    Scoring.of(bye=50),
    Scoring.of(300, 100, bye=100),
    Scoring.of(300, 200, 100),
)
# Few sums of these values are equal, so most score groups have one player.
_SCATTERING_SCORINGS = (Scoring.of(170, 70, bye=110), Scoring.of(500, 210, 10, bye=330))
_TIEBREAKS = ("DE", "BH/C1", "BH", "SB", "WIN", "WON", "BPG", "PS", "ARO")


def log2_rounds(players: int) -> int:
    """The rounds that a knock-out would need: log2 of the field, rounded up."""
    return (players - 1).bit_length()


def _usual_rounds(players: int) -> Span:
    return Span.of(min(9, max(log2_rounds(players), players // 2)))


def _any_usual_rounds(players: int) -> Span:
    return Span(min(5, log2_rounds(players)), min(13, max(log2_rounds(players), players * 2 // 3)))


_STANDARD = Defaults(
    Span.of(20), _usual_rounds, Rates(draws=0.3, forfeits=0.02, half_byes=0.02, zero_byes=0.02)
)
_PLAIN = Defaults(Span.of(20), lambda players: Span.of(log2_rounds(players)), Rates(draws=0.3))


def _random(rng: Random) -> Defaults:
    """FIDE's check list: anything unset gets a sensible random value."""

    def sometimes(most: float) -> float:
        return rng.uniform(0, most) if rng.random() < 0.7 else 0

    rates = Rates(
        draws=rng.uniform(0.1, 0.5),
        forfeits=sometimes(0.1),
        unusual_results=sometimes(0.01),
        unrated_games=sometimes(0.02),
        half_byes=sometimes(0.05),
        zero_byes=sometimes(0.05),
        full_byes=sometimes(0.01),
        withdrawals=sometimes(0.15),
        late_entries=sometimes(0.1),
    )
    return Defaults(
        Span(8, 100),
        _any_usual_rounds,
        rates,
        rating_range=Span(rng.randint(1400, 2200), rng.randint(2300, 2800)),
        scoring=rng.choice(_OTHER_SCORINGS) if rng.random() < 0.3 else STANDARD,
        baku=rng.random() < 0.25,
        forbidden_share=rng.uniform(0, 0.3) if rng.random() < 0.25 else 0,
        tiebreaks=("PTS", *rng.sample(_TIEBREAKS, rng.randint(1, 4))),
        boards=rng.randint(2, 6),
    )


_RESTLESS = Rates(
    draws=0.3, forfeits=0.1, half_byes=0.05, zero_byes=0.05, full_byes=0.02, late_entries=0.1
)


def _tiny_field(rng: Random) -> Defaults:
    rates = _RESTLESS._replace(withdrawals=0.1)
    return Defaults(Span(3, 8), lambda players: Span(2, players), rates, baku=rng.random() < 0.2)


def _all_scores_different(rng: Random) -> Defaults:
    scoring = rng.choice(_SCATTERING_SCORINGS)
    return Defaults(Span(7, 15), lambda n: Span(n // 2, n - 2), _RESTLESS, scoring=scoring)


def _opponents_exhausted(rng: Random) -> Defaults:
    rates = Rates(draws=0.3, forfeits=0.03, half_byes=0.01)
    return Defaults(Span(7, 16), lambda players: Span(players - 4, players - 2), rates)


def _topscorers(rng: Random) -> Defaults:
    """Unplayed games put colours out of step, and a small field leaves little choice."""
    rates = Rates(draws=rng.uniform(0, 0.3), forfeits=0.15, half_byes=0.1, full_byes=0.05)
    return Defaults(Span(6, 12), lambda n: Span(n // 2 + 1, n - 1), rates, Span(2000, 2100))


_CORNERS = (_tiny_field, _all_scores_different, _opponents_exhausted, _topscorers)

PRESETS: Mapping[Preset, Callable[[Random], Defaults]] = {
    Preset.STANDARD: lambda rng: _STANDARD,
    Preset.PLAIN: lambda rng: _PLAIN,
    Preset.RANDOM: _random,
    Preset.CORNERS: lambda rng: rng.choice(_CORNERS)(rng),
}
