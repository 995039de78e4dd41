"""The shortest story of an event: hypotheses are added for as long as each explains more than it
assumes, and what is left is put down to boards made by hand."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from trfkit.checker import accelerations, late_changes, renumbering, settings
from trfkit.checker.budget import Budget, BudgetSpentError
from trfkit.checker.hand_made import MOST_BY_HAND, HandSearch
from trfkit.checker.hand_wording import exchanged
from trfkit.checker.hypothesis import (
    BOARD,
    Assumptions,
    Case,
    Hypothesis,
    Kind,
    Replays,
    Span,
    Story,
    assumptions,
    misfit,
)

# The likely first. A later group is skipped if an earlier one explains most.
CHEAP_KINDS: tuple[tuple[Kind, ...], ...] = (
    (
        settings.other_edition,
        settings.round_robin,
        settings.initial_colour,
        settings.scoring_of_totals,
        settings.bye_value,
        settings.round_count,
        accelerations.acceleration,
    ),
    (renumbering.reseeded, late_changes.corrected_result, late_changes.taken_out),
)
# These assume more than a single change by hand does.
DEAR_KINDS: tuple[tuple[Kind, ...], ...] = (
    (settings.other_swiss,),
    (renumbering.moved_players,),
    (renumbering.exchanged_numbers,),
)

_MOST_CAUSES = 6
_FINALISTS = 4
_FEW_ROUNDS = 3  # of more, it costs too much to find the boards made by hand before the causes
_CLEARED_ROUND = BOARD + 1  # at least one board, and one more occasion for a change by hand
_FEWEST_PUT_RIGHT = 8  # boards, by a hypothesis that clears no round
_PRICE_OF_A_PART = 5  # of holding in only some of the rounds
_PRICE_OF_AN_EXCHANGE = 11  # two players who changed places: two boards, but one act


class _Offer(NamedTuple):
    """A hypothesis with the rounds for which it does best, and how much misfit it takes away."""

    hypothesis: Hypothesis
    gain: int

    @property
    def worth(self) -> int:
        """A board made by hand makes a misfit of about two boards."""
        return self.gain - 2 * self.hypothesis.price


class StorySearch:
    """Causes are paid for from the budget of the replays, and boards from `hand_budget`."""

    def __init__(self, replays: Replays, excused: Sequence[int], hand_budget: Budget) -> None:
        self.replays, self.excused, self.hand_budget = replays, excused, hand_budget
        self._by_hand: dict[tuple[Assumptions, int], HandSearch] = {}

    def stories(self) -> list[Story]:
        """The best story; then any single hypotheses that also leave nothing to explain."""
        story: Story = ()
        rivals: list[Story] = []
        while len(story) < _MOST_CAUSES and not self.replays.budget.ran_out:
            case = Case(self.replays, story, self.excused)
            offers = self._offers(case) if case.differing else []
            paying = (
                offer
                for offer in offers[:_FINALISTS]
                if self._pays(story, (*story, offer.hypothesis), offer.hypothesis)
            )
            best = next(paying, None)
            if best is None:
                break
            if not story and best.gain == _total_misfit(case):
                rivals = [(offer.hypothesis,) for offer in paying if offer.gain == best.gain]
            story += (best.hypothesis,)
        self.replays.budget.lift()
        return [self._without_needless(story), *rivals]

    def by_hand(self, story: Story, round: int) -> HandSearch | None:
        """The search for the boards that a story leaves; None if it leaves none."""
        departure = self.replays.departure(story, round)
        if departure is None:
            return None
        key = assumptions(story, round), round
        if key not in self._by_hand:
            _, system, view = self.replays.setup(key[0])
            self._by_hand[key] = HandSearch(view, system, round, departure)
            self._by_hand[key].follow_leads(self.hand_budget)
        return self._by_hand[key]

    def _offers(self, case: Case) -> list[_Offer]:
        """The best first. Each has been replayed in every round for which it is to hold."""
        offers: list[_Offer] = []
        total = _total_misfit(case)
        with suppress(BudgetSpentError):
            for group in self._groups_of_kinds(case):
                for kind in group:
                    for offer in filter(None, (_offer(case, each) for each in kind(case))):
                        offers.append(offer)
                        if offer.gain == total:
                            break
                if any(3 * offer.gain >= 2 * total and offer.worth > 0 for offer in offers):
                    break
        return sorted(offers, key=lambda offer: -offer.worth)

    def _groups_of_kinds(self, case: Case) -> Iterator[tuple[Kind, ...]]:
        """The dear kinds too, unless one change by hand explains all that is left."""
        yield from CHEAP_KINDS
        if len(case.differing) <= _FEW_ROUNDS:
            prices = (self._price(case.story, round) for round in case.differing)
            case.at_stake = sum(max(price, _CLEARED_ROUND) for price in prices)
        if case.at_stake > _PRICE_OF_AN_EXCHANGE:
            yield from DEAR_KINDS

    def _pays(self, shorter: Story, longer: Story, hypothesis: Hypothesis) -> bool:
        """Whether the longer story saves more boards by hand than its further hypothesis costs."""
        before, after = self._misfits(shorter), self._misfits(longer)
        changed = [round for round in before if before[round] != after[round]]
        cleared = sum(not after[round] for round in changed)
        none_worse = all(after[round] < before[round] for round in changed)
        if none_worse and cleared * _CLEARED_ROUND > hypothesis.price:
            return True
        least = hypothesis.price + 1
        if not cleared:
            # A round can be brought nearer by chance, above all by a pliable hypothesis.
            is_pliable = hypothesis.rounds is not None and hypothesis.price >= BOARD
            put_right = self._wrong_boards(shorter) - self._wrong_boards(longer)
            if is_pliable or put_right < _FEWEST_PUT_RIGHT:
                return False
            least = max(least, 2 * BOARD)
        saved = sum(self._price(shorter, round) - self._price(longer, round) for round in changed)
        return saved >= least

    def _wrong_boards(self, story: Story) -> int:
        departures = (self.replays.departure(story, round) for round in self._misfits(story))
        return sum(len(departure.recorded) for departure in departures if departure)

    def _without_needless(self, story: Story) -> Story:
        """A hypothesis may have been taken for what a later one explains as well."""
        for hypothesis in story[:-1]:
            shorter = tuple(each for each in story if each is not hypothesis)
            as_filed, then = self._misfits(()), self._misfits(shorter)
            breaks = any(then[round] and not as_filed[round] for round in then)
            if not breaks and not self._pays(shorter, story, hypothesis):
                story = shorter
        return story

    def _misfits(self, story: Story) -> dict[int, int]:
        rounds = (round for round in self.replays.rounds if round not in self.excused)
        return {round: misfit(self.replays.departure(story, round)) for round in rounds}

    def _price(self, story: Story, round: int) -> int:
        """What it assumes that the rest of a round was made by hand."""
        search = self.by_hand(story, round)
        if search is None:
            return 0
        price = BOARD * (MOST_BY_HAND + 1 if search.found is None else len(search.found))
        if exchanged(search.position, search.departure):
            return min(price, _PRICE_OF_AN_EXCHANGE)
        return price


def _total_misfit(case: Case) -> int:
    return sum(map(misfit, case.departures.values()))


def _offer(case: Case, hypothesis: Hypothesis) -> _Offer | None:
    """None if the hypothesis helps no round, or only by breaking one that was in order."""

    def gain_in(round: int) -> int:
        return misfit(case.departures[round]) - case.misfit_with(hypothesis, round)

    differing = [round for round in case.differing if hypothesis.holds_in(round)]
    if not any(gain_in(round) >= BOARD // 2 for round in hypothesis.probes or differing[:2]):
        return None
    gains = {round: gain_in(round) for round in differing}
    offers = [
        _Offer(each, sum(gain for round, gain in gains.items() if each.holds_in(round)))
        for each in _spans(hypothesis, differing, case.replays.rounds)
    ]
    for offer in sorted(offers, key=lambda offer: -offer.worth):
        settled = (round for round in case.settled if offer.hypothesis.holds_in(round))
        if offer.gain > 0 and not any(case.misfit_with(hypothesis, round) for round in settled):
            return offer
    return None


def _spans(hypothesis: Hypothesis, differing: list[int], rounds: range) -> Iterator[Hypothesis]:
    """The hypothesis for each run of rounds for which it may hold, the likeliest first."""
    first = (hypothesis.rounds or rounds).start
    if hypothesis.span is Span.UNTIL:
        yield from (replace(hypothesis, rounds=range(first, last + 1)) for last in differing)
        return
    yield hypothesis
    if hypothesis.span is Span.PART:
        dearer = hypothesis.price + _PRICE_OF_A_PART
        for round in differing:
            for part in range(first, round + 1), range(round, rounds.stop):
                yield replace(hypothesis, rounds=part, price=dearer)
