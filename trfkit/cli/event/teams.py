"""`trfkit event lineup` and `forfeit`."""

from typing import Annotated

import typer

from trfkit.api import event_rounds as api
from trfkit.api.event_players import label
from trfkit.cli import options
from trfkit.cli.console import emit
from trfkit.cli.event import common
from trfkit.reports.pairings import games_table

_EMPTY_BOARD = "-"


def lineup(
    file: common.File,
    team: Annotated[str, typer.Argument(metavar="TEAM", help="Part of its name, or its number.")],
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER...", help="One for each board; - for none.")
    ],
    round: Annotated[
        int | None,
        typer.Option("--round", min=1, metavar="N", help="Default: the open match, else the next."),
    ] = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Say who plays for a team. Without a line-up, it is the first players of its list.

    An empty board is forfeited. A result stays with its board, so a card can be entered late.

    ```
    trfkit event lineup league.trf North Alder Cedar Dunlin -
    ```
    """
    seats = [None if name == _EMPTY_BOARD else name for name in players]
    with common.changing(file, input_encoding, common.named_entrants(team)) as (draft, (found,)):
        round = round or api.line_up_round(draft.event, found.number)
        draft.update(api.set_line_up(draft.event, found.number, seats, round=round))
    event = draft.event
    common.tell(f"{label(found)} has its line-up for round {round}.")
    if round <= event.rounds_paired:
        own = next(each.members for each in event.teams if each.number == found.number)
        games = api.games_of(event, round)
        emit(games_table([g for g in games if g.white.number in own or g.black.number in own]))
    common.show_doubts(draft)


def forfeit(
    file: common.File,
    teams: Annotated[list[str], typer.Argument(metavar="TEAM...", help="Those that stayed away.")],
    round: common.Latest = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Enter a match that a team has not come to. It loses every board by forfeit.

    ```
    trfkit event forfeit league.trf "North Quay"
    ```
    """
    with common.changing(file, input_encoding, common.named_entrants(*teams)) as (draft, found):
        for team in found:
            draft.update(api.forfeit_match(draft.event, team.number, round=round))
    for team in found:
        common.tell(f"{label(team)} forfeits round {round or draft.event.rounds_paired}.")
    common.show_doubts(draft)
    common.suggest_next(file, common.state_of(draft.event))
