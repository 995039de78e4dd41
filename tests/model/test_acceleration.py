"""The methods of acceleration, and how an event comes to have one."""

from dataclasses import replace
from itertools import combinations

import pytest

import trfkit
from trfkit.model.acceleration import BAKU, Acceleration, Method, baku, progressive_points
from trfkit.model.declaration import Declaration
from trfkit.model.points import Scoring
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.virtual import accelerations_of, possible_cuts
from trfkit.pairing import registry
from trfkit.pairing.acceleration import accelerated

article = pytest.mark.article
DUTCH = registry.get("dutch")


def entries(size, rounds=9, **fields):
    players = tuple(trfkit.Player(number, f"P{number}", 2000) for number in range(1, size + 1))
    return trfkit.Tournament(players, total_rounds=rounds, initial_colour=WHITE, **fields)


def played_on(event, rounds=1):
    """White wins every game."""
    for _ in range(rounds):
        paired, cells = trfkit.pair(event), {}
        for white, black in paired.boards:
            cells[white] = Cell(black, WHITE, Result.WIN) if black else Cell(0, None, Result("U"))
            cells[black] = Cell(white, BLACK, Result.LOSS)
        event = event.with_cells(paired.round, cells)
    return event


def virtual(event, round=None):
    return [float(card.virtual_points) for card in trfkit.cards_of(event, round=round)]


@article("C.04.7 1.2", "C.04.7 1.4")
def test_baku_has_the_figures_of_the_handbook():
    nine_rounds = Acceleration(100, 1, 3, 1, 82), Acceleration(50, 4, 5, 1, 82)
    assert baku(range(1, 162), 9, 100) == nine_rounds
    assert [span.last_round for span in baku(range(1, 162), 11, 100)] == [3, 6]


@article("C.04.7 1.1")
def test_baku_needs_a_win_to_be_two_draws():
    with pytest.raises(trfkit.InvalidInputError, match="two draws"):
        trfkit.pair(entries(8, code="FIDE_DUTCH_BAKU", scoring=Scoring.of(300, 100)))


@article("C.04.7 1.5")
def test_virtual_points_make_the_groups_and_order_the_boards():
    event = played_on(entries(8, code="FIDE_DUTCH_BAKU"))  # 1, 4, 5 and 8 win
    boards = [set(board) for board in trfkit.pair(event).boards]
    assert (boards[0], boards[-1]) == ({1, 4}, {6, 7})
    assert all(len(board & {2, 3}) == 1 for board in boards[1:3])


@article("C.04.7 1.3")
def test_a_blank_cell_and_z_give_the_same_group_a(fixtures):
    blank, zero = (trfkit.read(fixtures / f"systems/baku-{cell}.trf") for cell in ("blank", "z"))
    assert virtual(blank) == virtual(zero) == [1] * 6 + [0] * 3
    for event in blank, zero:
        assert [found.rule for found in trfkit.pair(event).findings] == ["group-a-inferred"]


@article("C.04.7 1.3")
@pytest.mark.parametrize("system", ["dutch", "dubov"])
@pytest.mark.parametrize("late", [(13,), (1,), (2, 13), (12, 13)])
def test_round_one_tells_late_entries_from_absentees(system, late):
    """Of 13 the cut is after 8. Without the late entries it is after the sixth of the others."""
    at_start = [number for number in range(1, 14) if number not in late]
    for cut in 8, at_start[5]:
        absent = entries(13).with_cells(1, dict.fromkeys(late, Cell(0, None, Result.ZERO_BYE)))
        absent = registry.declare(absent, registry.get(system))
        event = played_on(accelerated(absent, DUTCH, Method("baku", (cut,))))
        event = registry.declare(replace(event, accelerations=()), registry.get(system), BAKU)
        assert not trfkit.check(event).differing_rounds
        if system == "dutch":
            assert accelerations_of(event)[0].last_number == cut


