"""Shrinking: simplify a failing event for as long as the engine still gets it wrong."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random

from trfkit.conformance.question import question_for
from trfkit.conformance.shrink_event import shrink_event
from trfkit.conformance.simplifications import (
    irregularities,
    is_editable,
    plainer,
    size,
    without_players,
    without_rounds,
)
from trfkit.conformance.tally import FAILURE, READING, Case, Direction, Group
from trfkit.conformance.trial import COSTLY, Trial
from trfkit.generator.play import generate
from trfkit.generator.settings import Span
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.tournament import Tournament
from trfkit.trf import loads

SMALL = 8  # players: few enough to pair by hand
_MOST_FOR_COUPLES = 14
_GUESSES = 150

Pass = Callable[[], Iterator[Tournament]]


def shrink(trial: Trial, calls: int, group: Group) -> Group:
    """The group with the smallest case found in this many calls of the engine.

    A round of a whole event is put to the pairer, and gets none if that has it right. Nor does a
    generator's file, or a differing reading.
    """
    case = group.cases[0]
    if case.verdict.round is None:
        if group.direction is Direction.GENERATOR or group.kind == READING:
            return group
        return shrink_event(trial, calls, group)
    if not trial.engine.command(Direction.PAIRER):
        return group
    question = loads(case.content)
    if group.direction is not Direction.PAIRER:
        question = question_for(question, trial.system_for(question), case.verdict.round)
        if not (asked := trial.ask(question, case.event)):
            return group
        case = asked
    shrinker = _Shrinker(trial, replace(question, source=None), case, calls)
    shrunk = shrinker.run()
    left = irregularities(shrinker.question) if shrinker.editable else ()
    return replace(group, shrunk=shrunk, irregularities=left)


class _Shrinker:
    """Repeats small passes until none helps. `simplifications.size` says what is smaller."""

    def __init__(self, trial: Trial, question: Tournament, case: Case, calls: int) -> None:
        self.trial, self.question, self.case, self.calls = trial, question, case, calls
        self.same_verdict = True
        self.tried: set[int] = set()
        self.rng = Random(case.event)
        self.editable = is_editable(trial.system_for(question))

    def run(self) -> Case:
        """First keep the kind and the rule. If that leaves a large event, take any disagreement."""
        edits: list[Pass] = [
            self._only_the_disputed,
            *(partial(self._fewer_boards, parts) for parts in (2, 4, 8, 16)),
            self._fewer_players,
            self._fewer_rounds,
            self._fewer_couples,
        ]
        self._repeat(edits if self.editable else [self._fresh_events])
        if self.editable:
            if self.case.entrants > SMALL:
                self.same_verdict = False
                self.tried.clear()
                self._repeat([*edits, self._small_subsets, self._fresh_events])
            self._repeat([lambda: plainer(self.question), *edits])
        return self.case

    def _repeat(self, passes: Sequence[Pass]) -> None:
        progress = True
        while progress:
            progress = False
            for candidates in passes:
                while self._improve(candidates):
                    progress = True

    def _improve(self, candidates: Pass) -> bool:
        to_beat = size(self.question)
        for candidate in candidates():
            if self.calls <= 0:
                break
            if size(candidate) < to_beat and self._is_new(candidate) and self._fails(candidate):
                return True
        return False

    def _is_new(self, event: Tournament) -> bool:
        cells = tuple(player.cells for player in event.players)
        key = hash((cells, event.accelerations, event.forbidden, event.scoring))
        is_new = key not in self.tried
        self.tried.add(key)
        return is_new

    def _fails(self, candidate: Tournament) -> bool:
        """Ask the engine, and keep the candidate if it shows the same failure."""
        next_round = candidate.column(candidate.rounds_paired + 1)
        if sum(not cell.result.strip() for cell in next_round) < 2:
            return False
        # Engines have many ways to refuse an unpairable round, and most look like a crash.
        case = self.trial.ask(candidate, self.case.event, if_pairable=bool(self.case.prescribed))
        self.calls -= COSTLY.get(case.verdict.rule, 1) if case else 1
        if case is None:
            return False
        new, old = case.verdict, self.case.verdict
        is_alike = not self.same_verdict and FAILURE not in (new.kind, old.kind)
        if is_alike or (new.kind, new.rule) == (old.kind, old.rule):
            self.question, self.case = candidate, case
            return True
        return False

    def _without(self, players: set[int]) -> Iterator[Tournament]:
        if 0 < len(players) < len(self.question.players):
            for keep_scores in False, True:
                yield without_players(self.question, players, keep_scores)

    def _disputed(self) -> set[int]:
        """The players whom the two answers treat differently."""
        if not self.case.answer:
            return set()
        boards = set(self.case.answer) ^ set(self.case.prescribed or ())
        return {side for board in boards for side in board} & self.question.by_number.keys()

    def _only_the_disputed(self) -> Iterator[Tournament]:
        everyone = set(self.question.by_number)
        seated = {side for board in self.case.prescribed or () for side in board}
        if self.case.verdict.kind == FAILURE and self.question.rounds_paired:
            past = set(range(1, self.question.rounds_paired + 1))
            yield without_players(without_rounds(self.question, past), everyone - {1, 2}, False)
        yield from self._without(everyone - (self._disputed() or {1, 2}))
        yield from self._without(everyone - seated)

    def _fewer_boards(self, parts: int) -> Iterator[Tournament]:
        """Whole boards go, so that the parity of the brackets stays."""
        disputed = self._disputed()
        boards = [board for board in self.case.prescribed or () if disputed.isdisjoint(board)]
        step = max(1, -(-len(boards) // parts))
        for start in range(0, len(boards), step):
            yield from self._without({no for b in boards[start : start + step] for no in b if no})

    def _fewer_players(self) -> Iterator[Tournament]:
        # Shuffled, so that each new start does not first retry those who have to stay.
        numbers = list(self.question.by_number)
        for number in self.rng.sample(numbers, len(numbers)):
            yield from self._without({number})

    def _fewer_couples(self) -> Iterator[Tournament]:
        if len(self.question.players) <= _MOST_FOR_COUPLES:
            for couple in combinations(self.question.by_number, 2):
                yield from self._without(set(couple))

    def _fewer_rounds(self) -> Iterator[Tournament]:
        """Two at a time too, which keeps the colours in step."""
        rounds = self.question.rounds_paired
        for length in rounds, 2, 1:
            for first in range(1, rounds - length + 2):
                yield without_rounds(self.question, set(range(first, first + length)))

    def _small_subsets(self) -> Iterator[Tournament]:
        """A leap, for when no single step helps."""
        numbers, rounds = list(self.question.by_number), range(1, self.question.rounds_paired + 1)
        for _ in range(_GUESSES if len(numbers) > SMALL else 0):
            kept = self.rng.sample(numbers, self.rng.randint(SMALL - 2, SMALL))
            lost = self.rng.sample(rounds, self.rng.randint(max(0, len(rounds) - 4), len(rounds)))
            shorter = without_rounds(self.question, set(lost))
            yield without_players(shorter, set(numbers) - set(kept), self.rng.random() < 0.5)

    def _fresh_events(self) -> Iterator[Tournament]:
        """The rounds of small events with the run's other settings."""
        largest = SMALL if self.editable else min(SMALL, self.case.entrants)
        if self.editable and self.case.entrants <= SMALL:
            return
        for number in range(_GUESSES if self.editable else 2 * SMALL):
            players = Span.of(self.rng.randint(min(4, largest), largest))
            settings = replace(self.trial.settings, players=players, rounds=None, ratings=())
            with suppress(UsageError, InvalidInputError):  # some settings need a larger field
                event = generate(settings, self.rng.getrandbits(32), number).event
                system = self.trial.system_for(event)
                for round in range(1, system.entrants(event).rounds_paired + 1):
                    yield question_for(event, system, round)
