"""The restricted draw: compatriots do not meet in the last three rounds."""

import json
from itertools import combinations
from random import Random

import pytest

from trfkit.api.schedule import plan_schedule
from trfkit.model.errors import UsageError
from trfkit.model.player import Player
from trfkit.pairing.round_robin.varma import GROUPS

pytestmark = pytest.mark.article("C.05 Annex 2")
CODES = [a + b + "X" for a in "ABCDE" for b in "ABCDE"]


def field(*sizes):
    federations = [code for code, size in zip(CODES, sizes) for _ in range(size)]
    return [Player(0, f"P{no:02}", federation=code) for no, code in enumerate(federations)]


def drawn(players, seed, **options):
    return plan_schedule(players, order="varma", seed=seed, options=options)


def late_meetings(schedule):
    federation = [None, *(player.federation for player in schedule.players)]
    boards = [board for round in list(schedule.rounds.values())[-3:] for board in round]
    return [set(board) for board in boards if federation[board.white] == federation[board.black]]


@pytest.mark.parametrize("size", GROUPS)
def test_the_groups_hold_but_for_6_and_12(size):
    """By the inverse formula of the Berger tables."""
    assert sorted(seat for group in GROUPS[size] for seat in group) == list(range(1, size + 1))

    def round_of(a, b):
        return ((2 * a if b == size else a + b) - 2) % (size - 1) + 1

    pairs = [pair for group in GROUPS[size] for pair in combinations(group, 2)]
    late = [pair for pair in pairs if round_of(*pair) > size - 4]
    assert late == ([(6, 12)] if size == 12 else [])


@pytest.mark.parametrize("size", range(9, 25))
def test_no_compatriots_meet_late_wherever_the_table_allows(size):
    rng = Random(size)
    for seed in range(25):
        sizes = []
        for group in GROUPS[size + size % 2]:
            left = sum(seat <= size for seat in group)
            while left:
                most = 2 if group == (6, 8, 12) else left
                sizes.append(rng.randint(1, min(left, most)))
                left -= sizes[-1]
        schedule = drawn(field(*sizes), seed)
        assert (late_meetings(schedule), schedule.findings) == ([], ()), sizes
        for code in CODES[: len(sizes)]:
            seats = {player.number for player in schedule.players if player.federation == code}
            assert any(seats <= set(group) for group in GROUPS[size + size % 2])


def test_the_fault_of_the_table_for_12_is_named_where_it_cannot_be_avoided():
    schedule = drawn(field(4, 3, 3, 2), 1)
    assert late_meetings(schedule) == [{6, 12}]
    (finding,) = schedule.findings
    assert set(finding.players) == {6, 12} and "table for 12" in finding.message


def test_federations_that_do_not_fit_are_named_and_still_kept_apart():
    schedule = drawn(field(4, 2, 2, 1, 1), 1)
    assert [finding.rule for finding in schedule.findings] == ["varma-groups"]
    assert late_meetings(schedule) == []
    crowded = drawn(field(8, 1, 1), 1)
    assert [finding.rule for finding in crowded.findings] == ["varma-groups", "varma-meeting"]


def test_a_double_round_robin_ends_without_compatriots_too():
    assert late_meetings(drawn(field(3, 3, 2, 2), 5, exchange=True)) == []


def test_the_seed_repeats_the_draw_whatever_the_order_of_the_list():
    players = field(3, 2, 2, 1, 1, 1)
    assert drawn(players, 7).players == drawn(players[::-1], 7).players != drawn(players, 8).players
    fresh = drawn(players, None)
    assert drawn(players, fresh.seed).players == fresh.players


@pytest.mark.parametrize(
    ("players", "system", "said"),
    [
        (field(4, 4), "berger", "9 to 24"),
        (field(5, 5), "rutsch", "Berger"),
        ([Player(0, name) for name in "ABCDEFGHIJ"], "berger", "federation"),
        (10, "berger", "list of the players"),
    ],
)
def test_a_draw_that_cannot_be_made(players, system, said):
    with pytest.raises(UsageError, match=said):
        plan_schedule(players, system, order="varma")


def test_the_command_draws_from_an_entry_list(cli, tmp_path):
    players = field(3, 3, 2, 2)
    rows = [f"{name}son,{player.federation}" for name, player in zip("ABCDEFGHIJ", players)]
    (tmp_path / "entries.csv").write_text("\n".join(["Name,Federation", *rows]))
    flags = "--names", tmp_path / "entries.csv", "--order", "varma", "--seed", 3
    printed = json.loads(cli("schedule", *flags, "--format", "json").out)
    seats = {seat["no"] for seat in printed["players"] if seat["name"][0] in "ABC"}
    assert seats in ({3, 4, 8}, {5, 7, 9}) and printed["seed"] == 3
