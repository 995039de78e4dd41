"""The Dubov and Burstein systems: worked examples, enumeration and the corpus."""

from dataclasses import replace

import pytest

from tests.pairing import by_enumeration as literal
from tests.pairing.by_enumeration import articles
from tests.pairing.helpers import pair_or_none
from trfkit.checker.event_check import check
from trfkit.model.errors import InvalidInputError
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Forbidden
from trfkit.pairing import registry
from trfkit.pairing.burstein.system import BURSTEIN, indices
from trfkit.pairing.dubov.system import DUBOV, _from_the_middle
from trfkit.pairing.position import Card, Position
from trfkit.pairing.replay import position_before
from trfkit.trf import dumps, read

# The articles on which the enumeration turns.
SHARED = "C1 C2 C3 C4 C5 C6 C7 3.1 4.3 5.1 5.2.1 5.2.2 5.2.3 5.2.4 5.2.5"
DUBOVS = "1.3 1.4 1.6 1.7 3.2 4.2 4.4"
BURSTEINS = "1.2 1.3 1.5 1.7.1 1.7.2 1.8 C8"


def rated(*ratings, rounds=5):
    cards = [Card(number, rating=rating) for number, rating in enumerate(ratings, 1)]
    return Position(cards, total_rounds=rounds)


@pytest.mark.parametrize(
    ("system", "reading"),
    [
        pytest.param(DUBOV, literal.Dubov, marks=articles("C.04.4.1", SHARED, DUBOVS)),
        pytest.param(BURSTEIN, literal.Burstein, marks=articles("C.04.4.2", SHARED, BURSTEINS)),
    ],
)
def test_every_round_is_the_one_found_by_enumeration(system, reading):
    compared = 0
    for seed in range(120):
        for history in literal.histories(seed, system):
            if system.for_round(history.position()) is system:
                boards = pair_or_none(system, history.position())
                found = None if boards is None else set(boards)
                assert found == reading(history).boards(), (seed, history.round)
                compared += 1
    assert compared > 200


def test_dubov_shifts_the_middle_white_seeker(fixtures):
    position = position_before(read(fixtures / "systems/dubov.trf"), 3)
    aro = DUBOV.round(position).average_opponent
    assert [aro(position.by_number[n]) for n in (9, 11, 5, 1)] == [2043, 2168, 2176, 2328]
    assert {(9, 8), (5, 10), (1, 11)} <= set(DUBOV.pair(position))


@pytest.mark.parametrize(("players", "order"), [("ABCDEFG", "DCEBFAG"), ("ABCD", "BCAD")])
def test_shifters_are_taken_from_the_middle(players, order):
    assert "".join(_from_the_middle(players)) == order


@pytest.mark.article("C.04.4.1 1.8", "C.04.4.1 C8", "C.04.4.1 C9", "C.04.4.1 C10")
@pytest.mark.parametrize(
    ("floats", "rounds", "upfloater"),
    [
        (["------", "------", "------"], 9, 2),  # by rank
        (["^^^---", "^^---^", "^^----"], 9, 4),  # C8 bars 2 and 3: the maximum is 3
        (["^^^---", "-----^", "^^^---"], 9, 3),  # C8 comes before C10
        (["^^^^--", "^^---^", "^^^^--"], 9, 3),  # so does C9
        (["-----^", "^^----", "------"], 9, 3),  # C10
        (["^^^---", "------", "------"], 10, 2),  # of 10 rounds the maximum is 4
        (["^^^--^", "------", "------"], 7, 2),  # none of them counts in the last round
    ],
)
def test_dubov_spares_those_who_have_floated_up(floats, rounds, upfloater):
    position = rated(2400, 2300, 2200, 2100, rounds=rounds)
    position.round, position.cards[0].score = 7, 100
    for card, marks in zip(position.cards[1:], floats):
        card.floats = marks
    assert set(DUBOV.pair(position)[0]) == {1, upfloater}


@pytest.mark.article("C.04.4.2 C7")
def test_burstein_floats_the_player_whom_the_next_bracket_can_pair():
    position = rated(*[2000] * 6)
    position.round = 4
    for card, score in zip(position.cards, (200, 200, 200, 100, 0, 0)):
        card.score = score
    assert sorted(BURSTEIN.pair(position)[0]) == [1, 3]
    position.forbidden = [Forbidden((2, 4))]
    assert sorted(BURSTEIN.pair(position)[0]) == [1, 2]


