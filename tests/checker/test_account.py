"""The boards made by hand, several causes together, and the copy with their settings."""

import csv
import json
from dataclasses import replace
from itertools import combinations, islice
from random import Random

import pytest

from scripts.planted_accounts import TWISTS, acceleration, moved, planted_accounts, play
from scripts.planted_faults import FAULTS, plant
from tests.explain.facts import event_of, generated
from tests.pairing.helpers import pair_or_none
from trfkit import check, dumps, loads, read, render, write
from trfkit.checker import account
from trfkit.event.numbering import renumber
from trfkit.explain.recorded import recorded_round
from trfkit.model.result import BLACK, Board
from trfkit.pairing import registry

DUTCH = "dutch-2026"


def only_difference(event):
    (difference,) = check(event).differences
    return difference


def rules(report):
    return [cause.rule for cause in report.account]


def test_one_board_set_aside_lets_all_others_follow():
    report = check(event_of(12, "1>12 7<2 3>8 9<4 5>10 11<6"))
    (difference,) = report.differences
    assert (len(difference.recorded), difference.by_hand) == (6, (Board(1, 12),))
    assert difference.change.endswith(
        "Aho (1) - Lind (12) was made by hand, the other 5 boards follow."
    )
    assert (report.status, report.exit_code, report.unexplained_rounds) == ("differs", 1, [])


@pytest.mark.parametrize(
    ("size", "boards", "words", "by_hand"),
    [
        (8, "1>5 2>6 3>7 8<4", "the colours of one board may have been reversed", {(2, 6)}),
        (8, "1>5 7<2 3>6 8<4", "Fischer (6) and Gupta (7) may have changed", {(3, 6)}),
        (10, "1>6 7<2 3>10 4>8 9<5", "Costa (3) may have come late and met Jung (10)", {(3, 10)}),
        (9, "1>6 7<2 3>8 9<4 5U", "if the bye of Eze (5) was made by hand", {(5, 0)}),
    ],
)
def test_a_change_is_told_as_what_it_is(size, boards, words, by_hand):
    differences = check(event_of(size, boards)).differences
    assert {board for each in differences for board in each.by_hand} == by_hand
    assert words in "".join(each.change for each in differences)


def test_namesakes_who_were_kept_apart():
    event = event_of(8, "1>5 7<2 3>6 8<4")
    names = {2: "Berg, Bo", 6: "Berg, Britt"}
    players = tuple(replace(p, name=names.get(p.number, p.name)) for p in event.players)
    change = only_difference(replace(event, players=players)).change
    assert "namesakes Berg (6) and Berg (2) may have been kept apart" in change


def test_an_initial_colour_that_was_only_inferred_does_not_turn_one_board_into_all():
    event = event_of(8, "5<1 6<2 3>7 8<4", initial_colour=None)
    assert (len(only_difference(event).by_hand), check(event).account) == (1, ())


def test_a_round_that_needs_more_than_three_boards_is_unexplained():
    event = event_of(12, "1>7 8<2 3>9 10<4 5>11 12<6", "1=4 3=2 5=6 8=7 10=9 12=11")
    report = check(event)
    assert (report.unexplained_rounds, report.differences[0].by_hand) == ([2], None)
    assert json.loads(render(report, "json"))["differences"][0]["by_hand"] is None


def test_an_illegal_board_is_by_hand_and_is_named_before_the_account():
    report = check(event_of(6, "1>4 5<2 3>6", "4<1 2=3 6=5"))
    assert Board(4, 1) in report.differences[0].by_hand
    text = render(report)
    assert text.index("illegal (C1)") < text.index("made by hand")


def test_a_round_robin_has_its_differing_boards_by_hand():
    report = check(event_of(10, "1>10 2>9 8<3 4>7 5>6"), "berger")
    assert report.differences[0].by_hand == (Board(8, 3),)


