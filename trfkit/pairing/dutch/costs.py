"""The criteria packed into integers, so that the best candidate is the cheapest one."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import POINT, Points
from trfkit.pairing.colours import Preference
from trfkit.pairing.dutch.bracket import Bracket
from trfkit.pairing.dutch.criteria import Edition, Lot, denied_preference
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.position import LEVEL

DIGIT = MAX_PLAYERS.bit_length()  # bits for a count, so that no sum carries into the next
_LADDER = 64  # past so many steps, a digit for each would make the integers slow

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class _Table(dict[Key, Value]):
    """Fills itself as it is asked."""

    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self._compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._compute(key)
        return value


class Tariff:
    """The cost of each lot, in a bracket whose scores lie `levels` above its lowest.

    Each criterion has one digit, or one for each score difference that can occur. The criteria
    that rank above the look at the next bracket have the digits from `outlook_shift` up.
    No criterion mixes colours and floats, so a pair's cost is a sum of entries of three tables.
    """

    def __init__(self, edition: Edition, levels: set[Points]) -> None:
        sizes = {a - b for a in levels for b in levels if a > b} | {a + POINT for a in levels}
        self._place = {size: DIGIT * place for place, size in enumerate(sorted(sizes))}
        self._digits = []
        shift = 0
        for criterion in reversed(edition.criteria):
            if criterion.charge:
                self._digits.append((criterion.charge, criterion.in_points, shift))
                shift += DIGIT * (len(sizes) if criterion.in_points else 1)
            else:
                self.outlook_shift = shift
        self.ceiling = 1 << shift  # more than any candidate costs

        def clashes(one: Preference) -> _Table[Preference, int]:
            return _Table(lambda other: self.cost(Lot(denied=denied_preference(one, other))))

        def paired(key: tuple[Points, str]) -> int:
            difference, marks = key
            return self.cost(Lot(difference, False, difference > 0, *edition.past_floats(marks)))

        def floating(key: tuple[Points, str, int]) -> int:
            above, marks, unplayed = key
            last, before = edition.past_floats(marks)
            return self.cost(Lot(above + POINT, True, above > 0, last, before, None, unplayed))

        def plainest(marks: str) -> str:
            last, before = edition.past_floats(marks)
            return (before or LEVEL) + (last or LEVEL)

        self.alike = _Table(plainest)  # [last two marks]: one spelling for all that mean the same
        self.colours = _Table(clashes)  # [preference][preference]
        self.paired = _Table(paired)  # [own score less the opponent's, last two marks]
        self.floating = _Table(floating)  # [score above the lowest, last two marks, games for C9]

    def cost(self, lot: Lot) -> int:
        """All the charges on a lot."""
        total = 0
        for charge, in_points, shift in self._digits:
            if amount := charge(lot):
                total += 1 << shift + self._place[amount] if in_points else amount << shift
        return total


def tariff_for(field: Field, bracket: Bracket) -> Tariff:
    """The tariff of a bracket. It may cover more levels than occur, so that few are ever made."""
    cards, lowest = field.cards, bracket.score
    span = cards[bracket.players[0]].score - lowest
    if span // field.step < _LADDER:
        return _ladder(field.edition, field.step, (span // field.step).bit_length())
    return Tariff(field.edition, {cards[player].score - lowest for player in bracket.players})


@lru_cache(maxsize=64)
def _ladder(edition: Edition, step: Points, doublings: int) -> Tariff:
    return Tariff(edition, set(range(0, step << doublings, step)))
