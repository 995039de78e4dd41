from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from tests.explain.facts import all_rounds, event_of
from trfkit.explain.obstacle import obstacle
from trfkit.model.tournament import Forbidden
from trfkit.pairing import registry
from trfkit.pairing.replay import position_before


def found(event):
    return obstacle(position_before(event, event.rounds_paired + 1), registry.get("dutch"))


def test_five_players_who_may_meet_only_three():
    why, relaxation = found(event_of(8, forbidden=(Forbidden((1, 2, 3, 4, 5)),)))
    assert why.players == (1, 2, 3, 4, 5)
    assert why.message.endswith(
        "may meet only Fischer (6), Gupta (7) and Holm (8): five players for three places"
    )
    assert "one exception: let Aho (1) meet Berg (2), against forbidden-pair" in relaxation.message


def test_two_closed_triangles():
    why, relaxation = found(event_of(6, "1=4 2=5 3=6", "5=1 6=2 4=3", "1=6 2=4 3=5"))
    assert set(why.players) in ({1, 2, 3}, {4, 5, 6})
    assert "only each other" in why.message
    assert "against C1" in relaxation.message


def test_nobody_may_have_the_bye():
    why, relaxation = found(event_of(3, "1+2 3U", "2+3 1Z"))
    assert "nobody may have the bye (C2)" in why.message
    assert "have the bye, against C2" in relaxation.message


def test_a_colour_rule_is_relaxed_before_a_rematch_is_allowed():
    _, relaxation = found(event_of(4, "1>3 2>4", "1>4 2>3"))
    assert relaxation.message.endswith(
        "two exceptions: let Aho (1) meet Berg (2), against C3; "
        "let Costa (3) meet Dahl (4), against C3"
    )


@given(st.integers(2, 8), st.data())
def test_the_relaxation_is_as_small_as_any_and_works(size, data):
    pairs = list(combinations(range(1, size + 1), 2))
    forbidden = set(pairs) - data.draw(st.sets(st.sampled_from(pairs), max_size=size))

    def fewest(barred):
        return min(len(barred & set(boards)) for boards in all_rounds(range(1, size + 1)))

    findings = found(event_of(size, forbidden=tuple(map(Forbidden, forbidden))))
    assert bool(findings) == bool(fewest(forbidden))
    if findings:
        players = findings[1].players
        exceptions = set(zip(players[::2], players[1::2]))
        assert len(exceptions) == fewest(forbidden)
        assert fewest(forbidden - exceptions) == 0
