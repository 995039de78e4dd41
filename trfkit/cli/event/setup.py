"""`trfkit event new` and `set`."""

from typing import Annotated, Any

import typer

from trfkit.api import event as api
from trfkit.api.event import Details, Order
from trfkit.api.event_file import create
from trfkit.api.event_players import StartList
from trfkit.api.sheets import EntryList, RatingType, read_entries
from trfkit.cli import options
from trfkit.cli.console import emit, say, show_findings
from trfkit.cli.event import common
from trfkit.cli.scoring import parse_scoring
from trfkit.model.errors import UsageError
from trfkit.model.points import STANDARD
from trfkit.reports.event_status import summary
from trfkit.reports.formats import render


def _rule(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


def _detail(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="For the rating report")


Rounds = Annotated[
    int | None, typer.Option("--rounds", min=1, metavar="N", help="The number of rounds.")
]
InitialColour = Annotated[
    options.ColourName | None,
    typer.Option("--initial-colour", case_sensitive=False, help="The top player's in round 1."),
]
Tiebreaks = Annotated[str | None, _rule("--tiebreaks", "LIST", "Such as BH/C1,BH,SB.")]
Points = Annotated[
    str | None, _rule("--scoring", "W,D,L[,BYE]", "Points for a win, a draw, a loss, the bye.")
]
Name = Annotated[str | None, _rule("--name", "TEXT", "The event's name.")]
City = Annotated[str | None, _detail("--city", "TEXT", "Where it is played.")]
Federation = Annotated[str | None, _detail("--federation", "CODE", "Such as SWE.")]
Start = Annotated[str | None, _detail("--start", "DATE", "The first day, as 2026-03-07.")]
End = Annotated[str | None, _detail("--end", "DATE", "The last day.")]
Days = Annotated[
    str | None,
    _detail(
        "--round-dates",
        "DATES",
        "Each round's day, as 2026-03-07x3,2026-03-08x2. Also sets start and end.",
    ),
]
Arbiter = Annotated[str | None, _detail("--arbiter", "NAME", "The chief arbiter.")]
Deputies = Annotated[list[str] | None, _detail("--deputy", "NAME", "A deputy arbiter. Repeatable.")]
TimeControl = Annotated[
    str | None, _detail("--time-control", "TEXT", "Minutes+seconds: 90+30, or 40/90+30,30+30.")
]

_NUMBERED = {
    Order.RATING: "Numbers go by rating, title and name.",
    Order.LIST: "Numbers follow the list.",
    Order.LOT: "Numbers were drawn by lot. If you have drawn them yourself, use --order list.",
}


def new(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The TRF file to create.")],
    entries: Annotated[
        str,
        typer.Argument(
            metavar="ENTRIES", help="The entry list: CSV or XLSX, or - for standard input."
        ),
    ],
    rounds: Rounds = None,
    name: Name = None,
    system: options.System = None,
    option: options.Settings = None,
    baku: Annotated[bool, typer.Option("--baku", help="Accelerate by the Baku method.")] = False,
    tiebreaks: Tiebreaks = None,
    scoring: Points = None,
    initial_colour: InitialColour = None,
    order: Annotated[
        Order | None,
        typer.Option(help="How to number. Default: by rating, but by lot in a round robin."),
    ] = None,
    seed: options.Seed = None,
    rating_list: common.RatingList = None,
    rating_type: common.Speed = RatingType.STANDARD,
    rating_column: common.RatingColumn = None,
    encoding: common.Encoding = None,
    input_encoding: options.InputEncoding = None,
    worksheet: common.Worksheet = None,
    city: City = None,
    federation: Federation = None,
    start: Start = None,
    end: End = None,
    round_dates: Days = None,
    arbiter: Arbiter = None,
    deputy: Deputies = None,
    time_control: TimeControl = None,
) -> None:
    """Start an event from an entry list.

    The list needs a column of names. Rating, title, sex, federation, FIDE ID and birth date are
    read if they are there, in any order. With --rating-list, FIDE IDs are enough. With
    --system us-chess, a column of teams, schools or clubs keeps team-mates apart.

    The system is FIDE's Dutch Swiss unless you name another. The initial colour is drawn by lot
    unless you give it. `trfkit event set` adds or changes details later.

    ```
    trfkit event new open.trf entries.csv --rounds 7 --name "Harbour Open"
    ```
    """
    if file.lower().endswith((".csv", ".xlsx")):
        raise UsageError(f"'{file}' is no name for a TRF file", "Give FILE first, then ENTRIES.")
    listed = read_entries(
        entries,
        rating_list=rating_list,
        rating_type=rating_type,
        rating_column=rating_column,
        encoding=encoding or input_encoding,
        worksheet=worksheet,
        system=system,
    )
    event = api.new_event(
        listed.entries,
        rounds=rounds,
        system=system or api.DEFAULT,
        options=options.system_options(option),
        order=order,
        initial_colour=initial_colour,
        scoring=parse_scoring(scoring) if scoring else STANDARD,
        baku=baku,
        start_date=start or "",
        seed=seed,
        round_dates=round_dates,
    )
    details = Details(
        name, city, federation, start, end, round_dates, arbiter, deputy, time_control, tiebreaks
    )
    event = api.change_settings(event, details)
    status = api.event_status(create(file, event))
    emit(f"{summary(status)}\n\n{render(StartList(event))}\n")
    show_findings(listed.findings)
    if columns := _columns_read(listed):
        say(columns)
    drawn = event.initial_colour if not initial_colour else None
    lot = f" The initial colour was drawn by lot: {drawn.word}." if drawn else ""
    say(_NUMBERED[order or api.usual_order(event)] + lot)
    show_findings(event.findings)
    common.suggest_next(file, status)


def set_(
    file: common.File,
    rounds: Rounds = None,
    name: Name = None,
    system: options.System = None,
    option: options.Settings = None,
    baku: Annotated[
        bool | None, typer.Option("--baku/--no-baku", help="Accelerate by the Baku method.")
    ] = None,
    tiebreaks: Tiebreaks = None,
    scoring: Points = None,
    initial_colour: InitialColour = None,
    city: City = None,
    federation: Federation = None,
    start: Start = None,
    end: End = None,
    round_dates: Days = None,
    arbiter: Arbiter = None,
    deputy: Deputies = None,
    time_control: TimeControl = None,
    input_encoding: options.InputEncoding = None,
) -> None:
    """Add or change the event's details and settings.

    ```
    trfkit event set open.trf --city Malmo --federation SWE --arbiter "Ek, Pia"
    ```
    """
    details = Details(
        name, city, federation, start, end, round_dates, arbiter, deputy, time_control, tiebreaks
    )
    settings = rounds, system, option, baku, scoring, initial_colour
    if details == Details() and all(value is None for value in settings):
        raise UsageError("nothing to set was given", "See 'trfkit event set --help'.")

    with common.changing(file, input_encoding, common.named()) as (draft, _):
        changed = api.change_settings(
            draft.event,
            details,
            rounds=rounds,
            system=system,
            options=options.system_options(option),
            baku=baku,
            scoring=parse_scoring(scoring) if scoring else None,
            initial_colour=initial_colour.colour if initial_colour else None,
        )
        draft.update(changed)
    common.tell("Nothing changed." if draft.before == draft.event else "Saved.")
    if status := common.state_of(draft.event):
        emit(summary(status))
    common.show_doubts(draft)


def _columns_read(listed: EntryList) -> str:
    said = []
    if rating := listed.columns.get("rating"):
        said.append(f"Ratings are from '{rating}'.")
    if team := listed.columns.get("team"):
        said.append(f"Team-mates are from '{team}'; --option team-mates=ignore lets them meet.")
    if listed.ignored:
        said.append(f"Not read: {', '.join(listed.ignored)}.")
    return " ".join(said)
