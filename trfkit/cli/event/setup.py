"""`trfkit event new` and `set`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any

import typer

from trfkit.api import event as api
from trfkit.api.event import Details, Order
from trfkit.api.event_file import create_all
from trfkit.api.event_players import StartList, label
from trfkit.api.event_sections import first_boards, merged_sections, section_file, sections_of
from trfkit.api.sheets import EntryList, RatingType, read_entries
from trfkit.cli import options
from trfkit.cli.console import emit, say, show_findings
from trfkit.cli.event import common
from trfkit.cli.scoring import parse_scoring
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.points import STANDARD
from trfkit.model.tournament import Tournament
from trfkit.reports.event_status import summary
from trfkit.reports.formats import render
from trfkit.reports.pairings import byes_in_words
from trfkit.text import count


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
MatchPoints = Annotated[
    str | None, _rule("--match-points", "W,D,L", "For a team's match. Default: 2,1,0.")
]
Method = Annotated[
    str | None,
    _rule("--ranking-method", "METHOD", f"How national ratings count: {', '.join(api.METHODS)}."),
]
Raters = Annotated[
    str | None, _rule("--rating-federation", "CODE", "Whose the national ratings are.")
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
    Order.LOT: "Numbers were drawn by lot. To enter your own, use 'trfkit event renumber'.",
    Order.VARMA: "Numbers were drawn by the Varma tables.",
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
    acceleration: options.Acceleration = None,
    tiebreaks: Tiebreaks = None,
    scoring: Points = None,
    match_points: MatchPoints = None,
    ranking_method: Method = None,
    rating_federation: Raters = None,
    initial_colour: InitialColour = None,
    order: Annotated[
        Order | None,
        typer.Option(help="How to number. Default: by rating, but by lot in a round robin."),
    ] = None,
    seed: options.Seed = None,
    boards: Annotated[
        int | None, typer.Option("--boards", min=1, metavar="N", help="Of a team match.")
    ] = None,
    sections: Annotated[
        bool, typer.Option("--sections", help="A file for each section, named after FILE.")
    ] = False,
    section: Annotated[str | None, _rule("--section", "NAME", "Only this section.")] = None,
    first_board: Annotated[
        list[str] | None,
        _rule("--first-board", "[SECTION=]N", "Its number; sections follow on. Repeatable."),
    ] = None,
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

    The list needs a column of names. Ratings, title, sex, federation, FIDE ID, birth date, club,
    section and byes are read if they are there, in any order. With --rating-list, FIDE IDs are
    enough. A team system needs a column of teams; under us-chess it keeps team-mates apart.

    The system is FIDE's Dutch Swiss unless you name another. The initial colour is drawn by lot
    unless you give it. `trfkit event set` adds or changes details later.

    ```
    trfkit event new open.trf entries.csv --rounds 7 --name "Harbour Open"
    ```
    """
    if file.lower().endswith((".csv", ".xlsx")):
        raise UsageError(f"'{file}' is no name for a TRF file", "Give FILE first, then ENTRIES.")
    divided = sections or section is not None
    listed = read_entries(
        entries,
        rating_list=rating_list,
        rating_type=rating_type,
        rating_column=rating_column,
        encoding=encoding or input_encoding,
        worksheet=worksheet,
        system=system,
        sections=divided,
    )
    details = Details(
        name, city, federation, start, end, round_dates, arbiter, deputy, time_control, tiebreaks
    )
    lists = sections_of(listed, section) if divided else {"": listed}
    events = {}
    for title, entered in lists.items():
        with _about(title):
            event = api.new_event(
                entered,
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
                acceleration=acceleration,
                ranking_method=ranking_method,
                rating_federation=rating_federation,
                federation=federation,
                boards=boards,
                match_points=parse_scoring(match_points) if match_points else None,
            )
        full_name = f"{name or ''} {title}".strip() if sections else name
        events[title] = api.change_settings(event, replace(details, name=full_name))
    numbers = first_boards(events, *_first_boards(first_board or []))
    files = {
        str(section_file(file, title) if sections else file): api.change_settings(
            event, Details(), first_board=numbers[title]
        )
        for title, event in events.items()
    }
    create_all(files)
    _show_events(files, whole=not sections)
    show_findings((*listed.findings, *(() if divided else merged_sections(listed))))
    first_file, event = next(iter(files.items()))
    if columns := _columns_read(listed, event):
        say(columns)
    say(_how_numbered(list(files.values()), order, drawn=not initial_colour))
    for path, each in files.items():
        show_findings(replace(f, file=path) if sections else f for f in each.findings)
    common.suggest_next(first_file, api.event_status(event))


