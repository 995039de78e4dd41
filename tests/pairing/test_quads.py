from itertools import combinations

import pytest

import trfkit
from trfkit.pairing.round_robin.quads import QUADS, swiss_section


def test_each_quad_plays_the_table_for_four():
    assert trfkit.schedule(8, "quads") == {
        1: [(1, 4), (2, 3), (5, 8), (6, 7)],
        2: [(3, 1), (4, 2), (7, 5), (8, 6)],
        3: [(1, 2), (3, 4), (5, 6), (7, 8)],
    }
    assert QUADS.schedule(3, 1) == [(2, 3), (1, 0)]


@pytest.mark.parametrize(
    ("players", "swiss"), [(3, 0), (4, 0), (5, 5), (8, 0), (9, 5), (10, 6), (15, 7)]
)
def test_the_lowest_five_to_seven_are_left_to_a_swiss(players, swiss):
    assert list(swiss_section(players)) == list(range(players - swiss + 1, players + 1))


@pytest.mark.parametrize("players", [8, 9, 10, 15])
def test_a_whole_event_keeps_its_sections_apart(players):
    event = trfkit.generate(players, system="quads", seed=3)
    games = {
        (p.number, c.opponent) for p in event.players for c in p.cells if c.opponent > p.number
    }
    swiss = swiss_section(players)
    quads = [range(top, top + 4) for top in range(1, players - len(swiss), 4)]
    in_quads = {game for quad in quads for game in combinations(quad, 2)}
    assert in_quads <= games and all(game[0] in swiss for game in games - in_quads)
    byes = [cell.result for player in event.players for cell in player.cells if not cell.opponent]
    assert byes == ["U"] * 3 * (players % 2)
    assert trfkit.check(trfkit.loads(trfkit.dumps(event))).status == "conforms"


@pytest.mark.parametrize(("round", "differing"), [(2, [2]), (3, [])])
def test_only_round_three_draws_its_colours_by_lot(round, differing):
    event = trfkit.generate(8, system="quads", seed=3)
    pair = 1, event.by_number[1].cell(round).opponent
    cells = {number: event.by_number[number].cell(round) for number in pair}
    swapped = {no: cell._replace(colour=cell.colour.opposite) for no, cell in cells.items()}
    assert trfkit.check(event.with_cells(round, swapped)).differing_rounds == differing
