"""`trfkit event bye`, `withdraw`, `return` and `forbid`."""

from typing import Annotated

import typer

from trfkit.api import event_players as api
from trfkit.api.event_players import label
from trfkit.cli import options
from trfkit.cli.event import common
from trfkit.cli.event.rounds import show_hand_change, show_new_boards
from trfkit.reports.pairings import byes_in_words
from trfkit.text import listed

From = Annotated[
    int | None, typer.Option("--round", min=1, metavar="N", help="From this round, not the next.")
]


def bye(
    file: common.File,
    names: common.Whom,
    round: Annotated[
        list[int] | None,
        typer.Option("--round", min=1, metavar="N", help="This round, not the next. Repeatable."),
    ] = None,
    kind: Annotated[
        common.ByeKind, typer.Option(case_sensitive=False, help="What the bye is worth.")
    ] = common.ByeKind.HALF,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Enter a requested bye: by default half a point, in the next round.

    In a round that is paired already, the player leaves the board, and the opponent meets the
    player with the pairing-allocated bye, or gets it. `trfkit event return` cancels a bye.

    ```
    trfkit event bye open.trf Lindqvist --round 3
    ```
    """
    with common.changing(file, input_encoding, common.named(*names)) as (draft, players):
        for player in players:
            for each in round or (None,):
                draft.update(api.request_bye(draft.event, player.number, kind.result, round=each))
    before, after = draft.before, draft.event
    byes = dict.fromkeys(sorted(round or [after.rounds_paired + 1]), kind.result)
    for player in players:
        common.tell(f"{label(player)}: {byes_in_words(byes)}.")
    if before.rounds_paired in byes and any(p.cell(before.rounds_paired).paired for p in players):
        show_new_boards(before, after)
        show_hand_change()
    common.show_doubts(draft)


def withdraw(
    file: common.File,
    names: common.Whom,
    round: From = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Withdraw players for the rest of the event.

    In a round robin, their games are forfeited as each round is paired.

    ```
    trfkit event withdraw open.trf Okafor
    ```
    """
    with common.changing(file, input_encoding, common.named(*names)) as (draft, players):
        for player in players:
            draft.update(api.withdraw(draft.event, player.number, round=round))
    after = draft.event
    for player in players:
        common.tell(
            f"{label(player)} is withdrawn from round {round or after.rounds_paired + 1} on."
        )
        if not round and player.cells and player.cells[-1].pending:
            common.tell(f"Their game of round {after.rounds_paired} still needs a result.")
            common.suggest(file, "result", f"'#{player.number}' no-show", "If it is not played")


def return_(
    file: common.File,
    names: common.Whom,
    round: From = None,
    only: Annotated[
        bool, typer.Option("--only", help="For that round alone; keep later byes.")
    ] = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """End a withdrawal, or cancel requested byes.

    ```
    trfkit event return open.trf Okafor --round 6
    ```
    """
    with common.changing(file, input_encoding, common.named(*names)) as (draft, players):
        for player in players:
            draft.update(api.bring_back(draft.event, player.number, round, only))
    old, new = api.requests(draft.before), api.requests(draft.event)
    for player in players:
        kept = new.get(player.number, {})
        gone = {r: bye for r, bye in old[player.number].items() if r not in kept}
        common.tell(
            f"{label(player)} plays in round {min(gone)}. Cancelled: {byes_in_words(gone)}."
        )


def forbid(
    file: common.File,
    names: common.Whom,
    until: Annotated[
        int | None, typer.Option("--until", min=1, metavar="N", help="Up to this round only.")
    ] = None,
    lift: Annotated[bool, typer.Option("--lift", help="Let them meet again.")] = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Keep two or more players from meeting, from the next round on.

    ```
    trfkit event forbid open.trf "Berg, Anna" "Berg, Erik"
    ```
    """
    with common.changing(file, input_encoding, common.named(*names)) as (draft, players):
        numbers = [player.number for player in players]
        if lift:
            draft.update(api.allow(draft.event, numbers))
        else:
            draft.update(api.forbid(draft.event, *numbers, last_round=until))
    after = draft.event
    end = f"to round {until}" if until and not lift else "on"
    span = f"from round {after.rounds_paired + 1} {end}"
    verb = "may meet" if lift else "are kept apart"
    common.tell(f"{listed([label(player) for player in players])} {verb} {span}.")
    common.show_doubts(draft)
