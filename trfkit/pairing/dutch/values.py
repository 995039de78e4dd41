"""A candidate's value on each criterion, for verdicts and explanations."""

from functools import lru_cache
from typing import NamedTuple

from trfkit.matching.graphs import mask_of, neighbours
from trfkit.pairing.dutch.bracket import Bracket, Candidate, effects
from trfkit.pairing.dutch.criteria import Criterion, Edition, Effect
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.look_ahead import DEAD_END, LookAhead, look_ahead


class Value(NamedTuple):
    """Of two candidates, the one with the smaller `charges` is the better on this criterion.

    They are the players' charges, largest first, with `players` (card indices) to match. For the
    look at the next bracket they are its downfloaters' number, then the scores of the MDPs in it.
    """

    criterion: Criterion
    charges: tuple[int, ...]
    players: tuple[int, ...]


def values(field: Field, bracket: Bracket, candidate: Candidate) -> list[Value]:
    """In the order of the edition's table."""
    criteria = field.edition.criteria
    charged: list[list[tuple[int, int]]] = [[] for _ in criteria]
    for player, effect in effects(field, bracket, candidate):
        for place, amount in _charges(field.edition, effect):
            charged[place].append((amount, player))
    found = []
    for criterion, items in zip(criteria, charged):
        if criterion.charge:
            items.sort(key=lambda item: -item[0])
            charges, players = zip(*items) if items else ((), ())
        else:
            count, scores = _next_bracket(field, bracket, candidate.downfloaters)
            charges, players = (count, *scores), tuple(candidate.downfloaters)
        found.append(Value(criterion, charges, players))
    return found


def _next_bracket(field: Field, bracket: Bracket, downfloaters: list[int]) -> LookAhead:
    """A poor candidate may float two who could meet. As MDPs they cannot, and may be left over."""
    floating = mask_of(downfloaters)
    if neighbours(field.adjacent, floating) & floating:
        field = field.with_neighbours({p: field.adjacent[p] & ~floating for p in downfloaters})
    return look_ahead(field, bracket, downfloaters) or DEAD_END


@lru_cache(maxsize=4096)
def _charges(edition: Edition, effect: Effect) -> list[tuple[int, int]]:
    """The criteria that an effect offends, by their places in the table, with the amounts."""
    amounts = (
        criterion.charge(effect) if criterion.charge else 0 for criterion in edition.criteria
    )
    return [(place, int(amount)) for place, amount in enumerate(amounts) if amount]
