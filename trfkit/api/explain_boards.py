"""Reading the boards that were published, as somebody who protests would type or save them."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from trfkit.event.players import Chooser, find_player
from trfkit.explain.published import Published
from trfkit.model.errors import UsageError
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.sheets.grids import read_grids
from trfkit.sheets.headers import find_table, squeezed, vocabulary
from trfkit.text import decode

Boards: TypeAlias = str | bytes | Iterable[tuple[int, int]]

_HEADINGS = vocabulary(
    white="white white-name white-player weiss blancs blancas bianco wit",
    black="black black-name black-player schwarz noirs negras nero zwart",
    white_no="white-no white-number",
    black_no="black-no black-number",
)
_NUMBERED = re.compile(r"([0-9]+)\s*[-–\s]\s*([0-9]+|bye)", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"\s+(?:[-–—]|vs?\.?)\s+")
_NO_OPPONENT = "", "0", "bye"
_NOT_PAIRED = "notpaired"  # in place of an opponent, for one who is absent
_MORE = "...", "…"
_REMEDY = "Write White first, as in 1-4,5-2,3-0 or 'Aho - Berg'; or name a file of such boards."


def read_boards(
    entrants: Tournament, given: Boards, encoding: str | None = None, choose: Chooser | None = None
) -> Published:
    """From pairs of numbers, text, or the bytes of a text or of a sheet headed White and Black.

    Text has `1-4` or `Aho - Berg` for each board, and may end in `...` if there are more.
    """
    sides = _sides_in_sheet(given, encoding) if isinstance(given, bytes) else None
    has_more = False
    if sides is None and isinstance(given, str | bytes):
        text = (given if isinstance(given, str) else decode(given, "", encoding).text).strip()
        has_more = text.endswith(_MORE)
        sides = list(_sides_in_text(text.rstrip(".…") if has_more else text))
    elif not isinstance(given, str | bytes):
        sides = [(str(white), str(black or 0)) for white, black in given]

    def number(side: str) -> int:
        return 0 if side.lower() in _NO_OPPONENT else find_player(entrants, side, choose).number

    boards = [Board(number(white), number(black)) for white, black in sides or ()]
    _refuse_impossible(entrants, boards)
    return Published(tuple(boards), has_more)


def _sides_in_sheet(data: bytes, encoding: str | None) -> list[tuple[str, str]] | None:
    grids = read_grids(data, "the published boards", encoding)
    table = find_table(grids, _HEADINGS)
    for fields in ("white_no", "black_no"), ("white", "black"):
        if table and set(fields) <= set(table.fields):
            white, black = map(table.fields.index, fields)
            sides = ((row.cell(white), row.cell(black)) for row in table.rows)
            return [pair for pair in sides if any(pair) and squeezed(pair[1]) != _NOT_PAIRED]
    return None


def _sides_in_text(text: str) -> Iterator[tuple[str, str]]:
    lines = [line.strip() for line in re.split(r"[\r\n;]+", text) if line.strip()]
    if lines and lines[0] == str(len(lines) - 1):
        del lines[0]  # a pairing engine's output opens with its number of boards
    for line in lines:
        names = _BETWEEN_NAMES.split(line)
        if not _NUMBERED.sub("", line).strip(", \t"):
            yield from _NUMBERED.findall(line)
        elif len(names) == 2:
            yield names[0], names[1]
        else:
            raise UsageError(f"'{line[:60]}' is not a board", _REMEDY)


def _refuse_impossible(entrants: Tournament, boards: list[Board]) -> None:
    if not any(board.black for board in boards) and len(boards) != 1:
        raise UsageError("the published boards have no game", _REMEDY)
    seated: set[int] = set()
    for board in boards:
        if not board.white:
            raise UsageError("a published board has no first player", _REMEDY)
        for number in filter(None, board):
            if number in seated:
                name = entrants.by_number[number].name
                raise UsageError(f"{name} ({number}) stands twice in the published boards")
            seated.add(number)
