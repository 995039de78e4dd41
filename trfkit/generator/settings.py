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


ABSENCES = ("half_byes", "zero_byes", "full_byes", "withdrawals", "late_entries")


@dataclass(frozen=True)
class Settings:
    """The generator's settings. Whatever is None comes from the preset, event by event.

    In a team event `players` counts the teams, each of `boards` players. Ratings are `ratings` if
    listed; else they fall from the top of `rating_range` by `rating_step`; else they are drawn from
    that range, evenly or, with `rating_bell` (mean, deviation), on a bell curve.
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

    def __post_init__(self) -> None:
        _check_span("players", self.players, 2, MAX_PLAYERS)
        _check_span("rounds", self.rounds, 1, MAX_ROUNDS)
        _check_span("boards", self.boards, 1, MAX_BOARDS)
        _check_span("forbidden pairs", self.forbidden_pairs, 0, MAX_FORBIDDEN_PAIRS)
        self._check_ratings()
        self._check_rates()

    def _check_ratings(self) -> None:
        _check_span("ratings", self.rating_range, 1, MAX_RATING)
        _check_span("the rating step", self.rating_step, 0, MAX_RATING)
        if self.ratings:
            _check_span("ratings", Span(min(self.ratings), max(self.ratings)), 0, MAX_RATING)
            _check_span("listed ratings", len(self.ratings), 2, MAX_PLAYERS)
            if self.rating_step is not None:
                raise UsageError("ratings cannot be both listed and derived by a step")

    def _check_rates(self) -> None:
        for name in Rates._fields:
            rate = getattr(self, name)
            if rate is not None and not 0 <= rate <= 1:
                cause = f"the rate of {name.replace('_', ' ')} is {rate:g}, not from 0 to 1"
                raise UsageError(cause, "Write 0.02 or 2% for one in fifty.")
        if sum(filter(None, (self.half_byes, self.zero_byes, self.full_byes))) >= 1:
            raise UsageError("the rates of byes leave nobody to pair", "Keep their sum below 1.")
        if sum(filter(None, (self.forfeits, self.unusual_results, self.unrated_games))) > 1:
            raise UsageError("forfeits, unusual results and unrated games add up to more than 1")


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
