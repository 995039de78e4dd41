"""A Swiss for club nights, simple enough to explain at the board. It makes no FIDE claim.

Everyone takes the next player in the order whom they have not met. A choice is passed over only
if the rest of the field could not be paired after it.
"""

import re
from collections.abc import Iterator, Mapping

from trfkit.matching.graphs import members
from trfkit.matching.pairable import Matching, maximum_matching
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.result import BLACK, WHITE, Board, Colour
from trfkit.model.tournament import Tournament
from trfkit.pairing.position import Card, Position, may_meet
from trfkit.pairing.system import System


class Casual(System):
    """The casual Swiss. Its one option is `max_byes_per_player`."""

    name = "casual"
    informal = True
    rematch_rule = "rematch"
    bye_rule = "bye-limit"

    def __init__(self, max_byes: int = 1) -> None:
        self.max_byes = max_byes
        self.title = "Casual Swiss" if max_byes == 1 else f"Casual Swiss, up to {max_byes} byes"

    def may_take_bye(self, card: Card) -> bool:
        return card.byes < self.max_byes

    def with_options(self, options: Mapping[str, object]) -> "Casual":
        others = dict(options)
        limit = others.pop("max_byes_per_player", self.max_byes)
        super().with_options(others)
        if type(limit) is not int or limit < 0:
            raise UsageError(f"'max_byes_per_player' must be a whole number, not {limit!r}")
        return type(self)(limit)

    def for_event(self, tournament: Tournament) -> "Casual":
        stated = re.search(r"up to ([0-9]{1,9}) byes", tournament.description)
        return type(self)(int(stated[1])) if stated else self

    def pair(self, position: Position) -> list[Board]:
        order = _order(position)
        return _boards(self._graph(order, position), order, position)

    def last_resort(self, position: Position) -> list[Board]:
        """For a round without a complete pairing: as few rematches and extra byes as will do."""
        order = _order(position)
        limit = max(self.max_byes, min(card.byes for card in order) + 1)
        adjacent = Casual(limit)._graph(order, position)
        everyone = (1 << len(adjacent)) - 1
        stranded = everyone - sum(1 << place for place in maximum_matching(adjacent, everyone))
        for place in members(stranded):
            adjacent[place] |= stranded ^ (1 << place)
        return _boards(adjacent, order, position)

    def _graph(self, order: list[Card], position: Position) -> list[int]:
        """Who may meet whom, by place in the order. The bye is one place after the last."""
        adjacent = may_meet(position, order)
        if len(order) % 2:
            eligible = [place for place, card in enumerate(order) if self.may_take_bye(card)]
            for place in eligible:
                adjacent[place] |= 1 << len(order)
            adjacent.append(sum(1 << place for place in eligible))
        return adjacent


def _order(position: Position) -> list[Card]:
    return sorted(position.taking_part(), key=lambda card: (-card.score, -card.rating))


def _boards(adjacent: list[int], order: list[Card], position: Position) -> list[Board]:
    matching = Matching.of(adjacent, (1 << len(adjacent)) - 1)
    if matching is None:
        raise _no_pairing(position.round, needs_bye=bool(len(order) % 2))
    bye = _fix_bye(matching, order)
    pairs = [(order[a], order[b]) for a, b in _fix_pairs(matching, position.round)]
    # A player who floats down sits with the score group that they float into.
    pairs.sort(key=lambda pair: -pair[1].score)
    return [_seat(higher, lower, position) for higher, lower in pairs] + bye


def _no_pairing(round: int, needs_bye: bool) -> NoPairingError:
    cause = f"no legal pairing exists for round {round}: each one repeats a game"
    if not needs_bye:
        return NoPairingError(cause, "Pair this round by hand.")
    remedy = "Pair this round by hand, or raise 'max_byes_per_player'."
    return NoPairingError(f"{cause} or gives somebody a bye too many", remedy)


def _fix_bye(matching: Matching, order: list[Card]) -> list[Board]:
    """The last player who is under the limit."""
    if len(order) % 2 == 0:
        return []
    place = matching.fix_first(len(order), *(1 << place for place in reversed(range(len(order)))))
    assert place is not None
    return [Board(order[place].number, 0)]


def _fix_pairs(matching: Matching, round: int) -> Iterator[tuple[int, int]]:
    """In round 1 the top half meets the bottom half. Later, each takes the next in the order."""
    places = list(members(matching.mask))
    bottom_half = sum(1 << place for place in places[len(places) // 2 :])
    for place in places:
        if matching.mask & (1 << place):
            mate = matching.fix_first(place, bottom_half if round == 1 else 0, matching.mask)
            assert mate is not None
            yield place, mate


def _alternate_both(higher: str, lower: str) -> Colour | None:
    if higher[-1:] == lower[-1:]:
        return None
    return Colour(higher[-1]).opposite if higher else Colour(lower[-1])


def _avoid_third_in_a_row(higher: str, lower: str) -> Colour | None:
    """Both had the same colour last. If just one had it twice, that one changes."""
    own, other = (colours.endswith(("ww", "bb")) for colours in (higher, lower))
    if own == other:
        return None
    last = Colour(higher[-1])
    return last.opposite if own else last


def _even_out(higher: str, lower: str) -> Colour | None:
    own, other = (2 * colours.count(WHITE) - len(colours) for colours in (higher, lower))
    return None if own == other else WHITE if own < other else BLACK


def _seat(higher: Card, lower: Card, position: Position) -> Board:
    """Each rule gives the higher player's colour. If none decides, that is the initial colour."""
    rules = _alternate_both, _avoid_third_in_a_row, _even_out
    decided = filter(None, (rule(higher.colours, lower.colours) for rule in rules))
    if next(decided, position.initial_colour) is WHITE:
        return Board(higher.number, lower.number)
    return Board(lower.number, higher.number)


CASUAL = Casual()
