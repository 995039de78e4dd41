"""What is left to chance in an event: ratings, absences and the results of games."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from random import Random

from trfkit.generator.plan import Plan
from trfkit.generator.settings import Counts, Settings
from trfkit.model.errors import UsageError
from trfkit.model.result import Cell, Result
from trfkit.model.tournament import Forbidden
from trfkit.ratings.tables import expected_score

Outcome = tuple[Result, Result]  # White's result, and Black's

UNRATED_STRENGTH = 1400

_WHITE_WINS = Result.WIN, Result.LOSS
_DRAW = Result.DRAW, Result.DRAW
_BLACK_WINS = Result.LOSS, Result.WIN
_UNRATED = {
    _WHITE_WINS: (Result.UNRATED_WIN, Result.UNRATED_LOSS),
    _DRAW: (Result.UNRATED_DRAW, Result.UNRATED_DRAW),
    _BLACK_WINS: (Result.UNRATED_LOSS, Result.UNRATED_WIN),
}
_ONE_FORFEITS = (Result.FORFEIT_WIN, Result.FORFEIT_LOSS), (Result.FORFEIT_LOSS, Result.FORFEIT_WIN)
_BOTH_FORFEIT = Result.FORFEIT_LOSS, Result.FORFEIT_LOSS
_UNUSUAL = (Result.DRAW, Result.LOSS), (Result.LOSS, Result.DRAW), (Result.LOSS, Result.LOSS)

ABSENT = Cell(0, None, Result.ZERO_BYE)
_HALF_BYE = Cell(0, None, Result.HALF_BYE)
_FULL_BYE = Cell(0, None, Result.FULL_BYE)

_expected_score = cache(expected_score)


@cache
def player_name(number: int) -> str:
    """Padded, so that the order of names is that of starting numbers."""
    return f"Player {number:04}"


def draw_ratings(settings: Settings, plan: Plan, rng: Random) -> list[int]:
    """Every player's rating, the highest first."""
    count, (low, high) = plan.entrants * plan.boards, plan.rating_range
    if settings.ratings:
        ratings = list(settings.ratings)
    elif settings.rating_step is not None:
        ratings = [max(low, high - place * settings.rating_step) for place in range(count)]
    elif settings.rating_bell:
        drawn = (round(rng.gauss(*settings.rating_bell)) for _ in range(count))
        ratings = [r if low <= r <= high else rng.randint(low, high) for r in drawn]
    else:
        ratings = [low + int(rng.random() * (high + 1 - low)) for _ in range(count)]
    return sorted(ratings, reverse=True)


def draw_forbidden(plan: Plan, rng: Random) -> tuple[Forbidden, ...]:
    """Different pairs of entrants who may not meet."""
    pairs: set[tuple[int, ...]] = set()
    while len(pairs) < plan.forbidden_pairs:
        pairs.add(tuple(sorted(rng.sample(range(1, plan.entrants + 1), 2))))
    return tuple(map(Forbidden, sorted(pairs)))


