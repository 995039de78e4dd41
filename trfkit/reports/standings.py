"""Standings, crosstables and prize lists, as a table, CSV, JSON or a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from trfkit.model.points import format_points
from trfkit.reports import crosstable as games
from trfkit.reports.crosstable import Columns
from trfkit.reports.data import csv_text
from trfkit.reports.standings_json import as_json
from trfkit.reports.terminal import WIDTH, table, wrap
from trfkit.standings.editions import cited
from trfkit.standings.ranking import PrizeList, Row, Standings
from trfkit.standings.regulations import written
from trfkit.standings.remarks import Footnote
from trfkit.standings.terms import decimal
from trfkit.standings.tiebreaks import POINTS, US_CHESS

__all__ = ["as_csv", "as_html", "as_json", "as_table"]

Places: TypeAlias = Sequence[tuple[int | str, Row]]

_NAME_ROOM = 15  # columns are moved to a further block before names are cut shorter than this
_GAMES_ROOM = 46
_GRID_ROOM_ON_A_SHEET = 32
_ORIGINS = {"given": "as given", "file": "from the file", "default": "the default"}


def as_table(standings: Standings, crosstable: bool = False) -> str:
    """For the terminal. Columns that do not fit in 80 go on in further blocks."""
    values = _value_columns(standings)
    rounds, legend = games.for_reading(standings) if crosstable else ([], "")
    name = [standings.event.name] if standings.event.name else []
    system = f" ({standings.system})" if standings.system else ""
    lines = [wrap(text) for text in (*name, heading(standings) + system, rules_used(standings))]
    for title, places in _sections(standings):
        lines += ["", wrap(title)] if title else []
        if not places:
            lines.append("Nobody is in this category.")
            continue
        both = _joined(rounds) + values
        blocks = list(_blocks(standings, places, both, with_values=True, ratings=not rounds))
        if rounds and len(blocks) > 1:  # then the games and the tie-breaks read better apart
            played = _joined(rounds) + values[:1]
            blocks = list(_blocks(standings, places, played, with_values=False, ratings=False))
            blocks += _blocks(standings, places, values, with_values=True, ratings=True)
        lines += [line for block in blocks for line in ("", block)]
    if footnotes := _footnotes(standings):
        lines += ["", *(wrap(f"{note.mark} {note.text}", hanging="  ") for note in footnotes)]
    if legend:
        lines += ["", wrap(legend)]
    return "\n".join(lines) + "\n"


def as_csv(standings: Standings, crosstable: bool = False) -> str:
    """A column for each tie-break, spelt as it was given. An undefined value is `-`."""
    rounds = games.by_round(standings) if crosstable else []
    header = ["rank", "no", "name", "rating", *(name for name, _ in rounds)]
    header += [descriptor.text for descriptor in standings.tiebreaks]

    def line(row: Row) -> list[object]:
        who = row.entrant
        played = [cells[who.number] for _, cells in rounds]
        return [
            row.rank,
            who.number,
            who.name,
            who.rating or "",
            *played,
            *map(decimal, row.values),
        ]

    prizes = standings.prizes
    if not prizes:
        return csv_text(header, map(line, standings.rows))
    rows = ([each.category, place, *line(row)] for each in prizes for place, row in each.places)
    return csv_text(["category", "place", *header], rows)


class PageView(NamedTuple):
    """What the macro of `standings_table.html` shows. Games are in `grid` or in `rounds`."""

    heading: str
    notices: list[str]
    entrant: str
    sections: list[tuple[str, Places]]
    points: dict[int, str]
    marks: dict[int, str]
    grid: Columns
    rounds: Columns
    tiebreaks: Columns
    footnotes: Sequence[Footnote]
    remarks: list[str]


def as_html(standings: Standings, crosstable: bool = False) -> str:
    """One self-contained page."""
    from trfkit.reports.html import page

    title = standings.event.name or "Standings"
    return page("standings.html", title, view=page_view(standings, crosstable))


def page_view(standings: Standings, crosstable: bool = False) -> PageView:
    """The standings as the public reads them, on a page of their own or in a site."""
    columns, legend = (
        games.for_reading(standings, _GRID_ROOM_ON_A_SHEET) if crosstable else ([], "")
    )
    as_grid = legend == games.GRID_LEGEND
    titles = {each.tiebreak.name: each.tiebreak.title for each in standings.tiebreaks}
    names = "; ".join(f"{name}: {title}" for name, title in titles.items())
    footnotes = _footnotes(standings)
    in_footnotes = {footnote.rule for footnote in footnotes}
    return PageView(
        heading(standings),
        [f"Note: {each.message}." for each in standings.findings if each.rule not in in_footnotes],
        "Team" if standings.ledger.teams else "Name",
        _sections(standings),
        {row.entrant.number: format_points(row.points) for row in standings.rows},
        _marks(footnotes),
        columns if as_grid else [],
        [] if as_grid else columns,
        [column for column in _value_columns(standings) if column[0].upper() != POINTS.name],
        footnotes,
        [remark for remark in (f"{rules_used(standings)}. {names}.", legend) if remark],
    )


def heading(standings: Standings) -> str:
    """Such as `Standings after round 3 of 7`."""
    what = "team standings" if standings.ledger.teams else "standings"
    if standings.final:
        what = f"final {what}"
    elif standings.provisional:
        what = f"provisional {what}"
    when = f"after round {standings.round}" if standings.round else "before round 1"
    total = standings.ledger.event.total_rounds
    of = f" of {total}" if total and standings.round < total else ""
    return f"{what.capitalize()} {when}{of}"


def rules_used(standings: Standings) -> str:
    """The list, where it came from, and the rules by which it was computed."""
    breaks = [each.tiebreak for each in standings.tiebreaks if each.tiebreak is not POINTS]
    remarks = [_ORIGINS[standings.origin]]
    if any(each in US_CHESS for each in breaks):
        remarks.append("US Chess rule 34E")
    if any(each not in US_CHESS for each in breaks):
        remarks.append(cited(standings.edition))
    if teams := standings.ledger.teams:
        remarks.append(f"PTS is {teams.primary}")
    return f"Order: {written(standings.tiebreaks)} ({'; '.join(remarks)})"


def _sections(standings: Standings) -> list[tuple[str, Places]]:
    if not standings.prizes:
        left = standings.ledger.left_early
        return [("", [("-" if r.entrant.number in left else r.rank, r) for r in standings.rows])]
    return [(_title_of(each), each.places) for each in standings.prizes]


def _title_of(prize_list: PrizeList) -> str:
    if prize_list.title == prize_list.category.lower():
        return prize_list.category
    return f"{prize_list.category}: {prize_list.title}"


def _footnotes(standings: Standings) -> list[Footnote]:
    """Those of the rows that are shown."""
    shown = {row.entrant.number for _, places in _sections(standings) for _, row in places}
    return [note for note in standings.footnotes if not shown.isdisjoint(note.numbers)]


def _marks(footnotes: Sequence[Footnote]) -> dict[int, str]:
    marks: dict[int, str] = {}
    for footnote in footnotes:
        for number in footnote.numbers:
            if footnote.mark not in marks.get(number, ""):
                marks[number] = marks.get(number, "") + footnote.mark
    return marks


def _value_columns(standings: Standings) -> Columns:
    """Each column with as many decimals as its finest value needs, so that the points line up."""
    columns = []
    for at, descriptor in enumerate(standings.tiebreaks):
        values = {row.entrant.number: row.values[at] for row in standings.rows}
        figures = {number: decimal(value, 2) for number, value in values.items()}
        places = max((len(text.partition(".")[2]) for text in figures.values()), default=0)
        if descriptor.tiebreak is POINTS and not standings.ledger.teams:
            places = max(places, 1)
        columns.append(
            (descriptor.text, {no: _padded(text, places) for no, text in figures.items()})
        )
    return columns


def _padded(figure: str, places: int) -> str:
    whole, _, part = figure.partition(".")
    return f"{whole}.{part.ljust(places, '0')}" if places and figure != "-" else figure


def _joined(rounds: Columns, most: int = _GAMES_ROOM) -> Columns:
    """Rounds set one blank apart, in as few columns as can each stand beside the names."""
    joined: Columns = []
    for name, cells in rounds:
        width = max(map(len, (name, *cells.values())))
        name, cells = name.rjust(width), {no: text.rjust(width) for no, text in cells.items()}
        if joined and len(joined[-1][0]) + width < most:
            earlier, texts = joined.pop()
            name, cells = f"{earlier} {name}", {no: f"{texts[no]} {cells[no]}" for no in cells}
        joined.append((name, cells))
    return joined


def _blocks(
    standings: Standings, places: Places, columns: Columns, *, with_values: bool, ratings: bool
) -> Iterator[str]:
    who = {row.entrant.number: row.entrant for _, row in places}
    entrant = "Team" if standings.ledger.teams else "Name"
    fixed: Columns = [
        ("Rank", {row.entrant.number: str(place) for place, row in places}),
        ("No", {number: str(number) for number in who}),
        (entrant, {number: each.name for number, each in who.items()}),
    ]
    waiting = list(columns)
    marks = _marks(standings.footnotes)
    if marks.keys() & who.keys() and with_values:
        waiting.append(("Note", {number: marks.get(number, "") for number in who}))
    if standings.prizes and with_values:
        waiting.append(("Overall", {row.entrant.number: str(row.rank) for _, row in places}))
    held = standings.ledger.ratings
    if ratings and any(held[number] for number in who):
        waiting.insert(0, ("Rtg", {number: str(held[number] or "") for number in who}))

    def room(column: tuple[str, dict[int, str]]) -> int:
        return 2 + max(len(column[0]), *(len(column[1][number]) for number in who))

    free = WIDTH - room(fixed[0]) - room(fixed[1]) - min(room(fixed[2]) - 2, _NAME_ROOM)
    while waiting:
        block = [waiting.pop(0)]
        while waiting and sum(map(room, [*block, waiting[0]])) <= free:
            block.append(waiting.pop(0))
        shown = fixed + block
        rows = ([cells[number] for _, cells in shown] for number in who)
        yield table([name for name, _ in shown], rows, ">><" + ">" * len(block))
