"""The quick route: the answer of the plain one, proved instead of searched for."""

from trfkit.pairing.dutch import plain
from trfkit.pairing.dutch.bracket import Bracket, Candidate
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.assumptions import shortcuts_for
from trfkit.pairing.dutch.quick.downfloaters import prove
from trfkit.pairing.dutch.quick.enumeration import SMALL, walk
from trfkit.pairing.dutch.quick.subsets import best_by_subsets, has_few_subsets
from trfkit.pairing.dutch.quick.transpositions import ideal_candidate


def best_candidate(field: Field, bracket: Bracket) -> Candidate:
    """The first of the best candidates."""
    size, exact = len(bracket.players), shortcuts_for(field.edition)
    if exact.enumeration and size <= SMALL:
        return walk(field, bracket)
    if exact.transpositions and (found := ideal_candidate(field, bracket)):
        return found
    if exact.enumeration and has_few_subsets(bracket):
        return best_by_subsets(field, bracket)
    if exact.narrowing:
        return prove(field, bracket)
    return plain.best_candidate(field, bracket)
