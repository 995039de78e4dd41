"""The fewest boards of a round that, taken as made by hand, let the system give all the others."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, product
from math import comb

from trfkit.checker.budget import Budget, BudgetSpentError
from trfkit.checker.comparison import Departure
from trfkit.explain.recorded import as_compared, prescribed_boards, recorded_round
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing.boards import in_board_order
from trfkit.pairing.position import rank_key
from trfkit.pairing.system import System

MOST_BY_HAND = 3

_FIRST_CHOICES = 24  # boards that are tried alone
_LEADS = 5  # sets of boards that are given one more
_LATER_CHOICES = 8  # boards that are tried with each of those
_EXHAUSTIVE_ENTRANTS = 25_000  # every set of one size is tried if it costs no more than this


class HandSearch:
    """The search in one round. Only a set of boards that was replayed is ever returned."""

    def __init__(self, view: Tournament, system: System, round: int, departure: Departure) -> None:
        self.view, self.system, self.departure = view, system, departure
        self.position, recorded = recorded_round(view, round)
        self.recorded = in_board_order(recorded, self.position)
        self.found: frozenset[Board] | None = None
        self._certain = frozenset(departure.certain)
        self._left_over: dict[frozenset[Board], list[Board]] = {
            frozenset(): list(departure.recorded)
        }

    @property
    def boards(self) -> tuple[Board, ...] | None:
        """The best set so far, in board order."""
        if self.found is None:
            return None
        return tuple(board for board in self.recorded if board in self.found)

    def follow_leads(self, budget: Budget) -> None:
        """Set aside a board that differs, pair again, and go on from the most promising."""
        if self.found is not None or len(self._certain) > MOST_BY_HAND:
            return
        if self.system.round_robin or self.system.discretionary:
            # Under a schedule, or a director's choice, no board depends on another.
            if len(self.departure.recorded) <= MOST_BY_HAND:
                self.found = frozenset(self.departure.recorded)
            return
        with suppress(BudgetSpentError):
            leads, choices = [self._certain], _FIRST_CHOICES
            while not self._try(leads, budget) and leads and len(leads[0]) < MOST_BY_HAND:
                leads.sort(key=lambda lead: len(self._left_over[lead]))
                leads = [
                    lead | {board}
                    for lead in leads[:_LEADS]
                    for board in self._oddest_first(self._left_over[lead])[:choices]
                ]
                leads, choices = list(dict.fromkeys(leads)), _LATER_CHOICES

    def try_smaller_sets(self, budget: Budget) -> None:
        """Every set that is smaller than the one found, as far as the round is small enough."""
        if self.system.round_robin or self.system.discretionary:
            return
        others = [board for board in self.recorded if board not in self._certain]
        most = MOST_BY_HAND if self.found is None else len(self.found) - 1
        with suppress(BudgetSpentError):
            for more in range(1, most - len(self._certain) + 1):
                if comb(len(others), more) * len(self.position.cards) > _EXHAUSTIVE_ENTRANTS:
                    return
                if self._try((self._certain.union(c) for c in combinations(others, more)), budget):
                    return

    def gives_without(self, number: int, boards: Sequence[Board]) -> bool:
        """Whether the system gives these boards when one entrant does not take part."""
        return not self._not_given([self.position.mask([number])], boards, Budget(None))

    def _try(self, sets: Iterable[frozenset[Board]], budget: Budget) -> bool:
        for by_hand in sets:
            if by_hand not in self._left_over:
                set_aside = [self.position.mask(board) for board in sorted(by_hand)]
                rest = [board for board in self.recorded if board not in by_hand]
                self._left_over[by_hand] = self._not_given(set_aside, rest, budget)
            if not self._left_over[by_hand]:
                self.found = by_hand
                return True
        return False

    def _not_given(
        self, set_aside: Sequence[int], boards: Sequence[Board], budget: Budget
    ) -> list[Board]:
        """Those of the boards that the system does not give, without these sets of entrants.

        Between two who have had no colour, it alternates down the list. A board that was made
        before the pairing does not count in that, and one that was changed afterwards does.
        """
        absent = sum(set_aside)
        budget.spend(len(self.position.cards))
        wrong, due = self._paired(absent, 0, boards)
        by_list = [board for board in wrong if board[::-1] in due and not self._has_colours(board)]
        if not by_list or len(by_list) < len(wrong):
            return [board for board in wrong if board not in by_list]
        countings = map(sum, product(*((0, entrants) for entrants in set_aside)))
        for counted in filter(None, countings):
            if wrong:
                budget.spend(len(self.position.cards))
                wrong = min(wrong, self._paired(absent, counted, boards)[0], key=len)
        return wrong

    def _paired(
        self, absent: int, counted: int, boards: Sequence[Board]
    ) -> tuple[list[Board], set[Board]]:
        """The boards that are not due without the `absent`, and all that are. The `counted`
        keep their places in the alternation of first colours."""
        position = self.position
        before = position.present, position.arrived
        position.present &= ~absent
        position.arrived |= counted
        try:
            prescribed = prescribed_boards(position, self.system) or []
            boards, _ = as_compared(self.view, position, self.system, list(boards), prescribed)
        finally:
            position.present, position.arrived = before
        due = set(prescribed)
        return [board for board in boards if board not in due], due

    def _has_colours(self, board: Board) -> bool:
        return any(self.position.by_number[side].colours for side in board)

    def _oddest_first(self, boards: Sequence[Board]) -> list[Board]:
        """The bye; then by the gap in scores; then by how many boards of its group it crosses.

        Within a group, a system mostly gives the higher of two players the higher opponent.
        """
        cards = self.position.by_number
        games = {
            board: sorted((rank_key(cards[board.white]), rank_key(cards[board.black])))
            for board in boards
            if board.black
        }

        def oddness(board: Board) -> tuple[int, int]:
            higher, lower = games[board]
            crossed = sum((higher < a) != (lower < b) for a, b in games.values())
            return lower[0] - higher[0], crossed

        byes = [board for board in boards if not board.black]
        return byes + sorted(games, key=oddness, reverse=True)
