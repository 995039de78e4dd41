"""The team Swiss: its settings, its colours, and its pairs against enumeration."""

from dataclasses import replace
from itertools import combinations

import pytest

from tests.pairing import by_enumeration as literal
from tests.pairing.helpers import pair_or_none
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.result import BLACK, WHITE, Result
from trfkit.model.tournament import Adjustment, Forbidden, RequestedBye, Tournament
from trfkit.pairing import registry
from trfkit.pairing.colours import Strength, preference_of
from trfkit.pairing.position import Card, Position
from trfkit.pairing.rounds import pair_round
from trfkit.pairing.team.colours import PreferenceType, side_of
from trfkit.pairing.team.swiss import TEAM_SWISS
from trfkit.trf import read


@pytest.fixture
def cup(fixtures):
    return read(fixtures / "systems/teams.trf")


def before_round_one(event, **changes):
    players = tuple(replace(player, cells=()) for player in event.players)
    return replace(event, players=players, team_byes=None, **changes)


@literal.articles(
    "C.04.6",
    "0 1.5 C1 C2 C3 C4 C5 C7 C8 C10 3.3.2 3.4 3.5 3.6",
    "4.2 4.3.1 4.3.2 4.3.3 4.3.4 4.3.5 4.3.6 4.3.7 4.3.8",
)
@pytest.mark.parametrize("secondary", [True, False])
@pytest.mark.parametrize("kind", ["a", "b", "none"])
def test_every_round_is_the_one_found_by_enumeration(kind, secondary):
    system = TEAM_SWISS.with_options({"colours": kind, "secondary": secondary})
    for seed in range(30):
        for history in literal.histories(f"{kind}{secondary}{seed}", system):
            boards = pair_or_none(system, history.position())
            found = None if boards is None else set(boards)
            assert found == literal.Team(history, kind, secondary).boards(), (seed, history.round)


def pairs(scores, colours=(), met=(), kind="a"):
    """Round 5 of 9, for teams with these scores and colours."""
    cards = [Card(number) for number in range(1, len(scores) + 1)]
    position = Position(cards, round=5, total_rounds=9, forbidden=[Forbidden(pair) for pair in met])
    for card, score in zip(cards, scores):
        card.score = score
    for card, had in zip(cards, colours):
        card.colours, card.preference = had, preference_of(had)
    boards = TEAM_SWISS.with_options({"colours": kind}).pair(position)
    return sorted(tuple(sorted(board)) for board in boards)


@pytest.mark.article("C.04.6 C6")
def test_c6_leaves_the_next_score_group_pairable():
    scores = 6, 4, 4, 4, 2, 2
    assert pairs(scores)[0] == (1, 2)
    assert pairs(scores, met=[(3, 4)])[0] == (1, 3)


def test_c6_does_not_choose_between_sets_that_all_fail_it():
    # With 2 up, the rest of its group needs four upfloaters; with 3 up, only two.
    met = [*combinations((3, 4, 5, 6), 2), (2, 5), (2, 6)]
    assert pairs((6, 4, 4, 4, 4, 4, 2, 2, 2, 2), met=met)[0] == (1, 2)


@pytest.mark.article("C.04.6 C9")
def test_c9_keeps_strong_preferences_apart():
    assert pairs([4] * 4, ["bb", "b", "bb", "b"], kind="b") == [(1, 4), (2, 3)]
    assert pairs([4] * 4, ["bb", "b", "bb", "b"], kind="none") == [(1, 3), (2, 4)]


@pytest.mark.article("C.04.2 3.6")
def test_matches_are_listed_by_the_number_of_the_higher_ranked_team(fixtures):
    event = read(fixtures / "systems/team-order.trf")
    assert pair_round(event, registry.resolve(event)).boards[3:] == [(9, 8), (6, 10)]


@pytest.mark.article("C.04.6 4.3.9")
@pytest.mark.parametrize(("had", "board"), [("wb", (2, 1)), ("bw", (1, 2))])
def test_against_a_first_team_without_a_match_the_other_alternates(had, board):
    position = Position([Card(1), Card(2)], round=3, total_rounds=5)
    other = position.cards[1]
    other.colours, other.preference = had, preference_of(had)
    assert TEAM_SWISS.pair(position) == [board]


