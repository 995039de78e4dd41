"""The best choice of a player's games for a norm (B.01 art. 1.4.1)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from trfkit.model.errors import LimitError
from trfkit.model.points import POINT
from trfkit.ratings.norms.circumstances import USUAL_GAMES, Circumstances
from trfkit.ratings.norms.record import Record
from trfkit.ratings.norms.requirements import (
    FEWEST_FEDERATIONS,
    TITLE_HOLDERS,
    Game,
    Tally,
    Title,
    federation_of,
    fewest_qualifying,
    fewest_title_holders,
    most_from,
)

CONCESSIONS = {
    "1.4.1b": "fewer games in a championship",
    "1.4.1c": "8 games and a forfeit win or the bye",
    "1.4.1e": "later rounds ignored",
    "1.4.1f": "wins ignored",
    "1.4.2c": "the last round's forfeit taken as a loss",
}
_MOST_CHOICES = 50_000  # of wins, for one player and one length: more than 17 rounds can need


class Choice(NamedTuple):
    """Games that meet the requirements, and the articles that allow choosing them."""

    tally: Tally
    concessions: tuple[str, ...]


def best_choice(
    record: Record, title: Title, own: str, exempt: bool, circumstances: Circumstances
) -> Choice | None:
    """The longest that passes; one that leans on the last round's forfeit only if no other does."""
    if circumstances.fixed_pairings and record.games_left:
        return None
    choices = _choices(record, Tally(title, own, record.games), exempt, circumstances)
    return next((choice for choice in choices if choice.tally.passes(exempt)), None)


def _choices(
    record: Record, played: Tally, exempt: bool, circumstances: Circumstances
) -> Iterator[Choice]:
    title, own, games = played.title, played.own, record.games
    fewest, fixed = circumstances.fewest_games, circumstances.fixed_pairings
    if record.free_point and len(games) == USUAL_GAMES - 1 < fewest:
        yield Choice(played, ("1.4.1c",))
    # With fixed pairings wins may be ignored only if the whole field has the right mix.
    may_ignore = not fixed or not any(played.mix_shortfalls(exempt))
    for length in range(len(games), fewest - 1, -1):
        for end in [len(games)] if fixed else range(length, len(games) + 1):
            if end == length or may_ignore:
                used = {
                    "1.4.1b": length < USUAL_GAMES,
                    "1.4.1e": end < len(games) or record.games_left > 0,
                    "1.4.1f": length < end,
                }
                concessions = tuple(article for article in used if used[article])
                for tally in _ignoring_wins(Tally(title, own, games[:end]), length, exempt):
                    yield Choice(tally, concessions)
    if record.last_forfeit:
        supposed = Tally(title, own, (*games, record.last_forfeit))
        may_ignore = not fixed or not any(supposed.mix_shortfalls(exempt))
        for length in range(len(games) + 1, fewest - 1, -1):
            if length > len(games) or may_ignore:
                concessions = ("1.4.2c",) if length > len(games) else ("1.4.2c", "1.4.1f")
                for tally in _ignoring_wins(supposed, length, exempt):
                    yield Choice(tally, concessions)


def _ignoring_wins(whole: Tally, length: int, exempt: bool) -> Iterator[Tally]:
    """Every way to come down to `length` games by leaving out wins, if any of them can pass."""
    wins = sorted((g for g in whole.games if g.score == POINT), key=lambda game: -game.rating)
    others = [game for game in whole.games if game.score != POINT]
    kept = length - len(others)
    if kept < 0:
        return

    def tally(games: Sequence[Game]) -> Tally:
        return Tally(whole.title, whole.own, tuple(sorted(games, key=lambda game: game.round)))

    best_rated = tally([*others, *wins[:kept]])
    if any(best_rated.performance_shortfalls()):
        return
    if not _mix_is_possible(tally(others), tally(wins), kept, exempt):
        return
    choices = combinations(wins, kept)
    yield from (tally([*others, *chosen]) for chosen in islice(choices, _MOST_CHOICES))
    if next(choices, None):
        cause = f"a player's {len(wins)} wins can be chosen in too many ways to look for a norm"
        raise LimitError(cause, "Work this norm out by hand.")


def _mix_is_possible(others: Tally, wins: Tally, kept: int, exempt: bool) -> bool:
    """Whether each test of the mix, taken alone, can be met with `kept` of the wins."""
    length = len(others.games) + kept
    needs = (TITLE_HOLDERS, fewest_title_holders), (others.title.qualifying, fewest_qualifying)
    for titles, fewest in needs:
        if others.holders(titles) + min(wins.holders(titles), kept) < fewest(length):
            return False
    if exempt:
        return True
    fixed, optional = others.federations, wins.federations
    if len((fixed + optional).keys() - {others.own}) < FEWEST_FEDERATIONS:
        return False
    room = {name: most_from(name, others.own, length) - fixed[name] for name in fixed + optional}
    flagless = sum(not federation_of(game.opponent) for game in wins.games)
    usable = flagless + sum(min(count, room[name]) for name, count in optional.items())
    return min(room.values()) >= 0 and usable >= kept
