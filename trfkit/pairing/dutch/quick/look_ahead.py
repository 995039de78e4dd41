"""C4 and C8: what a choice of downfloaters leaves for the brackets below."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from trfkit.matching.graphs import classes, mask_of, members
from trfkit.matching.needs import NO_NEEDS, Needs
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import maximum_matching
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import Points
from trfkit.pairing.dutch.bracket import (
    Bracket,
    completes,
    inner_graph,
    looks_to_the_end,
)
from trfkit.pairing.dutch.costs import next_bracket_costs
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.floater_sets import MOST, FloaterSets
from trfkit.pairing.dutch.quick.last_resort import best_downfloaters
from trfkit.pairing.dutch.quick.stand_ins import with_stand_ins

# How many the next bracket must float at best, and the scores of the MDPs among them.
LookAhead: TypeAlias = tuple[int, tuple[Points, ...]]

DEAD_END: LookAhead = (MAX_PLAYERS + 1, ())  # 2017: the last group cannot be completed

_Tied = TypeVar("_Tied", bound=tuple[Any, ...])


def ideal_look_ahead(
    field: Field, bracket: Bracket, downfloaters: Sequence[int], below: Needs = NO_NEEDS
) -> LookAhead:
    """The best conceivable, from the numbers alone; with the needs of those below, if given."""
    room = bracket.following.bit_count()
    if not room:
        return 0, ()
    size = len(downfloaters) + room
    pairs = min(room, (size - below.fewest) // 2)
    scores = [field.cards[mdp].score for mdp in downfloaters[pairs:]]
    return size - 2 * pairs, tuple(scores)


def is_ideal_at_once(field: Field, bracket: Bracket, downfloaters: Sequence[int]) -> bool:
    """Whether a first attempt at the next bracket is ideal, and passes C4."""
    if bracket.following:
        left = _greedy_leftover(field.adjacent, downfloaters, bracket.following)
    else:
        left = mask_of(downfloaters)
    if left is None:
        return False
    return not looks_to_the_end(bracket) or field.can_complete(left | bracket.below)


def look_ahead(field: Field, bracket: Bracket, downfloaters: Sequence[int]) -> LookAhead | None:
    """The best that the next bracket can reach with these MDPs. None if they break C4."""
    if is_ideal_at_once(field, bracket, downfloaters):
        return ideal_look_ahead(field, bracket, downfloaters)
    if not completes(field, bracket, downfloaters):
        return None
    return _by_search(field, bracket, downfloaters)


def first_best_ahead(field: Field, bracket: Bracket, candidates: Iterable[_Tied]) -> _Tied | None:
    """Of candidates that tie on C6 and C7, the first that passes C4 and is the best on C8.

    A candidate is any tuple that ends with its downfloaters.
    """
    bye_is_settled = field.bye_score is not None or not field.bye_bit
    # A last bracket can float only the bye, and C5 has fixed that player's score.
    only_the_bye = bracket.must_complete and not bracket.below and bye_is_settled
    best, least = None, None
    for candidate in candidates:
        floating = candidate[-1]
        if best is None and is_ideal_at_once(field, bracket, floating):
            return candidate
        if not completes(field, bracket, floating):
            continue
        if best is None:
            if only_the_bye or not bracket.following:
                return candidate
            best = candidate  # its value matters only if it has a rival
            continue
        if least is None:
            least = _by_search(field, bracket, best[-1])
        below = field.known_needs(bracket.below) if looks_to_the_end(bracket) else NO_NEEDS
        if least == ideal_look_ahead(field, bracket, floating, below):
            break
        if is_ideal_at_once(field, bracket, floating):
            return candidate
        if (seen := _by_search(field, bracket, floating)) < least:
            best, least = candidate, seen
    return best


def _by_search(field: Field, bracket: Bracket, mdps: Sequence[int]) -> LookAhead:
    """The value of downfloaters who pass C4, where it binds."""
    following = bracket.following
    lower = bracket.below if looks_to_the_end(bracket) else None
    if lower == 0 and not field.can_complete(mask_of(mdps) | following):
        return DEAD_END
    if len(mdps) + following.bit_count() > MOST:
        return _value(field, mdps, _by_narrowing(field, bracket, mdps))
    sets = FloaterSets(field, [*mdps, *members(following)], len(mdps), lower)
    return _value(field, mdps, mask_of(sets.players_of(sets.best()[0])))


def _value(field: Field, mdps: Sequence[int], left: int) -> LookAhead:
    return left.bit_count(), tuple([field.cards[mdp].score for mdp in mdps if left >> mdp & 1])


def _greedy_leftover(adjacent: list[int], mdps: Sequence[int], residents: int) -> int | None:
    """The one resident or nobody that a first attempt leaves; None if it leaves more."""
    for mdp in mdps:
        choice = adjacent[mdp] & residents
        if not choice:
            return None
        residents ^= choice & -choice
    left = 0
    while residents:
        player = residents.bit_length() - 1
        residents ^= 1 << player
        if choice := adjacent[player] & residents:
            residents ^= choice & -choice
        elif left:
            return None
        else:
            left = 1 << player
    return left


def _by_narrowing(field: Field, bracket: Bracket, mdps: Sequence[int]) -> int:
    """The best set for the next bracket to float."""
    to_the_end = looks_to_the_end(bracket)
    needs = field.needs(bracket.below) if to_the_end else NO_NEEDS
    everyone = bracket.following | mask_of(mdps)
    adjacent = inner_graph(field, everyone, bracket.following)
    count = max(len(adjacent) - len(maximum_matching(adjacent, everyone)), needs.fewest)
    while not (matching := with_stand_ins(field, adjacent, count, needs)):
        count += 2

    onward, _ = next_bracket_costs(field, list(mdps), bracket.following)
    by_cost = classes(onward, onward.__getitem__)
    costs = [[0] * len(by_cost) + [cost] for cost in by_cost] + [[*by_cost, 0]]
    matchings = BestMatchings.of(matching)
    matchings.minimise([*by_cost.values(), matching.mask ^ everyone], costs)
    left = _leaving(matchings, everyone)
    if not to_the_end or field.can_complete_with(left, bracket.below):
        return left
    floating = bracket._replace(players=list(mdps), must_complete=True)
    return _leaving(best_downfloaters(field, floating, dict.fromkeys(mdps, 0)), everyone)


def _leaving(matchings: BestMatchings, players: int) -> int:
    mates = matchings.mates
    return mask_of([player for player in members(players) if not players >> mates[player] & 1])
