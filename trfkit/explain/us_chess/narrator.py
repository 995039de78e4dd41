"""The narrator of the US Chess Swiss."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from trfkit.explain.narrator import Narrator
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.us_chess import departures, story
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.position import Card
from trfkit.pairing.us_chess.engine import Round
from trfkit.pairing.us_chess.system import USChess


class USChessNarrator(Narrator):
    """Tells the steps that the engine took: halves, drops and switches."""

    system: USChess

    @cached_property
    def steps(self) -> Round:
        """The round, from the natural pairing to the last switch."""
        return self.system.steps(self.position)

    def round_reasons(self, boards: Sequence[Board]) -> Iterator[Reason]:
        for line in story.of_round(self.steps, self.system):
            yield Reason(Topic.PAIRING, line)
        yield Reason(Topic.PAIRING, "The boards:", boards=tuple(boards))

    def player_reasons(self, boards: Sequence[Board], card: Card) -> Iterator[Reason]:
        for line in story.of_player(self.steps, self.system, card):
            yield Reason(Topic.PAIRING, line, players=(card.number,))

    def why_not_meet(self, card: Card, other: Card) -> tuple[str, str]:
        return story.why_not_meet(self.steps, card, other)

    def differences(self, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
        found = departures.verdicts(self.steps, recorded, prescribed)
        return found or super().differences(recorded, prescribed)
