"""The narrator of Dubov, Burstein and the team Swiss."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast

from trfkit.explain.bye_first import departures, story
from trfkit.explain.bye_first.trace import Trace
from trfkit.explain.narrator import FIRST_CANDIDATE, FIRST_CANDIDATE_STANDS, Narrator
from trfkit.explain.reason import Reason, Topic
from trfkit.explain.recorded import opponents
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.bye_first.procedure import Bracket, ByeFirstSystem
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System


class ByeFirstNarrator(Narrator):
    """Reads its reasons off the stages by which each bracket was chosen."""

    system: ByeFirstSystem

    @cached_property
    def trace(self) -> Trace:
        """The bye, then the round bracket by bracket."""
        return Trace(self.position, self.system)

    def round_reasons(self, boards: Sequence[Board]) -> Iterator[Reason]:
        for line in story.of_round(self.trace):
            yield Reason(Topic.PAIRING, line)
        yield Reason(Topic.PAIRING, "The boards:", boards=tuple(boards))

    def player_reasons(self, boards: Sequence[Board], card: Card) -> Iterator[Reason]:
        for line in story.of_entrant(self.trace, card):
            yield Reason(Topic.PAIRING, line, players=(card.number,))

    def why_not_meet(self, card: Card, other: Card) -> tuple[str, str]:
        return departures.why_not_meet(self.trace, card, other)

    def differences(self, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
        same_entrants = opponents(recorded).keys() == opponents(prescribed).keys()
        found = departures.verdicts(self.trace, recorded, prescribed) if same_entrants else []
        return found or super().differences(recorded, prescribed)

    @staticmethod
    def criteria(system: System) -> dict[str, str]:
        # An early round of a long event has every criterion, and nobody need be in it.
        round = cast(ByeFirstSystem, system).round(Position([], total_rounds=9))
        words: dict[str, str] = {}
        for criterion in round.criteria():
            words.setdefault(criterion.code, criterion.text)
        return words | FIRST_CANDIDATE_STANDS

    def deciding_criteria(self) -> Counter[str]:
        brackets = (bracket for bracket in self.trace.brackets if bracket.pairs)
        return Counter(next(self._deciders(bracket), FIRST_CANDIDATE) for bracket in brackets)

    def _deciders(self, bracket: Bracket) -> Iterator[str]:
        for stage in bracket.stages:
            for place, criterion in enumerate(stage.criteria[: stage.presumed]):
                # An odd number must send or take one whatever the criteria say.
                unavoidable = stage.focus.bit_count() % 2 if place == 0 else 0
                if criterion.cost(self.trace.mates) > unavoidable:
                    yield criterion.code
            if passed := self.trace.passed_over(stage):
                yield passed[1].criterion.code
