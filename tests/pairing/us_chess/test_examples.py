"""The rulebook's examples, and positions worked out from its rules. Players are named by rating."""

import pytest

from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.result import BLACK, Cell, Colour, Result
from trfkit.model.tournament import Forbidden, Tournament
from trfkit.pairing import registry
from trfkit.pairing.position import Card, Position
from trfkit.pairing.us_chess.system import US_CHESS


def position_of(*groups, met=(), teams=(), **settings):
    """Each group is `points: 2000 WB, 1980 Bx`. A rating below 100 names an unrated player.

    In a history, `x` is an absence, `u` the bye, `+` a forfeit win and `h` a half-point bye.
    """
    unplayed = {"x": "Z", "u": "U", "+": "+", "h": "H"}
    cards = []
    for group in groups:
        points, _, players = group.rpartition(":")
        for player in players.split(","):
            name, history = (*player.split(), "")[:2]
            card = Card(int(name), name, int(name) if int(name) >= 100 else 0)
            card.points = int(100 * float(points or 0))
            card.cells = [
                Cell(0, None, Result(unplayed[letter]))
                if letter in unplayed
                else Cell(1, Colour(letter.lower()), Result.DRAW)
                for letter in history
            ]
            card.byes, card.forfeit_wins = history.count("u"), history.count("+")
            card.team = next((str(team) for team in teams if card.number in team), "")
            cards.append(card)
    position = Position(cards, round=len(cards[0].cells) + 1, **settings)
    for pair in met:
        one, other = (position.by_number[number] for number in pair)
        one.met |= other.bit
        other.met |= one.bit
    return position


def paired(*groups, options=None, **settings):
    boards = US_CHESS.with_options(options or {}).pair(position_of(*groups, **settings))
    return " ".join(f"{white}-{black}" for white, black in boards)


def pairs(*groups, **settings):
    """Colours set aside: the higher number first."""
    boards = (sorted(map(int, board.split("-"))) for board in paired(*groups, **settings).split())
    return " ".join(f"{high}-{low}" for low, high in boards)


TEN = (
    "2320 WBWB, 2278 BWBW, 2212 BWBW, 2199 WBWB, 2178 WBWB, "
    "1980 WBWB, 1951 WBWB, 1910 BWBW, 1896 BWBW, 1800 WBWB"
)
RULEBOOK = {
    "29E5c": (["2000 WB, 1980 BW, 1800 WB, 1500 BW"], "2000-1500 1800-1980"),
    "29E5e-1": (["2050 WBW, 1870 BWB, 1850 WBW, 1780 BWB"], "1780-2050 1870-1850"),
    "29E5e-2": (["2050 WBW, 1870 BWB, 1850 WBW, 1750 BWB"], "1870-2050 1750-1850"),
    "29E7-1": (
        ["2300 BWB, 2220 BWB, 2180 BBW, 2050 BWB, 2040 BWB, 1990 WBW, 1980 WBW, 1950 WBW"],
        "2300-2040 2220-1990 2180-1980 2050-1950",
    ),
    "29E7-2": ([TEN], "2320-1980 1951-2278 1800-2212 2199-1896 2178-1910"),
    "29E7-4": (
        [
            "2210 B, 2200 B, 2150 W, 2120 B, 2080 B, 1920 W, "
            "1900 B, 1830 B, 1820 W, 1790 B, 1500 B, 1350 x"
        ],
        "2210-1920 2200-1820 1830-2150 2120-1790 2080-1500 1900-1350",
    ),
    "29E7-5": (
        ["3: 2100 BWB, 2080 BWB, 1990 WBW", "2.5: 2050 WBW, 1980 BWB, 1800 BWB"],
        "2100-1990 2080-2050 1980-1800",
    ),
}
EIGHT = "2800, 2700, 2600, 2500, 2400, 2300, 2200, 2100"


@pytest.mark.article("USCF 29E3", "USCF 29E5")
@pytest.mark.parametrize("rule", RULEBOOK)
def test_the_rulebooks_examples(rule):
    groups, answer = RULEBOOK[rule]
    assert paired(*groups) == answer


@pytest.mark.article("USCF 28J", "USCF 29E2")
def test_round_one_pairs_the_halves_with_colours_alternating_from_the_toss():
    assert paired(EIGHT) == "2800-2400 2300-2700 2600-2200 2100-2500"
    assert paired(EIGHT, initial_colour=BLACK) == "2400-2800 2700-2300 2200-2600 2500-2100"


@pytest.mark.article("USCF 27A2", "USCF 29C1")
def test_round_two_pairs_the_halves_of_each_group():
    groups = "1: 2800 x, 2700 x, 2600 x, 2500 x", "0: 2400 x, 2300 x, 2200 x, 2100 x"
    assert pairs(*groups) == "2800-2600 2700-2500 2400-2200 2300-2100"


