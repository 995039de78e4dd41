"""A round's results in CSV or XLSX: the printed pairings filled in, or boards and results alone.

Whatever a row says of its game (round, board, names, numbers) must agree with the pairing, so that
another round's sheet is refused. A row without a result is passed over.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from trfkit.event.games import Game, games_of
from trfkit.event.outcomes import Outcome, parse_outcome
from trfkit.event.players import AmbiguousPlayerError, Chooser, find_player, label
from trfkit.event.results import find_game
from trfkit.model.errors import InvalidInputError, TrfkitError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Colour
from trfkit.model.tournament import Tournament
from trfkit.sheets.grids import Grid, Row, read_grids
from trfkit.sheets.headers import Table, find_table, squeezed, vocabulary

_SHOWN_ERRORS = 10
_HEADINGS = vocabulary(
    round="round rd runde ronde ronda",
    board="board bo bd board-no board-number table brett tisch échiquier tablero mesa",
    white="white white-name white-player weiss blancs blancas bianco wit",
    black="black black-name black-player schwarz noirs negras nero zwart",
    white_no="white-no white-number",
    black_no="black-no black-number",
    player="player name",
    result="result results res score outcome ergebnis résultat resultado risultato uitslag",
)
_SEATS = {"white": WHITE, "white_no": WHITE, "black": BLACK, "black_no": BLACK, "player": None}
# What a spreadsheet makes of 1-0 and of 1/2, which it takes for dates, and of 1:0 and 0:1.
_MANGLED = (
    (r"2000-01-01|jan[- .]+00|0?1[./]0?1[./]2000", "1-0"),
    (r"[0-9]{4}-(01-02|02-01)|0?1[- .]+feb|0?2[- .]+jan|feb[- .]+0?1|jan[- .]+0?2", "1/2"),
    (r"(0?1[./]0?2|0?2[./]0?1)[./][0-9]{4}", "1/2"),
    (r"0?1:00(:00)?", "1-0"),
    (r"0?0:01(:00)?", "0-1"),
)
_NO_RESULT = re.compile(r"[-–—*_. ]?|none", re.IGNORECASE)
_REMEDY = "Head the columns Board and Result, or fill in: trfkit event pairings FILE --format csv"


@dataclass(frozen=True)
class ResultSheet:
    """A sheet as read, not yet matched with a round."""

    table: Table

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What the reader doubted."""
        return self.table.findings

    def results(
        self, event: Tournament, round: int | None = None, choose: Chooser | None = None
    ) -> list[tuple[Game, Outcome]]:
        """The games of a round, by default the latest, for which the sheet has a result."""
        games, results, errors = games_of(event, round), [], []
        for row in self.table.rows:
            try:
                result = self._result(event, games, row, choose)
                results += [result] if result else []
            except TrfkitError as error:
                file = self.table.grid.file
                errors += [replace(each, file=file, line=row.line) for each in error.findings]
        if errors:
            raise InvalidInputError(errors[:_SHOWN_ERRORS])
        if not results:
            raise InvalidInputError("the sheet has no result", file=self.table.grid.file)
        return results

    def _result(
        self, event: Tournament, games: Sequence[Game], row: Row, choose: Chooser | None
    ) -> tuple[Game, Outcome] | None:
        cells = {field: row.cell(column) for column, field in enumerate(self.table.fields) if field}
        if self.table.overflows(row):
            raise UsageError("the row has more cells than the header", "Quote names with commas.")
        text = cells["result"]
        if _NO_RESULT.fullmatch(text) or "bye" in map(squeezed, (text, cells.get("black", ""))):
            return None
        if cells.get("round") and _number(cells["round"]) != str(games[0].round):
            cause = f"the row is for round {cells['round']}, not for round {games[0].round}"
            raise UsageError(cause, "For an earlier round, give --round.")
        game, side = _game(event, games, cells, choose)
        meant = next((to for sign, to in _MANGLED if re.fullmatch(sign, text.lower())), text)
        return game, parse_outcome(meant, side)


