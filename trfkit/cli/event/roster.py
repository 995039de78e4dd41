"""`trfkit event players`, `add`, `edit` and `remove`."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from trfkit.cli import options
from trfkit.cli.console import emit, emit_document
from trfkit.cli.event import common
from trfkit.cli.formats import format_flag, format_for
from trfkit.event import roster
from trfkit.event.players import Chooser, label
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.reports.event import byes_in_words, players_csv, players_table
from trfkit.sheets import fields
from trfkit.sheets.entry import NAME_WIDTH, Entry
from trfkit.sheets.entry_list import NAME_CUT, is_somebody_else, with_listed
from trfkit.sheets.rating_list import RatingType, look_up
from trfkit.text import count, one_line, words_of


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"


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

_READERS: dict[str, Callable[[str], object]] = {
    "name": one_line,
    "rating": fields.read_rating,
    "title": fields.read_title,
    "sex": fields.read_sex,
    "federation": fields.read_federation,
    "fide_id": fields.read_fide_id,
    "birth_date": fields.read_birth_date,
    "team": fields.read_team,
}


def players(
    file: options.File,
    format: Annotated[
        Format | None, format_flag("event-players", "CSV can start another event.")
    ] = None,
    out: options.Out = None,
) -> None:
    """List the players by starting number.

    ```
    trfkit event players open.trf
    ```
    """
    options.refuse_overwriting(file, out)
    event = options.load(file)
    if (Format(format_for("event-players", format, out))) is Format.CSV:
        emit_document(players_csv(event), out)
    else:
        emit(players_table(event), out)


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
) -> None:
    """Add a late entry.

    Until round 4 is paired the player is numbered by rating, and those behind move down by one.
    After that the player gets the last number. With --rating-list, --fide-id is enough.

    ```
    trfkit event add open.trf "Novak, Petra" --rating 1985 --missed half
    ```
    """
    given = _details(name, rating, title, sex, federation, fide_id, born, team)
    entry = replace(_looked_up(replace(Entry(""), **given), rating_list, rating_type), **given)
    if not words_of(entry.name) or entry.name.isdigit():
        raise UsageError("the player's name is missing", "Give it, or --fide-id and --rating-list.")
    numbers = []

    def edit(event: Tournament, choose: Chooser) -> Tournament:
        grown, new = roster.add_player(event, entry, missed.result, number)
        numbers.append(new)
        return grown

    before, after = common.apply(file, edit)
    player, done = after.by_number[numbers[-1]], after.rounds_paired
    missing = dict.fromkeys(range(1, done + 1), missed.result)
    byes = f", with a {byes_in_words(missing)}" if missing else ""
    rated = f"rated {player.rating}" if player.rating else "unrated"
    common.tell(f"{player.name}, {rated}, is number {player.number}{byes}.")
    if player.number in before.by_number:
        behind = sum(number >= player.number for number in before.by_number)
        common.tell(f"{count(behind, 'player')} moved down by one number.")
    elif done >= roster.NUMBERS_FINAL_FROM_ROUND:
        common.tell(f"Numbers are final since round {roster.NUMBERS_FINAL_FROM_ROUND} was paired.")
    _doubt_name(after, player, entry)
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
) -> None:
    """Change a player's name, rating or other details.

    Before round 1 the players are numbered again. After that their numbers are kept.

    ```
    trfkit event edit open.trf Okafor --rating 2104 --fide-id 8500123
    ```
    """
    given = _details(name, rating, title, sex, federation, fide_id, born, team)
    if not given:
        raise UsageError("nothing to change was given", "See 'trfkit event edit --help'.")
    numbers = []

    def change(event: Tournament, chosen: list[int]) -> Tournament:
        changed, new = roster.edit_player(event, chosen[0], given)
        numbers.append(new)
        return changed

    _, after, (old,) = common.apply_to_each(file, [who], change)
    player = after.by_number[numbers[-1]]
    emit(players_table(after, player.number))
    if player.number != old.number:
        common.tell(f"The starting number was {old.number}; those in between moved by one.")
    elif player.rating != old.rating and after.rounds_paired:
        common.tell("The starting number is kept, since rounds were paired on it.")
    if name:
        _doubt_name(after, player, Entry(given["name"]))


def remove(file: common.File, who: common.Who) -> None:
    """Remove an entry that was never paired. Anybody else is withdrawn instead.

    ```
    trfkit event remove open.trf Novak
    ```
    """
    before, _, (player,) = common.apply_to_each(
        file, [who], lambda event, numbers: roster.remove_player(event, numbers[0])
    )
    behind = sum(number > player.number for number in before.by_number)
    moved = f" {count(behind, 'player')} moved up by one number." * bool(behind)
    common.tell(f"{label(player)} is removed.{moved}")


def _details(*texts: str | None) -> dict[str, Any]:
    """The fields of an entry that were given, in the order of `_READERS`."""
    try:
        return {
            field: read(text.strip())
            for (field, read), text in zip(_READERS.items(), texts)
            if text is not None
        }
    except ValueError as error:
        raise UsageError(str(error)) from None


def _looked_up(entry: Entry, rating_list: Path | None, rating_type: RatingType) -> Entry:
    if rating_list is None:
        return entry
    if not entry.fide_id:
        raise UsageError("--rating-list is searched by FIDE ID", "Add --fide-id.")
    listed = look_up(rating_list, {entry.fide_id}, rating_type).get(entry.fide_id)
    if listed is None:
        raise InvalidInputError(
            f"FIDE ID {entry.fide_id} is not in the list", file=str(rating_list)
        )
    if is_somebody_else(entry, listed):
        raise InvalidInputError(f"FIDE ID {entry.fide_id} is that of {listed.name}")
    return with_listed(entry, listed)


def _doubt_name(event: Tournament, player: Player, entry: Entry) -> None:
    if len(entry.name) > NAME_WIDTH:
        common.warn(NAME_CUT, f"the name is cut to a TRF's {NAME_WIDTH} letters")
    for other in event.players:
        if other is not player and sorted(words_of(other.name)) == sorted(words_of(player.name)):
            remedy = "If they are one person, use 'trfkit event undo'."
            common.warn("same-name", f"{label(other)} has the same name", remedy)
