"""Players who may have been ranked elsewhere than their starting numbers say."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from trfkit.checker.hypothesis import BOARD, Case, Hypothesis, Span, in_order, misfit
from trfkit.explain.recorded import opponents, recorded_round
from trfkit.explain.words import called
from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.pairing.seeding import seeding_key
from trfkit.text import listed

RENUMBERING = "renumbering"

_RESEEDING_PRICE = 8
_MOVE_PRICE = 16  # a move can be made to fit almost any one board
_LATE_MOVE_PRICE = 11  # a late entry's place is in doubt anyway
_FURTHER_LATE_MOVE_PRICE = 5
_EXCHANGE_PRICE = 18

_MOST_MOVES = 6
_MOST_SUSPECTS = 5
_MOST_PLACES = 12  # in one round; of more, only those that the boards point to are tried
_NEIGHBOURS = 3  # of a player's opponent, on either side, whose own opponents point to a place
_SLACK = 2 * BOARD  # a place stays in the running if one round was also changed by hand
_BREAKING = 15  # what it costs to break a round, since the move may have held for some only

Order: TypeAlias = tuple[int, ...]


def reseeded(case: Case) -> Iterator[Hypothesis]:
    """The whole list in another order: by rating, or with the late entries at its end."""
    if not case.pairs_players or case.assumes(RENUMBERING):
        return
    players = case.event.players
    orders = (
        ("by rating", sorted(players, key=lambda p: -p.rating)),
        ("by rating", sorted(players, key=lambda p: seeding_key(p.rating, p.title, p.name))),
        ("of entry, with the late entries last", sorted(players, key=_round_of_entry)),
    )
    tried = [list(players)]
    for how, order in orders:
        if order not in tried:
            tried.append(order)
            wording = f"the players may have been ranked in order {how}"
            numbers = tuple(player.number for player in order)
            yield _renumbered(case, numbers, wording, _RESEEDING_PRICE)


def exchanged_numbers(case: Case) -> Iterator[Hypothesis]:
    """Two players who had each other's places in the list."""
    if not case.pairs_players or case.assumes(RENUMBERING) or len(case.hopeful) < 2:
        return
    listed_order = tuple(case.event.by_number)
    for a, b in combinations(sorted(_suspects(case, _boards_by_round(case))), 2):
        order = tuple({a: b, b: a}.get(number, number) for number in listed_order)
        wording = f"{_name(case, a)} and {_name(case, b)} may have had each other's numbers"
        yield _renumbered(case, order, wording, _EXCHANGE_PRICE, (a, b))


def moved_players(case: Case) -> Iterator[Hypothesis]:
    """One player after another goes to the place that fits the rounds best."""
    if not case.pairs_players or case.system.round_robin or case.assumes(RENUMBERING):
        return
    if not case.hopeful:
        return
    search = _PlaceSearch(case)
    for order, moved in search.improvements():
        places = [f"{_name(case, each)} {_place(case, order, each)}" for each in moved]
        wording = f"the list may have had {listed(places)}"
        yield _renumbered(case, order, wording, search.price(moved), moved)


class _Round(NamedTuple):
    """The scores and opponents of those who took part, and who of them had had no colour."""

    scores: dict[int, Points]
    opponent: dict[int, int]
    colourless: set[int]


