"""What the event as a whole means for norms: its kind, exemptions, and what rules them out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from trfkit.model.dates import began_before, parse_date
from trfkit.model.declaration import Declaration, Structure
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.player import Player
from trfkit.model.result import Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.ratings.norms.requirements import TITLES, Shortfall, federation_of, title_of
from trfkit.ratings.rules import PRESENT_TEXT, clocks_of, lasts_over_a_month, most_rounds_a_day

TEXT_BEGINS = date(2024, 1, 1)
USUAL_GAMES = 9
EXEMPTIONS = {
    "1.4.3a": "the final of a national championship",
    "1.4.3b": "a national team championship",
    "1.4.3c": "a zonal or sub-zonal",
    "1.4.3d": "a Swiss with enough foreign players",
    "1.4.3": "exempt for all its players",
}
_EXEMPTION_WORDS = {
    "national": "1.4.3a",
    "nationalteam": "1.4.3b",
    "team": "1.4.3b",
    "zonal": "1.4.3c",
    "subzonal": "1.4.3c",
    "swiss": "1.4.3d",
}
_FOR_THE_HOST_ONLY = "1.4.3a", "1.4.3b"
CHAMPIONSHIPS = {"team": 7, "world-cup": 8}  # art. 1.4.1b: the fewest games

_LEAST_MINUTES = 120
_MOST_ROUNDS_A_DAY = 2
_FEWEST_IN_ROUND_ROBIN = 6
_LARGE_SWISS, _LARGE_SWISS_AVERAGE = 40, 2000


class Foreigners(NamedTuple):
    """Art. 1.4.3d: rated players not of the host federation, at their fewest in any round."""

    players: int
    federations: int
    titled: int

    @property
    def enough(self) -> bool:
        """Whether they exempt everyone from the tests of federations."""
        return all(have >= least for have, least in zip(self, FOREIGNERS_NEEDED))


FOREIGNERS_NEEDED = Foreigners(20, 3, 10)


@dataclass(frozen=True)
class Circumstances:
    """An event, with the exemption and the kind of championship that the user states."""

    event: Tournament = field(repr=False)
    stated_exemption: str = ""
    championship: str = ""

    def __post_init__(self) -> None:
        for given, known in (self.stated_exemption, EXEMPTIONS), (self.championship, CHAMPIONSHIPS):
            if given and given not in known:
                raise UsageError(f"'{given}' is not known", f"Choose one of: {', '.join(known)}.")
        if self.stated_exemption in _FOR_THE_HOST_ONLY and not self.host:
            cause = f"{self.stated_exemption} is for players of the host, and the file names none"
            remedy = "Give the federation's three letters in record 032."
            raise InvalidInputError(cause, remedy, self.event.file)

    @cached_property
    def host(self) -> str:
        """The federation of record 032, if it is given by its code."""
        code = self.event.federation.strip().upper()
        return code if len(code) == len("FID") else ""

    @cached_property
    def structure(self) -> Structure:
        """As declared. An undeclared event in which all have met all is a round robin."""
        declaration, players = Declaration.of(self.event), self.event.players
        if declaration.text or len(players) < 3:
            return declaration.structure
        met = ({cell.opponent for cell in player.cells} - {0} for player in players)
        all_met = all(len(opponents) == len(players) - 1 for opponents in met)
        return Structure.ROUND_ROBIN if all_met else Structure.SWISS

    @property
    def round_robin(self) -> bool:
        """Whether each plays each, players or teams."""
        return self.structure is Structure.ROUND_ROBIN

    @property
    def fixed_pairings(self) -> bool:
        """Art. 1.4.1e: then a norm must use every round."""
        return self.round_robin or Declaration.of(self.event).has_schedule

    @cached_property
    def rounds(self) -> int:
        """Of the whole event, as far as the file tells."""
        event, scheduled = self.event, 0
        if self.round_robin and not event.is_team_event:
            size = len(event.players)
            scheduled = (Declaration.of(event).cycles or 1) * (size if size % 2 else size - 1)
        return max(event.total_rounds or scheduled, event.rounds_paired)

    @cached_property
    def finished(self) -> bool:
        """Whether every round is paired, and every game has its result."""
        cells = (cell for player in self.event.players for cell in player.cells)
        return self.event.rounds_paired == self.rounds and not any(map(is_open, cells))

    @property
    def fewest_games(self) -> int:
        """Art. 1.4.1a and b."""
        short = self.championship and self.rounds <= USUAL_GAMES
        if short or self.championship == "world-cup":
            return CHAMPIONSHIPS[self.championship]
        return USUAL_GAMES

    @cached_property
    def _regulars_by_round(self) -> list[list[Player]]:
        """Those present in each round, of the players who miss one round at most."""
        rounds = range(1, self.event.rounds_paired + 1)
        regulars = [
            player
            for player in self.event.players
            if sum(_misses(player.cell(round)) for round in rounds) <= 1
        ]
        return [[each for each in regulars if _is_present(each.cell(round))] for round in rounds]

    @cached_property
    def foreigners(self) -> Foreigners | None:
        """The count of art. 1.4.3d. None if this is no Swiss, or the host is not known."""
        if self.structure is not Structure.SWISS or not self.host or not self.event.rounds_paired:
            return None
        counts = []
        for present in self._regulars_by_round:
            guests = [p for p in present if p.rating and federation_of(p) not in ("", self.host)]
            titled = sum(title_of(guest) in TITLES[-1].qualifying for guest in guests)
            counts.append((len(guests), len({*map(federation_of, guests)}), titled))
        return Foreigners(*map(min, zip(*counts)))

    @cached_property
    def large_swiss(self) -> bool:
        """Art. 1.5.6: an individual Swiss with 40 players in every round, who average 2000."""
        if self.structure is not Structure.SWISS or self.event.is_team_event:
            return False
        ratings = (sorted(p.rating for p in present) for present in self._regulars_by_round)
        least = _LARGE_SWISS * _LARGE_SWISS_AVERAGE
        return bool(self._regulars_by_round) and all(
            len(each) >= _LARGE_SWISS and sum(each[-_LARGE_SWISS:]) >= least for each in ratings
        )

    def exemption_for(self, player: Player) -> str:
        """The article that frees a player from the tests of federations, if any does."""
        if self.foreigners and self.foreigners.enough:
            return "1.4.3d"
        if self.stated_exemption in _FOR_THE_HOST_ONLY and federation_of(player) != self.host:
            return ""
        return self.stated_exemption

    @cached_property
    def rounds_a_day(self) -> list[int]:
        """For each day of play, if record 132 dates every round."""
        days = [parse_date(text, year_first=True) for text in self.event.round_dates]
        return list(Counter(days).values()) if all(days) else []

    @cached_property
    def bars(self) -> tuple[Shortfall, ...]:
        """What the file shows that rules out every norm."""
        return tuple(self._bars())

    def _bars(self) -> Iterator[Shortfall]:
        event, clocks = self.event, clocks_of(self.event)
        busiest = max(self.rounds_a_day, default=0)
        if clocks and clocks[0] != clocks[-1]:
            yield Shortfall("1.1.3", "White and Black have different times")
        elif clocks and (minutes := clocks[0].seconds // 60) < _LEAST_MINUTES:
            yield Shortfall("1.1.3", f"60 moves take {minutes} minutes each, and a norm needs 120")
        if busiest > _MOST_ROUNDS_A_DAY:
            yield Shortfall("1.1.3", f"a day has {busiest} rounds, and 2 are allowed")
        elif clocks and busiest > most_rounds_a_day(clocks[0]):
            yield Shortfall("1.1.2", "a day has more than 12 hours of play")
        between_sides = self.structure in (Structure.SCHEVENINGEN, Structure.SCHILLER)
        if between_sides and not began_before(event, PRESENT_TEXT):
            yield Shortfall("1.4.2", f"a {self.structure.title()} event gives no norms")
        if self.round_robin and len(event.players) < _FEWEST_IN_ROUND_ROBIN:
            yield Shortfall("1.4.5", "a double round robin needs 6 players")

    def conditions(self) -> Iterator[str]:
        """What every norm of the event needs, and the file cannot tell."""
        yield "The event was registered 30 days ahead, and is rated as standard (1.1.1)."
        yield "The chief arbiter is an IA or FA, and no arbiter plays (1.1.5, 1.1.6)."
        yield "No game was adjudicated, and no pairing was changed to help a player (1.4.2)."
        if lasts_over_a_month(self.event):
            yield "Each opponent's rating and title are those of the day of the game (1.1.4)."
        else:
            yield "The ratings and titles in the file are FIDE's on the first day (1.4.6)."
        if not clocks_of(self.event):
            yield "Each player has at least 120 minutes for 60 moves (1.1.3)."
        if not self.rounds_a_day:
            yield "No day has more than 2 rounds or 12 hours of play (1.1.2, 1.1.3)."
        cycles = Declaration.of(self.event).cycles or 1
        if self.structure in (Structure.DOUBLE_SWISS, Structure.OTHER) or cycles > 2:
            yield "The Qualification Commission approved this format beforehand (1.4.2)."
        if self.foreigners and self.foreigners.enough and not self.finished:
            yield "For the exemption, the foreign players also play the games left (1.4.3d)."
        if self.stated_exemption:
            yield f"The event is {EXEMPTIONS[self.stated_exemption]} ({self.stated_exemption})."
        if self.championship:
            yield f"The event is a championship in which {self.fewest_games} games do (1.4.1b)."


def exemption_named(name: str) -> str | None:
    """The article that is meant by `1.4.3(c)`, `c` or `zonal`. None if it names no exemption."""
    plain = re.sub(r"[\W_]|championship", "", name.lower())
    articles = {article.replace(".", ""): article for article in EXEMPTIONS}
    return articles.get(plain) or articles.get(f"143{plain}") or _EXEMPTION_WORDS.get(plain)


def is_open(cell: Cell) -> bool:
    """Whether a game's result is still to come."""
    return cell.pending or cell.result is Result.ADJOURNED


def _is_present(cell: Cell) -> bool:
    return cell.played or cell.pending or cell.result is Result.PAIRING_BYE


def _misses(cell: Cell) -> bool:
    return not _is_present(cell) and cell.result is not Result.FORFEIT_WIN
