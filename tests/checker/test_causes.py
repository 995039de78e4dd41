"""Each cause is planted by pairing an event one way, and then hiding that from its file."""

from dataclasses import replace
from random import Random

import pytest

from scripts.planted_faults import cut_after
from tests.explain.facts import event_of, generated
from trfkit.checker import account
from trfkit.checker.event_check import check
from trfkit.event.numbering import renumber
from trfkit.model.points import Scoring
from trfkit.model.result import WHITE, Result
from trfkit.model.virtual import accelerations_of
from trfkit.trf import dumps, loads, read

DUTCH = "dutch-2026"


def swiss(seed, **settings):
    return generated(DUTCH, seed, (13, 21), (6, 7), **settings)


def undeclared(event):
    return replace(event, description="", code="", accelerations=())


def shuffled(event, seed):
    numbers = list(event.by_number)
    return renumber(event, dict(zip(numbers, Random(seed).sample(numbers, len(numbers)))))


def other_edition(seed):
    return generated("dutch-2017", seed, (13, 21), (7, 9))


def round_robin(seed):
    size = 5 + seed % 6
    return undeclared(generated("berger", seed, (size, size), ((size - 1) | 1,) * 2))


def round_robin_by_lots(seed):
    return shuffled(round_robin(seed), seed)


def hidden_baku(seed):
    return undeclared(swiss(seed, baku=True))


def unused_baku(seed):
    event = swiss(seed)
    return replace(event, accelerations=accelerations_of(replace(event, code="FIDE_DUTCH_BAKU")))


def initial_colour(seed):
    return replace(swiss(seed), initial_colour=swiss(seed).initial_colour.opposite)


def bye_value(seed):
    return replace(generated(DUTCH, seed, (15, 15), scoring=Scoring.of(bye=50)), scoring=Scoring())


def undeclared_scoring(seed):
    event = generated(DUTCH, seed, (15, 15), scoring=Scoring.of(300, 100, bye=100))
    return replace(loads(dumps(event)), scoring=Scoring())


def round_count(seed):
    event = generated(DUTCH, seed, (10, 12), (7, 7))
    return (
        replace(event, total_rounds=9) if seed % 2 else replace(cut_after(event, 6), total_rounds=6)
    )


def all_renumbered(seed):
    return shuffled(swiss(seed, rating_step=10), seed)


def two_renumbered(seed):
    event = swiss(seed)
    unrated = replace(event, players=tuple(replace(p, rating=0) for p in event.players))
    a, b = Random(seed).sample(list(event.by_number), 2)
    return renumber(unrated, {no: no for no in event.by_number} | {a: b, b: a})


def corrected_result(seed):
    event, rng = swiss(seed), Random(seed)
    round = rng.randint(1, 3)
    white = rng.choice([p for p in event.players if p.cell(round)[1:3] == (WHITE, Result.WIN)])
    black = event.by_number[white.cell(round).opponent]
    new = zip((white, black), map(Result, rng.choice(["==", "01"])))
    return event.with_cells(round, {p.number: p.cell(round)._replace(result=r) for p, r in new})


@pytest.mark.parametrize(
    ("plant", "rule", "events"),
    [
        (other_edition, "other-edition", 6),
        (round_robin, "round-robin", 6),
        (round_robin_by_lots, "round-robin", 6),
        (hidden_baku, "acceleration", 4),
        (unused_baku, "acceleration", 4),
        (initial_colour, "initial-colour", 4),
        (bye_value, "bye-value", 4),
        (undeclared_scoring, "scoring", 4),
        (round_count, "round-count", 40),
        (all_renumbered, "renumbering", 4),
        (two_renumbered, "renumbering", 6),
        (corrected_result, "corrected-result", 10),
    ],
)
def test_a_planted_cause_is_recognised(plant, rule, events):
    fewest = 2 if rule in ("renumbering", "corrected-result") else 1
    reports = [check(plant(seed), DUTCH) for seed in range(events)]
    differing = [report for report in reports if len(report.differing_rounds) >= fewest]
    assert differing
    for report in differing:
        assert rule in [cause.rule for cause in report.causes]
        assert (report.status, report.exit_code) == ("differs", 1)
        assert all(" may " in cause.message for cause in report.causes)


def test_a_corrected_result_is_named(fixtures):
    (cause,) = check(read(fixtures / "explain/corrected.trf")).causes
    assert (cause.round, cause.players) == (2, (3, 6))
    assert "stood as 0-1 for the pairing of rounds 3 to 5" in cause.message


def test_a_long_shot_is_not_offered_for_one_round(fixtures):
    report = check(cut_after(read(fixtures / "explain/corrected.trf"), 3))
    assert (report.differing_rounds, report.causes) == ([3], ())
    assert check(event_of(8, "1>6 5<2 3>7 8<4")).causes == ()


def test_a_cause_that_leaves_a_difference_is_not_offered(fixtures):
    event = read(fixtures / "explain/mispaired.trf")
    report = check(replace(event, initial_colour=WHITE))
    assert (report.differing_rounds, report.causes) == ([1, 5], ())


def test_two_wrong_settings_together():
    event = replace(unused_baku(1), initial_colour=unused_baku(1).initial_colour.opposite)
    (cause,) = check(event).causes
    assert "may not have been used, and the initial colour" in cause.message


def test_another_swiss_system():
    event = undeclared(generated("dubov", 1, (16, 16), (6, 6)))
    assert [cause.setting for cause in check(event, DUTCH).causes] == ["system=dubov"]


def test_the_search_stops_at_its_budget(fixtures, monkeypatch):
    monkeypatch.setattr(account, "BUDGET", 0)
    monkeypatch.setattr(account, "REPLAYS_ALLOWED", 1)
    assert check(read(fixtures / "explain/corrected.trf")).causes == ()


def test_a_change_that_the_arbiter_noted_is_quoted_and_nothing_is_guessed():
    event = event_of(8, "1>3 4<2 5>7 8<6")
    assert [cause.rule for cause in check(event).causes] == ["acceleration"]
    (cause,) = check(replace(event, notes=("Round 1, by hand: 1 meets 3",))).causes
    assert (cause.rule, cause.round, "1 meets 3" in cause.message) == ("by-hand", 1, True)


@pytest.mark.parametrize(("start", "warned"), [("2011/02/25", True), ("2018/02/25", False)])
def test_an_event_older_than_any_edition_gets_a_warning(start, warned):
    report = check(event_of(8, "1>6 5<2 3>7 8<4", start_date=start))
    assert [warning.rule for warning in report.warnings] == ["older-rules"] * warned
