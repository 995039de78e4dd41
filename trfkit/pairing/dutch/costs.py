"""The criteria packed into integers, so that the best candidate is the cheapest one."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

from trfkit.matching.graphs import members
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import POINT, Points
from trfkit.pairing.colours import Preference
from trfkit.pairing.dutch.bracket import Bracket
from trfkit.pairing.dutch.criteria import Edition, Effect, denied_preference
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.position import LEVEL

DIGIT = MAX_PLAYERS.bit_length()  # bits for a count, so that no sum carries into the next
_LADDER = 64  # past so many steps, a digit for each would make the integers slow

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class _Memo(dict[Key, Value]):
    """Fills itself as it is asked."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._compute(key)
        return value


class CostTable:
    """The cost of each effect, in a bracket whose scores lie `levels` above its lowest.

    Each criterion has one digit, or one for each score difference that can occur. The criteria
    that rank above the look at the next bracket have the digits from `look_ahead_shift` up.
    `cost` holds for any table of criteria. The quick route adds up entries of `colours`, `paired`
    and `floating` instead, which is right only while no criterion mixes colours and floats.
    """

    def __init__(self, edition: Edition, levels: set[Points]) -> None:
        sizes = {a - b for a in levels for b in levels if a > b} | {a + POINT for a in levels}
        self._place = {size: DIGIT * place for place, size in enumerate(sorted(sizes))}
        self._digits = []
        shift = self.look_ahead_shift = 0
        for criterion in reversed(edition.criteria):
            if criterion.charge:
                self._digits.append((criterion.charge, criterion.in_points, shift))
                shift += DIGIT * (len(sizes) if criterion.in_points else 1)
            else:
                self.look_ahead_shift = shift
        self.ceiling = 1 << shift  # more than any candidate costs

        def clashes(one: Preference) -> _Memo[Preference, int]:
            return _Memo(lambda other: self.cost(Effect(denied=denied_preference(one, other))))

        def paired(key: tuple[Points, str]) -> int:
            difference, marks = key
            return self.cost(Effect(difference, False, difference > 0, *edition.past_floats(marks)))

        def floating(key: tuple[Points, str, int]) -> int:
            above, marks, unplayed = key
            last, before = edition.past_floats(marks)
            return self.cost(Effect(above + POINT, True, above > 0, last, before, None, unplayed))

        def plainest(marks: str) -> str:
            last, before = edition.past_floats(marks)
            return (before or LEVEL) + (last or LEVEL)

        self.alike = _Memo(plainest)  # [last two marks]: one spelling for all that mean the same
        self.colours = _Memo(clashes)  # [preference][preference]
        self.paired = _Memo(paired)  # [own score less the opponent's, last two marks]
        self.floating = _Memo(floating)  # [score above the lowest, last two marks, games for C9]

    def cost(self, effect: Effect) -> int:
        """All the charges on an effect."""
        total = 0
        for charge, in_points, shift in self._digits:
            if amount := charge(effect):
                total += (1 << self._place[amount] if in_points else amount) << shift
        return total


def cost_table(field: Field, bracket: Bracket) -> CostTable:
    """A bracket's costs. They may cover more levels than occur, so that few tables are made."""
    cards, lowest = field.cards, bracket.score
    steps = (cards[bracket.players[0]].score - lowest) // field.step
    if steps < _LADDER:
        return _ladder(field.edition, field.step, steps.bit_length())
    return CostTable(field.edition, {cards[player].score - lowest for player in bracket.players})


@lru_cache(maxsize=64)
def _ladder(edition: Edition, step: Points, doublings: int) -> CostTable:
    return CostTable(edition, set(range(0, step << doublings, step)))


def next_bracket_costs(
    field: Field, players: list[int], following: int
) -> tuple[dict[int, int], int]:
    """C8: what it costs if a player floats on from the next bracket, and the bits for a sum."""
    if not following:
        return {}, 0
    scores = sorted({field.cards[player].score for player in players})
    one_more = 1 << (DIGIT * len(scores))
    costs = dict.fromkeys(members(following), one_more)
    for player in players:
        costs[player] = one_more + (1 << (DIGIT * scores.index(field.cards[player].score)))
    return costs, one_more.bit_length() + DIGIT