def read_results(
    path: str | os.PathLike[str], encoding: str | None = None, worksheet: str | None = None
) -> ResultSheet:
    """Read a sheet with a column of results, and one of boards or of names."""
    grids = read_grids(path, encoding, worksheet)
    table = find_table(grids, lambda heading: _HEADINGS.get(squeezed(heading), ""))
    table = table or _without_header(grids)
    if "result" not in table.fields or not {"board", *_SEATS} & set(table.fields):
        cause = f"a result and a board or a name are not among: {', '.join(table.header.filled)}"
        raise InvalidInputError([table.grid.finding(Severity.ERROR, table.header, cause, _REMEDY)])
    named = list(table.fields)
    if named.count("player") == 2:
        for side, column in zip(("white", "black"), table.columns("player")):
            named[column] = side
    if "result" in map(squeezed, table.header.cells):  # beside it, a score is a player's total
        for column in table.columns("result"):
            named[column] *= squeezed(table.header.cell(column)) == "result"
    if named.count("result") > 1:
        cause = "two columns could each be the result"
        raise InvalidInputError([table.grid.finding(Severity.ERROR, table.header, cause, _REMEDY)])
    return ResultSheet(replace(table, fields=tuple(named)))


def _without_header(grids: Sequence[Grid]) -> Table:
    """Two columns: a board or a name, then its result."""
    for grid in grids:
        rows = [row if grid.separator or grid.worksheet else _at_blank(row) for row in grid.rows]
        if any(row.cell(1) for row in rows) and not any(any(row.cells[2:]) for row in rows):
            return Table(grid, Row(0, ("", "")), ("board", "result"), tuple(rows), grid.findings)
    raise InvalidInputError("the sheet has no header", _REMEDY, grids[0].file)


def _at_blank(row: Row) -> Row:
    text = row.cell(0)
    board, _, result = text.partition(" ") if text[0].isdigit() else text.rpartition(" ")
    return Row(row.line, (board, result))


def _game(
    event: Tournament, games: Sequence[Game], cells: dict[str, str], choose: Chooser | None
) -> tuple[Game, Colour | None]:
    """The row's game, and the side of which its result is said (none: White's score first)."""
    seats = {field: _number(cells[field]) for field in _SEATS if cells.get(field)}
    side = None
    if cells.get("board"):
        game, side = find_game(event, games, _number(cells["board"]), choose)
    elif seats:
        game = _game_of_all(event, games, seats, choose)
    else:
        raise UsageError(f"the result '{cells['result']}' has neither a board nor a name")
    for field, text in seats.items():
        fitting = _fitting(event, text, game)
        sides = [c for c, p in ((WHITE, game.white), (BLACK, game.black)) if p in fitting]
        colour = _SEATS[field]
        if not sides or colour not in (None, *sides):
            seat = f"{colour.word} " if colour else ""
            cause = f"{label(fitting[0])} is not {seat}on {game} of round {game.round}"
            raise UsageError(cause, "Is this the sheet of another round, or of an older pairing?")
        side = sides[0] if field == "player" and len(sides) == 1 else side
    return game, side


def _game_of_all(
    event: Tournament, games: Sequence[Game], seats: dict[str, str], choose: Chooser | None
) -> Game:
    """One name that is clear is enough: the others are then checked against its game."""
    for text in seats.values():
        if len(fitting := _fitting(event, text)) == 1:
            return find_game(event, games, f"#{fitting[0].number}")[0]
    player = find_player(event, next(iter(seats.values())), choose)
    return find_game(event, games, f"#{player.number}")[0]


def _fitting(event: Tournament, text: str, game: Game | None = None) -> Sequence[Player]:
    if game and (exact := [p for p in (game.white, game.black) if p.name == text]):
        return exact  # spares a search of the whole field for each row
    try:
        return [find_player(event, text)]
    except AmbiguousPlayerError as error:
        return error.candidates


def _number(text: str) -> str:
    """`3` for `03`, `3.`, `3.0` and `3E+00`; other text as it is."""
    match = re.fullmatch(r"[0-9]{1,11}([.,][0-9]{0,9})?(E\+?0?[0-9])?", text, re.IGNORECASE)
    value = Fraction(text.replace(",", ".")) if match else None
    return str(value) if value is not None and value.denominator == 1 else text
