"""One event of a run, in each of the three directions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from trfkit.checker.event_check import check
from trfkit.conformance.answers import Failure
from trfkit.conformance.engine import Engine
from trfkit.conformance.judgement import failed, verdict_on
from trfkit.conformance.presets import CONFIGS
from trfkit.conformance.question import question_for
from trfkit.conformance.tally import Case, Direction, Examined
from trfkit.explain.deciding import deciding_criteria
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
from trfkit.pairing.replay import position_before, replay
from trfkit.pairing.system import System
from trfkit.standings.ranking import with_ranks
from trfkit.trf import dumps, loads

INPUT = "input"  # FIDE's first class of discrepancy: a fault in the file
_SEEDS = 2**31  # what any generator takes
_MOST_DRAWS = 20


@dataclass(frozen=True)
class Trial:
    """Called with an event's number, it examines that event. The result depends on nothing else,
    so it may run in any process and on any machine that has the engine.
    """

    engine: Engine
    settings: Settings
    seed: int
    dialect: str = "xx"
    directions: tuple[Direction, ...] = (Direction.PAIRER,)
    count_criteria: bool = True

    def __call__(self, number: int) -> list[Examined]:
        tests = {
            Direction.PAIRER: self._test_pairer,
            Direction.CHECKER: self._test_checker,
            Direction.GENERATOR: self._test_generator,
        }
        return [tests[direction](number) for direction in self.directions]

    def system_for(self, event: Tournament) -> System:
        """The system of the run, with what an event adds, such as its number of cycles."""
        return registry.resolve(event, system_of(self.settings).name, dict(self.settings.options))

    def ask(self, question: Tournament, number: int, if_pairable: bool = False) -> Case | None:
        """Have the engine pair a question; the discrepancy, if there is one.

        trfkit pairs from the very bytes that the engine gets, so no dialect puts it at a loss.
        """
        system = self.system_for(question)
        data = dumps(with_ranks(question, system), self.dialect)
        view = system.entrants(loads(data))
        position = position_before(view, view.rounds_paired + 1)
        prescribed = tuple(prescribed_boards(position, system) or ())
        if if_pairable and not prescribed:
            return None
        try:
            answer = tuple(self.engine.pair(data, len(question.players)))
        except Failure as failure:
            verdict = failed(failure, position.round)
            return Case(number, len(position.cards), verdict, _text(data), None, prescribed)
        return _compared(number, data, answer, prescribed, position, system)

    def _test_pairer(self, number: int) -> Examined:
        """The engine pairs each round of an event of ours, from the prescribed history."""
        event = generate(self.settings, self.seed, number).event
        system = self.system_for(event)
        cases, rounds = [], 0
        for rounds in range(1, system.entrants(event).rounds_paired + 1):
            if case := self.ask(question_for(event, system, rounds), number):
                cases.append(case)
                if case.verdict.rule in ("hang", "flood"):
                    break  # one such wait for an event is enough
        return self._examined(Direction.PAIRER, event, rounds, cases)

    def _test_checker(self, number: int) -> Examined:
        """Our generator into the engine's checker."""
        event = generate(self.settings, self.seed, number).event
        system = self.system_for(event)
        view, data = system.entrants(event), dumps(event, self.dialect)
        try:
            objections = self.engine.check(data, len(event.players), view.rounds_paired)
        except Failure as failure:
            case = Case(number, len(view.players), failed(failure), _text(data))
            return self._examined(Direction.CHECKER, event, 0, [case])
        cases = []
        for round, objection in enumerate(objections, 1):
            if objection.unpairable or objection.wanted or objection.unwanted:
                position, recorded = recorded_round(view, round)
                answer = objection.applied_to(recorded)
                cases.append(_compared(number, data, answer, recorded, position, system))
        return self._examined(Direction.CHECKER, event, len(objections), [*filter(None, cases)])

    def _test_generator(self, number: int) -> Examined:
        """The engine's generator into our checker."""
        data = b""
        try:
            data = self._outside_event(number)
            event = loads(data)
            cases = list(self._differences(event, data, number))
        except Failure as failure:
            verdict = failed(failure)
        except (InvalidInputError, LimitError) as error:
            verdict = _invalid_file(error.findings[0])
        else:
            rounds = self.system_for(event).entrants(event).rounds_paired
            return self._examined(Direction.GENERATOR, event, rounds, cases)
        case = Case(number, 0, verdict, _text(data))
        return Examined(Direction.GENERATOR, 0, (case,), Counter())

    def _outside_event(self, number: int) -> bytes:
        """To run out of legal pairings is no fault, so such an event is drawn again."""
        rng = Random(f"{self.seed}/{number}/outside")
        for _ in range(_MOST_DRAWS):
            plan, seed = draw_plan(self.settings, rng), rng.randrange(_SEEDS)
            config = CONFIGS[self.engine.config](plan) if self.engine.config else ""
            data = self.engine.generate(config, seed, plan.entrants, plan.rounds)
            if data is not None:
                return data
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
        for finding in report.rank_findings[:1]:
            yield Case(number, len(view.players), finding, _text(data))

    def _examined(
        self, direction: Direction, event: Tournament, rounds: int, cases: Sequence[Case]
    ) -> Examined:
        criteria: Counter[str] = Counter()
        if self.count_criteria:
            system = self.system_for(event)
            for _, (position, _) in zip(range(rounds), replay(system.entrants(event))):
                criteria.update(deciding_criteria(position, system))
        return Examined(direction, rounds, tuple(cases), criteria)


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
    return Case(number, len(position.cards), verdict, _text(data), tuple(answer), tuple(prescribed))


def _invalid_file(fault: Finding) -> Finding:
    place = f"line {fault.line}: " if fault.line else ""
    message = f"The generated file is not valid: {place}{fault.message}."
    return Finding("invalid-file", Severity.ERROR, message, line=fault.line, kind=INPUT)


def _text(data: bytes) -> str:
    """One character for each byte, so that a file survives JSON whatever its encoding."""
    return data.decode("latin-1")