def test_half_a_rating_point_is_rounded_up():
    position = rated(2400, 2001, 2000)
    absent = Cell(0, None, Result.ZERO_BYE)
    position.advance([Cell(2, WHITE, Result.DRAW), Cell(1, BLACK, Result.DRAW), absent])
    position.advance([Cell(3, BLACK, Result.DRAW), absent, Cell(1, WHITE, Result.DRAW)])
    assert DUBOV.round(position).average_opponent(position.cards[0]) == 2001


@pytest.mark.article("C.04.4.1 1.1")
def test_dubov_names_the_unrated():
    with pytest.raises(InvalidInputError, match="needs a rating") as refusal:
        DUBOV.pair(rated(2400, 0, 2000, 0))
    assert refusal.value.findings[0].players == (2, 4)


def test_an_unrated_entrant_who_has_not_arrived_is_no_obstacle():
    position = rated(2400, 2000, 0)
    position.present = position.mask([1, 2])
    assert DUBOV.pair(position) == [(1, 2)]


@pytest.mark.parametrize("system", [DUBOV, BURSTEIN])
def test_the_round_count_is_required(system):
    with pytest.raises(InvalidInputError, match="number of rounds"):
        system.pair(rated(2400, 2000, rounds=None))


def test_burstein_passes_over_a_candidate_with_colour_clashes(fixtures):
    position = position_before(read(fixtures / "systems/burstein.trf"), 4)
    found = [indices(position)[n - 1] for n in (11, 8, 10, 13, 3, 6)]
    assert [index.buchholz / 100 for index in found] == [5.5, 5, 5, 5, 3.5, 3.5]
    assert [index.sonneborn_berger / 100**2 for index in found] == [1, 1.25, 1, 1, 1.5, 1]
    assert {(11, 6), (8, 13), (3, 10)} <= set(BURSTEIN.pair(position))


@pytest.mark.article("C.04.4.2 1.6")
@pytest.mark.parametrize(("rounds", "seeding"), [(1, 0), (3, 1), (7, 3), (8, 4), (13, 4)])
def test_burstein_begins_with_dutch_rounds(rounds, seeding):
    pairers = [
        BURSTEIN.for_round(Position([], round=round, total_rounds=rounds)).name
        for round in range(1, rounds + 1)
    ]
    assert pairers == ["dutch-2026"] * seeding + ["burstein"] * (rounds - seeding)


def test_baku_named_in_192_accelerates(fixtures):
    event = replace(read(fixtures / "systems/dubov.trf"), code="FIDE_DUBOV_BAKU")
    boards = registry.resolve(event).pair(position_before(event, 1))
    # Of 14 players, group A has the first 8.
    assert [sorted(b) for b in boards] == [
        [1, 5],
        [2, 6],
        [3, 7],
        [4, 8],
        [9, 12],
        [10, 13],
        [11, 14],
    ]


@pytest.mark.parametrize("name", ["dubov", "burstein", "team-swiss"])
def test_a_generated_event_passes_the_check(cli, name, tmp_path):
    size = "--players", 13, "--rounds", 6
    made = cli("rtg", "--system", name, *size, "--seed", 1, "--out", tmp_path)
    checked = cli("check", *tmp_path.glob("*.trf"))
    assert (made.code, checked.code) == (0, 0)
    assert f"conforms ({name}, 6 rounds" in " ".join(checked.out.split())


def test_an_unrated_player_in_a_dubov_file_is_invalid_input(cli, fixtures):
    event = read(fixtures / "systems/dubov.trf")
    event = replace(event, players=(replace(event.players[0], rating=0), *event.players[1:]))
    for command in ("pair", "--round", 2), ("explain", "--round", 2):
        outcome = cli(*command, "-", stdin=dumps(event))
        assert outcome.code == 3
        assert "provisional rating" in outcome.err


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "rounds"), [("dubov", 1824), ("burstein", 1795), ("team-2026", 836)]
)
def test_every_round_of_the_corpus(corpus, name, rounds):
    reports = [check(read(file), diagnose=False) for file in corpus(name).rglob("*.trf")]
    assert [report.file for report in reports if report.exit_code] == []
    assert sum(report.rounds_checked for report in reports) == rounds
