"""A candidate's value on each criterion, for verdicts and explanations."""

from typing import NamedTuple

from trfkit.pairing.dutch.bracket import Bracket, Candidate, effects
from trfkit.pairing.dutch.criteria import Criterion
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.look_ahead import DEAD_END, look_ahead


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
    outcomes = list(effects(field, bracket, candidate))
    found = []
    for criterion in field.edition.criteria:
        if criterion.charge:
            charged = [(int(criterion.charge(effect)), player) for player, effect in outcomes]
            charged = sorted((item for item in charged if item[0]), key=lambda item: -item[0])
            charges, players = zip(*charged) if charged else ((), ())
        else:
            count, scores = look_ahead(field, bracket, candidate.downfloaters) or DEAD_END
            charges, players = (count, *scores), tuple(candidate.downfloaters)
        found.append(Value(criterion, charges, players))
    return found
