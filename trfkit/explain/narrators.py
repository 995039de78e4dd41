"""Each family's narrator, by the key that its systems give."""

from collections.abc import Iterator, Sequence
from importlib import import_module

from trfkit.explain.narrator import Narrator
from trfkit.explain.picture import Group
from trfkit.explain.reason import Reason
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System

# Loaded when asked for, so that a command pays only for the system that it uses.
_NARRATORS = {
    "dutch": "dutch.narrator:DutchNarrator",
    "bye_first": "bye_first.narrator:ByeFirstNarrator",
    "us_chess": "us_chess.narrator:USChessNarrator",
    "round_robin": "round_robin:RoundRobinNarrator",
}


def narrator_for(position: Position, system: System) -> Narrator:
    """The narrator of the system that pairs this round."""
    system = system.for_round(position)
    narrator = narrator_class(system)(position, system)
    if section := system.swiss_round(position):
        return _WithSwissSection(narrator, narrator_for(*section))
    return narrator


def narrator_class(system: System) -> type[Narrator]:
    """By the system's key. One that has none gets what holds for all."""
    key = system.narrator or ("round_robin" if system.round_robin else "")
    if key not in _NARRATORS:
        return Narrator
    module, name = _NARRATORS[key].split(":")
    found: type[Narrator] = getattr(import_module(f"{__package__}.{module}"), name)
    return found


class _WithSwissSection(Narrator):
    """A round in which a table pairs some players and a Swiss the others, as in quads."""

    def __init__(self, table: Narrator, swiss: Narrator) -> None:
        super().__init__(table.position, table.system)
        self.table, self.swiss = table, swiss

    def round_reasons(self, boards: Sequence[Board]) -> Iterator[Reason]:
        for narrator, own in self._sections(boards):
            yield from narrator.round_reasons(own)

    def groups(self, boards: Sequence[Board]) -> Iterator[Group]:
        for narrator, own in self._sections(boards):
            yield from narrator.groups(own)

    def player_reasons(self, boards: Sequence[Board], card: Card) -> Iterator[Reason]:
        return self._of(card).player_reasons(boards, card)

    def why_not_meet(self, card: Card, other: Card) -> tuple[str, str]:
        return self._of(card, other).why_not_meet(card, other)

    def differences(self, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
        return self.table.differences(recorded, prescribed)

    def _sections(self, boards: Sequence[Board]) -> Iterator[tuple[Narrator, list[Board]]]:
        cards = self.position.by_number
        for narrator in self.table, self.swiss:
            if own := [board for board in boards if self._of(cards[board.white]) is narrator]:
                yield narrator, own

    def _of(self, *cards: Card) -> Narrator:
        in_swiss = all(card.bit & self.swiss.position.present for card in cards)
        return self.swiss if in_swiss else self.table
