"""Boards that were published but are not in the file: all of a round's, or only some."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trfkit.explain import kinds
from trfkit.explain.legality import broken_rules
from trfkit.explain.verdict import judge
from trfkit.explain.words import names, who
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import BLACK, EMPTY, WHITE, Board, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Position
from trfkit.pairing.system import System


class Published(NamedTuple):
    """`has_more` if the list says that it is not the whole round."""

    boards: tuple[Board, ...]
    has_more: bool = False

    @property
    def numbers(self) -> set[int]:
        """Everyone on a board."""
        return {side for board in self.boards for side in board if side}

    def is_whole(self, position: Position) -> bool:
        """A few may have stayed away. A list that lacks half of the field is an extract."""
        return not self.has_more and 2 * len(self.numbers) > position.present.bit_count()


def as_recorded(
    view: Tournament, position: Position, published: Published
) -> tuple[Tournament, list[Finding]]:
    """The event with these boards as its round, and a warning for each thing assumed."""
    round, boards = position.round, list(published.boards)
    seated = position.mask(published.numbers)
    missing = list(position.cards_in(position.present & ~seated))
    assumed = []
    if len(missing) == 1 and all(board.black for board in boards):
        boards.append(Board(missing[0].number, 0))
        assumed.append(f"{who(missing[0])} is on no published board; assumed to have the bye")
    elif missing:
        assumed.append(f"on no published board, and so assumed to be absent: {names(missing)}")
    if extra := list(position.cards_in(seated & ~position.present)):
        assumed.append(f"absent in the file, but on a published board: {names(extra)}")
    cells = dict.fromkeys((card.number for card in missing), EMPTY)
    for white, black in boards:
        cells[white] = (
            Cell(black, WHITE, Result.BLANK) if black else Cell(0, None, Result.PAIRING_BYE)
        )
        if black:
            cells[black] = Cell(white, BLACK, Result.BLANK)
    remedy = "If the list has only some of the boards, end it with three dots." if missing else ""
    warnings = [
        Finding("published-field", Severity.WARNING, message, remedy, view.file, round=round)
        for message in assumed
    ]
    return view.with_cells(round, cells), warnings


def judge_extract(
    position: Position, system: System, boards: Sequence[Board], prescribed: Sequence[Board]
) -> Iterator[Finding]:
    """A verdict on each of these boards that is not prescribed. The other boards are unknown."""
    due, cards = set(prescribed), position.by_number
    for board in boards:
        turned = Board(board.black, board.white)
        if board in due:
            continue
        if broken := broken_rules(position, system, [board]):
            yield from broken
        elif turned in due:
            changed = [board if each == turned else each for each in prescribed]
            yield from judge(position, system, changed, prescribed)
        else:
            white = who(cards[board.white])
            what = (
                f"pair {white} with {who(cards[board.black])}"
                if board.black
                else f"give {white} the bye"
            )
            kind = kinds.DISCRETION if system.discretionary else kinds.OTHER
            message = f"Round {position.round}: legal, but {system.name} does not {what}."
            yield kinds.verdict(kind, "pairs", position.round, message, board)
