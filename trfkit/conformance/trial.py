"""One event of a run, in each direction."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from trfkit.checker.event_check import check
from trfkit.checker.report import Status
from trfkit.conformance.answers import Failure, Objection, Placing
from trfkit.conformance.coverage import articles_of, colour_rules_deciding, criteria_deciding
from trfkit.conformance.judgement import failed, verdict_on
from trfkit.conformance.losses import losses
from trfkit.conformance.planting import FAULTS, WRONG_RANK, ranked_as
from trfkit.conformance.presets import without_records
from trfkit.conformance.program import Effort, Program
from trfkit.conformance.question import question_for, without_ranks
from trfkit.conformance.ranking import (
    deciding_tiebreaks,
    other_rankings,
    our_sums,
    verdict_on_ranking,
)
from trfkit.conformance.tally import (
    CHECKER,
    INPUT,
    RANK_COLUMN,
    READING,
    Case,
    Direction,
    Examined,
    kept,
)
from trfkit.explain.recorded import prescribed_boards, recorded_round
from trfkit.generator.plan import draw_plan, system_of
from trfkit.generator.play import generate
from trfkit.generator.settings import Settings
from trfkit.model.errors import InvalidInputError, LimitError
from trfkit.model.finding import Finding, Severity
from trfkit.model.result import Board
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.position import Position
from trfkit.pairing.replay import position_before
from trfkit.pairing.system import System
from trfkit.standings.ranking import Standings, standings, with_ranks
from trfkit.standings.tiebreaks import POINTS
from trfkit.trf import dumps, loads
from trfkit.trf.writing.dialects import adapt

DOSSIER_SAMPLE = 1_000  # events whose rules are counted: that costs more than to test them
COSTLY = {"hang": 1000, "flood": 50}  # what a call that ends so costs, in ordinary calls

_SEEDS = 2**31  # what any generator takes
_MOST_DRAWS = 20
_ALL_PLANTED, _THEN_ONE_IN = 1_000, 10  # the events that also get a planted fault
_PLANTING_ATTEMPTS = 5
_LOOKED_OVER = 50  # the events in which what the dialect leaves out is looked for


@dataclass(frozen=True)
class Trial:
    """Called with an event's number, it examines that event. The result depends on nothing else,
    so it may run in any process and on any machine that has the engine.

    trfkit always works from the very bytes that the engine gets, so no dialect puts it at a loss.
    """

    engine: Program
    settings: Settings
    seed: int
    dialect: str = "xx"
    directions: tuple[Direction, ...] = (Direction.PAIRER,)
    count_criteria: bool = True
    dossier: bool = False
    omitted: tuple[str, ...] = ()  # records that the engine cannot read

    def __call__(self, number: int) -> list[Examined]:
        tests = {
            Direction.PAIRER: self._test_pairer,
            Direction.CHECKER: self._test_checker,
            Direction.STANDINGS: self._test_standings,
            Direction.FILES: self._test_files,
        }
        ours = self.event(number) if tests.keys() & self.directions else Tournament()
        examined = [
            tests[direction](ours, number) if direction in tests else self._test_generator(number)
            for direction in self.directions
        ]
        if number <= _LOOKED_OVER:
            lost = tuple(finding.message for finding in adapt(ours, self.dialect).findings)
            examined[0] = replace(examined[0], left_out=lost)
        return examined

    def event(self, number: int) -> Tournament:
        """One of the run's own events."""
        return generate(self.settings, self.seed, number).event

    def system_for(self, event: Tournament) -> System:
        """The system of the run, with what an event adds, such as its number of cycles."""
        return registry.resolve(event, system_of(self.settings).name, dict(self.settings.options))

    def ask(self, question: Tournament, number: int, if_pairable: bool = False) -> Case | None:
        """Have the engine pair a question; the discrepancy, if there is one."""
        system = self.system_for(question)
        data = self._file(with_ranks(question, system))
        view = system.entrants(loads(data))
        position = position_before(view, view.rounds_paired + 1)
        prescribed = tuple(prescribed_boards(position, system) or ())
        if if_pairable and not prescribed:
            return None
        try:
            said = self.engine.pair(data, Effort(len(question.players)))
        except Failure as failure:
            verdict, entrants = failed(failure, position.round), len(position.cards)
            return Case(number, entrants, verdict, kept(data), None, prescribed, failure.stderr)
        case = _compared(number, data, said.answer, prescribed, position, system)
        return case and replace(case, stderr=said.stderr)

    def ask_checker(self, event: Tournament, number: int) -> list[Case]:
        """Have the engine's checker look at a right event; its objections."""
        data, system = self._file(event), self.system_for(event)
        view = system.entrants(event)
        try:
            said = self.engine.check(data, Effort(len(event.players), view.rounds_paired))
        except Failure as failure:
            return [_whole_case(number, view, failed(failure), data, failure.stderr)]
        if said.answer is False:
            verdict = self._on_rejection(event, system)
            return [_whole_case(number, view, verdict, data, said.stderr)]
        cases = []
        for round, objection in enumerate([] if said.answer is True else said.answer, 1):
            if objection != Objection():
                position, recorded = recorded_round(view, round)
                answer = objection.applied_to(recorded)
                cases.append(_compared(number, data, answer, recorded, position, system))
        return [replace(case, stderr=said.stderr) for case in cases if case]

    def plant(self, event: Tournament, number: int, fault: str) -> list[Case] | None:
        """Put an event with a fault to the engine's checker. None if there is no room for it."""
        system, options = self.system_for(event), dict(self.settings.options)
        attempts = FAULTS[fault](event, system, Random(f"{self.seed}/{number}/{fault}"))
        files = ((self._file(each.event), each.words) for each in attempts)
        # Where the director has a choice, another pairing need not be a wrong one.
        wrong = (
            (data, words)
            for data, words in islice(files, _PLANTING_ATTEMPTS)
            if check(loads(data), system.name, options=options, diagnose=False).status
            is Status.DIFFERS
        )
        data, words = next(wrong, (b"", ""))
        if not data:
            return None
        view = system.entrants(event)
        try:
            said = self.engine.check(data, Effort(len(event.players), view.rounds_paired))
        except Failure as failure:
            if failure.rule not in COSTLY:
                return []  # to refuse the file is one way to object
            return [_whole_case(number, view, failed(failure), data, failure.stderr)]
        if said.answer is False or (said.answer is not True and said.answer[-1] != Objection()):
            return []
        where = "" if fault == WRONG_RANK else " in the last round"
        verdict = _finding(CHECKER, fault, f"The checker accepts an event in which{where} {words}.")
        return [_whole_case(number, view, verdict, data, said.stderr)]

    def ask_standings(self, event: Tournament, number: int) -> tuple[list[Case], Standings]:
        """Have the engine rank a finished event; the discrepancy if any, and trfkit's table."""
        system = self.system_for(event)
        listed = replace(event, tiebreaks=event.tiebreaks or system.default_tiebreaks)
        data = self._file(without_ranks(listed))
        table, stderr = standings(loads(data), system=system), ""
        try:
            said = self.engine.rank(data, Effort(len(event.players), table.round))
            stderr = said.stderr
            verdict = verdict_on_ranking(said.answer, table)
        except Failure as failure:
            verdict, stderr = failed(failure), failure.stderr or stderr
        if verdict is None:
            return [], table
        case = _whole_case(number, table.ledger.event, verdict, data, stderr)
        return [replace(case, sums=our_sums(verdict, table))], table

    def ask_rewriter(self, event: Tournament, number: int) -> list[Case]:
        """Have the engine read and write an event; all that it lost or changed."""
        data, view, stderr = self._file(event), self.system_for(event).entrants(event), ""
        try:
            said = self.engine.rewrite(data, Effort(len(event.players), view.rounds_paired))
            stderr = said.stderr
            verdicts = list(losses(loads(data), loads(said.answer)))
        except Failure as failure:
            verdicts, stderr = [failed(failure)], failure.stderr
        except (InvalidInputError, LimitError) as error:
            verdicts = [_invalid_file("written", error.findings[0])]
        return [_whole_case(number, view, verdict, data, stderr) for verdict in verdicts]

    def _on_rejection(self, event: Tournament, system: System) -> Finding:
        """A false alarm, unless the checker takes the event with the ranks of another reading."""
        effort = Effort(len(event.players), event.rounds_paired)
        others = other_rankings(standings(event, system=system)) if event.tiebreaks else ()
        for reading, ranks in others:
            with suppress(Failure):
                if self.engine.check(self._file(ranked_as(event, ranks)), effort).answer is True:
                    message = f"The checker accepts only the ranks that follow if {reading.words}."
                    return Finding(reading.name, Severity.WARNING, message, kind=READING)
        return _finding(CHECKER, "false-alarm", "The checker rejects a right event.")

    def _file(self, event: Tournament) -> bytes:
        return without_records(dumps(event, self.dialect), self.omitted)

    def _test_pairer(self, event: Tournament, number: int) -> Examined:
        """The engine pairs each round of an event of ours, from the prescribed history."""
        system = self.system_for(event)
        cases, rounds = [], 0
        for rounds in range(1, system.entrants(event).rounds_paired + 1):
            if case := self.ask(question_for(event, system, rounds), number):
                cases.append(case)
                if case.verdict.rule in COSTLY:
                    break  # one such wait for an event is enough
        return self._covered(Examined(Direction.PAIRER, rounds, tuple(cases)), event, number)

    def _test_checker(self, event: Tournament, number: int) -> Examined:
        """Our generator into the engine's checker: the event as it is, then with a fault."""
        cases, planted = self.ask_checker(event, number), None
        if any(case.unanswered for case in cases):
            return Examined(Direction.CHECKER, 0, tuple(cases))
        if not cases and (number <= _ALL_PLANTED or number % _THEN_ONE_IN == 0):
            faults = [each for each in FAULTS if each != WRONG_RANK or self.engine.checks_ranks]
            turn = number if number <= _ALL_PLANTED else number // _THEN_ONE_IN
            in_turn = faults[turn % len(faults) :] + faults[: turn % len(faults)]
            attempts = (self.plant(event, number, fault) for fault in in_turn)
            planted = next((each for each in attempts if each is not None), None)
        rounds, found = (
            self.system_for(event).entrants(event).rounds_paired,
            cases + (planted or []),
        )
        examined = Examined(
            Direction.CHECKER, rounds, tuple(found), planted=int(planted is not None)
        )
        return self._covered(examined, event, number)

    def _test_standings(self, event: Tournament, number: int) -> Examined:
        cases, table = self.ask_standings(event, number)
        deciding = deciding_tiebreaks(table)
        articles = Counter({article for each in deciding for article in articles_of(each)})
        return Examined(Direction.STANDINGS, 0, tuple(cases), articles=articles)

    def _test_files(self, event: Tournament, number: int) -> Examined:
        return Examined(Direction.FILES, 0, tuple(self.ask_rewriter(event, number)))

    def _test_generator(self, number: int) -> Examined:
        """The engine's generator into our checker."""
        data, stderr = b"", ""
        try:
            data, stderr = self._outside_event(number)
            event = loads(data)
            cases = [
                replace(case, stderr=stderr) for case in self._differences(event, data, number)
            ]
        except Failure as failure:
            verdict, stderr = failed(failure), failure.stderr
        except (InvalidInputError, LimitError) as error:
            verdict = _invalid_file("generated", error.findings[0])
        else:
            rounds = self.system_for(event).entrants(event).rounds_paired
            return self._covered(Examined(Direction.GENERATOR, rounds, tuple(cases)), event, number)
        return Examined(
            Direction.GENERATOR, 0, (Case(number, 0, verdict, kept(data), stderr=stderr),)
        )

    def _outside_event(self, number: int) -> tuple[bytes, str]:
        """With the generator's errors. To run out of legal pairings is no fault: it draws again."""
        rng = Random(f"{self.seed}/{number}/outside")
        for _ in range(_MOST_DRAWS):
            plan, seed = draw_plan(self.settings, rng), rng.randrange(_SEEDS)
            said = self.engine.generate(plan, seed)
            if said.answer is not None:
                return said.answer, said.stderr
        cause = f"the generator ran out of legal pairings in {_MOST_DRAWS} events in a row"
        raise Failure("no-pairing", cause)

    def _differences(self, event: Tournament, data: bytes, number: int) -> Iterator[Case]:
        system = self.system_for(event)
        view = system.entrants(event)
        if not view.rounds_paired:
            raise InvalidInputError("it has no rounds")
        report = check(event, system.name, options=dict(self.settings.options), diagnose=False)
        for round in report.differing_rounds:
            position, recorded = recorded_round(view, round)
            prescribed = prescribed_boards(position, system) or ()
            if case := _compared(number, data, recorded, prescribed, position, system):
                yield case
        if report.rank_findings:
            table = standings(event, system=system)
            verdict = _verdict_on_ranks(table) or report.rank_findings[0]
            sums = () if verdict is report.rank_findings[0] else our_sums(verdict, table)
            yield replace(_whole_case(number, view, verdict, data, ""), sums=sums)

    def _covered(self, examined: Examined, event: Tournament, number: int) -> Examined:
        if not self.count_criteria or (self.dossier and number > DOSSIER_SAMPLE):
            return examined
        system = self.system_for(event)
        paired = system.entrants(event), system, examined.rounds
        articles = colour_rules_deciding(*paired) if self.dossier else Counter()
        return replace(examined, criteria=criteria_deciding(*paired), articles=articles)


