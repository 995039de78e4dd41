"""The quick route: the answer of the plain one, proved instead of searched for."""

from trfkit.pairing.dutch.bracket import Bracket, Candidate
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.downfloaters import prove
from trfkit.pairing.dutch.quick.enumeration import SMALL, walk
from trfkit.pairing.dutch.quick.transpositions import ideal_candidate

_TINY = 6  # up to so many players, pricing every candidate is quicker than any first try


def best_candidate(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    size = len(bracket.players)
    if size > _TINY and (found := ideal_candidate(field, bracket)):
        return found
    return walk(field, bracket) if size <= SMALL else prove(field, bracket)
