import pytest

from trfkit.conformance.answers import Failure, read_listing, read_pairs, read_ranking

BBP = """\
open: Round #1
open: Round #2
  Checker pairings        Tournament pairings 
      1 -   4                  1 -   6
      5 -   0                  5 -   4
    1006 - 1003                1003 -   0

open: Round #3
    No valid pairing exists for round 3.

"""  # noqa: W291
GACRUX = """\
================= Round #1 =================
  Checker pairing         Tournament analysis
      5  - 2                  2  - 5
                              3  - 6

Check: False
"""


@pytest.mark.parametrize("text", ["2\n1 2\n3 0\n", "2\r\n 1  2 \r\n0 3\r\n\r\n", "2\r1\t2\r3 0"])
def test_pairs_are_read_however_they_are_spaced(text):
    assert read_pairs(text) == [(1, 2), (3, 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "is empty"),
        ("1 2\n3 4\n", "not with the number of pairs"),
        ("2\n1 2\n", "announces 2 pairs and lists 1"),
        ("1\n1 -2\n", "not two numbers"),
        ("1\n\u0661 \u0662\n", "not two numbers"),
        ("9" * 5000, r"'9{60}\.\.\.', not with"),
        ("\x1b[2J", r"'\\x1b\[2J'"),
    ],
    ids=range(7),
)
def test_anything_else_is_nonsense(text, cause):
    with pytest.raises(Failure, match=cause) as caught:
        read_pairs(text)
    assert caught.value.rule == "nonsense"


def test_a_checkers_own_pairing_follows_from_its_objections():
    first, second, third = read_listing(BBP, 3)
    recorded = [(1, 6), (2, 7), (5, 4), (1003, 0)]
    assert first.applied_to(recorded) == recorded
    assert second.applied_to(recorded) == [(2, 7), (1, 4), (5, 0), (1006, 1003)]
    assert third.applied_to(recorded) == []


def test_the_column_tells_whose_a_pair_is():
    (objection,) = read_listing(GACRUX, 1)
    assert (objection.wanted, objection.unwanted) == ([(5, 2)], [(2, 5), (3, 6)])


def test_javafo_lists_the_bye_in_words():
    (objection,) = read_listing("a: Round #1\n    PAB:    8                PAB:   10\n", 1)
    assert (objection.wanted, objection.unwanted) == ([(8, 0)], [(10, 0)])


@pytest.mark.parametrize("text", ["", "### Error 401", "a: Round #1\na: Round #3\n"])
def test_a_checker_that_skips_a_round_has_not_agreed(text):
    with pytest.raises(Failure, match="leaves out round"):
        read_listing(text, 3)


@pytest.mark.parametrize(
    "text",
    [
        "2 1 1.5 -\n1 2 0.5 0\n",
        "StartNo\tRank\tPTS\tARO\r\n2\t1\t1.50\t\r\n1\t2\t0.5\t-0\r\n\r\n",
        "2\n2,1,1.5,None\n1, 2, 0.5, 0\n",
    ],
)
def test_standings_are_read_however_they_are_spaced(text):
    assert read_ranking(text) == [(2, 1, (1.5, None)), (1, 2, (0.5, 0))]


@pytest.mark.parametrize("text", ["", "hello", "1 1\n2\n", "1 1 1e999999999\n"])
def test_anything_else_is_no_ranking(text):
    with pytest.raises(Failure):
        read_ranking(text)
