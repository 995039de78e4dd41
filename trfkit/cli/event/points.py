"""`trfkit event penalty` and `bonus`."""

from typing import Annotated

import typer

from trfkit.api import event_players as api
from trfkit.cli import options
from trfkit.cli.event import common
from trfkit.model.errors import UsageError
from trfkit.model.points import parse_points, short_points

Amount = Annotated[str, typer.Argument(metavar="POINTS", help="Such as 0.5.")]
Reason = Annotated[str, typer.Option("--reason", metavar="TEXT", help="Quoted in the standings.")]
GamePoints = Annotated[
    bool, typer.Option("--game-points", help="For a team: these, not match points.")
]


def penalty(
    file: common.File,
    who: common.Who,
    points: Amount,
    round: common.Latest = None,
    reason: Reason = "",
    game_points: GamePoints = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Take points from a player or a team. The games stay as they are, also for rating.

    It counts for the standings, which get a footnote, and for the pairing of later rounds.

    ```
    trfkit event penalty open.trf Okafor 0.5 --reason "Telephone rang"
    ```
    """
    _adjust(file, input_encoding, who, -_amount(points), round, reason, game_points)


def bonus(
    file: common.File,
    who: common.Who,
    points: Amount,
    round: common.Latest = None,
    reason: Reason = "",
    game_points: GamePoints = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Give points to a player or a team. The games stay as they are, also for rating.

    It counts for the standings, which get a footnote, and for the pairing of later rounds.

    ```
    trfkit event bonus open.trf Okafor 0.5 --reason "Appeal upheld"
    ```
    """
    _adjust(file, input_encoding, who, _amount(points), round, reason, game_points)


def _amount(text: str) -> int:
    try:
        return abs(parse_points("0.5" if text in ("1/2", "½") else text))
    except ValueError as error:
        raise UsageError(str(error), "Write it as 1 or 0.5.") from None


def _adjust(
    file: str,
    encoding: str | None,
    who: str,
    amount: int,
    round: int | None,
    reason: str,
    game_points: bool,
) -> None:
    with common.changing(file, encoding, common.named_entrants(who)) as (draft, (entrant,)):
        teams = draft.event.is_team_event
        points, match_points = (0, amount) if teams and not game_points else (amount, 0)
        number = entrant.number
        draft.update(api.adjust_points(draft.event, number, points, round, reason, match_points))
    total = short_points(api.entrants(draft.event).points()[number])
    score = "" if teams and game_points else f" The score is now {total}."
    given = api.in_words(points, match_points, teams)
    when = round or api.rounds_paired(draft.event)
    common.tell(f"{api.label(entrant)}: {given} in round {when}.{score}")
    common.show_doubts(draft)