class _PlaceSearch:
    """Only a player's place within the score group bears on a round, so each round tells groups of
    places apart, and few pairings are needed to find the place that fits them all."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.listed: Order = tuple(case.event.by_number)
        self.late = {p.number for p in case.event.players if _is_late(p)}
        self.round = cache(self._round)
        self._wrong = {
            (round, self._ranking(self.listed, round)): (misfit(departure), departure.recorded)
            for round, departure in case.departures.items()
        }

    def price(self, moved: Sequence[int]) -> int:
        """What it assumes that these players stood elsewhere."""
        late = sum(number in self.late for number in moved)
        of_late = _LATE_MOVE_PRICE + (late - 1) * _FURTHER_LATE_MOVE_PRICE if late else 0
        return of_late + (len(moved) - late) * _MOVE_PRICE

    def improvements(self) -> Iterator[tuple[Order, Order]]:
        """Better and better orders, each with the players who were moved.

        Late entries can hide each other's places, so they also set out from elsewhere, together.
        """
        starts: list[tuple[Order, Order]] = [(self.listed, ())]
        suspects = _suspects(self.case, _boards_by_round(self.case))
        few = len(self.late) <= _MOST_SUSPECTS
        late = tuple(sorted(self.late if few else self.late.intersection(suspects)))
        if len(late) > 1:
            others = tuple(number for number in self.listed if number not in late)
            places = len(others) // 2, 0, len(others) // 4, 3 * len(others) // 4
            starts += [((*others[:at], *late, *others[at:]), late) for at in places]
        least = self._total(self.listed)
        for order, moved in starts:
            for _ in range(_MOST_MOVES):
                step = self._best_move(order, moved) if least else None
                if step is None:
                    break
                number, order = step
                order, moved = self._without_needless(order, tuple(sorted({*moved, number})))
                if self._total(order) < least:
                    least = self._total(order)
                    yield order, moved

    def _without_needless(self, order: Order, moved: Order) -> tuple[Order, Order]:
        """Whoever fits as well in the place that the file has goes back there."""
        for number in moved:
            rest = [each for each in order if each != number]
            above = {*self.listed[: self.listed.index(number)]}.difference(moved)
            place = max((at + 1 for at, each in enumerate(rest) if each in above), default=0)
            back = (*rest[:place], number, *rest[place:])
            if self._total(back) <= self._total(order):
                order, moved = back, tuple(each for each in moved if each != number)
        return order, moved

    def _best_move(self, order: Order, moved: Order) -> tuple[int, Order] | None:
        """The player whose move gains most, and the order after it."""
        now = self._total(order)
        boards = {round: self._replayed(order, round)[1] for round in self.case.hopeful}
        best, most = None, 0
        for number in dict.fromkeys([*_suspects(self.case, boards), *moved]):
            price = self.price(sorted({*moved, number}))
            if price >= self.case.at_stake:
                continue
            total, better = self._best_place(order, number)
            gain = now - total - (price - self.price(moved)) // 2
            if gain > most:
                best, most = (number, better), gain
                if not total:
                    break
        return best

    def _best_place(self, order: Order, number: int) -> tuple[int, Order]:
        rest = tuple(each for each in order if each != number)
        here = order.index(number)

        def at(place: int) -> Order:
            return (*rest[:place], number, *rest[place:])

        def at_wrong_board(round: int) -> bool:
            return any(number in board for board in self._replayed(order, round)[1])

        rounds = [round for round in self.case.hopeful if number in self.round(round).scores]
        gains = dict.fromkeys(range(len(order)), 0)
        for tried, round in enumerate(sorted(rounds, key=at_wrong_board, reverse=True), 1):
            before = self._replayed(order, round)[0]
            for places in self._groups_of_places(rest, number, round, gains):
                gain = before - self._replayed(at(places[0]), round)[0]
                for place in places:
                    gains[place] += gain
            most = max(gains.values())
            if tried == 2 and most <= 0:
                return self._total(order), order
            gains = {place: gain for place, gain in gains.items() if gain >= most - _SLACK}
        best, least = order, self._total(order)
        differing_now = self._total(order, settled=False)
        for place in sorted(gains, key=lambda place: (-gains[place], abs(place - here))):
            if differing_now - gains[place] >= least:
                break
            if (total := self._total(at(place))) < least:
                best, least = at(place), total
        return least, best

    def _groups_of_places(
        self, rest: Order, number: int, round: int, places: dict[int, int]
    ) -> list[list[int]]:
        """The places that give one and the same round."""
        scores, opponent, colourless = self.round(round)
        by_list = {number, opponent[number]} <= colourless
        groups: dict[tuple[int, int], list[int]] = {}
        ahead_in_group = ahead = 0
        for place, following in enumerate((*rest, 0)):
            if place in places:
                groups.setdefault((ahead_in_group, ahead % 2 if by_list else 0), []).append(place)
            if following in scores:
                ahead += 1
                ahead_in_group += scores[following] == scores[number]
        if len(groups) <= _MOST_PLACES:
            return list(groups.values())
        pointed_to = self._places_pointed_to(rest, number, round)
        return [group for group in groups.values() if not pointed_to.isdisjoint(group)]

    def _places_pointed_to(self, rest: Order, number: int, round: int) -> set[int]:
        """Neighbours meet neighbours: the player stood beside an opponent of the opponent's."""
        scores, opponent, _ = self.round(round)
        group = [each for each in rest if scores.get(each) == scores[number]]
        middle = len(group) // 2
        beside = [group[0], group[-1], *group[middle - 1 : middle + 1]]
        if opponent[number] in group:
            at = group.index(opponent[number])
            near = group[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
            beside += [opponent[each] for each in near if opponent[each] in group]
        return {rest.index(each) + after for each in beside for after in (0, 1)}

    def _total(self, order: Order, settled: bool = True) -> int:
        """The misfit of the rounds that differ, and more if a `settled` one does now."""
        total = sum(self._replayed(order, round)[0] for round in self.case.hopeful)
        if settled and order != self.listed:
            breaks = any(self._replayed(order, round)[0] for round in self.case.settled)
            return total + _BREAKING if breaks else total
        return total

    def _replayed(self, order: Order, round: int) -> tuple[int, Sequence[Sequence[int]]]:
        """A round's misfit with the list in this order, and its boards that differ."""
        key = round, self._ranking(order, round)
        if key not in self._wrong:
            hypothesis = Hypothesis(RENUMBERING, "", "", 0, in_order(order))
            departure = self.case.replays.departure((*self.case.story, hypothesis), round)
            self._wrong[key] = misfit(departure), departure.recorded if departure else ()
        return self._wrong[key]

    def _ranking(self, order: Order, round: int) -> tuple[int, ...]:
        """What an order means for a round: the ranking, and who has an odd place if that counts."""
        scores, _, colourless = self.round(round)
        present = [number for number in order if number in scores]
        odd = [number for number in present[::2] if number in colourless]
        return (*sorted(present, key=scores.__getitem__), *(odd if len(colourless) > 1 else ()))

    def _round(self, round: int) -> _Round:
        position, boards = recorded_round(self.case.setup(round).view, round)
        cards = position.taking_part()
        return _Round(
            {card.number: card.score for card in cards},
            opponents(boards),
            {card.number for card in cards if not card.colours},
        )


def _boards_by_round(case: Case) -> dict[int, Sequence[Sequence[int]]]:
    return {round: case.departures[round].recorded for round in case.hopeful}


def _suspects(case: Case, boards: dict[int, Sequence[Sequence[int]]]) -> list[int]:
    """Whoever stood elsewhere sits at a differing board in round after round. The fewer boards
    differ, the more that says, and it says more of a late entry."""
    evidence: dict[int, int] = {}
    for differing in boards.values():
        for number in (side for board in differing for side in board if side):
            evidence[number] = evidence.get(number, 0) + 50 + 100 // len(differing)
    for number in evidence:
        if _is_late(case.event.by_number[number]):
            evidence[number] *= 2
    return sorted(evidence, key=lambda number: -evidence[number])[:_MOST_SUSPECTS]


def _round_of_entry(player: Player) -> int:
    paired = (round for round, cell in enumerate(player.cells, 1) if cell.paired)
    return next(paired, len(player.cells) + 2)


def _is_late(player: Player) -> bool:
    return 1 < _round_of_entry(player) <= len(player.cells)


def _name(case: Case, number: int) -> str:
    return called(number, case.event.by_number[number].name)


def _place(case: Case, order: Order, number: int) -> str:
    place = order.index(number)
    if place in (0, len(order) - 1):
        return "last" if place else "first"
    return f"after {_name(case, order[place - 1])}"


def _renumbered(
    case: Case, order: Order, wording: str, price: int, moved: tuple[int, ...] = ()
) -> Hypothesis:
    """A list may have been put right at any point, so the first and last rounds are probed."""
    return Hypothesis(
        RENUMBERING,
        wording,
        "Ask the arbiter for the list as it stood.",
        price,
        in_order(order),
        span=Span.PART,
        probes=(*case.differing[:2], *case.differing[-1:]),
        players=moved,
    )
