"""What an event does to each player's rating (B.02 art. 8)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from trfkit import text
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.points import POINT, Points
from trfkit.model.result import RATED, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.ratings.first_rating import FirstRating, first_rating
from trfkit.ratings.k_factor import K, Listed, k_factor
from trfkit.ratings.rules import Rules, last_rated_round, rule_doubts, rules_of, warning
from trfkit.ratings.tables import SCORES, expected_score, nearest, performance

TOO_FAST = "too fast for these ratings"


class Game(NamedTuple):
    """A round with an opponent. It is rated unless `left_out` gives a reason.

    `difference` is the one that counts, after the 400-point rule. An unrated player has none.
    """

    round: int
    opponent: Player
    opponent_rating: int
    result: Result
    left_out: str = ""
    difference: int | None = None

    @property
    def score(self) -> Points:
        """1, a half or 0."""
        return SCORES.get(self.result, 0)

    @property
    def expected(self) -> Points | None:
        """The score that the table expects."""
        return None if self.difference is None else expected_score(self.difference)


@dataclass(frozen=True)
class PlayerRating:
    """A player's figures. `rating` is 0 for one who is unrated, who has `first` in place of `k`."""

    player: Player
    rating: int
    rounds: tuple[Game, ...]
    k: K | None = None
    first: FirstRating | None = None

    @property
    def games(self) -> list[Game]:
        """The rated games."""
        return [game for game in self.rounds if not game.left_out]

    @property
    def score(self) -> Points:
        """The points from the rated games."""
        return sum(game.score for game in self.games)

    @property
    def expected(self) -> Points | None:
        """The sum of the expected scores."""
        return sum(game.expected or 0 for game in self.games) if self.rating else None

    @property
    def change(self) -> int | None:
        """Art. 8.3.2: K times the score less the expected one, in hundredths of a rating point."""
        return self.k.value * (self.score - (self.expected or 0)) if self.k else None

    @property
    def average(self) -> int | None:
        """The mean rating of the opponents in the rated games."""
        ratings = [game.opponent_rating for game in self.games]
        return nearest(sum(ratings), len(ratings)) if ratings else None

    @property
    def performance(self) -> int | None:
        """The rating at which this score would be expected."""
        average = self.average
        return None if average is None else performance(average, self.score, len(self.games))

    @property
    def new_rating(self) -> int | None:
        """If this is the period's only event. Art. 8.3.4 rounds a half away from zero."""
        change = self.change
        if change is None:
            return self.first.rating if self.first and not self.first.lacks else None
        whole = nearest(abs(change), POINT)
        return self.rating + (whole if change > 0 else -whole)


@dataclass(frozen=True)
class Ratings:
    """Every player's figures, in starting order; or with `in_detail`, one player's."""

    event: Tournament = field(repr=False)
    rules: Rules
    players: tuple[PlayerRating, ...]
    findings: tuple[Finding, ...]
    in_detail: bool = False


def ratings(
    event: Tournament,
    listed: Mapping[int, Listed],
    given_k: Mapping[int, int],
    pace: str | None = None,
) -> Ratings:
    """The figures of an event. `listed` and `given_k` are by starting number."""
    rules = rules_of(event, pace)
    held = {p.number: _rating(p, listed.get(p.number), rules) for p in event.players}
    last = last_rated_round(event, held.values())
    players = []
    for player in event.players:
        rating, number = held[player.number], player.number
        rounds = _games(event, player, held, rules, last)
        figures = PlayerRating(player, rating, tuple(rounds))
        if rating:
            known = given_k.get(number), listed.get(number)
            k = k_factor(event, player, rating, len(figures.games), rules, *known)
            players.append(replace(figures, k=k))
        else:
            opponents = [game.opponent_rating for game in figures.games]
            players.append(replace(figures, first=first_rating(opponents, figures.score, rules)))
    doubts = *rule_doubts(event, rules, pace is not None), *_doubts(event, players, listed, rules)
    return Ratings(event, rules, tuple(players), doubts)


def _rating(player: Player, listed: Listed | None, rules: Rules) -> int:
    """The file's. In rapid and blitz, a standard rating stands in for a missing one (7.2.1)."""
    if player.rating >= rules.lowest_rating or (player.rating and not rules.dated):
        return player.rating
    return listed.rating if listed and rules.pace != "standard" else 0


def _games(
    event: Tournament, player: Player, held: Mapping[int, int], rules: Rules, last_rated: int
) -> list[Game]:
    own, games = held[player.number], []
    for round, cell in enumerate(player.cells, 1):
        if cell.opponent:
            other = held[cell.opponent]
            reason = _why_not_rated(cell, own, other, rules)
            if not reason and round > last_rated:
                reason = "the match was decided" if last_rated else "a match with an unrated player"
            difference = rules.difference(own, other) if own and not reason else None
            opponent = event.by_number[cell.opponent]
            games.append(Game(round, opponent, other, cell.result, reason, difference))
    return _with_one_upgrade(games, own) if rules.one_upgrade else games


def _why_not_rated(cell: Cell, own: int, other: int, rules: Rules) -> str:
    if cell.pending or cell.result is Result.ADJOURNED:
        return "no result yet"
    if cell.result not in RATED:
        return "entered as not rated" if cell.played else "not played"
    if not other:
        return "unrated opponent"
    if rules.too_fast_for(max(own, other)) and not rules.by_approval:
        return TOO_FAST
    return "600 points apart" if rules.too_far_apart(own, other) else rules.bar


def _with_one_upgrade(games: list[Game], own: int) -> list[Game]:
    """Of the games that the 400-point rule would favour, only the widest gap keeps it."""
    favoured = [g for g in games if g.difference and own - g.opponent_rating > g.difference > 0]
    others = sorted(favoured, key=lambda game: game.opponent_rating)[1:]
    return [g._replace(difference=own - g.opponent_rating) if g in others else g for g in games]


def _doubts(
    event: Tournament, players: Sequence[PlayerRating], listed: Mapping[int, Listed], rules: Rules
) -> Iterator[Finding]:
    def about(rule: str, who: list[PlayerRating], what: str, remedy: str = "") -> Iterator[Finding]:
        if who:
            numbers = tuple(each.player.number for each in who)
            message = f"{what}: {text.plural(len(numbers), 'player')} {text.first_few(numbers)}"
            yield replace(warning(event, rule, message, remedy), players=numbers)

    too_low = [each for each in players if 0 < each.player.rating < rules.lowest_rating]
    treated = "taken as unrated" if rules.dated else "used as it stands"
    what = f"a rating below {rules.lowest_rating} is not FIDE's, and is {treated}"
    yield from about("rating-too-low", too_low, what)
    differing = [
        each
        for each in players
        if each.player.number in listed and listed[each.player.number].rating != each.rating
    ]
    what = "the list has another rating than the file, whose own is used"
    yield from about("rating-differs", differing, what, "FIDE uses the list of the first day.")
    too_fast = [each for each in players if any(g.left_out == TOO_FAST for g in each.rounds)]
    what = "games are left out because the time control is too short for their ratings"
    remedy = "If it is misstated, name the kind of rating."
    yield from (
        replace(f, setting="rating-type") for f in about("too-fast", too_fast, what, remedy)
    )
    if rules.by_approval and any(rules.too_fast_for(each.rating) for each in players):
        message = "at these ratings the time control counts only if FIDE has approved the event"
        yield warning(event, "needs-approval", message, "All games are counted here.")
    if open_games := sum(g.left_out == "no result yet" for p in players for g in p.rounds) // 2:
        message = f"the figures are provisional: {text.count(open_games, 'game')} without a result"
        yield warning(event, "provisional", message)
