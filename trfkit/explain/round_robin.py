"""A round robin's round: the table decides everything."""

from collections.abc import Iterator, Sequence

from trfkit.explain import kinds
from trfkit.explain.kinds import SCHEDULE
from trfkit.explain.narrator import Narrator
from trfkit.explain.picture import Group, Halves, Seating
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.recorded import opponents
from trfkit.explain.words import who
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.position import Card
from trfkit.text import rounds


class RoundRobinNarrator(Narrator):
    """Speaks of seats, which are places in the list of entrants."""

    def round_reasons(self, boards: Sequence[Board]) -> Iterator[Reason]:
        message = f"These are the boards of round {self.position.round} in {self._table}."
        yield Reason(Topic.PAIRING, message, SCHEDULE, boards=tuple(boards))

    def groups(self, boards: Sequence[Board]) -> Iterator[Group]:
        cards, seating = self.position.by_number, Seating(boards)
        whites = seating.of([cards[white] for white, _ in boards], due=False)
        blacks = seating.of([cards[black] for _, black in boards if black], due=False)
        remark = f"Results play no part: {self._table} gives the games and their colours."
        yield Group("All boards", remark, [Halves("White", whites, "Black", blacks)])

    def player_reasons(self, boards: Sequence[Board], card: Card) -> Iterator[Reason]:
        when = f"in round {self.position.round} of {self._table}"
        if opponent := self.position.by_number.get(opponents(boards)[card.number]):
            what = f"meets seat {opponent.index + 1} {when}, with these colours"
        else:
            what = f"rests {when}"
        message = f"Results play no part. {who(card)} has seat {card.index + 1}, which {what}."
        yield Reason(Topic.PAIRING, message, SCHEDULE, (card.number,))

    def why_not_meet(self, card: Card, other: Card) -> tuple[str, str]:
        # A system of another package may be a round robin without offering its table.
        schedule = getattr(self.system, "schedule", None)
        if schedule is None:
            return super().why_not_meet(card, other)
        size, seats = len(self.position.cards), {card.index + 1, other.index + 1}
        when = [
            round
            for round in range(1, (self.system.fixed_rounds(size) or 0) + 1)
            if any(seats == set(board) for board in schedule(size, round))
        ]
        if not when:
            return SCHEDULE, f"The {self.system.name} table never pairs them."
        return SCHEDULE, f"The {self.system.name} table has their game in {rounds(when)}."

    def differences(self, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
        kind, _, clause = self._difference(recorded, prescribed, self._table)
        kind = kinds.COLOUR if kind == kinds.COLOUR else kinds.ORDER
        return [self._verdict(kind, SCHEDULE, clause, recorded, prescribed)]

    @property
    def _table(self) -> str:
        return f"the {self.system.name} table"
