"""The brackets of a round as the engine paired them, and how another candidate compares."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from trfkit.matching.graphs import mask_of
from trfkit.model.result import Board
from trfkit.pairing.boards import seat
from trfkit.pairing.dutch.bracket import Bracket, Candidate, candidate_in
from trfkit.pairing.dutch.engine import brackets
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.system import Dutch
from trfkit.pairing.dutch.values import Value, values
from trfkit.pairing.position import Card, Position


class Step(NamedTuple):
    """A bracket, and the candidate that the rules chose in it."""

    bracket: Bracket
    chosen: Candidate

    @property
    def mdps(self) -> list[int]:
        """The moved-down players."""
        return self.bracket.players[: self.bracket.mdp_count]

    @property
    def residents(self) -> list[int]:
        """The bracket's own players."""
        return self.bracket.players[self.bracket.mdp_count :]

    @property
    def inside(self) -> int:
        """Everyone in the bracket, as a mask."""
        return mask_of(self.bracket.players)

    @property
    def lower(self) -> int:
        """Everyone under it; nobody, in the last bracket."""
        return self.bracket.following | self.bracket.below

    def remainder(self, candidate: Candidate) -> list[int]:
        """The residents whom a candidate does not pair with an MDP."""
        taken = {lower for higher, lower in candidate.pairs if higher in self.mdps}
        return [resident for resident in self.residents if resident not in taken]


class Loss(NamedTuple):
    """A candidate that was not chosen, with both values of the first criterion that differs.

    It has no values if it is as good, and only comes later.
    """

    step: Step
    other: Candidate
    values: tuple[Value, Value] | None  # the other's, then the chosen one's


class Trace:
    """A Dutch round, bracket by bracket. Players are card indices. Raises NoPairingError."""

    def __init__(self, position: Position, system: Dutch) -> None:
        self.position, self.system = position, system
        self.cards = position.cards
        self.field = Field(position, system.edition)
        self.steps = [Step(*step) for step in brackets(self.field, system.route)]
        self.mates = both_ways(pair for step in self.steps for pair in step.chosen.pairs)

    def of(self, players: Iterable[int]) -> list[Card]:
        """The cards of these players."""
        return [self.cards[player] for player in players]

    def steps_of(self, player: int) -> list[Step]:
        """A player's own bracket, and each one into which the player moves down."""
        return [step for step in self.steps if player in step.bracket.players]

    def boards(self, pairs: Iterable[tuple[int, int]]) -> tuple[Board, ...]:
        """Pairs, with the colours that the rules give them."""
        return tuple(seat(self.cards[a], self.cards[b], self.position) for a, b in pairs)

    def loss(self, step: Step, other: Candidate) -> Loss:
        """Why an allowed candidate gave way to the chosen one."""
        bracket = step.bracket
        if len(other.downfloaters) > len(step.chosen.downfloaters):
            # That decides. The next bracket is not looked at, since it may have no pairing at all.
            bracket = bracket._replace(following=0, below=0, must_complete=False)
        theirs, ours = (values(self.field, bracket, each) for each in (other, step.chosen))
        unequal = ((a, b) for a, b in zip(theirs, ours) if a.charges != b.charges)
        first = next(unequal, None)
        if first and first[0].charges < first[1].charges:
            name = first[0].criterion.name
            raise AssertionError(f"the prescribed pairing is not the best on {name}")
        return Loss(step, other, first)

    def first_loss(self, mates: Mapping[int, int]) -> Loss | None:
        """Where a complete, legal pairing first leaves the chosen one; None if it never does."""
        for step in self.steps:
            other = candidate_in(step.bracket, mates)
            if set(other.pairs) != set(step.chosen.pairs):
                return self.loss(step, other)
        return None


def both_ways(pairs: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Each paired player's opponent."""
    mates = dict(pairs)
    return mates | {other: one for one, other in mates.items()}


def first_candidate(
    bracket: Bracket, of_mdps: Sequence[tuple[int, int]] | None = None
) -> Candidate:
    """Art. 3.2 to 3.7: the MDPs meet the first residents, and upper half meets lower half.

    `of_mdps` are the MDPs' pairs, if those are already settled.
    """
    mdps, residents = bracket.players[: bracket.mdp_count], bracket.players[bracket.mdp_count :]
    mates = both_ways(zip(mdps, residents) if of_mdps is None else of_mdps)
    remainder = [resident for resident in residents if resident not in mates]
    half = len(remainder) // 2
    return candidate_in(bracket, mates | both_ways(zip(remainder[:half], remainder[half:])))