@pytest.mark.parametrize("fault", FAULTS)
def test_no_fewer_boards_would_do(fault):
    """Against every set of boards, each paired afresh. Round 1 has colours to choose from."""
    system, rng, tried = registry.get(DUTCH), Random(fault), 0
    for seed in range(12):
        planted = plant(generated(DUTCH, seed, (11, 17), (5, 6)), DUTCH, fault, rng)
        if not planted or planted.event.rounds_paired == 1:
            continue
        report = check(planted.event, DUTCH)
        position, boards = recorded_round(planted.event, planted.event.rounds_paired)
        if report.account or not all(card.colours for card in position.taking_part()):
            continue
        everyone, sufficient = position.present, []
        for size in 1, 2, 3:
            for chosen in combinations(boards, size) if not sufficient else ():
                position.present = everyone & ~position.mask(n for board in chosen for n in board)
                if set(pair_or_none(system, position) or ()) == set(boards) - set(chosen):
                    sufficient.append(set(chosen))
        by_hand = report.differences[0].by_hand
        assert set(by_hand) in sufficient if sufficient else by_hand is None
        tried += 1
    assert tried


@pytest.mark.parametrize("twist", TWISTS)
def test_a_twist_is_named_and_no_other_cause(twist):
    """A twist that shows in one round only may pass for a board made by hand."""
    true, named = TWISTS[twist][1], 0
    for event, by_hand in islice(planted_accounts(twist), 4):
        report = check(event)
        assert set(rules(report)) <= {true}
        assert not report.unexplained_rounds
        assert all(set(cause.rounds) <= set(report.differing_rounds) for cause in report.account)
        if not by_hand and report.account:
            assert [cause.rule for cause in report.causes][:1] == [true]
        assert report.account or len({*report.differing_rounds} - {by_hand}) < 2
        named += bool(report.account)
    assert named == 0 if true is None else named >= 2


def test_several_causes_together():
    event = play(replace(moved(Random(5), 30, 7), system="dutch-2017"), Random(5), 30, 7, 0)
    report = check(replace(event, initial_colour=BLACK))
    assert {"renumbering", "initial-colour"} <= set(rules(report))
    assert all(difference.by_hand == () for difference in report.differences)


def test_a_partial_cause_is_in_the_account_and_not_among_the_causes():
    twist = acceleration(Random(1), 30, 8)
    report = check(play(twist, Random(1), 30, 8, by_hand=7))
    (cause,) = report.account
    assert (cause.rule, report.causes, 7 in cause.rounds) == ("acceleration", (), False)
    assert [each.round for each in report.differences if each.by_hand] == [7]


def test_a_lichess_export_keeps_the_rules_of_2017():
    event = next(planted_accounts("edition")).event
    report = check(replace(event, city="https://lichess.org/swiss/abcd", federation="Lichess"))
    assert "dutch-2017, as Lichess does" in report.account[0].finding.message
    assert [warning.rule for warning in report.warnings] == ["lichess"]


def test_a_list_in_the_order_of_the_final_points_is_pointed_out():
    event = generated(DUTCH, 1, (16, 16), (6, 6))
    ranked = sorted(event.by_number, key=event.points().get, reverse=True)
    event = renumber(event, {number: place for place, number in enumerate(ranked, 1)})
    assert (rules(check(event)), check(event).warnings) == (["renumbering"], ())
    unrated = replace(event, players=tuple(replace(p, rating=0, name="") for p in event.players))
    assert [warning.rule for warning in check(unrated).warnings] == ["numbered-by-points"]


def test_a_changed_setting_that_the_file_notes_is_quoted():
    note = "Round 1, paired before this change: the rating of Aho was 1500"
    report = check(event_of(8, "1>3 4<2 5>7 8<6", notes=(note,)))
    assert [(cause.rule, cause.rounds) for cause in report.account] == [("changed-setting", (1,))]
    assert "rating of Aho" in report.causes[0].message
    assert (report.unexplained_rounds, report.differences[0].change) == ([], "")


