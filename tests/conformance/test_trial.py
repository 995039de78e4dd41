import shlex
from dataclasses import replace

import pytest

from trfkit.conformance.answers import Failure
from trfkit.conformance.engine import Engine
from trfkit.conformance.question import question_for
from trfkit.conformance.tally import Direction
from trfkit.conformance.trial import Trial
from trfkit.generator.plan import system_of
from trfkit.generator.play import generate
from trfkit.generator.run import dialect_for
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.model.result import Board
from trfkit.pairing import registry
from trfkit.pairing.replay import position_before, replay
from trfkit.trf import dumps, loads

SMALL = {"players": Span.of(9), "rounds": Span.of(3)}


def verdicts(trial, number=1):
    (examined,) = trial(number)
    return {(case.verdict.kind, case.verdict.rule) for case in examined.cases}


@pytest.mark.parametrize("name", registry.names())
def test_a_question_gives_the_round_that_was_cut_off(name):
    settings = Settings(players=Span(6, 9), system=name, preset=Preset.RANDOM)
    for index in 1, 2:
        event = generate(settings, 1, index).event
        system = registry.resolve(event)
        for position, _ in replay(system.entrants(event)):
            data = dumps(question_for(event, system, position.round), dialect_for(settings, None))
            view = system.entrants(loads(data))
            asked = position_before(view, view.rounds_paired + 1)
            assert asked.round == position.round
            assert system.pair(asked) == system.pair(position)


@pytest.mark.parametrize("name", registry.names())
def test_every_system_passes_itself_and_catches_reversed_colours(planted, name):
    def reverse(boards, position):
        return [Board(black, white) if black else Board(white, 0) for white, black in boards]

    trial = planted(players=Span.of(8), system=name)
    trial = replace(trial, dialect=dialect_for(trial.settings, None))
    assert verdicts(trial) == set()
    found = verdicts(replace(trial, engine=replace(trial.engine, tamper=reverse)))
    expected = set() if system_of(trial.settings).discretionary else {"colour"}
    assert {kind for kind, _ in found} == expected


def test_the_order_of_the_boards_does_not_count(planted):
    assert verdicts(planted(tamper=lambda boards, _: boards[::-1], **SMALL)) == set()


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda boards, _: boards[1:], "leaves out #"),
        (lambda boards, _: [*boards, boards[0]], "more than once"),
        (lambda boards, _: [*boards, Board(98, 99)], "names #98, #99, which the event does not"),
        (lambda boards, _: [*boards, Board(0, 0)], "names #0"),
        (lambda boards, _: [], "finds no legal pairing, but there is one"),
    ],
)
def test_an_answer_that_is_no_pairing_of_those_present(planted, tamper, words):
    (examined,) = planted(tamper=tamper, **SMALL)(1)
    assert [words in case.verdict.message for case in examined.cases] == [True] * 3


def test_a_rematch_is_illegal(planted):
    def always_the_same(boards, position):
        return [Board(1, 3), Board(2, 4)]

    settings = {"players": Span.of(4), "rounds": Span.of(2), "preset": Preset.PLAIN}
    assert ("illegal", "C1") in verdicts(planted(tamper=always_the_same, **settings))


@pytest.mark.parametrize(("rule", "rounds"), [("hang", 1), ("flood", 1), ("crash", 3)])
def test_an_event_is_left_after_a_costly_failure(planted, rule, rounds):
    def fail(boards, position):
        raise Failure(rule, "no answer")

    (examined,) = planted(tamper=fail, **SMALL)(1)
    assert examined.rounds == len(examined.cases) == rounds


def whole_file_trial(direction, script):
    words = tuple(shlex.split(f"sh -c {shlex.quote(script)} sh {{trf}} {{out}}"))
    engine = Engine(("false", "{trf}"), checker=words[:-1], generator=words)
    settings = Settings(players=Span.of(4), rounds=Span.of(1), preset=Preset.PLAIN)
    return Trial(engine, settings, 1, directions=(direction,))


def test_a_checkers_objection_is_judged():
    listing = "e: Round #1\n      1 -   2                  1 -   3\n"
    listing += "      4 -   3                  4 -   2\n"
    mirrored = "      2 -   1                  3 -   1\n      3 -   4                  2 -   4\n"
    script = f"grep -q white1 $1 && echo '{listing}' || echo 'e: Round #1\n{mirrored}'"
    assert {kind for kind, _ in verdicts(whole_file_trial(Direction.CHECKER, script))} == {"order"}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("cp {fixtures}/engine/rematch.trf $2", ("illegal", "C1")),
        ("echo hello > $2", ("input", "invalid-file")),
        ("exit 0", ("failure", "nonsense")),
        ("echo No valid pairing exists >&2; exit 1", ("failure", "no-pairing")),
        ("echo Pairing impossible under the current rules; exit 1", ("failure", "no-pairing")),
        ("exit 4", ("failure", "crash")),
    ],
)
def test_what_a_generator_may_get_wrong(fixtures, script, expected):
    script = script.format(fixtures=shlex.quote(str(fixtures)))
    assert verdicts(whole_file_trial(Direction.GENERATOR, script)) == {expected}
