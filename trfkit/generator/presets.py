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
    tiebreaks: tuple[str, ...] = ()  # for a Swiss of individuals
    boards: int = 4
    round_robin_tiebreaks: tuple[str, ...] = ()
    team_tiebreaks: tuple[str, ...] = ()
    team_swiss_tiebreaks: tuple[str, ...] = ()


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


# C.07's tie-breaks, each with the modifiers that it may take. A list has at most one of a row.
_FOR_ANY = (
    "DE DE/P", "WIN", "WON", "BPG", "BWG", "PS PS/C1 PS/C2", "REP", "STD",
    "SB SB/C1 SB/C2 SB/P SB/C1/P",
)  # fmt: skip
_FOR_A_SWISS = (
    "BH BH/P", "BH/C1 BH/C2 BH/C1/P", "BH/M1 BH/M2", "AOB AOB/F", "FB FB/C1 FB/C2 FB/M1 FB/P",
)  # fmt: skip
_BY_RATING = "ARO ARO/C1 ARO/C2 ARO/M1 ARO/M2", "TPR", "PTP", "APRO", "APPO"
_KOYA = "KS KS/L+1 KS/L-1 KS/L+2 KS/L-2"
_LAST = "TPN TPN/R RTNG RTNG/R"  # they leave nothing for a later one to decide
_FOR_TEAMS = (
    "MPvGP", "BC", "TBR", "BBE", "EMMSB EMMSB/C1", "EMGSB EMGSB/C1", "EGMSB EGMSB/C1",
    "EGGSB EGGSB/C1", "EDE EDEBT EDEBB EDET EDEB", "DE DE:GP", "WIN", "SB SB:GP",
)  # fmt: skip
_FOR_A_TEAM_SWISS = "BH BH/C1 BH:GP BH:GP/C1", "SSSC"


def _fide(rng: Random) -> Defaults:
    """As `random`, with a list drawn from all of FIDE's tie-breaks for every kind of event."""

    def drawn(*rows: str, last: str = "") -> tuple[str, ...]:
        chosen = rng.sample(rows, rng.randint(2, 5))
        if last and rng.random() < 0.2:
            chosen.append(last)
        return "PTS", *(rng.choice(row.split()) for row in chosen)

    return _random(rng)._replace(
        tiebreaks=drawn(*_FOR_ANY, *_FOR_A_SWISS, *_BY_RATING, last=_LAST),
        round_robin_tiebreaks=drawn(*_FOR_ANY, *_BY_RATING, _KOYA, last=_LAST),
        team_tiebreaks=drawn(*_FOR_TEAMS),
        team_swiss_tiebreaks=drawn(*_FOR_TEAMS, *_FOR_A_TEAM_SWISS),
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
    Preset.FIDE: _fide,
    Preset.CORNERS: lambda rng: rng.choice(_CORNERS)(rng),
}