def test_a_search_that_runs_out_says_so(monkeypatch):
    event = next(planted_accounts("moved")).event
    assert check(event).search_complete
    monkeypatch.setattr(account, "BUDGET", 0)
    report = check(event)
    assert not report.search_complete
    assert "ran out of its budget" in " ".join(render(report).split())


def test_one_round_has_only_the_causes_that_bear_on_it():
    event = play(acceleration(Random(1), 30, 8), Random(1), 30, 8, by_hand=7)
    assert rules(check(event, round=1)) == ["acceleration"]
    assert rules(check(event, round=7)) == []


@pytest.mark.parametrize("dialect", ["trf26", "xx"])
@pytest.mark.parametrize("twist", ["moved", "late", "edition", "acceleration", "result"])
def test_the_copy_with_the_settings_filled_in_conforms(twist, dialect, cli, tmp_path):
    event = next(planted.event for planted in planted_accounts(twist) if not planted.by_hand)
    write(event, tmp_path / "event.trf", dialect)
    outcome = cli("check", tmp_path / "event.trf", "--amended", tmp_path / "copy.trf")
    copy = read(tmp_path / "copy.trf")
    assert (outcome.code, check(copy).status) == (1, "conforms")
    assert sorted(copy.points().values()) == sorted(event.points().values())
    assert copy.notes[0].startswith("Assumed by trfkit check")


def test_what_no_record_can_hold_is_only_noted_in_the_copy():
    event = next(planted_accounts("taken-out")).event
    copy = loads(dumps(check(event).amended))
    assert copy.players == event.players
    assert "not filled in" in copy.notes[0]


def test_the_copy_replaces_nothing_unasked(cli, fixtures, tmp_path):
    source, copy = tmp_path / "event.trf", tmp_path / "copy.trf"
    source.write_bytes((fixtures / "explain/corrected.trf").read_bytes())
    assert (
        "No cause was found" in cli("check", fixtures / "explain/club.trf", "--amended", copy).err
    )
    assert not copy.exists()
    copy.write_text("mine")
    for target, more in (copy, []), (source, ["--force"]), (tmp_path / "new.trf", [source]):
        assert cli("check", source, *more, "--amended", target).code == 2
    assert copy.read_text() == "mine"
    assert cli("check", source, "--amended", copy, "--force").code == 1
    assert cli("check", copy).code == 0


def test_files_are_sorted_by_what_stays_unexplained(cli, tmp_path):
    first = "1>7 8<2 3>9 10<4 5>11 12<6"
    events = {
        "a": event_of(8, "1>3 4<2 5>7 8<6"),
        "b": event_of(8, "1>5 2>6 3>7 8<4"),
        "c": event_of(12, first, "1=4 3=2 5=6 8=7 10=9 12=11"),
    }
    for name, event in events.items():
        write(event, tmp_path / f"{name}.trf")
    for format in "table", "html":
        out = cli("check", tmp_path, "--brief", "--format", format).out
        assert out.index("c.trf") < out.index("b.trf") < out.index("a.trf")


def _index(folder):
    with open(folder / "index.tsv", encoding="utf-8") as index:
        return list(csv.DictReader(index, delimiter="\t"))


@pytest.mark.corpus
def test_nearly_every_real_event_is_explained(corpus):
    reports = [check(read(corpus("played") / row["file"])) for row in _index(corpus("played"))]
    assert sum(not report.unexplained_rounds for report in reports) >= 28
    assert sum(not report.search_complete for report in reports) <= 2


@pytest.mark.corpus
def test_each_story_has_its_true_cause_and_its_change_by_hand(corpus):
    for row in _index(corpus("stories")):
        report = check(read(corpus("stories") / row["file"]))
        by_hand = {str(each.round) for each in report.differences if each.by_hand != ()}
        assert set(rules(report)) == {row["cause"]} - {"-"}, row["file"]
        assert by_hand <= {row["by_hand_in_round"]}, row["file"]
