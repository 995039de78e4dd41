"""Correcting a name, a team that is entered by mistake, and match cards as leagues keep them."""

import pytest

from trfkit import read

SQUADS = """Team;Name;Rating
Rooks;Ra;2200
Rooks;Rb;2100
Pawns;Pa;2000
Pawns;Pb;1900
Pawns;Pc;1700
Kings;Ka;1800
Kings;Kb;1700
Kings;Kc;1600
Queens;Qa;1500
Queens;Qb;1400
Elks;Ea;1300
Elks;Eb;1200
"""


@pytest.fixture
def league(run):
    def new(flags="--system team-swiss --rounds 3 --initial-colour white"):
        run(f"new - --boards 2 {flags}", stdin=SQUADS)

    return new


def standings(cli):
    return " ".join(cli("standings", "open.trf").out.split())


@pytest.mark.parametrize("system", ["dutch", "double-swiss"])
def test_the_reason_of_a_penalty_follows_a_new_name(cli, run, start, system):
    start(4, f"--rounds 3 --system {system}")
    for slips in "1 +/- 2 +/-", "1 -/+ 2 -/+":
        run("pair")
        run(f"result {slips}")
    run("penalty Aa 0.5 --reason 'phone rang'")
    run("penalty Bb 0.5 --reason 'came late'")
    run("edit Aa --name 'Ahl, Al'")
    assert "for Ahl, Al (1): phone rang." in standings(cli)
    assert "for Bb (2): came late." in standings(cli)


def test_a_cancelled_full_point_bye_leaves_no_note_under_an_old_name(run, start):
    start()
    run("bye Aa --kind full --round 2")
    run("edit Aa --name 'Ahl, Al'")
    run("return Ahl")
    assert read("open.trf").notes == ()


def test_a_team_is_renamed(cli, run, league):
    league()
    run("pair")
    run("result 1 1,1 2 1,1")
    run("penalty Rooks 1 --reason 'came late'")
    assert "Rooks (1) is now Castles." in run("edit --team rooks --name Castles")
    assert "for Castles (1): came late." in standings(cli)
    assert "The team Rooks is now Castles." in run("history")
    assert "there is a team 'Pawns' already" in run("edit --team Castles --name pawns", code=3)
    assert "the player is missing" in run("edit --team Castles --rating 1500", code=2)


def test_a_team_is_removed_before_round_one(run, league):
    league()
    for line in "lineup Pawns Pa Pc", "lineup Kings Ka Kc", "bye Pawns", "bye Elks --round 2":
        run(line)
    run("forbid Pawns Kings Queens")
    assert "Pawns (2) is removed, with 3 players." in run("remove --team pawns")
    event = read("open.trf")
    assert [(team.number, team.name, team.members) for team in event.teams] == [
        (1, "Rooks", (1, 2)),
        (2, "Kings", (3, 4, 5)),
        (3, "Queens", (6, 7)),
        (4, "Elks", (8, 9)),
    ]
    assert [player.name for player in event.players][2:5] == ["Ka", "Kb", "Kc"]
    assert [(each.team, each.players) for each in event.line_ups] == [(2, (3, 5))]
    assert [(bye.number, bye.round) for bye in event.requested_byes] == [(4, 2)]
    assert [group.numbers for group in event.forbidden] == [(2, 3)]
    run("pair")
    assert "Withdraw the team." in run("remove --team Elks", code=3)


def test_a_round_robin_of_fewer_teams_is_shorter(run, league):
    league("--system team-berger")
    run("remove --team Elks")
    assert read("open.trf").total_rounds == 3


def test_a_team_s_strength_follows_a_removed_player(run, league):
    league()
    run("remove Pa")
    assert read("open.trf").teams[1].strength == 1800


def test_an_individual_event_has_no_team_to_remove(run, start):
    start()
    assert "not a team event" in run("remove --team Aa", code=2)


@pytest.fixture
def card(run, league):
    """Match 1 is Rooks against Kings, with Ra - Ka and Kb - Rb. Gives Ra's and Rb's results."""
    league()
    run("pair")

    def enter(*lines, code=0):
        said = run("result --sheet -", code=code, stdin="\n".join(lines))
        return said if code else [read("open.trf").by_number[n].cell(1).result for n in (1, 2)]

    return enter


@pytest.mark.parametrize(
    "lines",
    [
        ("Match;Board;Home;Result;Away", "1;1;Ra;1-0;Ka", "1;2;Rb;1-0;Kb"),
        ("Match;Board;Home;Result;Away", "1;1;Ka;0-1;Ra", ";2;Kb;0-1;Rb"),
        ("Match;Board;Home team;Away team;Result", "1;1;Rooks;Kings;1-0", "1;2;Rooks;Kings;1-0"),
        ("Match;Board;Result;Remark", "1;1;1-0;on time", ";2;0-1;"),
    ],
)
def test_a_card_has_the_home_side_first(card, lines):
    assert card(*lines) == ["1", "1"]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (("Match;Board;Rooks;Result;Kings", "1;2;Rb;1-0;Kb"), "can be read two ways"),
        (("Match;Board;Home;Result;Away", "1;2;Rb;1-0;Kc"), "enter the line-up first"),
        (("Table;Board;Result", "1;2;+/-"), "Head them Match and Board"),
    ],
)
def test_an_unclear_card_is_refused(card, lines, said):
    assert said in card(*lines, code=3)