@pytest.mark.article("USCF 29E6")
def test_top_down_and_look_ahead_differ():
    """Boards 1, 3 and 5 have conflicts. Top Down mends board 1 with the first lower-half player
    due Black, 1910 (70 points from 1980), which mends board 3 too. Look Ahead sees that one
    conflict must stay, and takes the smaller switch of 34 between boards 3 and 5."""
    top_down = paired(TEN, options={"method": "top-down"})
    assert top_down == "2320-1910 1951-2278 1980-2212 2199-1896 2178-1800"
    assert top_down != paired(TEN)


def test_top_down_makes_switches_that_only_move_a_conflict():
    groups, _ = RULEBOOK["29E7-1"]
    expected = "2300-1990 2220-1980 2180-1950 2050-2040"
    assert paired(*groups, options={"method": "top-down"}) == expected


@pytest.mark.article("USCF 29E4")
@pytest.mark.parametrize(
    ("white", "black"),
    [("BxW", "WBW"), ("xWBW", "WWBW"), ("WWB", "WBW"), ("WBWB", "BWWB"), ("BWxBW", "BWBxW")],
)
def test_rule_29e4_decides_before_rank(white, black):
    assert paired(f"2000 {white}, 1000 {black}") == "2000-1000"
    assert paired(f"2000 {black}, 1000 {white}") == "1000-2000"


@pytest.mark.parametrize(
    ("players", "options", "answer"),
    [
        ("0.5: 2000 WB, 1000 WB", {}, "2000-1000"),
        ("0.5: 2000 WB, 1000 WB", {"due_colour": "lower-if-minus"}, "1000-2000"),
        ("1: 2000 WB, 1000 WB", {"due_colour": "lower-if-minus"}, "2000-1000"),
        ("2000 B, 1900 B, 1800 B, 1700 B", {"due_colour": "in-turn"}, "2000-1800 1700-1900"),
        ("2000 BWWB, 1000 WBWB", {"colour_history": False}, "2000-1000"),
    ],
)
def test_variations_of_29e4(players, options, answer):
    assert paired(players, options=options) == answer


@pytest.mark.parametrize(
    ("due_white", "due_black", "gap", "options", "switched"),
    [
        ("WB", "BW", 80, {}, True),
        ("WB", "BW", 81, {}, False),
        ("BWB", "WBW", 200, {}, True),
        ("BWB", "WBW", 201, {}, False),
        ("WWBB", "BW" * 2, 200, {}, True),  # a third Black in a row
        ("WB", "BW", 400, {"limits": False}, True),
        ("WB", "BW", 100, {"alternation_limit": 100}, True),
        ("xWB", "xxW", 200, {}, True),
        ("xWB", "xxW", 200, {"equalise": "black"}, False),
        ("xxB", "xBW", 200, {"equalise": "black"}, True),
    ],
)
def test_a_switch_is_allowed_up_to_its_limit(due_white, due_black, gap, options, switched):
    players = f"2900 {due_white}, 2400 {due_black}, 1500 {due_white}, {1500 - gap} {due_black}"
    expected = f"2900-{1500 - gap} 2400-1500" if switched else f"2900-1500 2400-{1500 - gap}"
    assert pairs(players, options=options) == expected


def test_a_switch_to_an_unrated_opponent_breaks_no_limit():
    assert paired("2900 WB, 2400 BW, 1500 WB, 1 BW") == "2900-1 1500-2400"


@pytest.mark.article("USCF 27A1")
def test_a_rematch_is_removed_by_the_smallest_switch_at_any_size():
    players = "2900 x, 2500 x, 2200 x, 1700 x, 1200 x, 600 x"
    assert pairs(players, met=[(2500, 1200)]) == "2900-1700 2500-600 2200-1200"


@pytest.mark.article("USCF 29D1")
@pytest.mark.parametrize(
    ("top", "met", "answer"),
    [
        ("2000 x, 1900 x, 1800 x", [], "2000-1900 2100-1800 1750-1700"),
        ("2000 x, 1900 x, 1 x", [], "2000-1 2100-1900 1750-1700"),
        # The next-lowest drops (100 points), not a lower opponent (350).
        ("2000 x, 1900 x, 1800 x", [(1800, 2100)], "2000-1800 2100-1900 1750-1700"),
        # A lower opponent (350), not the next-lowest (400).
        ("2300 x, 2200 x, 1800 x", [(1800, 2100)], "2300-2200 1800-1750 2100-1700"),
        # The rest of either group must stay pairable.
        ("2000 x, 1900 x, 1800 x", [(2000, 1900)], "2000-1800 2100-1900 1750-1700"),
        ("2000 x, 1900 x, 1800 x", [(1750, 1700)], "2000-1900 1800-1750 2100-1700"),
    ],
)
def test_the_odd_player(top, met, answer):
    assert pairs(f"1: {top}", "0.5: 2100 x, 1750 x, 1700 x", met=met) == answer


@pytest.mark.article("USCF 29D2")
def test_of_two_dropped_players_the_higher_is_paired_first():
    groups = "1: 2000 x, 1900 x", "0: 1800 x, 1700 x, 1600 x, 1500 x"
    assert pairs(*groups, met=[(2000, 1900)]) == "2000-1800 1900-1700 1600-1500"


