"""The narrator of the Dutch system, in every edition."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast

from trfkit.explain.dutch import departures
from trfkit.explain.dutch.alternatives import (
    COMPLETION,
    LOWEST_BYE,
    against_first_candidate,
    why_not_meet,
)
from trfkit.explain.dutch.player import player_reasons
from trfkit.explain.dutch.round import groups, round_reasons
from trfkit.explain.dutch.trace import Trace
from trfkit.explain.legality import FORBIDDEN_PAIR
from trfkit.explain.narrator import (
    FIRST_CANDIDATE,
    FIRST_CANDIDATE_STANDS,
    Narrator,
    virtual_points,
)
from trfkit.explain.picture import Group
from trfkit.explain.reason import Reason
from trfkit.explain.recorded import opponents
from trfkit.explain.words import who
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.pairing.dutch.criteria import downfloater, downfloater_score
from trfkit.pairing.dutch.system import Dutch
from trfkit.pairing.position import Card
from trfkit.pairing.system import System


class DutchNarrator(Narrator):
    """Reads the brackets off the engine, and its reasons off the table of criteria."""

    system: Dutch

    @cached_property
    def trace(self) -> Trace:
        """The round, bracket by bracket."""
        return Trace(self.position, self.system)

    def round_reasons(self, boards: Sequence[Board]) -> Iterator[Reason]:
        if boards:
            yield from round_reasons(self.trace)

    def groups(self, boards: Sequence[Board]) -> Iterator[Group]:
        if boards:
            yield from groups(self.trace, boards)

    def player_reasons(self, boards: Sequence[Board], card: Card) -> Iterator[Reason]:
        return player_reasons(self.trace, card)

    def why_not_meet(self, card: Card, other: Card) -> tuple[str, str]:
        rule, clause, _ = why_not_meet(self.trace, card.index, other.index)
        sentences = [f"Why not {who(card)} against {who(other)}? Because {clause}."]
        if card.score == other.score:
            sentences += virtual_points(card) + virtual_points(other)
        return rule, " ".join(sentences)

    def differences(self, recorded: Sequence[Board], prescribed: Sequence[Board]) -> list[Finding]:
        got, due = opponents(recorded), opponents(prescribed)
        if got == due:
            return departures.other_colours(self.position, self.system, recorded, prescribed)
        found = departures.other_pairs(self.trace, recorded) if got.keys() == due.keys() else []
        return found or super().differences(recorded, prescribed)

    @staticmethod
    def criteria(system: System) -> dict[str, str]:
        edition = cast(Dutch, system).edition
        absolute = {
            system.rematch_rule: "no rematch",
            FORBIDDEN_PAIR: "no forbidden pair",
            system.bye_rule: "no second bye",
            system.colour_rule: "no two with the same absolute colour preference",
            COMPLETION: "the round can be completed",
        }
        if edition.bye_to_lowest_score:
            absolute[LOWEST_BYE] = "the bye goes to the lowest score possible"
        # No candidate has fewer or lower downfloaters than the first, so these never set it aside.
        idle = downfloater, downfloater_score
        quality = {each.name: each.text for each in edition.criteria if each.charge not in idle}
        return absolute | quality | FIRST_CANDIDATE_STANDS

    def deciding_criteria(self) -> Counter[str]:
        steps = (step for step in self.trace.steps if step.chosen.pairs)
        objections = (against_first_candidate(self.trace, step) for step in steps)
        return Counter(each.rule if each else FIRST_CANDIDATE for each in objections)
