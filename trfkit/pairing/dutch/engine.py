"""Art. 1.9 and 3: the brackets of a round, paired from the top down."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from trfkit.matching.graphs import mask_of, members
from trfkit.model.result import Board
from trfkit.pairing.boards import seat
from trfkit.pairing.dutch.bracket import Bracket, Candidate
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick import route as quick

Route: TypeAlias = Callable[[Field, Bracket], Candidate]


def brackets(
    field: Field, route: Route = quick.best_candidate
) -> Iterator[tuple[Bracket, Candidate]]:
    """Each bracket with the candidate that the rules choose. The last downfloater has the bye."""
    groups, collapses = field.groups, field.edition.collapses
    lower = field.position.present
    mdps: list[int] = []
    for score, group, following in zip(field.scores, groups, [*groups[1:], 0]):
        lower ^= group
        players = mdps + field.residents[score]
        must_complete = not (collapses and lower)
        bracket = Bracket(players, len(mdps), score, following, lower ^ following, must_complete)
        candidate = route(field, bracket)
        if not must_complete and not field.can_complete(mask_of(candidate.downfloaters) | lower):
            yield from _collapse(field, bracket, groups[groups.index(group) + 1 :], route)
            return
        yield bracket, candidate
        mdps = candidate.downfloaters


def _collapse(
    field: Field, bracket: Bracket, groups: list[int], route: Route
) -> Iterator[tuple[Bracket, Candidate]]:
    """A.9 of 2017: the penultimate pairing bracket again, then all lower groups as one."""
    penultimate = bracket._replace(following=0, below=sum(groups), must_complete=True)
    candidate = route(field, penultimate)
    yield penultimate, candidate
    mdps = candidate.downfloaters
    players = [*mdps, *(player for group in groups for player in members(group))]
    last = Bracket(players, len(mdps), field.cards[players[-1]].score, 0, 0, True)
    yield last, route(field, last)


def boards(field: Field, route: Route = quick.best_candidate) -> list[Board]:
    """The round, with colours and in the board order of C.04.2."""
    cards, position = field.cards, field.position
    pairs: list[tuple[int, int, int, int]] = []
    left: list[int] = []
    for _, candidate in brackets(field, route):
        left = candidate.downfloaters
        for higher, lower in candidate.pairs:
            pairs.append((-cards[higher].score, -cards[lower].score, higher, lower))
    pairs.sort()
    games = [seat(cards[higher], cards[lower], position) for _, _, higher, lower in pairs]
    return games + [Board(cards[player].number, 0) for player in left]
