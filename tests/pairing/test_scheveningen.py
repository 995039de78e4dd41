"""The customary table of a Scheveningen match."""

from itertools import product

import pytest

import trfkit


@pytest.mark.parametrize("cycles", [1, 2])
@pytest.mark.parametrize("size", range(1, 15))
def test_each_meets_each_of_the_other_side_with_even_colours(size, cycles):
    rounds = list(trfkit.schedule(2 * size, "scheveningen", options={"cycles": cycles}).values())
    games = [tuple(sorted(board)) for boards in rounds for board in boards]
    assert sorted(games) == sorted(
        cycles * list(product(range(1, size + 1), range(size + 1, 2 * size + 1)))
    )
    for boards in rounds:
        assert sorted(seat for board in boards for seat in board) == list(range(1, 2 * size + 1))
        assert abs(2 * sum(board.white <= size for board in boards) - size) <= 2
    for seat in range(1, 2 * size + 1):
        colours = "".join("wb"[b.index(seat)] for boards in rounds for b in boards if seat in b)
        assert abs(colours.count("w") - colours.count("b")) == size * cycles % 2
        assert "www" not in colours and "bbb" not in colours


def test_the_table_says_that_it_is_not_fides(cli):
    printed = " ".join(cli("schedule", "--system", "scheveningen", "--players", 8).out.split())
    assert "Round 1 1-5 2-6 7-3 8-4" in printed and "customary, and not FIDE's" in printed
    assert cli("schedule", "--system", "scheveningen", "--players", 7).code == 2
