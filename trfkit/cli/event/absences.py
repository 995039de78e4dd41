"""`trfkit event bye`, `withdraw`, `return` and `forbid`."""

from collections.abc import Collection, Sequence
from typing import Annotated, Any

import typer

from trfkit.api import event_players as api
from trfkit.api.event_players import Bond, label
from trfkit.cli import options
from trfkit.cli.event import common
from trfkit.cli.event.rounds import show_hand_change, show_new_boards
from trfkit.model.errors import UsageError
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.reports.pairings import byes_in_words
from trfkit.text import listed

From = Annotated[
    int | None, typer.Option("--round", min=1, metavar="N", help="From this round, not the next.")
]


def _group(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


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
    with common.changing(file, input_encoding, common.named_entrants(*names)) as (draft, players):
        for player in players:
            for each in round or (None,):
                draft.update(api.request_bye(draft.event, player.number, kind.result, round=each))
    before, after = draft.before, draft.event
    byes = dict.fromkeys(sorted(round or [api.rounds_paired(after) + 1]), kind.result)
    for player in players:
        common.tell(f"{label(player)}: {byes_in_words(byes)}.")
    if not before.is_team_event and _was_seated(before, players, byes):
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
    with common.changing(file, input_encoding, common.named_entrants(*names)) as (draft, players):
        for player in players:
            draft.update(api.withdraw(draft.event, player.number, round=round))
    after = draft.event
    for player in players:
        common.tell(
            f"{label(player)} is withdrawn from round {round or api.rounds_paired(after) + 1} on."
        )
        if not round and not after.is_team_event and player.cells and player.cells[-1].pending:
            common.tell(f"Their game of round {api.rounds_paired(after)} still needs a result.")
            common.suggest(file, "result", f"'#{player.number}' no-show", "If it is not played")
    common.show_doubts(draft)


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
    with common.changing(file, input_encoding, common.named_entrants(*names)) as (draft, players):
        for player in players:
            draft.update(api.bring_back(draft.event, player.number, round, only))
    old, new = api.requests(draft.before), api.requests(draft.event)
    for player in players:
        kept = new.get(player.number, {})
        gone = {r: bye for r, bye in old[player.number].items() if r not in kept}
        common.tell(
            f"{label(player)} plays in round {min(gone)}. Cancelled: {byes_in_words(gone)}."
        )
    common.show_doubts(draft)


def forbid(
    file: common.File,
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PLAYER]...", help="Parts of names, or starting numbers; or teams."
        ),
    ] = None,
    until: Annotated[
        int | None, typer.Option("--until", min=1, metavar="N", help="Up to this round only.")
    ] = None,
    lift: Annotated[bool, typer.Option("--lift", help="Let them meet again.")] = False,
    club: Annotated[str | None, _group("--club", "NAME", "The players of this club.")] = None,
    family: Annotated[str | None, _group("--family", "SURNAME", "Those of this surname.")] = None,
    federation: Annotated[str | None, _group("--federation", "CODE", "Those of this one.")] = None,
    same: Annotated[
        Bond | None,
        typer.Option("--same", case_sensitive=False, help="Every club, federation or family."),
    ] = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Keep two or more players from meeting, from the next round on.

    A club, a family or a federation is taken as it is now, so do this once the entries are in.

    ```
    trfkit event forbid open.trf "Berg, Anna" "Berg, Erik"
    trfkit event forbid open.trf --same club --until 2
    ```
    """
    given = (Bond.CLUB, club), (Bond.FAMILY, family), (Bond.FEDERATION, federation)
    bonds = [(bond, name) for bond, name in given if name] + ([(same, None)] if same else [])
    if not names and not bonds:
        raise UsageError("nobody is named", "Give two or more players, or a flag such as --club.")
    with common.changing(file, input_encoding, common.named_entrants(*names or ())) as (
        draft,
        players,
    ):
        groups = [[player.number for player in players]] if players else []
        groups += [group for bond in bonds for group in api.groups_by(draft.event, *bond)]
        for numbers in groups:
            if lift:
                draft.update(api.allow(draft.event, numbers))
            else:
                draft.update(api.forbid(draft.event, *numbers, last_round=until))
    field = api.entrants(draft.event).by_number
    end = f"to round {until}" if until and not lift else "on"
    span = f"from round {api.rounds_paired(draft.event) + 1} {end}"
    verb = "may meet" if lift else "are kept apart"
    for numbers in groups:
        common.tell(f"{listed([label(field[number]) for number in numbers])} {verb} {span}.")
    common.show_doubts(draft)


def _was_seated(event: Tournament, players: Sequence[Player], rounds: Collection[int]) -> bool:
    """Whether a bye in these rounds takes one of the players off the boards."""
    in_latest = api.rounds_paired(event) in rounds
    return in_latest and any(player.cell(event.rounds_paired).paired for player in players)
