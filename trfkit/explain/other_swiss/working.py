"""A round's working, kept so that it can be told, and compared with another pairing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from trfkit.explain.colour import wish_of
from trfkit.explain.deciding import FIRST_CANDIDATE
from trfkit.explain.words import LONGEST_LIST, names, who
from trfkit.matching.blossom import Mates, members
from trfkit.matching.charges import Criterion
from trfkit.model.errors import NoPairingError
from trfkit.pairing.bye_first.procedure import Bracket, ByeFirstSystem, Round
from trfkit.pairing.bye_first.stages import Stage
from trfkit.pairing.position import Card, Position
from trfkit.pairing.system import System
from trfkit.text import listed, some


class Loss(NamedTuple):
    """The first criterion on which another choice is worse, and both costs."""

    criterion: Criterion
    cost: int
    least: int

    def __str__(self) -> str:
        code, text, _, counts = self.criterion
        figures = f": {some(self.cost, counts)} against {self.least}" if counts else ""
        return f"{code} ({text}){figures}"


def round_of(position: Position, system: System) -> Round:
    """A fresh working of the round."""
    assert isinstance(system, ByeFirstSystem)
    return system.round(position)


class Working:
    """The prescribed round: its bye, its brackets and its pairs, by the cards' indices."""

    def __init__(self, position: Position, system: System) -> None:
        self.round = round_of(position, system)
        self.position, self.cards = position, position.cards
        self.noun = "team" if system.teams else "player"
        self.bye = self.round.bye()
        unpaired = position.present ^ (self.bye.bit if self.bye else 0)
        self.brackets = list(self.round.brackets(unpaired))
        self.mates = {v: mate for bracket in self.brackets for v, mate in bracket.pairs.items()}

    def loss(self, stage: Stage, other: Mates) -> Loss | None:
        """How another choice is worse than the prescribed one. None if it only comes later."""
        costs = map(Loss, stage.criteria, stage.costs(other), stage.costs(self.mates))
        return next((loss for loss in costs if loss.cost != loss.least), None)

    def passed_over(self, stage: Stage) -> tuple[Mates, Loss] | None:
        """The first choice in the order and how it is worse, if it is not the one made."""
        if stage.presumed == len(stage.criteria) or not stage.choice(self.mates):
            return None
        first = stage.solve(stage.criteria[: stage.presumed])
        if stage.choice(first) == stage.choice(self.mates):
            return None
        loss = self.loss(stage, first)
        return (first, loss) if loss else None

    def names(self, mask: int) -> str:
        """A set by name."""
        return names(self.cards[index] for index in members(mask))

    def told(self, choice: frozenset[tuple[int, ...]]) -> str:
        """Entrants or pairs by name; of a long list, the first few and a count."""
        items = [" v ".join(who(self.cards[i]) for i in item) for item in sorted(choice)]
        if len(items) > (most := LONGEST_LIST // 2) + 1:
            items[most:] = [f"{len(items) - most} more"]
        return listed(items) or "nobody"

    def wish(self, card: Card) -> str:
        """`Aho (3) has had WBW, and strongly prefers Black`."""
        return wish_of(card, self.round.wish(card), self.round.strength(card))

    def colour_reason(self, one: Card, other: Card) -> tuple[str, str]:
        """The article that decides a pair's colours, and the sentences."""
        board, rule = self.round.colours(one, other)
        white = who(self.position.by_number[board.white])
        facts = f"{self.wish(one)}; {self.wish(other)}."
        if not one.colours and not other.colours:
            facts = (
                f"Neither has played; the initial colour is {self.position.initial_colour.word}."
            )
        if self.round.wish(one) is self.round.wish(other):
            facts += f" {who(min(one, other, key=self.round.rank))} {self.round.precedence}."
        return rule.article, f"{facts} So {white} has White: {rule.text} (art. {rule.article})."


def deciding_criteria(position: Position, system: System) -> Counter[str]:
    """Each bracket that makes a pair counts once: for the first criterion that set aside the
    obvious choice, or for `order` if that choice stood."""
    try:
        working = Working(position, system)
    except NoPairingError:
        return Counter()
    paired = (bracket for bracket in working.brackets if bracket.pairs)
    return Counter(next(_deciders(working, bracket), FIRST_CANDIDATE) for bracket in paired)


def _deciders(working: Working, bracket: Bracket) -> Iterator[str]:
    for stage in bracket.stages:
        for place, criterion in enumerate(stage.criteria[: stage.presumed]):
            # An odd number must send or take one whatever the criteria say.
            unavoidable = stage.focus.bit_count() % 2 if place == 0 else 0
            if criterion.cost(working.mates) > unavoidable:
                yield criterion.code
        if passed := working.passed_over(stage):
            yield passed[1].criterion.code


def criteria_of(system: System) -> dict[str, str]:
    """Every key that `deciding_criteria` can count, in order, with a few words."""
    # An early round of a long event has every criterion, and nobody need be in it.
    working = round_of(Position([], total_rounds=9), system)
    words: dict[str, str] = {}
    for criterion in working.criteria():
        words.setdefault(criterion.code, criterion.text)
    return words | {FIRST_CANDIDATE: "the first candidate in the order stands"}
