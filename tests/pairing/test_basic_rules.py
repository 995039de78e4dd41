"""What every Swiss shares: the basic rules (C.04.1) and the handling rules (C.04.2)."""

import pickle
from dataclasses import replace

import pytest

import trfkit
from trfkit.api.cards import pairing_table
from trfkit.api.schedule import plan_schedule
from trfkit.api.systems import list_systems
from trfkit.model.points import Scoring
from trfkit.model.result import WHITE, Cell, Colour, Result
from trfkit.reports.formats import render

article = pytest.mark.article
every_swiss = pytest.mark.parametrize("system", ["dutch", "dubov"])


def event_of(*rows, rounds=9, **fields):
    """A row has a player's rounds, such as `2w1 U 3b=`."""

    def cell(text):
        if len(text) == 1:
            return Cell(0, None, Result(text))
        return Cell(int(text[:-2]), Colour(text[-2]), Result(text[-1]))

    players = tuple(
        trfkit.Player(number, f"P{number}", 2400 - number, tuple(map(cell, row.split())))
        for number, row in enumerate(rows, 1)
    )
    return trfkit.Tournament(players, total_rounds=rounds, initial_colour=WHITE, **fields)


def pairs(event, system="dutch"):
    return {tuple(sorted(board)) for board in trfkit.pair(event, system).boards}


@article("C.04.1 1")
def test_a_missing_round_count_is_a_warning_or_a_refusal():
    event = event_of("", "", rounds=None)
    assert [found.rule for found in trfkit.pair(event).findings] == ["round-count-assumed"]
    with pytest.raises(trfkit.InvalidInputError, match="number of rounds"):
        trfkit.pair(event, "burstein")


@article("C.04.1 2", "C.04.2 3.5")
@every_swiss
def test_only_two_who_did_not_play_may_meet_again(system):
    assert pairs(event_of("2w+", "1b-"), system) == {(1, 2)}
    with pytest.raises(trfkit.NoPairingError):
        pairs(event_of("2w1", "1b0"), system)


@article("C.04.1 3")
@pytest.mark.parametrize(("scoring", "worth"), [(Scoring(), 1), (Scoring.of(bye=50), 0.5)])
def test_the_bye_is_worth_a_win_unless_the_event_says_otherwise(scoring, worth):
    card = trfkit.cards_of(event_of("2w1", "1b0", "U", scoring=scoring))[2]
    assert (card.score, card.colours) == (worth, (None,))


@article("C.04.1 4")
@every_swiss
@pytest.mark.parametrize(("had", "may_take_it"), [("U", False), ("F", False), ("H", True)])
def test_no_bye_after_a_win_without_playing(system, had, may_take_it):
    event = event_of("4w1 5b1 Z", "5w1 4b1 Z", f"{had} Z", "1b0 2w0 Z", "2b0 1w0 Z")
    event = event.with_cells(3, dict.fromkeys((1, 2), Cell(0, None, Result.BLANK)))
    assert ((0, 3) in pairs(event, system)) == may_take_it


@article("C.04.1 5")
@every_swiss
def test_equal_scores_meet(system):
    assert pairs(event_of("3w1", "4w1", "1b0", "2b0"), system) == {(1, 2), (3, 4)}


@article("C.04.1 6", "C.04.1 7", "C.04.2 3.4")
@every_swiss
@pytest.mark.parametrize("colours", ["ww", "w.w", "wwbw"])
def test_two_who_must_both_have_black_do_not_meet(system, colours):
    rows, others = [[], []], []
    for round, colour in enumerate(colours):
        for number, row in enumerate(rows, 1):
            if colour == ".":
                row.append("Z")
                continue
            row.append(f"{3 + len(others)}{colour}=")
            game = f"{number}{Colour(colour).opposite}="
            others.append(["Z"] * round + [game] + ["Z"] * (len(colours) - round))
    with pytest.raises(trfkit.NoPairingError):
        pairs(event_of(*map(" ".join, rows + others)), system)


@article("C.04.1 9")
def test_a_pairing_can_be_explained():
    explanation = trfkit.explain_pairing(event_of("3w1", "4b1", "1b0", "2w0"), player=1, versus=3)
    assert any("already met" in reason.message for reason in explanation.reasons)


@article("C.04.2 1.4")
def test_the_checker_knows_the_one_right_pairing():
    assert not trfkit.check(event_of("3w1", "4b1", "1b0", "2w0")).differing_rounds
    assert list(trfkit.check(event_of("4w1", "3b1", "2w0", "1b0")).differing_rounds) == [1]


@article("C.04.2 3.1")
def test_an_adjourned_game_is_paired_as_a_draw():
    event = event_of("4w?", "5b=", "6w1", "1b?", "2w=", "3b0")
    assert [card.score for card in trfkit.cards_of(event)] == [0.5, 0.5, 1, 0.5, 0.5, 0]


@article("C.04.2 3.2")
@every_swiss
def test_those_known_to_be_absent_are_not_paired(system):
    assert pairs(event_of("3w1 Z", "4b1", "1b0", "2w0 H"), system) == {(2, 3)}


def test_a_bye_that_is_worth_nothing_still_floats_on_the_card():
    paired = trfkit.pair(event_of("", "", "", scoring=Scoring.of(bye=0)))
    assert trfkit.cards_of(paired)[2].current_float is trfkit.Float.DOWN


@pytest.mark.parametrize(
    "file",
    [
        "systems/double-swiss",
        "systems/teams",
        "systems/dubov",
        "systems/burstein",
        "standings/round-robin",
        "standings/us-chess",
        "library/club",
    ],
)
def test_results_can_be_pickled(fixtures, file):
    event = trfkit.read(fixtures / f"{file}.trf")
    for result in trfkit.pair(event, round=2), pairing_table(event, round=2):
        assert render(pickle.loads(pickle.dumps(result)), "json") == render(result, "json")


def test_a_schedule_and_the_list_of_systems_can_be_pickled():
    for result in (
        plan_schedule(6, "scheveningen"),
        replace(plan_schedule(5), seed=1),
        list_systems(),
    ):
        assert render(pickle.loads(pickle.dumps(result))) == render(result)
