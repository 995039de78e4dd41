"""A round as its system paired it, kept so that it can be told, and compared with another."""

from typing import NamedTuple

from trfkit.explain.colours import wish_of
from trfkit.explain.words import LONGEST_LIST, names, who
from trfkit.matching.charges import Criterion
from trfkit.matching.graphs import Mates, members
from trfkit.pairing.bye_first.procedure import ByeFirstSystem
from trfkit.pairing.bye_first.stages import Stage
from trfkit.pairing.position import Card, Position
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


class Trace:
    """The prescribed round: its bye, its brackets and its pairs, by the cards' indices."""

    def __init__(self, position: Position, system: ByeFirstSystem) -> None:
        self.system, self.round = system, system.round(position)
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
