"""What a set of games must show for a norm: the mix of opponents, and the performance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from trfkit import text
from trfkit.model.player import Player
from trfkit.model.points import HALF, POINT, Points, short_points
from trfkit.ratings.tables import nearest, performance

TITLE_HOLDERS = "GM", "IM", "WGM", "WIM", "FM", "WFM"
UNRATED = 1400
FEWEST_FEDERATIONS = 2
_LEAST_PERCENTAGE = 35
_NO_FEDERATION = "", "FID"


class Title(NamedTuple):
    """A title's thresholds (art. 1.4.5 to 1.4.8). Whoever has a `qualifying` one needs no norm."""

    name: str
    performance: int
    average: int
    floor: int
    qualifying: tuple[str, ...]

    @property
    def for_women(self) -> bool:
        """Whether only women can gain it."""
        return self.name.startswith("W")


TITLES = (
    Title("GM", 2600, 2380, 2200, ("GM",)),
    Title("IM", 2450, 2230, 2050, ("GM", "IM")),
    Title("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM")),
    Title("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM")),
)


class Game(NamedTuple):
    """A game that can count for a norm."""

    round: int
    opponent: Player
    score: Points

    @property
    def rating(self) -> int:
        """Art. 1.4.6d: an unrated opponent counts as 1400."""
        return max(self.opponent.rating, UNRATED)


class Shortfall(NamedTuple):
    """A requirement that is not met."""

    article: str
    text: str


def federation_of(player: Player) -> str:
    """Empty for one who plays under FIDE's flag, which is no federation."""
    federation = player.federation.upper()
    return "" if federation in _NO_FEDERATION else federation


def title_of(player: Player) -> str:
    """In capitals."""
    return player.title.upper()


def fewest_title_holders(games: int) -> int:
    """Art. 1.4.5a: half, rounded up."""
    return (games + 1) // 2


def fewest_qualifying(games: int) -> int:
    """Art. 1.4.5b to e: a third, rounded up, and at least 3."""
    return max((games + 2) // 3, 3)


def most_from(federation: str, own: str, games: int) -> int:
    """Art. 1.4.4: three fifths from the player's federation, two thirds from any other."""
    return 3 * games // 5 if federation == own else 2 * games // 3


def score_needed(title: Title, average: int, games: int) -> Points | None:
    """Art. 1.4.8: the least score that gives the performance. None if the average is too low."""
    if average < title.average:
        return None
    return next(
        score
        for score in range(0, POINT * games + 1, HALF)
        if nearest(score, games) >= _LEAST_PERCENTAGE
        and performance(average, score, games) >= title.performance
    )


@dataclass(frozen=True)
class Tally:
    """One or more games of a player of the federation `own`, measured against a title."""

    title: Title
    own: str
    games: Sequence[Game]

    @cached_property
    def raised(self) -> Game | None:
        """Art. 1.4.6c: the lowest opponent, and no other, is raised to the floor."""
        lowest = min(self.games, key=lambda game: game.rating)
        return lowest if lowest.rating < self.title.floor else None

    @cached_property
    def rating_sum(self) -> int:
        """Of the opponents, after the floor."""
        gain = self.title.floor - self.raised.rating if self.raised else 0
        return sum(game.rating for game in self.games) + gain

    @property
    def average(self) -> int:
        """Art. 1.4.7."""
        return nearest(self.rating_sum, len(self.games))

    @property
    def score(self) -> Points:
        """In these games."""
        return sum(game.score for game in self.games)

    @property
    def performance(self) -> int:
        """Art. 1.4.8."""
        return performance(self.average, self.score, len(self.games))

    @property
    def score_needed(self) -> Points | None:
        """Against these opponents; None if their average is too low for any score."""
        return score_needed(self.title, self.average, len(self.games))

    @property
    def federations(self) -> Counter[str]:
        """The games against each federation."""
        return Counter(filter(None, (federation_of(game.opponent) for game in self.games)))

    def holders(self, titles: Sequence[str]) -> int:
        """The games against holders of these titles."""
        return sum(title_of(game.opponent) in titles for game in self.games)

    def passes(self, exempt: bool) -> bool:
        """Whether these games meet every requirement but that of their number."""
        return not any(self.performance_shortfalls()) and not any(self.mix_shortfalls(exempt))

    def performance_shortfalls(self) -> Iterator[Shortfall]:
        """Art. 1.4.8."""
        needed = self.score_needed
        if needed is None:
            words = f"the opponents average {self.average}, and {self.title.average} is needed"
            yield Shortfall("1.4.8", words)
        elif self.score < needed:
            scored, games = short_points(self.score), len(self.games)
            yield Shortfall(
                "1.4.8", f"scored {scored} of {games}, and needed {short_points(needed)}"
            )

    def mix_shortfalls(self, exempt: bool) -> Iterator[Shortfall]:
        """Art. 1.4.3 to 1.4.5. An exemption lifts the tests of federations."""
        games, qualifying = len(self.games), self.title.qualifying
        if (held := self.holders(TITLE_HOLDERS)) < (least := fewest_title_holders(games)):
            yield Shortfall("1.4.5", f"met {text.count(held, 'title holder')}, and needed {least}")
        if (held := self.holders(qualifying)) < (least := fewest_qualifying(games)):
            titles = text.listed(qualifying, "or")
            yield Shortfall("1.4.5", f"met {held} with the title {titles}, and needed {least}")
        if exempt:
            return
        federations = self.federations
        if (others := len(federations.keys() - {self.own})) < FEWEST_FEDERATIONS:
            met = text.count(others, "other federation")
            yield Shortfall("1.4.3", f"met {met}, and needed {FEWEST_FEDERATIONS}")
        for federation, count in federations.items():
            if count > (most := most_from(federation, self.own, games)):
                yield Shortfall("1.4.4", f"met {count} from {federation}, and {most} are allowed")
