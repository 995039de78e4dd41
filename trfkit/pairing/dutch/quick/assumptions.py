"""What each shortcut assumes of the table of criteria. Where that fails, it stands aside.

A shortcut knows a criterion by its function, so one that it has never seen is never taken for
granted. With both published editions every assumption holds.
"""

from functools import cache
from typing import NamedTuple

from trfkit.pairing.dutch import criteria as rules
from trfkit.pairing.dutch.criteria import Edition

_BYE, _COLOURS, _FLOATS = range(3)
# The criteria below the look at the next bracket, by the stage of `narrowing` that applies them.
_STAGES: dict[object, int] = {
    (rules.unplayed_games_of_bye, False): _BYE,
    (rules.colour_difference_beyond_two, False): _COLOURS,
    (rules.same_colour_three_times, False): _COLOURS,
    (rules.colour_preference_denied, False): _COLOURS,
    (rules.strong_preference_denied, False): _COLOURS,
    (rules.resident_downfloats_again, False): _FLOATS,
    (rules.resident_downfloats_as_two_rounds_ago, False): _FLOATS,
    (rules.downfloats_again, False): _FLOATS,
    (rules.upfloats_again, False): _FLOATS,
    (rules.downfloats_as_two_rounds_ago, False): _FLOATS,
    (rules.upfloats_as_two_rounds_ago, False): _FLOATS,
    (rules.difference_if_downfloats_again, True): _FLOATS,
    (rules.difference_if_upfloats_again, True): _FLOATS,
    (rules.difference_if_downfloats_as_two_rounds_ago, True): _FLOATS,
    (rules.difference_if_upfloats_as_two_rounds_ago, True): _FLOATS,
    (rules.difference_if_mdp_downfloats_again, True): _FLOATS,
    (rules.difference_if_mdp_downfloats_as_two_rounds_ago, True): _FLOATS,
}
_OPENINGS = [
    [(rules.downfloater, False), (scores, True), (None, False)]
    for scores in (rules.downfloater_score, rules.pairing_score_difference)
]


class Shortcuts(NamedTuple):
    """Which modules of the quick route are exact under a table."""

    enumeration: bool  # and `subsets`
    transpositions: bool
    narrowing: bool


@cache
def shortcuts_for(edition: Edition) -> Shortcuts:
    """All assume that C6, C7 and C8 open the table, and that no other mixes colours and floats.

    The walk through the transpositions also counts on every denied preference having a cost.
    Narrowing settles the bye, then colours, then floats, so they must stand in that order.
    """
    table = [(criterion.charge, criterion.in_points) for criterion in edition.criteria]
    opening, rest = table[:3], table[3:]
    if opening not in _OPENINGS or any(row not in _STAGES for row in rest):
        return Shortcuts(False, False, False)
    if edition.collapses and edition.bye_to_lowest_score:
        return Shortcuts(False, False, False)  # all take C5 to be settled wherever C9 applies
    stages = [_STAGES[row] for row in rest]
    every_clash_costs = (rules.colour_preference_denied, False) in rest
    return Shortcuts(True, every_clash_costs, stages == sorted(stages))
