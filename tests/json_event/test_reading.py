"""What a site's event means where it leaves something out, and the doubts about it."""

import pytest

import trfkit

PLAYERS = [
    {"id": "ana", "rating": 2000, "national": [{"federation": "ENG", "rating": 1700}]},
    {"id": "bo", "rating": 1900},
    {"id": "cy", "national": [{"federation": "ENG", "rating": 2400}]},
]
LEAGUE = {
    "system": "team-swiss",
    "board_colours": ["white", "black"],
    "players": [{"id": id} for id in "abcxyz"],
    "teams": [{"id": "A", "players": [*"abc"]}, {"id": "X", "players": [*"xyz"]}],
}


def rules_of(event):
    return [finding.rule for finding in event.source.findings]


@pytest.mark.parametrize(
    ("method", "order", "doubts"),
    [
        ("FIDON", ["cy", "ana", "bo"], []),
        ("NIDOF", ["cy", "bo", "ana"], []),
        ("NRO", ["cy", "ana", "bo"], ["rating-unused"]),
        ("", ["ana", "bo", "cy"], ["rating-unused"]),
        ("NATIONAL", ["ana", "bo", "cy"], ["ranking-method", "rating-unused"]),
    ],
)
def test_players_are_seeded_by_the_rating_that_counts(method, order, doubts):
    data = {"players": PLAYERS, "rating_federation": "ENG", "ranking_method": method}
    event = trfkit.event_from_data(data)
    assert ([player.id for player in event.players], rules_of(event)) == (order, doubts)


def test_a_title_counts_in_any_case():
    players = [{"id": "a", "name": "A"}, {"id": "b", "name": "B", "title": "fm"}]
    assert trfkit.event_from_data({"players": players}).players[0].id == "b"


@pytest.mark.parametrize(
    ("key", "items", "rule"),
    [
        ("adjustments", [{"points": -1, "entrants": ["A"], "round": 4}], "no-such-round"),
        ("forbidden", [{"entrants": [*"AX"], "first_round": 3, "last_round": 1}], "empty-range"),
        (
            "virtual_points",
            [{"points": 1, "first_round": 1, "last_round": 2, "first_no": 2, "last_no": 1}],
            "empty-range",
        ),
        ("requested_byes", [{"entrant": "A", "round": 2, "bye": b} for b in "HZ"], "two-byes"),
        ("line_ups", [{"round": 1, "team": "A", "players": [*"az"]}], "line-up"),
        ("line_ups", [{"round": 1, "team": "A", "players": [*"aa"]}], "line-up"),
        ("line_ups", [{"round": 1, "team": "A", "players": [*"abc"]}], "line-up"),
        ("line_ups", [{"round": 1, "team": "A", "players": [None, "c"]}], None),
    ],
)
def test_what_cannot_be_meant_is_doubted(key, items, rule):
    event = trfkit.event_from_data(LEAGUE | {"total_rounds": 3, key: items})
    assert rules_of(event) == ([rule] if rule else [])
