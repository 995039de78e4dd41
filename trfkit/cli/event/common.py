"""What the event commands share: arguments, applying an edit, and saying what comes next."""

import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from trfkit.api.event import EventStatus, Step, event_status
from trfkit.api.event_file import Draft, editing
from trfkit.api.event_players import Chooser, entrants, find_entrant, find_player, find_team, label
from trfkit.api.sheets import RatingType
from trfkit.cli.asking import ask_which
from trfkit.cli.console import emit, say, show_findings
from trfkit.model.errors import TrfkitError
from trfkit.model.player import Player
from trfkit.model.result import Result
from trfkit.model.tournament import Tournament
from trfkit.reports.terminal import safe, wrap

_Found = TypeVar("_Found")


class ByeKind(StrEnum):
    HALF = "half"
    ZERO = "zero"
    FULL = "full"

    @property
    def result(self) -> Result:
        return Result[f"{self.name}_BYE"]


File = Annotated[str, typer.Argument(metavar="FILE", help="The event's TRF file.")]
Who = Annotated[str, typer.Argument(metavar="PLAYER", help="Part of a name, or a starting number.")]
Whom = Annotated[
    list[str],
    typer.Argument(metavar="PLAYER...", help="Parts of names, or starting numbers; or teams."),
]
Latest = Annotated[
    int | None, typer.Option("--round", min=1, metavar="N", help="This round, not the latest.")
]
_READING = "Reading the list"
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding",
        metavar="NAME",
        help="Of a CSV file, such as cp1250.",
        rich_help_panel=_READING,
    ),
]
Worksheet = Annotated[
    str | None,
    typer.Option(
        "--worksheet",
        metavar="NAME",
        help="Of an XLSX file with several.",
        rich_help_panel=_READING,
    ),
]
RatingColumn = Annotated[
    str | None,
    typer.Option(
        "--rating-column",
        metavar="HEADING",
        help="The ratings that count, if there are several.",
        rich_help_panel=_READING,
    ),
]
RatingList = Annotated[
    Path | None,
    typer.Option(
        "--rating-list",
        metavar="FILE",
        help="FIDE's list (TXT or XML, zipped or not), to look up FIDE IDs in.",
    ),
]
Speed = Annotated[
    RatingType,
    typer.Option("--rating-type", case_sensitive=False, help="Which of FIDE's ratings counts."),
]


class _Question(Exception):
    """Leaves a search, so that the lock is not held while the arbiter thinks."""

    def __init__(self, text: str, candidates: Sequence[Player]) -> None:
        self.text, self.candidates = text, candidates


@contextmanager
def changing(
    file: str, encoding: str | None, find: Callable[[Tournament, Chooser], _Found]
) -> Iterator[tuple[Draft, _Found]]:
    """A draft of the file, and what `find` finds in it: after a question, if a name is unclear."""
    answers: dict[tuple[object, ...], int | None] = {}

    def key(text: str, candidates: Sequence[Player]) -> tuple[object, ...]:
        return text, *((player.number, player.name) for player in candidates)

    def choose(text: str, candidates: Sequence[Player]) -> Player | None:
        if key(text, candidates) not in answers:
            raise _Question(text, candidates)
        return next((p for p in candidates if p.number == answers[key(text, candidates)]), None)

    while True:
        try:
            with editing(file, encoding) as draft:
                yield draft, find(draft.event, choose)
        except _Question as question:
            chosen = ask_which(question.text, question.candidates)
            answers[key(question.text, question.candidates)] = chosen.number if chosen else None
        else:
            show_findings(draft.before.source.findings if draft.before.source else ())
            return


def named(*names: str) -> Callable[[Tournament, Chooser], list[Player]]:
    """For `changing`: find these players, each once."""
    return lambda event, choose: [*dict.fromkeys(find_player(event, n, choose) for n in names)]


def named_entrants(*names: str) -> Callable[[Tournament, Chooser], list[Player]]:
    """For `changing`: find these players or, in a team event, these teams."""
    return lambda event, choose: [*dict.fromkeys(find_entrant(event, n, choose) for n in names)]


def named_team(name: str) -> Callable[[Tournament, Chooser], Player]:
    """For `changing`: find this team."""
    return lambda event, choose: find_team(event, name, choose)


def tell(sentence: str) -> None:
    """Say what was done."""
    emit(wrap(sentence, hanging="  "))


def show_doubts(draft: Draft) -> None:
    """The warnings about a change that was made all the same."""
    sys.stdout.flush()
    show_findings(draft.findings)


def suggest(file: str, command: str, rest: str = "", lead: str = "Next") -> None:
    """A command to type, on one line so that it can be copied."""
    quoted = f'"{file}"' if sys.platform == "win32" else shlex.quote(file)
    sys.stdout.flush()
    print(f"{lead}: trfkit event {command} {safe(quoted)} {rest}".rstrip(), file=sys.stderr)


def state_of(event: Tournament) -> EventStatus | None:
    """None for an event that can be changed but not run, such as one of an unknown system."""
    try:
        return event_status(event)
    except TrfkitError:
        return None


def suggest_next(file: str, status: EventStatus | None) -> None:
    """The command that takes the event a step further."""
    if status and status.next is Step.RESULT:
        game = status.open_games[0]
        if game.round < status.rounds_paired:
            rest = f"--round {game.round}"
        else:
            rest = "..." if len(status.missing) > 1 else ""
        suggest(file, "result", f"{game.place} RESULT {rest}")
    elif status:
        for number in status.no_shows:
            absentee = label(entrants(status.event).by_number[number])
            say(f"{absentee} forfeited round {status.rounds_paired}, and is still to be paired.")
            suggest(file, "withdraw", f"'#{number}'", "If they have left")
        suggest(file, status.next, "--out REPORT.trf" if status.next is Step.REPORT else "")
