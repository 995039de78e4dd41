"""`trfkit event players`, `add`, `edit` and `remove`."""

from typing import Annotated

import typer

from trfkit.api import event_players as api
from trfkit.api.event_players import StartList, label
from trfkit.api.sheets import RatingType, typed_details, typed_entry
from trfkit.cli import options
from trfkit.cli.console import emit
from trfkit.cli.event import common
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.model.errors import UsageError
from trfkit.reports.formats import render
from trfkit.reports.pairings import byes_in_words
from trfkit.text import count

Rating = Annotated[str | None, typer.Option("--rating", metavar="N", help="0 for unrated.")]
Title = Annotated[str | None, typer.Option("--title", metavar="TITLE", help="Such as FM.")]
Sex = Annotated[str | None, typer.Option("--sex", metavar="m|f", help="For prize lists.")]
Federation = Annotated[
    str | None, typer.Option("--federation", metavar="CODE", help="Such as SWE.")
]
FideId = Annotated[str | None, typer.Option("--fide-id", metavar="ID", help="The FIDE ID.")]
Born = Annotated[
    str | None, typer.Option("--born", metavar="DATE", help="A year, or a day as 1998-04-17.")
]
Team = Annotated[
    str | None,
    typer.Option("--team", metavar="NAME", help="A club or school; us-chess keeps members apart."),
]


def players(
    file: options.File,
    format: Annotated[
        str | None, format_flag("event-players", "CSV can start another event.")
    ] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """List the players by starting number.

    ```
    trfkit event players open.trf
    ```
    """
    options.guard_out(out, force, file)
    chosen = format_for("event-players", format, out)
    show(StartList(options.load(file, encoding=input_encoding)), chosen, out)


def add(
    file: common.File,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help='In quotes, as "Surname, Given".')
    ] = None,
    rating: Rating = None,
    title: Title = None,
    sex: Sex = None,
    federation: Federation = None,
    fide_id: FideId = None,
    born: Born = None,
    team: Team = None,
    missed: Annotated[
        common.ByeKind, typer.Option(case_sensitive=False, help="The bye for each round missed.")
    ] = common.ByeKind.ZERO,
    number: Annotated[
        int | None,
        typer.Option("--number", min=1, metavar="N", help="This number, not the one by rating."),
    ] = None,
    rating_list: common.RatingList = None,
    rating_type: common.Speed = RatingType.STANDARD,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Add a late entry.

    Until round 4 is paired the player is numbered by rating, and those behind move down by one.
    After that the player gets the last number. With --rating-list, --fide-id is enough.

    ```
    trfkit event add open.trf "Novak, Petra" --rating 1985 --missed half
    ```
    """
    given = typed_details(
        name=name,
        rating=rating,
        title=title,
        sex=sex,
        federation=federation,
        fide_id=fide_id,
        birth_date=born,
        team=team,
    )
    entry = typed_entry(given, rating_list, rating_type)
    with common.changing(file, input_encoding, common.named()) as (draft, _):
        grown, number = api.add_player(draft.event, entry, missed.result, number)
        draft.update(grown)
    before, after = draft.before, draft.event
    player, done = after.by_number[number], after.rounds_paired
    missing = dict.fromkeys(range(1, done + 1), missed.result)
    byes = f", with a {byes_in_words(missing)}" if missing else ""
    rated = f"rated {player.rating}" if player.rating else "unrated"
    common.tell(f"{player.name}, {rated}, is number {player.number}{byes}.")
    if player.number in before.by_number:
        behind = sum(number >= player.number for number in before.by_number)
        common.tell(f"{count(behind, 'player')} moved down by one number.")
    common.show_doubts(draft)
    if any(other.cell(done).pending for other in after.players if done):
        seat = f"'#{player.number}' OPPONENT"
        common.suggest(file, "board", seat, f"To play in round {done}")
    common.suggest_next(file, common.state_of(after))


def edit(
    file: common.File,
    who: common.Who,
    name: Annotated[str | None, typer.Option("--name", metavar="TEXT", help="A new name.")] = None,
    rating: Rating = None,
    title: Title = None,
    sex: Sex = None,
    federation: Federation = None,
    fide_id: FideId = None,
    born: Born = None,
    team: Team = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Change a player's name, rating or other details.

    Before round 1 the players are numbered again. After that their numbers are kept.

    ```
    trfkit event edit open.trf Okafor --rating 2104 --fide-id 8500123
    ```
    """
    given = typed_details(
        name=name,
        rating=rating,
        title=title,
        sex=sex,
        federation=federation,
        fide_id=fide_id,
        birth_date=born,
        team=team,
    )
    if not given:
        raise UsageError("nothing to change was given", "See 'trfkit event edit --help'.")
    with common.changing(file, input_encoding, common.named(who)) as (draft, (old,)):
        changed, number = api.edit_player(draft.event, old.number, given)
        draft.update(changed)
    after = draft.event
    player = after.by_number[number]
    emit(render(StartList(after), only=number))
    if player.number != old.number:
        common.tell(f"The starting number was {old.number}; those in between moved by one.")
    elif player.rating != old.rating and after.rounds_paired:
        common.tell("The starting number is kept, since rounds were paired on it.")
    common.show_doubts(draft)


def remove(
    file: common.File,
    who: common.Who,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Remove an entry that was never paired. Anybody else is withdrawn instead.

    ```
    trfkit event remove open.trf Novak
    ```
    """
    with common.changing(file, input_encoding, common.named(who)) as (draft, (player,)):
        draft.update(api.remove_player(draft.event, player.number))
    behind = sum(number > player.number for number in draft.before.by_number)
    moved = f" {count(behind, 'player')} moved up by one number." if behind else ""
    common.tell(f"{label(player)} is removed.{moved}")
    common.show_doubts(draft)
