"""C4 and C8: what a choice of downfloaters leaves for the brackets below."""

from collections.abc import Sequence
from typing import TypeAlias

from trfkit.matching.graphs import classes, mask_of, members
from trfkit.matching.needs import NO_NEEDS
from trfkit.matching.optimal import BestMatchings
from trfkit.matching.pairable import maximum_matching
from trfkit.model.limits import MAX_PLAYERS
from trfkit.model.points import Points
from trfkit.pairing.dutch.bracket import Bracket, inner_graph, looks_to_the_end
from trfkit.pairing.dutch.costs import next_bracket_costs
from trfkit.pairing.dutch.field import Field
from trfkit.pairing.dutch.quick.floater_sets import MOST, FloaterSets
from trfkit.pairing.dutch.quick.last_resort import best_downfloaters
from trfkit.pairing.dutch.quick.stand_ins import with_stand_ins

# How many the next bracket must float at best, and the scores of the MDPs among them.
LookAhead: TypeAlias = tuple[int, tuple[Points, ...]]

DEAD_END: LookAhead = (MAX_PLAYERS + 1, ())  # 2017: the last group cannot be completed


def ideal_look_ahead(field: Field, bracket: Bracket, downfloaters: Sequence[int]) -> LookAhead:
    """The best conceivable, from the numbers alone."""
    room = bracket.following.bit_count()
    if not room:
        return 0, ()
    if len(downfloaters) <= room:
        return (room - len(downfloaters)) % 2, ()
    return _value(field, downfloaters, mask_of(downfloaters[room:]))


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
    following, below, to_the_end = bracket.following, bracket.below, looks_to_the_end(bracket)
    if to_the_end and not field.can_complete(mask_of(downfloaters) | following | below):
        return None if bracket.must_complete else DEAD_END
    small = len(downfloaters) + following.bit_count() <= MOST
    search = _by_floater_sets if small else _by_narrowing
    return _value(field, downfloaters, search(field, bracket, downfloaters))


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


def _by_floater_sets(field: Field, bracket: Bracket, mdps: Sequence[int]) -> int:
    """The best set for a small next bracket to float."""
    lower = bracket.below if looks_to_the_end(bracket) else None
    sets = FloaterSets(field, [*mdps, *members(bracket.following)], len(mdps), lower)
    for tied in sets.in_order():
        for numbers in tied:
            left = mask_of(sets.players_of(numbers))
            if lower is None or field.can_complete(left | lower):
                return left
    raise AssertionError("these MDPs leave a complete pairing")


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
    if not to_the_end or field.can_complete(left | bracket.below):
        return left
    floating = bracket._replace(players=list(mdps), must_complete=True)
    return _leaving(best_downfloaters(field, floating, dict.fromkeys(mdps, 0)), everyone)


def _leaving(matchings: BestMatchings, players: int) -> int:
    mates = matchings.mates
    return mask_of([player for player in members(players) if not players >> mates[player] & 1])
