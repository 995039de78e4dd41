"""The printed tables, what each schedule promises, and how an event says which one it plays."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.player import Player
from trfkit.model.result import BLACK, WHITE, Cell, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.position import Card, Position
from trfkit.pairing.round_robin.system import BERGER, CRENSHAW, RUTSCH

BERGER_TABLES = {
    4: "1-4 2-3 | 4-3 1-2 | 2-4 3-1",
    6: "1-6 2-5 3-4 | 6-4 5-3 1-2 | 2-6 3-1 4-5 | 6-5 1-4 2-3 | 3-6 4-2 5-1",
    8: """1-8 2-7 3-6 4-5 | 8-5 6-4 7-3 1-2 | 2-8 3-1 4-7 5-6 | 8-6 7-5 1-4 2-3 | 3-8 4-2 5-1 6-7
        | 8-7 1-6 2-5 3-4 | 4-8 5-3 6-2 7-1""",
    10: """1-10 2-9 3-8 4-7 5-6 | 10-6 7-5 8-4 9-3 1-2 | 2-10 3-1 4-9 5-8 6-7 | 10-7 8-6 9-5 1-4 2-3
        | 3-10 4-2 5-1 6-9 7-8 | 10-8 9-7 1-6 2-5 3-4 | 4-10 5-3 6-2 7-1 8-9 | 10-9 1-8 2-7 3-6 4-5
        | 5-10 6-4 7-3 8-2 9-1""",
}
CRENSHAW_TABLES = {
    4: "1-4 2-3 | 3-1 4-2 | 1-2 3-4",
    6: "3-6 5-4 1-2 | 2-6 4-1 3-5 | 6-5 1-3 4-2 | 6-4 5-1 2-3 | 1-6 2-5 3-4",
    8: "|".join(reversed(BERGER_TABLES[8].split("|"))),
    10: "|".join(reversed(BERGER_TABLES[10].split("|"))),
}
PRINTED = [
    *((BERGER, *table) for table in BERGER_TABLES.items()),
    *((CRENSHAW, *table) for table in CRENSHAW_TABLES.items()),
]
FIDE_DOUBLE = BERGER.with_options({"exchange": True})
systems = st.sampled_from([BERGER, RUTSCH, CRENSHAW])


def printed(table):
    rounds = table.split("|")
    return [[tuple(map(int, pair.split("-"))) for pair in round.split()] for round in rounds]


def whole(system, players):
    return [system.schedule(players, r + 1) for r in range(system.fixed_rounds(players))]


def colours(system, players):
    played = dict.fromkeys(range(1, players + 1), "")
    for white, black in (board for round in whole(system, players) for board in round):
        if black:
            played[white] += "w"
            played[black] += "b"
    return played


def event_of(players, **fields):
    return Tournament(tuple(Player(number + 1) for number in range(players)), **fields)


def played(system, players, rounds, **fields):
    event = event_of(players, **fields)
    for round, boards in enumerate(whole(system, players)[:rounds], 1):
        cells = {w: Cell(b, WHITE, Result.DRAW) for w, b in boards if b}
        event = event.with_cells(round, cells | {b: Cell(w, BLACK, Result.DRAW) for w, b in boards})
    return event


@pytest.mark.article("C.05 Annex 1")
@pytest.mark.parametrize(("system", "players", "table"), PRINTED)
def test_the_printed_tables(system, players, table):
    assert whole(system, players) == printed(table)


@pytest.mark.parametrize(("system", "dummy", "table"), PRINTED)
def test_in_an_odd_field_whoever_meets_the_last_number_rests(system, dummy, table):
    expected = [
        [pair for pair in round if dummy not in pair] + [(min(p), 0) for p in round if dummy in p]
        for round in printed(table)
    ]
    assert whole(system, dummy - 1) == expected


def test_the_carousel_for_six():
    table = "1-6 5-2 3-4 | 5-1 4-6 2-3 | 1-4 3-5 6-2 | 3-1 2-4 5-6 | 1-2 6-3 4-5"
    assert whole(RUTSCH, 6) == printed(table)


@pytest.mark.parametrize(
    ("player", "opponents"), [(3, [6, 7, 1, 2, 8, 4, 5]), (8, [1, 5, 2, 6, 3, 7, 4])]
)
def test_berger_by_player(player, opponents):
    games = [board for round in whole(BERGER, 8) for board in round if player in board]
    assert [sum(board) - player for board in games] == opponents


@given(st.integers(1, 30))
def test_berger_agrees_with_the_inverse_formula(half):
    n = 2 * half
    for round, boards in enumerate(whole(BERGER, n), 1):
        for board in boards:
            a, b = sorted(board)
            assert round == ((2 * a if b == n else a + b) - 2) % (n - 1) + 1
            assert (board.white == a) == (a <= half if b == n else (a + b) % 2 == 1)


@given(systems, st.integers(2, 31), st.integers(1, 4))
def test_each_pair_meets_once_a_cycle_with_colours_reversed_in_turn(system, players, cycles):
    rounds = whole(system.with_options({"cycles": cycles}), players)
    length = len(rounds) // cycles
    everyone = list(range(1, players + 1))
    for round in rounds:
        assert sorted(seat for board in round for seat in board if seat) == everyone
    first = [board for round in rounds[:length] for board in round if board.black]
    assert Counter(tuple(sorted(board)) for board in first) == Counter(combinations(everyone, 2))
    for round, next_time in zip(rounds, rounds[length:]):
        assert next_time == [(b, w) if b else (w, 0) for w, b in round]


@given(systems, st.integers(2, 41))
def test_colours_are_as_even_as_the_games_allow(system, players):
    for row in colours(system, players).values():
        assert abs(row.count("w") - row.count("b")) == len(row) % 2
        assert "www" not in row and "bbb" not in row


@given(st.sampled_from([BERGER, RUTSCH]), st.integers(1, 20))
def test_in_an_odd_field_everyone_alternates(system, half):
    for row in colours(system, 2 * half + 1).values():
        assert "ww" not in row and "bb" not in row


@pytest.mark.article("C.05 Annex 1, note")
def test_fide_exchanges_the_last_two_rounds_of_the_first_cycle():
    table = printed(BERGER_TABLES[6])
    second = [[(black, white) for white, black in round] for round in table]
    assert whole(FIDE_DOUBLE, 6) == [table[round - 1] for round in (1, 2, 3, 5, 4)] + second
    assert whole(FIDE_DOUBLE, 2) == [[(1, 2)], [(2, 1)]]


@pytest.mark.parametrize("players", range(3, 25))
def test_the_exchange_spares_everyone_a_third_colour_running(players):
    assert not any("www" in row or "bbb" in row for row in colours(FIDE_DOUBLE, players).values())
    plain = colours(BERGER.with_options({"cycles": 2}), players)
    assert ("bbb" in plain[1]) == (players % 2 == 0)


def test_seats_are_the_cards_in_order_present_or_not():
    position = Position([Card(7), Card(3), Card(20)], round=2)
    position.present = position.mask([7])
    assert BERGER.pair(position) == [(7, 3), (20, 0)]


def test_there_is_no_round_after_the_schedule():
    with pytest.raises(NoPairingError, match="ends with round 5"):
        BERGER.schedule(6, 6)


@pytest.mark.parametrize(
    ("fields", "cycles", "exchange"),
    [
        ({"code": "BERGER_ROUNDROBIN"}, 1, False),
        ({"code": "FIDE_ROUNDROBIN", "total_rounds": 10}, 1, False),
        ({"code": "BERGER_ROUNDROBIN_G3"}, 3, False),
        ({"code": "BERGER_DOUBLEROUNDROBIN"}, 2, False),
        ({"code": "FIDE_DOUBLEROUNDROBIN"}, 2, True),
        ({"description": "FIDE_DOUBLEROUNDROBIN"}, 2, True),
        ({"description": "Individual: Round-Robin"}, 1, False),
        ({"description": "Individual: Double Round-Robin"}, 2, False),
        ({"description": "Doppelrundenturnier"}, 2, False),
        ({"description": "Round robin", "total_rounds": 15}, 3, False),
    ],
)
def test_the_file_states_the_cycles(fields, cycles, exchange):
    system = registry.resolve(event_of(6, **fields))
    assert (system.name, system.cycles, system.exchange) == ("berger", cycles, exchange)


@pytest.mark.parametrize(
    ("name", "options"),
    [("berger", {"exchange": True})]
    + [(n, {"cycles": c}) for n in ("berger", "rutsch", "crenshaw", "quads") for c in (1, 2, 3)],
)
@pytest.mark.parametrize("with_code", [False, True])
def test_an_event_is_known_again(name, options, with_code):
    system = registry.get(name).with_options(options)
    event = event_of(
        8,
        description=registry.declare(Tournament(), system).description,
        code=system.code * with_code,
    )
    assert whole(registry.resolve(event), 8) == whole(system, 8)


@pytest.mark.parametrize("players", [5, 6])
@pytest.mark.parametrize("exchange", [False, True])
def test_where_the_file_leaves_the_exchange_open_the_games_decide(players, exchange):
    system = BERGER.with_options({"cycles": 2, "exchange": exchange})
    event = played(system, players, 7, description="Individual: Round-Robin")
    assert whole(registry.resolve(event), players) == whole(system, players)


def test_a_stated_schedule_is_not_bent_to_the_games():
    plain = BERGER.with_options({"cycles": 2})
    event = played(FIDE_DOUBLE, 6, 10)
    assert not registry.resolve(replace(event, code=plain.code)).exchange
    assert not registry.resolve(
        replace(event, description=registry.declare(Tournament(), plain).description)
    ).exchange
    assert registry.resolve(played(plain, 6, 10, code=FIDE_DOUBLE.code)).exchange


@pytest.mark.parametrize(
    ("system", "options", "key"),
    [
        (BERGER, {"cycles": 0}, "cycles"),
        (BERGER, {"cycles": True}, "cycles"),
        (BERGER, {"cycles": 3, "exchange": True}, "exchange"),
        (BERGER, {"exchange": "yes"}, "exchange"),
        (CRENSHAW, {"exchange": True}, "exchange"),
    ],
)
def test_a_bad_option_is_named(system, options, key):
    with pytest.raises(UsageError, match=key):
        system.with_options(options)


def test_options_leave_the_shared_system_alone():
    BERGER.with_options({"exchange": True})
    assert (BERGER.cycles, BERGER.exchange, BERGER.code) == (1, False, "BERGER_ROUNDROBIN")
