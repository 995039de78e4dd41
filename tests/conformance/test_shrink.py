from dataclasses import replace

import pytest

from trfkit.conformance.answers import Failure
from trfkit.conformance.program import Effort
from trfkit.conformance.shrink import shrink
from trfkit.conformance.tally import Case, Direction, Group
from trfkit.generator.run import dialect_for
from trfkit.generator.settings import Preset, Span
from trfkit.model.result import Board, Result
from trfkit.trf import loads

LARGE = {"players": Span.of(30), "rounds": Span.of(6), "half_byes": 0.03, "full_byes": 0.03}


def last_failure(trial):
    case = next(e.cases[-1] for number in range(1, 30) for e in trial(number) if e.cases)
    return Group(Direction.PAIRER, 1, (case,))


@pytest.mark.parametrize(
    ("misread", "named"),
    [
        (("H", "Z"), "half-point byes (H)"),
        (("F", "H"), "full-point byes (F)"),
        (("+-", "10"), "forfeits"),
    ],
)
def test_a_misread_result_comes_down_to_a_few_players(planted, misread, named):
    trial = planted(misread, **LARGE)
    group = shrink(trial, 600, last_failure(trial))
    assert named in group.irregularities and len(group.irregularities) <= 2
    shrunk = group.shrunk
    event = loads(shrunk.content)
    assert len(event.players) <= 8
    assert {cell.result for player in event.players for cell in player.cells} & set(misread[0])
    assert (
        set(trial.engine.pair(shrunk.content, Effort(8)).answer)
        == set(shrunk.answer)
        != set(shrunk.prescribed)
    )


def test_the_exact_minimum_of_a_crash(planted):
    def crash_on_forfeit(boards, position):
        if any(card.forfeit_wins for card in position.cards):
            raise Failure("crash", "a forfeit")
        return boards

    trial = planted(tamper=crash_on_forfeit, preset=Preset.RANDOM, forfeits=0.1, baku=True, **LARGE)
    event = loads(shrink(trial, 600, last_failure(trial)).shrunk.content)
    results = sorted(cell.result for player in event.players for cell in player.cells)
    assert results == [Result.FORFEIT_WIN, Result.FORFEIT_LOSS]
    assert not event.accelerations and not event.forbidden


def test_one_failure_does_not_turn_into_another(planted):
    def two_faults(boards, position):
        if len(position.cards) < 12:
            raise Failure("crash", "too few")
        return [Board(*boards[0][::-1]), *boards[1:]]

    trial = planted(tamper=two_faults, **LARGE)
    shrunk = shrink(trial, 200, last_failure(trial)).shrunk
    assert (shrunk.verdict.kind, shrunk.entrants) == ("colour", 12)


def test_the_budget_of_calls_holds(planted):
    calls = []

    def count(boards, position):
        calls.append(position)
        return boards

    trial = planted(("H", "Z"), count, **LARGE)
    group = last_failure(trial)
    calls.clear()
    shrink(trial, 7, group)
    assert 0 < len(calls) <= 7


@pytest.mark.parametrize("system", ["berger", "team-swiss"])
def test_schedules_and_team_events_shrink_to_smaller_ones(planted, system):
    trial = planted(tamper=lambda b, _: [*b, b[0]], players=Span.of(10), system=system)
    trial = replace(trial, dialect=dialect_for(trial.settings, None))
    assert shrink(trial, 100, last_failure(trial)).shrunk.size == (4, 1)


def test_a_whole_event_is_shrunk_only_if_the_pairer_fails_too(planted, fixtures):
    wrong = planted(tamper=lambda boards, _: [*boards, boards[0]], **LARGE)
    verdict = replace(last_failure(wrong).smallest.verdict, round=3)
    case = Case(1, 8, verdict, (fixtures / "engine/rematch.trf").read_text())
    group = Group(Direction.GENERATOR, 1, (case,))
    assert shrink(wrong, 100, group).shrunk.size == (2, 1)
    assert shrink(planted(), 100, group).shrunk is None
