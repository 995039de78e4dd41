"""Where an event stands, and what is missing before it can go on."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from trfkit.event.absences import requests, withdrawals
from trfkit.event.games import Game, games_of
from trfkit.event.guards import refusal, system_of
from trfkit.model.result import EMPTY, Result
from trfkit.model.tournament import Forbidden, Tournament
from trfkit.text import count, listed, plural

_LISTED_BOARDS = 12


class Step(StrEnum):
    """What the arbiter does next."""

    PAIR = "pair"
    RESULT = "result"
    REPORT = "report"


@dataclass(frozen=True)
class EventStatus:
    """`byes` are by player and round, and leave out the absences of those who have `withdrawn`.

    `present` counts the players who would be paired in the next round.
    """

    event: Tournament
    system: str
    rounds: int | None
    missing: tuple[Game, ...]
    adjourned: tuple[Game, ...]
    byes: Mapping[int, Mapping[int, Result]]
    withdrawn: Mapping[int, int]
    forbidden: tuple[Forbidden, ...]
    present: int

    @property
    def all_paired(self) -> bool:
        """Whether no round is left to pair."""
        return self.rounds is not None and self.event.rounds_paired >= self.rounds

    @property
    def progress(self) -> str:
        """A clause on the latest round."""
        done = self.event.rounds_paired
        if self.missing:
            round = self.missing[0].round
            boards = [str(game.board) for game in self.missing if game.round == round]
            lack = f"round {round} lacks {count(len(boards), 'result')}"
            if len(boards) > _LISTED_BOARDS:
                return lack
            return f"{lack}: {plural(len(boards), 'board')} {listed(boards)}"
        if not done:
            return "no round is paired yet"
        if not self.all_paired:
            return f"round {done} is complete"
        if self.adjourned:
            return f"the report must wait for {count(len(self.adjourned), 'adjourned game')}"
        return f"round {done} is complete, and was the last"

    @property
    def next(self) -> Step:
        """An adjourned game pairs as a draw, so it holds up only the report."""
        if self.missing or (self.all_paired and self.adjourned):
            return Step.RESULT
        return Step.REPORT if self.all_paired else Step.PAIR


def status_of(event: Tournament) -> EventStatus:
    """The state of an individual event."""
    system, withdrawn, done = system_of(event), withdrawals(event), event.rounds_paired
    byes = {
        number: {r: bye for r, bye in rounds.items() if r < withdrawn.get(number, r + 1)}
        for number, rounds in requests(event).items()
    }
    return EventStatus(
        event,
        system.name,
        system.fixed_rounds(len(event.players)) or event.total_rounds,
        _games_with(event, Result.BLANK),
        _games_with(event, Result.ADJOURNED),
        {number: rounds for number, rounds in byes.items() if rounds},
        withdrawn,
        tuple(group for group in event.forbidden if (group.last_round or done + 1) > done),
        event.column(done + 1).count(EMPTY),
    )


def require_round_due(event: Tournament) -> None:
    """The next round can be paired."""
    status = status_of(event)
    if status.missing:
        remedy = "Enter them, or take the round back."
        raise refusal(event, status.progress, remedy, "event result:")
    if status.next is not Step.PAIR:
        cause = f"the event is over: all {status.rounds} rounds are paired"
        raise refusal(event, cause, "Write the report, or add a round.", "event set: rounds")


def require_final(event: Tournament, unfinished: bool = False) -> None:
    """No rating report while a game is open; nor, unless `unfinished`, before the last round."""
    status = status_of(event)
    for game in (*status.missing, *status.adjourned):
        cause = f"{game} of round {game.round} has no final result"
        raise refusal(event, cause, "The event's status lists the open games.", "event status:")
    if not event.rounds_paired or (status.rounds and not status.all_paired and not unfinished):
        cause = f"{event.rounds_paired} of {status.rounds or 'the'} rounds are played"
        if not event.rounds_paired:
            raise refusal(event, cause)
        raise refusal(event, cause, "A long event can send a monthly report.", "unfinished")


def _games_with(event: Tournament, result: Result) -> tuple[Game, ...]:
    rounds = {
        round
        for player in event.players
        for round, cell in enumerate(player.cells, 1)
        if cell.opponent and cell.result is result
    }
    games = (game for round in sorted(rounds) for game in games_of(event, round))
    return tuple(game for game in games if result in game.outcome)
