"""Where an event stands, and what is missing before it can go on."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from trfkit.event.absences import no_shows, requests, withdrawals
from trfkit.event.games import Game, open_games
from trfkit.event.guards import entrants, known_system, refusal, round_of, system_of, with_warning
from trfkit.event.players import label
from trfkit.model.errors import TrfkitError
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
class StartList:
    """The players of an event, by starting number."""

    event: Tournament

    @property
    def withdrawn(self) -> Mapping[int, int]:
        """The entrants who have left, each with the first round missed, if the file can tell."""
        try:
            return withdrawals(self.event) if known_system(self.event) else {}
        except TrfkitError:  # matches that cannot be made out are no reason to refuse the list
            return {}


@dataclass(frozen=True)
class EventStatus:
    """`byes` are by entrant and round, and leave out the absences of those who have `withdrawn`.

    `present` counts those who would be paired in the next round. Among them, `no_shows` have
    forfeited the latest. In a team event the entrants are the teams.
    """

    event: Tournament
    system: str
    rounds: int | None
    rounds_paired: int
    missing: tuple[Game, ...]
    adjourned: tuple[Game, ...]
    postponed: tuple[Game, ...]
    byes: Mapping[int, Mapping[int, Result]]
    withdrawn: Mapping[int, int]
    forbidden: tuple[Forbidden, ...]
    present: int
    no_shows: tuple[int, ...]

    @property
    def all_paired(self) -> bool:
        """Whether no round is left to pair."""
        return self.rounds is not None and self.rounds_paired >= self.rounds

    @property
    def open_games(self) -> tuple[Game, ...]:
        """All that have no final result."""
        return *self.missing, *self.adjourned, *self.postponed

    @property
    def progress(self) -> str:
        """A clause on the latest round."""
        done = self.rounds_paired
        if self.missing:
            round = self.missing[0].round
            boards = [game.place for game in self.missing if game.round == round]
            lack = f"round {round} lacks {count(len(boards), 'result')}"
            if len(boards) > _LISTED_BOARDS:
                return lack
            return f"{lack}: {plural(len(boards), 'board')} {listed(boards)}"
        if not done:
            return "no round is paired yet"
        if not self.all_paired:
            rest = f", but for {count(len(self.postponed), 'postponed game')}"
            return f"round {done} is complete{rest if self.postponed else ''}"
        if self.open_games:
            kind = "postponed game" if self.postponed else "adjourned game"
            return f"the report must wait for {count(len(self.open_games), kind)}"
        return f"round {done} is complete, and was the last"

    @property
    def next(self) -> Step:
        """An adjourned or postponed game holds up only the report."""
        if self.missing or (self.all_paired and self.open_games):
            return Step.RESULT
        return Step.REPORT if self.all_paired else Step.PAIR


def status_of(event: Tournament) -> EventStatus:
    """The state of an event."""
    system, view, withdrawn = system_of(event), entrants(event), withdrawals(event)
    done = view.rounds_paired
    total = system.fixed_rounds(len(view.players)) or round_of(event, event.total_rounds or 0)
    byes = {
        number: {r: bye for r, bye in rounds.items() if r < withdrawn.get(number, r + 1)}
        for number, rounds in requests(event).items()
    }
    return EventStatus(
        event,
        system.name,
        total or None,
        done,
        *open_games(event),
        {number: rounds for number, rounds in byes.items() if rounds},
        withdrawn,
        tuple(group for group in view.forbidden if (group.last_round or done + 1) > done),
        view.column(done + 1).count(EMPTY),
        () if done == total or system.round_robin else tuple(no_shows(event)),
    )


def with_no_show_doubts(paired: Tournament, before: Tournament) -> Tournament:
    """The event with a new round, and a warning for each in it who forfeited the round before."""
    view = entrants(before)
    for number in status_of(before).no_shows:
        message = (
            f"{label(view.by_number[number])} forfeited round {view.rounds_paired}, and is paired "
            "again; without an explanation, FIDE's rules take that for a withdrawal"
        )
        remedy = "To leave them out, take the round back and withdraw them."
        paired = with_warning(paired, "no-show-paired", message, remedy, "event unpair:")
    return paired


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
    for game in status.open_games:
        cause = f"{game} of round {game.round} has no final result"
        raise refusal(event, cause, "The event's status lists the open games.", "event status:")
    if not event.rounds_paired or (status.rounds and not status.all_paired and not unfinished):
        cause = f"{status.rounds_paired} of {status.rounds or 'the'} rounds are played"
        if not event.rounds_paired:
            raise refusal(event, cause)
        raise refusal(event, cause, "A long event can send a monthly report.", "unfinished")
