"""`trfkit event players`, `add`, `edit` and `remove`."""

from pathlib import Path
from typing import Annotated

import typer

from trfkit.api import event_players as api
from trfkit.api.event import Order
from trfkit.api.event_file import editing
from trfkit.api.event_players import StartList, label
from trfkit.api.event_sections import move_player
from trfkit.api.sheets import RatingType, typed_details, typed_entry
from trfkit.cli import options
from trfkit.cli.console import emit, show_findings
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
    typer.Option(
        "--team", metavar="NAME", help="In a team event; or under us-chess, to keep members apart."
    ),
]
Club = Annotated[str | None, typer.Option("--club", metavar="NAME", help="A club or a school.")]
National = Annotated[
    str | None, typer.Option("--national-rating", metavar="N", help="Beside FIDE's --rating.")
]
Missed = Annotated[
    common.ByeKind, typer.Option(case_sensitive=False, help="The bye for each round missed.")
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
    club: Club = None,
    national_rating: National = None,
    missed: Missed = common.ByeKind.ZERO,
    number: Annotated[
        int | None,
        typer.Option("--number", min=1, metavar="N", help="This number, not the one by rating."),
    ] = None,
    new_team: Annotated[
        bool, typer.Option("--new-team", help="In a team event, --team is a late entry too.")
    ] = False,
    rating_list: common.RatingList = None,
    rating_type: common.Speed = RatingType.STANDARD,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Add a late entry.

    The player is numbered by rating, and those behind move down by one. In a team event the player
    is the last reserve of --team. With --rating-list, --fide-id is enough.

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
        club=club,
        national_rating=national_rating,
    )
    entry, doubts = typed_entry(given, rating_list, rating_type)
    with common.changing(file, input_encoding, common.named()) as (draft, _):
        grown, number = api.add_player(draft.event, entry, missed.result, number, new_team=new_team)
        draft.update(grown)
    before, after = draft.before, draft.event
    player, done = after.by_number[number], api.rounds_paired(after)
    missing = dict.fromkeys(range(1, done + 1), missed.result)
    byes = f", with a {byes_in_words(missing)}" if missing and not after.is_team_event else ""
    rated = f"rated {after.rating_of(player)}" if after.rating_of(player) else "unrated"
    common.tell(f"{player.name}, {rated}, is number {player.number}{byes}.")
    if player.number in before.by_number:
        behind = sum(number >= player.number for number in before.by_number)
        common.tell(f"{count(behind, 'player')} moved down by one number.")
    show_findings(doubts)
    common.show_doubts(draft)
    if not after.is_team_event and any(p.cell(after.rounds_paired).pending for p in after.players):
        seat = f"'#{player.number}' OPPONENT"
        common.suggest(file, "board", seat, f"To play in round {done}")
    common.suggest_next(file, common.state_of(after))


def edit(
    file: common.File,
    who: Annotated[
        str | None,
        typer.Argument(metavar="[PLAYER]", help="Part of a name, or a starting number."),
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="TEXT", help="A new name.")] = None,
    rating: Rating = None,
    title: Title = None,
    sex: Sex = None,
    federation: Federation = None,
    fide_id: FideId = None,
    born: Born = None,
    team: Team = None,
    club: Club = None,
    national_rating: National = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Change a player's name, rating or other details.

    Before round 1 the players are numbered again. After that their numbers are kept, except under
    Dubov until round 4; see `trfkit event renumber`. Without PLAYER, --name renames the --team.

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
        club=club,
        national_rating=national_rating,
    )
    if who is None:
        if not (team and name) or len(given) > 2:
            raise UsageError("the player is missing", "Name one, or give only --team and --name.")
        _rename_team(file, team, name, input_encoding)
        return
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
    elif after.rating_of(player) != after.rating_of(old) and after.rounds_paired:
        common.tell("The starting number is kept.")
    common.show_doubts(draft)


def remove(
    file: common.File,
    who: common.Who,
    team: Annotated[
        bool, typer.Option("--team", help="Remove this team with its players, before round 1.")
    ] = False,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Remove an entry that was never paired. Anybody else is withdrawn instead.

    ```
    trfkit event remove open.trf Novak
    ```
    """
    if team:
        _remove_team(file, who, input_encoding)
        return
    with common.changing(file, input_encoding, common.named(who)) as (draft, (player,)):
        draft.update(api.remove_player(draft.event, player.number))
    behind = sum(number > player.number for number in draft.before.by_number)
    moved = f" {count(behind, 'player')} moved up by one number." if behind else ""
    common.tell(f"{label(player)} is removed.{moved}")
    common.show_doubts(draft)


def renumber(
    file: common.File,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAYER]...", help="Everybody, in the order of the lots."),
    ] = None,
    order: Annotated[Order | None, typer.Option(help="How to number. Default: by rating.")] = None,
    seed: options.Seed = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Give out the starting numbers again: as you have drawn them, by lot, or by rating.

    Lots are for before round 1. A Swiss can follow corrected ratings until round 4 is paired.

    ```
    trfkit event renumber club.trf Okafor Berg Haddad Chen
    ```
    """
    if names and order not in (None, Order.LIST):
        raise UsageError("the order is given twice", "Give the players, or --order.")
    with common.changing(file, input_encoding, common.named_entrants(*names or ())) as (
        draft,
        drawn,
    ):
        numbers = [entrant.number for entrant in drawn]
        draft.update(api.renumber(draft.event, numbers or order or Order.RATING, seed))
    if draft.event == draft.before:
        common.tell("The numbers are so already.")
    else:
        emit(render(StartList(draft.event)))
    common.show_doubts(draft)


def move(
    file: common.File,
    who: common.Who,
    to: Annotated[str, typer.Argument(metavar="TO", help="The file of the other section.")],
    missed: Missed = common.ByeKind.ZERO,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Move a player to another section, with the byes that they have asked for.

    A player who has been paired stays in the first file too, withdrawn. Each file has its own undo.

    ```
    trfkit event move congress-major.trf Okafor congress-open.trf
    ```
    """
    if Path(file).resolve() == Path(to).resolve():
        raise UsageError("the player is in that section already", "Give two different files.")
    # The other section is saved first: a command that is killed leaves the player in both.
    with (
        common.changing(file, input_encoding, common.named(who)) as (source, (player,)),
        editing(to, input_encoding) as target,
    ):
        moved = move_player(source.event, player.number, target.event, missed.result)
        source.update(moved.source)
        target.update(moved.target)
    common.tell(f"{player.name} is number {moved.number} in {to}.")
    stays = len(source.event.players) == len(source.before.players)
    common.tell(f"In {file} they are {'withdrawn' if stays else 'removed'}.")
    for draft in source, target:
        common.show_doubts(draft)


def _rename_team(file: str, team: str, name: str, encoding: str | None) -> None:
    with common.changing(file, encoding, common.named_team(team)) as (draft, old):
        draft.update(api.rename_team(draft.event, old.number, name))
    common.tell(f"{label(old)} is now {api.find_team(draft.event, old.number).name}.")
    common.show_doubts(draft)


def _remove_team(file: str, name: str, encoding: str | None) -> None:
    with common.changing(file, encoding, common.named_team(name)) as (draft, team):
        draft.update(api.remove_team(draft.event, team.number))
    gone = count(len(draft.before.players) - len(draft.event.players), "player")
    common.tell(f"{label(team)} is removed, with {gone}. Those behind move up.")
    common.show_doubts(draft)