def set_(
    file: common.File,
    rounds: Rounds = None,
    name: Name = None,
    system: options.System = None,
    option: options.Settings = None,
    baku: Annotated[
        bool | None, typer.Option("--baku/--no-baku", help="Accelerate by the Baku method.")
    ] = None,
    acceleration: options.Acceleration = None,
    tiebreaks: Tiebreaks = None,
    scoring: Points = None,
    match_points: MatchPoints = None,
    ranking_method: Method = None,
    rating_federation: Raters = None,
    initial_colour: InitialColour = None,
    first_board: Annotated[
        int | None, typer.Option("--first-board", min=1, metavar="N", help="Its number.")
    ] = None,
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
    settings = rounds, system, option, baku, acceleration, scoring, match_points, initial_colour
    others = ranking_method, rating_federation, first_board
    if details == Details() and all(value is None for value in (*settings, *others)):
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
            acceleration=acceleration,
            match_points=parse_scoring(match_points) if match_points else None,
            ranking_method=ranking_method,
            rating_federation=rating_federation,
            first_board=first_board,
        )
        draft.update(changed)
    common.tell("Nothing changed." if draft.before == draft.event else "Saved.")
    if status := common.state_of(draft.event):
        emit(summary(status))
    common.show_doubts(draft)


@contextmanager
def _about(section: str) -> Iterator[None]:
    """Name the section of which something is refused."""
    try:
        yield
    except InvalidInputError as error:
        if not section:
            raise
        named = (replace(f, message=f"section {section}: {f.message}") for f in error.findings)
        raise InvalidInputError(named) from None


def _first_boards(texts: list[str]) -> tuple[int | None, dict[str, int]]:
    """The values of --first-board: a number to start from, and those of single sections."""
    numbers = {}
    for text in texts:
        section, _, number = text.rpartition("=")
        if not re.fullmatch(r"[1-9][0-9]{0,3}", number):
            raise UsageError(f"'{text}' is not a board's number", "Write 41, or Major=41.")
        numbers[section] = int(number)
    return numbers.pop("", None), numbers


def _show_events(files: Mapping[str, Tournament], whole: bool) -> None:
    for path, event in files.items():
        status = api.event_status(event)
        if whole:
            emit(f"{summary(status)}\n\n{render(StartList(event))}\n")
            for number, byes in status.byes.items():
                common.tell(f"{label(event.by_number[number])}: {byes_in_words(byes)}.")
        else:
            byes_asked = count(sum(map(len, status.byes.values())), "requested bye")
            common.tell(f"{path}: {summary(status)}, from board {event.first_board}; {byes_asked}")


def _columns_read(listed: EntryList, event: Tournament) -> str:
    said = []
    if rating := listed.columns.get("rating"):
        said.append(f"Ratings are from '{rating}'.")
    if national := listed.columns.get("national_rating"):
        said.append(f"National ratings are from '{national}'.")
    if event.ranking_method:
        method, whose = event.ranking_method, event.rating_federation
        said.append(f"What counts is {api.METHODS[method]} ({whose} {method}).")
    if (team := listed.columns.get("team")) and not event.is_team_event:
        said.append(f"Team-mates are from '{team}'; --option team-mates=ignore lets them meet.")
    if listed.ignored:
        said.append(f"Not read: {', '.join(listed.ignored)}.")
    return " ".join(said)


def _how_numbered(events: list[Tournament], order: Order | None, drawn: bool) -> str:
    order = order or api.usual_order(events[0])
    by_strength = events[0].is_team_event and order is Order.RATING
    said = "Teams go by the mean rating of their boards." if by_strength else _NUMBERED[order]
    colours = [event.initial_colour.word for event in events if event.initial_colour and drawn]
    return f"{said} The initial colour was drawn by lot: {', '.join(colours)}." if colours else said
