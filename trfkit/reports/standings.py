"""Standings, crosstables and prize lists, as a table, CSV, JSON or a page."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from trfkit.model.errors import UsageError
from trfkit.model.points import as_number
from trfkit.reports import crosstable as games
from trfkit.reports.crosstable import Columns
from trfkit.reports.data import csv_text, finding_json, json_line
from trfkit.reports.terminal import WIDTH, table, wrap
from trfkit.standings.ledger import Entry
from trfkit.standings.prizes import PrizeList
from trfkit.standings.ranking import Row, Standings
from trfkit.standings.regulations import written
from trfkit.standings.terms import Value, decimal
from trfkit.standings.tiebreaks import POINTS, US_CHESS

Places: TypeAlias = Sequence[tuple[int, Row]]

_NAME_ROOM = 15  # columns are moved to a further block before names are cut shorter than this
_GAMES_ROOM = 46
_ORIGINS = {"given": "as given", "file": "from the file", "default": "the default"}


def render(
    standings: Standings,
    format: str = "table",
    *,
    crosstable: bool = False,
    prizes: Sequence[PrizeList] = (),
) -> str:
    """The whole field, or else the prize lists that are given; with `crosstable`, the games too."""
    renderers = {"table": standings_table, "csv": standings_csv, "html": standings_page}
    if format == "json":
        return json_line(standings_json(standings, crosstable, prizes)) + "\n"
    if format not in renderers:
        raise UsageError(f"there is no format '{format}'", "Give table, csv, json or html.")
    return renderers[format](standings, crosstable, prizes)


def standings_table(
    standings: Standings, crosstable: bool = False, prizes: Sequence[PrizeList] = ()
) -> str:
    """For the terminal. Columns that do not fit in 80 go on in further blocks."""
    values = _value_columns(standings)
    rounds, legend = games.for_reading(standings) if crosstable else ([], "")
    name = [standings.event.name] if standings.event.name else []
    lines = [wrap(text) for text in (*name, heading(standings), rules_used(standings))]
    for title, places in _sections(standings, prizes):
        lines += ["", wrap(title)] if title else []
        if not places:
            lines.append("Nobody is in this category.")
            continue
        blocks = list(
            _blocks(standings, places, _joined(rounds) + values, bool(prizes), not rounds)
        )
        if rounds and len(blocks) > 1:  # then the games and the tie-breaks read better apart
            blocks = list(_blocks(standings, places, _joined(rounds) + values[:1], False, False))
            blocks += _blocks(standings, places, values, bool(prizes), True)
        lines += [line for block in blocks for line in ("", block)]
    return "\n".join(lines + ["", wrap(legend)] * bool(legend)) + "\n"


def standings_csv(
    standings: Standings, crosstable: bool = False, prizes: Sequence[PrizeList] = ()
) -> str:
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

    if not prizes:
        return csv_text(header, map(line, standings.rows))
    rows = ([each.category, place, *line(row)] for each in prizes for place, row in each.places)
    return csv_text(["category", "place", *header], rows)


def standings_json(
    standings: Standings, crosstable: bool = False, prizes: Sequence[PrizeList] = ()
) -> dict[str, object]:
    """The document that `schemas/standings.json` describes."""
    findings = [*standings.findings, *(found for each in prizes for found in each.findings)]
    return {
        "file": standings.event.file,
        "name": standings.event.name,
        "system": standings.system,
        "teams": standings.ledger.teams is not None,
        "round": standings.round,
        "provisional": standings.provisional,
        "edition": standings.edition,
        "tiebreaks": [descriptor.text for descriptor in standings.tiebreaks],
        "tiebreaks_from": standings.origin,
        "standings": [_row_json(standings, row, crosstable) for row in standings.rows],
        "prizes": [
            {
                "category": each.category,
                "title": each.title,
                "places": [
                    {"place": place, "no": row.entrant.number} for place, row in each.places
                ],
            }
            for each in prizes
        ],
        "findings": [finding_json(finding) for finding in findings],
    }


def standings_page(
    standings: Standings, crosstable: bool = False, prizes: Sequence[PrizeList] = ()
) -> str:
    """One self-contained page."""
    from trfkit.reports.html import page

    rounds, legend = games.for_reading(standings) if crosstable else ([], "")
    names = {each.tiebreak.name: each.tiebreak.title for each in standings.tiebreaks}
    return page(
        "standings.html",
        standings.event.name or "Standings",
        heading=heading(standings),
        rules=rules_used(standings),
        findings=[*standings.findings, *(found for each in prizes for found in each.findings)],
        entrant="Team" if standings.ledger.teams else "Name",
        sections=_sections(standings, prizes),
        columns=[*rounds, *_value_columns(standings)],
        legend=legend,
        names=names,
    )


def heading(standings: Standings) -> str:
    """Such as `Standings after round 3 of 7 (dutch-2026)`."""
    kind = "Final" if standings.final else "Provisional" if standings.provisional else ""
    what = f"{kind} {'team ' * bool(standings.ledger.teams)}standings".strip().capitalize()
    when = f"after round {standings.round}" if standings.round else "before round 1"
    total = standings.event.total_rounds
    of = f" of {total}" if total and standings.round < total else ""
    return f"{what} {when}{of}" + f" ({standings.system})" * bool(standings.system)


def rules_used(standings: Standings) -> str:
    """The list, where it came from, and the rules by which it was computed."""
    breaks = [each.tiebreak for each in standings.tiebreaks if each.tiebreak is not POINTS]
    rules = ["US Chess rule 34E"] * any(each in US_CHESS for each in breaks)
    rules += [f"C.07 of {standings.edition}"] * any(each not in US_CHESS for each in breaks)
    teams = standings.ledger.teams
    rules += [f"PTS is {teams.primary}"] if teams else []
    return (
        f"Order: {written(standings.tiebreaks)} ({'; '.join([_ORIGINS[standings.origin], *rules])})"
    )


def _sections(standings: Standings, prizes: Sequence[PrizeList]) -> list[tuple[str, Places]]:
    if not prizes:
        return [("", [(row.rank, row) for row in standings.rows])]
    return [
        (each.category + f": {each.title}" * (each.title != each.category.lower()), each.places)
        for each in prizes
    ]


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
    standings: Standings, places: Places, columns: Columns, category: bool, ratings: bool
) -> Iterator[str]:
    who = {row.entrant.number: row.entrant for _, row in places}
    entrant = "Team" if standings.ledger.teams else "Name"
    fixed: Columns = [
        ("Rank", {row.entrant.number: str(place) for place, row in places}),
        ("No", {number: str(number) for number in who}),
        (entrant, {number: each.name for number, each in who.items()}),
    ]
    waiting = list(columns)
    if category:
        waiting.append(("Overall", {row.entrant.number: str(row.rank) for _, row in places}))
    if ratings and any(each.rating for each in who.values()):
        waiting.insert(0, ("Rtg", {number: str(each.rating or "") for number, each in who.items()}))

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


def _row_json(standings: Standings, row: Row, crosstable: bool) -> dict[str, object]:
    number, ledger = row.entrant.number, standings.ledger
    line: dict[str, object] = {
        "rank": row.rank,
        "no": number,
        "name": row.entrant.name,
        "rating": row.entrant.rating or None,
        "points": as_number(row.points),
        "values": [_number(value) for value in row.values],
    }
    if ledger.teams:
        line["match_points"] = as_number(ledger.on("MP").scores[number])
        line["game_points"] = as_number(ledger.on("GP").scores[number])
    if crosstable:
        line["rounds"] = [_entry_json(entry) for entry in ledger.on("GP").entries[number]]
    return line


def _entry_json(entry: Entry) -> dict[str, object]:
    return {
        "opponent": entry.opponent or None,
        "colour": entry.colour.word.lower() if entry.colour else None,
        "result": None if entry.pending else entry.result.value,
        "points": as_number(entry.points),
    }


def _number(value: Value) -> float | None:
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else float(value)