def test_the_possible_cuts_are_those_of_every_list_that_the_file_allows():
    for absent in (3,), (1, 9), (4, 5, 6), (2, 5, 8, 9):
        missed = dict.fromkeys(absent, Cell(0, None, Result.ZERO_BYE))
        event = played_on(entries(9).with_cells(1, missed))
        lists = (
            [number for number in range(1, 10) if number not in late]
            for size in range(len(absent) + 1)
            for late in combinations(absent, size)
        )
        assert set(possible_cuts(event)) == {each[2 * -(-len(each) // 4) - 1] for each in lists}


def test_a_teams_record_250_in_the_wrong_column_is_pointed_out(fixtures):
    paired = trfkit.pair(trfkit.read(fixtures / "systems/team-250-example.trf"))
    (finding,) = paired.findings
    assert finding.rule == "acceleration-off" and "Baku" in finding.message


@pytest.mark.parametrize(
    ("method", "rounds"),
    [
        ("haley:2", [[1, 1, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0], [0] * 6]),
        ("soft-haley:2", [[1, 1, 0, 0, 0, 0], [1, 1, 0.5, 0.5, 0.5, 0.5], [0] * 6]),
        ("haley", [[1, 1, 1, 1, 0, 0]] * 2),
        ("baku:3", [[1, 1, 1, 0, 0, 0]] * 3),
        ("progressive", [[2, 2, 1, 1, 0, 0]] * 2),
    ],
)
@pytest.mark.parametrize("dialect", ["trf26", "xx", "trf16"])
def test_a_declared_method_survives_in_the_file(method, rounds, dialect):
    event = played_on(registry.declare(entries(6), DUTCH, Method.parse(method)), len(rounds))
    event = replace(trfkit.loads(trfkit.dumps(event, dialect)), total_rounds=9)
    assert [virtual(event, round) for round in range(1, len(rounds) + 1)] == rounds
    assert Declaration.of(event).without_baku().acceleration is None


@pytest.mark.parametrize(
    ("at_start", "scored", "round", "expected"),
    [
        (0, 1, 3, 0),
        (0, 1.5, 3, 0.5),
        (0, 3, 4, 1),
        (0, 4, 6, 1),
        (0, 4.5, 6, 2),
        (1, 3, 4, 2),
        (2, 3, 7, 2),
        (2, 7, 8, 0),
    ],
)
def test_progressive_points_in_nine_rounds(at_start, scored, round, expected):
    assert progressive_points(100 * at_start, int(100 * scored), round, 9, 100) == 100 * expected


def test_progressive_points_follow_a_result_that_changed_before_the_pairing():
    event = played_on(registry.declare(entries(12), DUTCH, Method.parse("progressive:2,4")), 2)
    event = replace(event, accelerations=accelerations_of(event))
    winner = next(
        number for number, points in event.points().items() if points == 200 and number > 4
    )
    game = event.by_number[winner].cell(2)
    assert virtual(event)[winner - 1] == 0.5
    lost = {
        winner: game._replace(result=Result.LOSS),
        game.opponent: Cell(winner, BLACK, Result.WIN),
    }
    assert virtual(event.with_cells(2, lost))[winner - 1] == 0


def test_the_flag_takes_the_place_of_the_files_acceleration(cli):
    text = trfkit.dumps(entries(8, code="FIDE_DUTCH_BAKU"))

    def first_board(*flag):
        return cli("pair", "-", "--format", "pairs", *flag, stdin=text).out.splitlines()[1]

    assert first_board() == "1 3"
    assert first_board("--acceleration", "none") == "1 5"
    assert first_board("--acceleration", "haley:6") == "1 4"


@pytest.mark.parametrize(
    "method", ["fast", "haley:0", "haley:2,4", "haley:8", "progressive:4", "progressive:4,2"]
)
def test_a_method_that_makes_no_sense(method):
    with pytest.raises(trfkit.UsageError):
        trfkit.pair(entries(8), acceleration=method)


def test_a_declared_cut_that_leaves_one_group_is_pointed_out():
    event = registry.declare(entries(8), DUTCH, Method.parse("haley:8"))
    assert [found.rule for found in trfkit.pair(event).findings] == ["acceleration-cut"]


def test_a_round_robin_is_not_accelerated():
    with pytest.raises(trfkit.UsageError, match="cannot be accelerated"):
        trfkit.pair(entries(8), "berger", acceleration="baku")


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("file", "method", "differing"),
    [
        ("06", "soft-haley:10", []),
        ("26", "soft-haley:10", []),
        ("16", "progressive:131,217", [1, 5, 8]),
    ],
)
def test_real_events_of_the_french_methods(corpus, file, method, differing):
    event = trfkit.read(corpus("played") / f"played-{file}.trf")
    report = trfkit.check(accelerated(event, DUTCH, method), diagnose=False)
    assert list(report.differing_rounds) == differing
