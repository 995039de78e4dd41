"""Shrinking a case that is about a whole event: its standings, its file, or a checker's verdict."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from trfkit.conformance.planting import FAULTS
from trfkit.conformance.simplifications import (
    irregularities,
    is_editable,
    plainer,
    size,
    without_players,
    without_rounds,
)
from trfkit.conformance.tally import STANDINGS, Case, Direction, Group
from trfkit.conformance.trial import COSTLY, Trial
from trfkit.generator.play import generate
from trfkit.generator.settings import Span
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.tournament import Tournament
from trfkit.standings.ranking import with_ranks

_LARGEST_FRESH = 8  # entrants
_GUESSES_A_SIZE = 4


def shrink_event(trial: Trial, calls: int, group: Group) -> Group:
    """The group with the smallest event found that fails alike, in this many calls."""
    shrinker = _Shrinker(trial, group, calls)
    system = trial.system_for(shrinker.event)
    # A checker must get a right event, and an edited one is not.
    editable = group.direction is not Direction.CHECKER and is_editable(system)
    if group.direction is Direction.STANDINGS:
        shrinker.repeat(_shorter_lists)
    if editable:
        shrinker.repeat(_edits)
    else:
        shrinker.improve(_fresh_events(trial, shrinker.event, shrinker.case))
    if group.direction is Direction.STANDINGS:
        shrinker.repeat(_shorter_lists)
    left = irregularities(shrinker.event) if editable else ()
    return replace(group, shrunk=shrinker.case, irregularities=left)


class _Shrinker:
    def __init__(self, trial: Trial, group: Group, calls: int) -> None:
        self.trial, self.direction, self.calls = trial, group.direction, calls
        self.case = group.cases[0]
        self.event = trial.event(self.case.event)
        if self.direction is Direction.STANDINGS and not self.event.tiebreaks:
            listed = trial.system_for(self.event).default_tiebreaks
            self.event = replace(self.event, tiebreaks=listed)

    def repeat(self, simpler: Callable[[Tournament], Iterator[Tournament]]) -> None:
        while self.improve(simpler(self.event)):
            pass

    def improve(self, candidates: Iterator[Tournament]) -> bool:
        """Keep the first candidate that fails alike. Any wrong tie-break is like another."""
        old = self.case.verdict
        for candidate in candidates:
            if self.calls <= 0:
                break
            self.calls -= 1
            for case in self._ask(candidate):
                self.calls -= COSTLY.get(case.verdict.rule, 0)
                new = case.verdict
                if new.kind == old.kind and (new.rule == old.rule or new.kind == STANDINGS):
                    self.event, self.case = candidate, case
                    return True
        return False

    def _ask(self, event: Tournament) -> list[Case]:
        number, rule = self.case.event, self.case.verdict.rule
        if self.direction is Direction.STANDINGS:
            return self.trial.ask_standings(event, number)[0]
        if self.direction is Direction.FILES:
            return self.trial.ask_rewriter(with_ranks(event, self.trial.system_for(event)), number)
        if rule in FAULTS:
            return self.trial.plant(event, number, rule) or []
        return self.trial.ask_checker(event, number)


def _shorter_lists(event: Tournament) -> Iterator[Tournament]:
    """Without one tie-break, or without one of its modifiers."""
    listed = event.tiebreaks
    for place in reversed(range(1, len(listed))):
        name, *modifiers = listed[place].split("/")
        plainer_forms = (
            "/".join([name, *(m for m in modifiers if m != gone)]) for gone in modifiers
        )
        for stand_in in (), *((form,) for form in plainer_forms):
            yield replace(event, tiebreaks=(*listed[:place], *stand_in, *listed[place + 1 :]))


def _edits(event: Tournament) -> Iterator[Tournament]:
    def candidates() -> Iterator[Tournament]:
        numbers, step = list(event.by_number), len(event.players)
        while step := step // 2:
            for start, keep_scores in product(range(0, len(numbers), step), (False, True)):
                yield without_players(event, set(numbers[start : start + step]), keep_scores)
        for round in range(event.rounds_paired, 0, -1):
            yield without_rounds(event, {round})
        yield from plainer(event)

    to_beat = size(event)
    return (each for each in candidates() if each.rounds_paired and size(each) < to_beat)


def _fresh_events(trial: Trial, like: Tournament, case: Case) -> Iterator[Tournament]:
    """Smaller events with the run's other settings, the smallest first."""
    schedule = trial.system_for(like).round_robin
    for players in range(2, min(case.entrants, _LARGEST_FRESH) + 1):
        for rounds, index in product(range(1, players + 1), range(_GUESSES_A_SIZE)):
            if (players, rounds) >= case.size:
                return
            settings = replace(
                trial.settings,
                players=Span.of(players),
                rounds=None if schedule else Span.of(rounds),
                ratings=(),
                tiebreaks=like.tiebreaks,
            )
            with suppress(UsageError, InvalidInputError):  # some settings need a larger field
                if rounds <= max(1, players - 2) and not (schedule and players == case.entrants):
                    yield generate(settings, case.event, _GUESSES_A_SIZE * rounds + index).event