def _compared(
    number: int,
    data: bytes,
    answer: Sequence[Board],
    prescribed: Sequence[Board],
    position: Position,
    system: System,
) -> Case | None:
    verdict = verdict_on(answer, prescribed, position, system)
    if verdict is None:
        return None
    return Case(number, len(position.cards), verdict, kept(data), tuple(answer), tuple(prescribed))


def _whole_case(number: int, view: Tournament, verdict: Finding, data: bytes, stderr: str) -> Case:
    entrants, rounds = len(view.players), view.rounds_paired
    return Case(number, entrants, verdict, kept(data), stderr=stderr, rounds=rounds)


def _verdict_on_ranks(table: Standings) -> Finding | None:
    """On the ranks that a file states. If they defy the points, they are no standings."""
    event = table.event
    holders = event.teams if event.is_team_event else event.players
    verdict = verdict_on_ranking([Placing(each.number, each.rank or 0) for each in holders], table)
    first = table.tiebreaks[0]
    if verdict and first.tiebreak is POINTS and verdict.rule == first.text:
        cause = "The generator's rank column does not follow the points, so it holds no standings."
        return _finding(INPUT, RANK_COLUMN, f"{cause} This counts once.")
    return verdict


def _invalid_file(how: str, fault: Finding) -> Finding:
    place = f"line {fault.line}: " if fault.line else ""
    message = f"The {how} file is not valid: {place}{fault.message}."
    return replace(_finding(INPUT, "invalid-file", message), line=fault.line)


def _finding(kind: str, rule: str, message: str) -> Finding:
    return Finding(rule, Severity.ERROR, message, kind=kind)
