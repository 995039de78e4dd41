"""The report under inspection, and what a rule says about it."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from trfkit.linter.gravity import MISSING
from trfkit.model.dates import EventDates
from trfkit.model.finding import Severity
from trfkit.model.player import Player
from trfkit.model.result import RATED
from trfkit.model.time_control import TimeControl, from_code
from trfkit.pairing.system import System
from trfkit.ratings.rules import Rules, clocks_of, rules_of
from trfkit.sheets.rating_list import RatingList
from trfkit.standings.regulations import system_of
from trfkit.trf.source import TrfSource

# Not 142, 310 and the like: programs put those in older files, and converting a file adds them.
_TRF26_CODES = ("172", "182", "192", "202", "212", "222")


class Fault(NamedTuple):
    """One breach of a rule: on a line, or on that of a record, or else of its first player."""

    message: str
    record: str = ""
    players: tuple[int, ...] = ()
    round: int | None = None
    line: int | None = None
    kind: str = ""


def of_player(player: Player, complaint: str, round: int | None = None) -> Fault:
    """A fault on a player's line."""
    return Fault(f"{who(player)} {complaint}", players=(player.number,), round=round)


def lacks(player: Player, detail: str) -> Fault:
    """A fault for a detail that is absent, where its rule also finds wrong ones."""
    return of_player(player, f"has no {detail}")._replace(kind=MISSING)


def who(player: Player) -> str:
    """A player, in a sentence."""
    return f"{player.name} ({player.number})" if player.name else f"player {player.number}"


class Report:
    """A file as it was read, with what several rules want to know of it."""

    def __init__(self, source: TrfSource, rating_list: RatingList | None = None) -> None:
        self.source, self.event, self.rating_list = source, source.event, rating_list
        self.dates = EventDates(self.event)

    @cached_property
    def is_valid(self) -> bool:
        """Whether all of the file could be read, and it does not contradict itself."""
        return all(found.severity is not Severity.ERROR for found in self.source.every_finding)

    @cached_property
    def is_trf26(self) -> bool:
        """No record states the version, so one that only TRF26 has stands for it."""
        return not self.source.records.keys().isdisjoint(_TRF26_CODES)

    @cached_property
    def system(self) -> System | None:
        """The pairing system, if trfkit has it."""
        return system_of(self.event, None)

    @cached_property
    def start(self) -> set[date]:
        """Every reading of the first day."""
        return self.dates.days(self.event.start_date)

    @cached_property
    def end(self) -> set[date]:
        """Every reading of the last day."""
        return self.dates.days(self.event.end_date)

    @cached_property
    def rules(self) -> Rules:
        """The rating regulations of the event's date and speed."""
        return rules_of(self.event)

    @cached_property
    def clocks(self) -> Sequence[TimeControl]:
        """The time control, or one for each colour; none if it cannot be read."""
        return clocks_of(self.event)

    @property
    def pace(self) -> str:
        """`standard`, `rapid` or `blitz`; empty if the file does not tell."""
        return self.clocks[0].pace if self.clocks else ""

    @property
    def clock_record(self) -> str:
        """The record that gives the time control."""
        return "222" if from_code(self.event.time_code) else "122"

    @cached_property
    def rated_games(self) -> list[tuple[int, Player, Player]]:
        """The round and the two players of each game with the result 1, = or 0."""
        by_number = self.event.by_number
        return [
            (round, player, by_number[cell.opponent])
            for player in self.event.players
            for round, cell in enumerate(player.cells, 1)
            if cell.result in RATED and player.number < cell.opponent and cell.opponent in by_number
        ]