def test_one_player_falls_through_a_group_rather_than_several_falling():
    groups = "2: 2000 x", "1: 1900 x, 1800 x, 1700 x", "0: 1600 x, 1500 x"
    met = [(2000, 1800), (2000, 1700), (1800, 1700)]
    assert pairs(*groups, met=met) == "2000-1600 1900-1800 1700-1500"


@pytest.mark.article("USCF 28L2", "USCF 28L3", "USCF 28L4")
@pytest.mark.parametrize(
    ("lowest", "bye"),
    [
        ("1500 x, 1400 x, 1300 x", 1300),
        ("1500 x, 1400 x, 1 x", 1400),
        ("1500 u, 1400 +, 1 x", 1),
        ("1500 x, 1400 u, 1300 +", 1500),
        ("1500 x, 1400 x, 1300 h", 1400),
        ("1500 u, 1400 +, 1300 h", 1300),
        ("1500 u, 1400 +, 1300 u", 1900),
    ],
)
def test_the_bye(lowest, bye):
    assert paired("2: 2000 x, 1900 x", f"1: {lowest}").endswith(f" {bye}-0")


@pytest.mark.article("USCF 28L2a")
def test_the_bye_may_go_higher_for_colours():
    players = "2000 WB, 1450 WB, 1400 BW"
    assert paired(players) == "2000-1450 1400-0"
    assert paired(players, options={"bye_for_colour": True}) == "2000-1400 1450-0"


@pytest.mark.article("USCF 28R1")
def test_acceleration_adds_a_point_to_the_upper_half_for_two_rounds():
    options = {"accelerated": True}
    assert pairs(EIGHT, options=options) == "2800-2600 2700-2500 2400-2200 2300-2100"
    second = "1: 2800 x, 2700 x, 2400 x, 2300 x", "0: 2600 x, 2500 x, 2200 x, 2100 x"
    assert pairs(*second, options=options) == "2800-2700 2600-2400 2500-2300 2200-2100"
    third = [group.replace("x", "xx") for group in second]
    assert pairs(*third, options=options) == pairs(*third)


@pytest.mark.article("USCF 28N1")
def test_team_mates_leave_their_group_only_below_plus_two():
    def with_leaders_on(points, **options):
        groups = f"{points}: 2000 xx, 1900 xx", "1: 1800 xx, 1700 xx"
        return pairs(*groups, teams=[(2000, 1900)], options=options)

    assert with_leaders_on(1.5) == "2000-1800 1900-1700"
    assert with_leaders_on(2) == "2000-1900 1800-1700"
    assert with_leaders_on(2, team_mates="apart") == "2000-1800 1900-1700"
    assert with_leaders_on(1.5, team_mates="ignore") == "2000-1900 1800-1700"


def test_team_mates_are_parted_inside_any_group_where_that_can_be_done():
    players = "2: 2900 xx, 2400 xx, 1500 xx, 1000 xx"
    assert pairs(players, teams=[(2900, 1500)]) == "2900-1000 2400-1500"


def test_the_lowest_team_mates_meet_when_a_team_is_too_large():
    players = "2000, 1900, 1800, 1700"
    assert pairs(players, teams=[(2000, 1900, 1800)]) == "2000-1700 1900-1800"


@pytest.mark.article("USCF 28T")
def test_a_forbidden_pair_never_meets():
    with pytest.raises(NoPairingError):
        paired("2000, 1900", forbidden=[Forbidden((2000, 1900))])


def test_variations_are_found_again_from_092():
    options = {"method": "top-down", "accelerated": True, "alternation_limit": 0, "limits": False}
    system = US_CHESS.with_options(options | {"due_colour": "in-turn"})
    event = registry.declare(Tournament(), system)
    assert registry.resolve(event).variations == system.variations != US_CHESS.variations
    plain = registry.resolve(Tournament(description="USCF Swiss, Top Down, accelerated"))
    assert (plain.variations.method, plain.variations.accelerated) == ("top-down", True)


@pytest.mark.parametrize(
    "options",
    [{"method": "fast"}, {"speed": 1}, {"accelerated": 1}, {"alternation_limit": True}],
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(UsageError, match=next(iter(options)).replace("_", "-")):
        US_CHESS.with_options(options)


# Positions that directors worked through on the US Chess forum.


def test_look_ahead_puts_equalisation_first_where_top_down_takes_the_first_fit():
    players = "1900 BWB, 1800 WBW, 1700 BWB, 1590 xWB, 1570 WBW, 1500 BWB"
    assert paired(players) == "1900-1590 1500-1800 1700-1570"
    assert paired(players, options={"method": "top-down"}) == "1900-1570 1590-1800 1700-1500"


def test_an_odd_upper_half_under_acceleration():
    players = ", ".join(map(str, range(1510, 1500, -1)))
    expected = "1510-1508 1507-1509 1506-1505 1502-1504 1503-1501"
    assert paired(players, options={"accelerated": True}) == expected
