"""The 001 record and the national rating record, in both directions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trfkit.model.finding import Severity
from trfkit.model.player import NationalRating, Player
from trfkit.model.points import Points, format_points, parse_points, short_points
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell, Result
from trfkit.trf.grammar import layout

_SEXES = {"m": "m", "M": "m", "w": "w", "W": "w", "f": "w", "F": "w"}
_OLD_TITLES = {
    "G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM",
    "WG": "WGM", "WM": "WIM", "WI": "WIM", "WF": "WFM", "WC": "WCM",
}  # fmt: skip
_COLOURS = {"w": WHITE, "W": WHITE, "b": BLACK, "B": BLACK}
_OTHER_LETTERS = {"X": "?", "A": "Z", "½": "=", "*": " "}
# Before TRF16 a bye was a result without an opponent. A `+` is settled later, because in a team
# event it is a win against an empty board.
_OLD_BYES = {
    "-": (Result.ZERO_BYE, Severity.NOTE),
    "=": (Result.HALF_BYE, Severity.NOTE),
    "D": (Result.HALF_BYE, Severity.WARNING),
    "1": (Result.PAIRING_BYE, Severity.WARNING),
    "W": (Result.PAIRING_BYE, Severity.WARNING),
    "0": (Result.ZERO_BYE, Severity.WARNING),
    "L": (Result.ZERO_BYE, Severity.WARNING),
}
_CACHED_CELLS = 1 << 15
POINTS = 8  # its place among the fields of a 001 line


class OldBye(NamedTuple):
    """A round whose bye was written as the result of a game."""

    round: int
    letter: str
    severity: Severity


@lru_cache(maxsize=4096)
def whole_number(text: str) -> int:
    """A field of digits; 0 if it is blank."""
    try:
        return int(text.strip() or 0)
    except ValueError:
        raise ValueError(f"'{text.strip()[:12]}' is not a whole number") from None


@lru_cache(maxsize=1024)
def optional_points(text: str) -> Points | None:
    """A field of points, or None if it is blank."""
    return parse_points(text) if text.strip() else None


class _PlainCells(dict[str, Cell]):
    """Cells by their columns. The same few recur, so each is read once."""

    def __missing__(self, piece: str) -> Cell:
        fields = layout("player").match_item(piece)
        old_byes: list[OldBye] = []
        cell = _read_cell(fields, 0, old_byes) if fields else None
        if cell is None or old_byes:
            raise ValueError(piece)
        if len(self) > _CACHED_CELLS:
            self.clear()
        self[piece] = cell
        return cell


_plain_cell = _PlainCells().__getitem__


def read_plain_player(line: str) -> Player | None:
    """The quick way through a 001 line about which there is nothing to say; None for any other."""
    parts = layout("player").cut(line)
    if parts is None or "." not in parts[0][POINTS]:
        return None
    try:
        return _player(parts[0], tuple(map(_plain_cell, parts[1])))
    except ValueError:
        return None


def read_player(fields: Sequence[str], items: Sequence[str]) -> tuple[Player, list[OldBye]]:
    """A 001 line's player, with its cells as written but for the old forms of a bye."""
    old_byes: list[OldBye] = []
    rounds = zip(items[::3], items[1::3], items[2::3])
    cells = tuple(_read_cell(text, round, old_byes) for round, text in enumerate(rounds, 1))
    return _player(fields, cells), old_byes


def _player(fields: Sequence[str], cells: tuple[Cell, ...]) -> Player:
    number, sex, title, name, rating, federation, fide_id, birth_date, points, rank = fields
    title = title.strip().upper()
    player = Player(
        whole_number(number),
        name.strip(),
        _unrated(rating) if "-" in rating else whole_number(rating),
        trimmed(cells) if cells and cells[-1] is EMPTY else cells,
        _OLD_TITLES.get(title, title),
        _SEXES.get(sex, ""),
        federation.strip().upper(),
        fide_id.strip() if fide_id.strip(" 0-") else "",
        birth_date.strip(),
        optional_points(points),
        whole_number(rank) or None,
    )
    if not player.number:
        raise ValueError("it has no starting number")
    return player


def _unrated(rating: str) -> int:
    if rating.strip(" -"):
        raise ValueError(f"'{rating.strip()}' is not a rating")
    return 0


def trimmed(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    """The cells without the empty ones at the end."""
    end = len(cells)
    while end and cells[end - 1] == EMPTY:
        end -= 1
    return tuple(cells[:end])


def _read_cell(text: Sequence[str], round: int, old_byes: list[OldBye]) -> Cell:
    opponent, colour, letter = whole_number(text[0]), _COLOURS.get(text[1]), text[2].upper()
    letter = _OTHER_LETTERS.get(letter, letter)
    # With a colour, a game's result has lost its opponent, which is a fault and no bye.
    if not opponent and letter in _OLD_BYES and (not colour or letter == "-"):
        result, severity = _OLD_BYES[letter]
        old_byes.append(OldBye(round, letter, severity))
        return Cell(0, None, result)
    cell = Cell(opponent, None if not opponent and letter in "UFHZ+" else colour, Result(letter))
    return EMPTY if cell == EMPTY else cell


def read_national(fields: Sequence[str], _: object) -> tuple[int, NationalRating]:
    """The starting number on a national rating record, and what the record says."""
    code, number, sex, grade, name, rating, region, member_id, birth_date = fields
    return whole_number(number), NationalRating(
        code.upper(),
        whole_number(rating.strip(" -")),
        grade.strip(),
        name.strip(),
        _SEXES.get(sex, ""),
        region.strip(),
        member_id.strip(),
        birth_date.strip(),
    )


@lru_cache(maxsize=_CACHED_CELLS)
def cell_text(cell: Cell) -> str:
    """One round's columns. They are blank where nothing is entered."""
    fields = cell.opponent or "0000", cell.colour or "-", cell.result.value
    return layout("player").write_item(("", "", "") if cell == EMPTY else fields)


@lru_cache(maxsize=1024)
def total_text(points: Points) -> str:
    """A total, without its `.0` where that would take it out of the usual four columns."""
    columns = layout("player").span("POINTS")
    width, text = columns.stop - columns.start, format_points(points)
    return text if len(text) < width else short_points(points)[:width].rstrip(".")


def player_fields(player: Player, points: Points) -> tuple[object, ...]:
    """The values of a 001 line before its cells."""
    return (
        player.number,
        player.sex,
        player.title,
        player.name,
        player.rating or "",
        player.federation,
        player.fide_id,
        player.birth_date,
        total_text(points),
        player.rank or "",
    )


def player_line(player: Player, points: Points) -> str:
    """A whole 001 line."""
    head = layout("player").write(*player_fields(player, points))
    return head + "".join(map(cell_text, player.cells))


def national_line(number: int, entry: NationalRating) -> str:
    """A national rating record."""
    fields = entry.sex, entry.grade, entry.name, entry.rating or "", entry.region, entry.member_id
    line = layout("national_rating").write(entry.federation, number, *fields, entry.birth_date)
    return line.rstrip()