@pytest.mark.article("C.04.6 1.7")
@pytest.mark.parametrize(
    ("colours", "type_a", "type_b", "strong"),
    [
        ("", None, None, False),
        ("bb", WHITE, WHITE, True),
        ("wwbb", WHITE, WHITE, True),
        ("bww", BLACK, BLACK, True),
        ("b", None, WHITE, False),
        ("wwwbb", None, BLACK, False),
        ("bw", None, BLACK, False),
    ],
)
def test_colour_preferences(colours, type_a, type_b, strong):
    card = Card(1)
    card.colours, card.preference = colours, preference_of(colours)
    a, b, none = (side_of(card, kind, last_round=False) for kind in PreferenceType)
    assert (a.wish, b.wish, none.wish) == (type_a, type_b, None)
    assert (b.strength is Strength.STRONG) == strong


@pytest.mark.article("C.04.6 1.2")
@pytest.mark.parametrize(
    ("code", "settings"),
    [
        ("FIDE_TEAM", ("a", "MP", True)),
        ("FIDE_TEAM_BAKU", ("a", "MP", True)),
        ("FIDE_TEAM_MP", ("none", "MP", False)),
        ("FIDE_TEAM_TYPEB_GP_MP", ("b", "GP", True)),
        ("FIDE_TEAM_TYPEA_MP_BAKU", ("a", "MP", False)),
    ],
)
def test_settings_come_from_192_and_survive_in_092(cup, code, settings):
    system = registry.resolve(replace(cup, code=code))
    assert (system.colours, system.primary, system.secondary) == settings
    assert registry.resolve(replace(cup, code=system.code)) == system
    assert (
        registry.resolve(
            replace(cup, code="", description=registry.declare(Tournament(), system).description)
        )
        == system
    )


@pytest.mark.parametrize("options", [{"colours": "c"}, {"secondary": 2}, {"boards": 4}])
def test_a_wrong_option_is_named(options):
    with pytest.raises(UsageError, match=next(iter(options))):
        TEAM_SWISS.with_options(options)


def test_baku_gives_match_points(cup):
    event = before_round_one(cup, code="FIDE_TEAM_BAKU")
    paired = pair_round(event, registry.resolve(event))
    assert [card.score for card in paired.position.cards] == [200, 200, 200, 200, 0]


@pytest.mark.article("C.04.7 1.1")
def test_baku_is_refused_with_game_points(cup):
    event = replace(cup, code="FIDE_TEAM_GP_BAKU")
    with pytest.raises(InvalidInputError, match="primary score is match points"):
        pair_round(event, registry.resolve(event))


def test_an_absent_team_keeps_its_number_for_the_initial_colour(cup):
    event = before_round_one(cup, requested_byes=(RequestedBye(1, 1, Result.ZERO_BYE),))
    assert pair_round(event, TEAM_SWISS).boards == [(4, 2), (3, 5)]


@pytest.mark.article("C.04.6 4.1")
def test_the_initial_colour_is_inferred_from_the_team_number(cup):
    absent = {member: cup.by_number[16].cell(1) for member in (1, 2, 3, 7, 8, 9)}
    event = replace(cup.with_cells(1, absent), initial_colour=None)
    # Team 2 is now the first to be paired. It had Black, and its number is even.
    assert TEAM_SWISS.entrants(event).initial_colour is WHITE


def test_a_penalty_in_game_points_counts_in_the_secondary_score(cup):
    view = TEAM_SWISS.entrants(replace(cup, adjustments=(Adjustment(-50, 2, (1,)),)))
    assert [sum(cell.secondary for cell in team.cells) for team in view.players[:2]] == [350, 300]


def test_a_team_round_robin_follows_the_berger_table(cup):
    event = before_round_one(cup, code="FIDE_TEAM_ROUNDROBIN", total_rounds=None)
    system = registry.resolve(event)
    assert (system.name, system.code) == ("team-berger", "BERGER_TEAM_ROUNDROBIN")
    assert pair_round(event, system, 2).boards == [(5, 3), (1, 2), (4, 0)]
