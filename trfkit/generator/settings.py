"""What kind of events to generate."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_PLAYERS, MAX_ROUNDS
from trfkit.model.points import Scoring
from trfkit.pairing import registry

MAX_RATING = 9_999
MAX_BOARDS = 30
MAX_FORBIDDEN_PAIRS = 100_000


class Span(NamedTuple):
    """The whole numbers from `low` to `high`, both included."""

    low: int
    high: int

    @classmethod
    def of(cls, value: "int | tuple[int, int]") -> "Span":
        """One number, or a pair of them."""
        return cls(value, value) if isinstance(value, int) else cls(*value)

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


class Preset(StrEnum):
    """Where the values of unset settings come from."""

    STANDARD = "standard"
    RANDOM = "random"
    CORNERS = "corners"
    PLAIN = "plain"
    FIDE = "fide"

    @classmethod
    def named(cls, name: str) -> "Preset":
        """The preset of this name, or an error that lists them."""
        if name not in tuple(cls):
            raise UsageError(f"there is no preset '{name}'", f"Choose one of: {', '.join(cls)}.")
        return cls(name)


class Rates(NamedTuple):
    """Chances from 0 to 1. In a team event, the byes and absences are those of whole teams."""

    draws: float = 0  # of a game between equals
    forfeits: float = 0  # of a game, as are the next two
    unusual_results: float = 0
    unrated_games: float = 0
    half_byes: float = 0  # of an entrant's round, as are the next two
    zero_byes: float = 0
    full_byes: float = 0
    withdrawals: float = 0  # of an entrant, as is the next
    late_entries: float = 0
    double_forfeits: float = 0.1  # of a forfeited game


class Counts(NamedTuple):
    """How many an event must have, where that is asked for in place of a rate."""

    half_byes: int | None = None
    zero_byes: int | None = None
    full_byes: int | None = None
    forfeit_wins: int | None = None
    forfeit_losses: int | None = None


BYES = ("half_byes", "zero_byes", "full_byes")
ABSENCES = (*BYES, "withdrawals", "late_entries")


@dataclass(frozen=True)
class Settings:
    """The generator's settings. Whatever is None comes from the preset, event by event.

    In a team event `players` counts the teams, each of `boards` players. Ratings are `ratings` if
    listed; else they fall from the top of `rating_range` by `rating_step`; else they are drawn from
    that range, evenly or, with `rating_bell` (mean, deviation), on a bell curve.

    A setting that `Counts` also has is a count if it is an `int` above 0, and else a rate.
    """

    players: Span | None = None
    rounds: Span | None = None
    system: str = registry.DEFAULT
    options: tuple[tuple[str, object], ...] = ()
    preset: Preset = Preset.STANDARD
    boards: int | None = None
    ratings: tuple[int, ...] = ()
    rating_range: Span | None = None
    rating_step: int | None = None
    rating_bell: tuple[int, int] | None = None
    even_results: bool = False
    draws: float | None = None
    forfeits: float | None = None
    unusual_results: float | None = None
    unrated_games: float | None = None
    half_byes: float | None = None
    zero_byes: float | None = None
    full_byes: float | None = None
    withdrawals: float | None = None
    late_entries: float | None = None
    scoring: Scoring | None = None
    baku: bool | None = None
    forbidden_pairs: int | None = None
    tiebreaks: tuple[str, ...] | None = None
    forfeit_wins: float | None = None
    forfeit_losses: float | None = None
    acceleration: str | None = None

    def __post_init__(self) -> None:
        _check_span("players", self.players, 2, MAX_PLAYERS)
        _check_span("rounds", self.rounds, 1, MAX_ROUNDS)
        _check_span("boards", self.boards, 1, MAX_BOARDS)
        _check_span("forbidden pairs", self.forbidden_pairs, 0, MAX_FORBIDDEN_PAIRS)
        if self.baku is not None and self.acceleration is not None:
            raise UsageError("the acceleration is set twice", "Name the method alone.")
        self._check_ratings()
        self._check_rates()
        self._check_forfeits()

    @property
    def counts(self) -> Counts:
        """The settings that are counts."""
        values = (getattr(self, name) for name in Counts._fields)
        return Counts(
            *[value if isinstance(value, int) and value > 0 else None for value in values]
        )

    def rate(self, name: str) -> float | None:
        """A setting as a rate: 0 if it is a count, and None if it is left open."""
        value: float | None = getattr(self, name, None)
        return 0 if name in Counts._fields and isinstance(value, int) and value > 0 else value

    def _check_ratings(self) -> None:
        _check_span("ratings", self.rating_range, 1, MAX_RATING)
        _check_span("the rating step", self.rating_step, 0, MAX_RATING)
        if self.ratings:
            _check_span("ratings", Span(min(self.ratings), max(self.ratings)), 0, MAX_RATING)
            _check_span("listed ratings", len(self.ratings), 2, MAX_PLAYERS)
            if self.rating_step is not None:
                raise UsageError("ratings cannot be both listed and derived by a step")

    def _check_rates(self) -> None:
        for name in *Rates._fields, *Counts._fields:
            rate = self.rate(name)
            if rate is not None and not 0 <= rate <= 1:
                cause = f"the rate of {name.replace('_', ' ')} is {rate:g}, not from 0 to 1"
                raise UsageError(cause, "Write 0.02 or 2% for one in fifty.")
        if sum(filter(None, map(self.rate, BYES))) >= 1:
            raise UsageError("the rates of byes leave nobody to pair", "Keep their sum below 1.")
        if sum(filter(None, (self.forfeits, self.unusual_results, self.unrated_games))) > 1:
            raise UsageError("forfeits, unusual results and unrated games add up to more than 1")

    def _check_forfeits(self) -> None:
        wins, losses, counts = self.forfeit_wins, self.forfeit_losses, self.counts
        if self.forfeits is not None and (wins, losses) != (None, None):
            raise UsageError(
                "forfeits are set twice", "Give either their rate, or wins and losses."
            )
        if wins is None or losses is None:
            return
        if wins and losses and bool(counts.forfeit_wins) != bool(counts.forfeit_losses):
            raise UsageError("forfeit wins and losses must both be counts, or both rates")
        if losses < wins or (counts.forfeit_losses and (losses - wins) % 2):
            raise UsageError(
                f"{wins:g} forfeit wins cannot go with {losses:g} forfeit losses",
                "Each win brings one loss, and a double forfeit two more.",
            )


def _check_span(name: str, value: Span | int | None, least: int, limit: int) -> None:
    if value is None:
        return
    span = Span.of(value)
    if span.low > span.high:
        raise UsageError(f"{name}: {span} runs backwards", f"Write {span.high}-{span.low}.")
    if span.low < least:
        raise UsageError(f"{name}: {span.low} is too few", f"Give at least {least}.")
    if span.high > limit:
        raise LimitError(f"{name}: {span.high:,} is past the limit of {limit:,}")