class Attendance:
    """Who is away in which round. At least two are always there."""

    def __init__(self, plan: Plan, rng: Random) -> None:
        rates, self._rng = plan.rates, rng
        self._numbers = range(1, plan.entrants + 1)
        self._limits = tuple(accumulate((rates.half_byes, rates.zero_byes, rates.full_byes)))
        self._stays: dict[int, range] = {}  # of those who come late or leave early
        if plan.rounds > 1 and (rates.late_entries or rates.withdrawals):
            for number in self._numbers:
                first, last = 1, plan.rounds
                if rng.random() < rates.late_entries:
                    first = rng.randint(2, max(2, plan.rounds // 2))
                if rng.random() < rates.withdrawals and first < last:
                    last = rng.randint(first, last - 1)
                if last - first + 1 < plan.rounds:
                    self._stays[number] = range(first, last + 1)
        self._drawn: dict[int, dict[int, Cell]] = {}
        if any(plan.counts):
            self._drawn = {round: self._draw(round) for round in range(1, plan.rounds + 1)}
            self._add_exactly(plan.counts)

    @property
    def pairs(self) -> int:
        """How many pairs the whole event has. It is known beforehand only if counts are set."""
        return sum((len(self._numbers) - len(away)) // 2 for away in self._drawn.values())

    def away(self, round: int) -> dict[int, Cell]:
        """The cells of those who are not paired in a round, by starting number."""
        return self._drawn[round] if self._drawn else self._draw(round)

    def _add_exactly(self, counts: Counts) -> None:
        free: list[tuple[int, int]] = []
        for round, away in self._drawn.items():
            present = [number for number in self._numbers if number not in away]
            free += [(round, number) for number in self._rng.sample(present, len(present) - 2)]
        wanted = {
            _HALF_BYE: counts.half_byes,
            ABSENT: counts.zero_byes,
            _FULL_BYE: counts.full_byes,
        }
        if sum(filter(None, wanted.values())) > len(free):
            raise _too_many("byes", f"has room for {len(free)}")
        byes = [cell for cell, count in wanted.items() for _ in range(count or 0)]
        for (round, number), cell in zip(self._rng.sample(free, len(byes)), byes):
            self._drawn[round][number] = cell

    def _draw(self, round: int) -> dict[int, Cell]:
        random, (half, zero, any_bye) = self._rng.random, self._limits
        away = {
            number: _HALF_BYE if luck < half else ABSENT if luck < zero else _FULL_BYE
            for number in (self._numbers if any_bye else ())
            if (luck := random()) < any_bye
        }
        for number, stay in self._stays.items():
            if round not in stay:
                away[number] = ABSENT
        while len(away) > len(self._numbers) - 2:
            del away[self._rng.choice(list(away))]
        return away


@lru_cache(maxsize=8)
def _thresholds(draws: float) -> list[tuple[float, float]]:
    """For each expected score in hundredths: the chance to win, and the chance not to lose.

    Draws thin out as the gap grows, and come equally out of wins and losses, so that the expected
    score stays that of the table.
    """
    table = []
    for hundredths in range(101):
        score = hundredths / 100
        half_of_draws = min(2 * draws * score * (1 - score), score, 1 - score)
        table.append((score - half_of_draws, score + half_of_draws))
    return table


class Games:
    """Results by FIDE's rating table (B.02 art. 8.1.2). White has no advantage."""

    def __init__(self, plan: Plan, ratings: list[int], even: bool, rng: Random) -> None:
        rates, self._rng = plan.rates, rng
        self._strength = [0] + [0 if even else r or UNRATED_STRENGTH for r in ratings]
        self._thresholds = _thresholds(rates.draws)
        self._doubles = rates.double_forfeits
        self._set_aside: Iterator[Outcome | None] = iter(())
        self._forfeit, self._unusual, self._irregular = accumulate(
            (rates.forfeits, rates.unusual_results, rates.unrated_games)
        )

    def forfeit_exactly(self, counts: Counts, games: int) -> None:
        """Choose which of the event's games, in the order of their play, are forfeited."""
        wins, losses = counts.forfeit_wins or 0, counts.forfeit_losses or 0
        forfeits = [self._rng.choice(_ONE_FORFEITS) for _ in range(min(wins, games + 1))]
        forfeits += [_BOTH_FORFEIT] * min((losses - wins) // 2, games + 1)
        if len(forfeits) > games:
            raise _too_many("forfeits", f"has {games} games")
        outcomes: list[Outcome | None] = [*forfeits, *[None] * (games - len(forfeits))]
        self._rng.shuffle(outcomes)
        self._set_aside = iter(outcomes)

    def play(self, white: int, black: int) -> Outcome:
        """The result of the game between the players with these starting numbers."""
        if forfeit := next(self._set_aside, None):
            return forfeit
        random, strength = self._rng.random, self._strength
        win, no_loss = self._thresholds[_expected_score(strength[white] - strength[black])]
        luck = random()
        outcome = _WHITE_WINS if luck < win else _DRAW if luck < no_loss else _BLACK_WINS
        mishap = random()
        if mishap >= self._irregular:
            return outcome
        if mishap < self._forfeit:
            return self.forfeit()
        return self._rng.choice(_UNUSUAL) if mishap < self._unusual else _UNRATED[outcome]

    def team_stays_away(self) -> bool:
        """Whole matches are forfeited half as often as single boards."""
        return self._rng.random() < self._forfeit / 2

    def forfeit(self) -> Outcome:
        """Either side is as likely to stay away; now and then both do."""
        luck = self._rng.random()
        if luck < self._doubles:
            return _BOTH_FORFEIT
        return _ONE_FORFEITS[0 if luck < (1 + self._doubles) / 2 else 1]


def _too_many(what: str, room: str) -> UsageError:
    cause = f"more {what} are asked for than fit into an event that {room}"
    return UsageError(cause, "Ask for fewer, or for more players or rounds.")
