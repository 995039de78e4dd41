"""Transpositions and interchanges (rule 29E5), by Look Ahead or Top Down (rule 29E6)."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from trfkit.model.result import BLACK
from trfkit.pairing.us_chess.colours import conflict
from trfkit.pairing.us_chess.field import Field, Seat
from trfkit.pairing.us_chess.groups import Pair

# What a board can have wrong with it. A switch changes two boards, so at eight to a step no gain
# on one count makes up for a loss on a graver one.
ALTERNATION, EQUALISATION, THIRD_IN_A_ROW, TEAM_MATES, BARRED = 1, 8, 64, 512, 4096
_FLAWS = BARRED, TEAM_MATES, THIRD_IN_A_ROW, EQUALISATION, ALTERNATION


class Switch(NamedTuple):
    """Two players who changed places, the rating points between them, and the flaw it mended."""

    one: Seat
    other: Seat
    transposition: bool
    size: int
    flaw: int


class Slot(NamedTuple):
    """A place at a board. `upper` is its half of the score group."""

    board: int
    side: int
    upper: bool


class _Rank(NamedTuple):
    """The order in which Look Ahead takes switches; the least first."""

    loss: int
    not_small_transposition: bool  # 29E5e
    size: int
    board: int
    places: int
    one: int
    other: int


def bar_cost(field: Field, one: Seat, other: Seat) -> int:
    """Whether two may not meet, or should not."""
    if field.strangers[one.rank] >> other.rank & 1:
        return 0
    return TEAM_MATES if field.allowed[one.rank] >> other.rank & 1 else BARRED


def full_cost(field: Field, one: Seat, other: Seat) -> int:
    """Every flaw of a board."""
    if one.rank > other.rank:
        one, other = other, one
    rules = field.variations
    colours = _colour_cost(one.history, other.history, rules.colour_history, rules.equalise)
    return colours + bar_cost(field, one, other)


@lru_cache(maxsize=1 << 16)
def _colour_cost(higher: str, lower: str, look_back: bool, equalise: str) -> int:
    clash = conflict(higher, lower, look_back)
    if not clash:
        return 0
    if clash.third_in_a_row:  # 29E5f
        return THIRD_IN_A_ROW + EQUALISATION + ALTERNATION
    grave = clash.unbalances and (equalise == "both" or clash.given is BLACK)
    return EQUALISATION + ALTERNATION if grave else ALTERNATION


def gravest(gain: int) -> int:
    """The gravest flaw that a gain stands for."""
    return next(flaw for flaw in _FLAWS if 2 * gain > flaw)


def _worth(gain: int) -> int:
    """To part two players the smallest switch is the best, whatever else it mends."""
    return gain if 2 * gain <= TEAM_MATES else gravest(gain)


def _needed(best: _Rank | None) -> int:
    """The least gain that could rival the best switch so far."""
    if best is None:
        return 1
    return -best.loss if -best.loss < TEAM_MATES else -best.loss // 2


def limit_for(field: Field, flaw: int) -> int | None:
    """Rules 29E5a, 29E5b and 29E5h. Keeping players apart has no limit."""
    rules = field.variations
    if flaw >= TEAM_MATES or not rules.limits:
        return None
    return rules.alternation_limit if flaw == ALTERNATION else rules.equalisation_limit


class Switchboard:
    """The boards at which one score group sits. A switch changes the pairs in place.

    Players of the group may change places. So may those of `below`, the boards of the next group,
    but only to become the opponent of a dropped player.
    """

    def __init__(
        self,
        field: Field,
        score: int,
        boards: Sequence[Pair],
        cost: Callable[[Field, Seat, Seat], int],
        below: Sequence[Pair] = (),
    ) -> None:
        self.field, self.score, self.cost = field, score, cost
        self.boards, self.own = [*boards, *below], len(boards)
        self.costs = [cost(field, *pair) for pair in self.boards]
        self.slots = [
            Slot(board, side, (side == 0) == (pair[0].score == pair[1].score))
            for board, pair in enumerate(self.boards)
            for side in (0, 1)
        ]
        self.places = {self._at(slot).rank: place for place, slot in enumerate(self.slots)}
        self.made: list[Switch] = []

    def look_ahead(self) -> list[Switch]:
        """Rule 29E6a: only switches that leave fewer flaws, the most useful and smallest first.

        Each lowers the total cost, so there are at most a few for each board.
        """
        versions = [0] * len(self.boards)
        queue: list[tuple[_Rank, int, int]] = []

        def consider(places: Iterable[int]) -> None:
            for place in places:
                if rank := self._best_switch(place):
                    entry = rank, versions[rank.one // 2], versions[rank.other // 2]
                    heapq.heappush(queue, entry)

        consider(place for place in range(2 * self.own) if self.costs[place // 2])
        while queue:
            rank, own_version, other_version = heapq.heappop(queue)
            first, second = rank.one // 2, rank.other // 2
            if own_version != versions[first]:
                continue
            if other_version != versions[second]:
                consider([rank.one])
                continue
            self._switch(self.slots[rank.one], self.slots[rank.other], rank.size)
            for board in first, second:
                versions[board] += 1
            if any(self.costs[: self.own]):
                consider([2 * first, 2 * first + 1, 2 * second, 2 * second + 1])
        return self.made

    def top_down(self) -> list[Switch]:
        """Rule 29E6b: mend each board in turn with the highest player further down who fits."""
        for board in range(self.own):
            slot = self.slots[2 * board + 1]
            if not self.costs[board] or self._at(slot).score != self.score:
                continue
            cost, stays = self.costs[board], self.boards[board][0]
            further = [
                other
                for other in self.slots[2 * board + 2 : 2 * self.own]
                if self._at(other).score == self.score and (slot.upper or not other.upper)
            ]
            limit = limit_for(self.field, gravest(cost))
            for other in sorted(further, key=lambda other: self._at(other).rank):
                size = self._measured(slot, other)
                if (
                    not self.cost(self.field, stays, self._at(other))
                    and not bar_cost(self.field, self._at(slot), self._facing(other))
                    and self._may_switch(slot, other, size, limit)
                ):
                    self._switch(slot, other, size, gravest(cost))
                    break
        return self.made

    def _at(self, slot: Slot) -> Seat:
        return self.boards[slot.board][slot.side]

    def _facing(self, slot: Slot) -> Seat:
        return self.boards[slot.board][1 - slot.side]

    def _measured(self, one: Slot, other: Slot) -> int:
        """Rule 29E5c: either half could make the switch, and the smaller difference counts."""
        size = abs(self._at(one).rating - self._at(other).rating)
        first, second = self._facing(one), self._facing(other)
        return min(size, abs(first.rating - second.rating)) if first.score == second.score else size

    def _may_switch(self, one: Slot, other: Slot, size: int, limit: int | None) -> bool:
        """Within the limit, from which the unrated are exempt (29E5g); but they do not drop."""
        for leaves, comes in (one, other), (other, one):
            drops = self._facing(leaves).score < self._at(leaves).score
            if (
                drops
                and limit is not None
                and self._at(leaves).rating
                and not self._at(comes).rating
            ):
                return False
        moved = [self._at(one), self._at(other)]
        if self._facing(one).score == self._facing(other).score:
            moved += self._facing(one), self._facing(other)
        return limit is None or size <= limit or not all(seat.rating for seat in moved)

    def _best_switch(self, place: int) -> _Rank | None:
        """Looks outward from the player, and stops where nothing further off could be better."""
        slot, seats, costs = self.slots[place], self.field.seats, self.costs
        mover, small = self._at(slot), self.field.variations.alternation_limit
        if mover.score > self.score or slot.board >= self.own:
            return None
        best, most = None, _worth(costs[slot.board] + max(costs))
        for outward in range(mover.rank - 1, -1, -1), range(mover.rank + 1, len(seats)):
            for rank in outward:
                rival = seats[rank]
                if rival.score != mover.score:
                    break
                if best and -best.loss == most:
                    reach = max(best.size, small if best.not_small_transposition else 0)
                    if abs(mover.rating - rival.rating) > reach:
                        break
                other = self.places.get(rank, place)
                at_stake = costs[slot.board] + costs[other // 2]
                if other // 2 != slot.board and at_stake >= _needed(best):
                    best = self._better(place, other, best)
        return best

    def _better(self, place: int, other_place: int, best: _Rank | None) -> _Rank | None:
        """The switch of two places if it gains, is allowed and beats `best`; else `best`."""
        field, slot, other = self.field, self.slots[place], self.slots[other_place]
        mover, rival = self._at(slot), self._at(other)
        here = self.costs[slot.board] - self.cost(field, self._facing(slot), rival)
        if here + self.costs[other.board] < _needed(best):
            return best
        there = self.costs[other.board] - self.cost(field, mover, self._facing(other))
        # What the next group would gain must wait for its turn.
        gain = here + (there if other.board < self.own else min(there, 0))
        if gain <= 0:
            return best
        size, places = abs(mover.rating - rival.rating), abs(mover.rank - rival.rank)
        small = slot.upper == other.upper and size <= field.variations.alternation_limit
        board = min(slot.board, other.board)
        rank = _Rank(-_worth(gain), not small, size, board, places, place, other_place)
        if best and best < rank:
            return best
        return (
            rank if self._may_switch(slot, other, size, limit_for(field, gravest(gain))) else best
        )

    def _switch(self, one: Slot, other: Slot, size: int, flaw: int = 0) -> None:
        first, second = self._at(one), self._at(other)
        self.boards[one.board][one.side], self.boards[other.board][other.side] = second, first
        places = self.places
        places[first.rank], places[second.rank] = places[second.rank], places[first.rank]
        gain = 0
        for board in one.board, other.board:
            cost = self.cost(self.field, *self.boards[board])
            gain, self.costs[board] = gain + self.costs[board] - cost, cost
        self.made.append(
            Switch(first, second, one.upper == other.upper, size, flaw or gravest(gain))
        )
