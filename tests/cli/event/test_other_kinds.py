"""Events that are not a plain Swiss: of teams, of two-game matches, and round robins."""

import json
import random
from pathlib import Path

import pytest

from trfkit import read, round_sheet
from trfkit.pairing.round_robin.varma import GROUPS

TEAMS = "North", "South", "East", "West", "Quay"


def results(round):
    return "".join(player.cell(round).result for player in read("open.trf").players)


def scores():
    return [(team.match_points / 100, team.game_points / 100) for team in read("open.trf").teams]


@pytest.fixture
def league(run):
    """Teams of three for two boards: North1 to North3 are numbers 1 to 3, and so on."""

    def new(teams=4, flags="--system team-swiss --rounds 3"):
        rows = [
            f"{t};{t}{n};{2400 - 100 * TEAMS.index(t) - n}"
            for t in TEAMS[:teams]
            for n in (1, 2, 3)
        ]
        entries = "\n".join(["Team;Name;Elo", *rows[3:], *rows[:3]])
        return run(f"new - --boards 2 --initial-colour white {flags}", stdin=entries)

    return new


def test_a_reserve_an_empty_board_and_a_forfeited_match(run, league, cli):
    league()
    run("lineup North North1 North3")
    run("pair")  # North - East, West - South
    assert "board by board" in run("result 1 1-0", 2)
    run("lineup East East2 -")
    run("result 1.1 0-1")
    run("forfeit West")
    assert results(1) == "0Z+" + "++Z" + "Z1Z" + "--Z"
    assert scores() == [(1, 1), (2, 2), (1, 1), (0, 0)]
    event = read("open.trf")
    assert [(each.team, each.players) for each in event.line_ups] == [(3, (8, 0))]
    assert [(each.white, each.winner) for each in event.forfeited_matches] == [(4, "b")]
    assert "West (4) forfeited round 1" in run("status")
    run("correct 2.1 1-0")
    assert (read("open.trf").forfeited_matches, scores()[3]) == ((), (1, 1))
    assert cli("check", "open.trf").code == 0


def test_a_late_card_keeps_the_results_on_their_boards(run, league, play):
    league()
    play()
    assert "order of its list" in run("lineup North North3 North1 --round 1")
    event = read("open.trf")
    assert [event.by_number[no].cell(1)[:3] for no in (3, 1)] == [(7, "w", "1"), (8, "b", "1")]
    assert "round 2" in run("lineup North North2 North3")


@pytest.mark.parametrize(
    ("line", "code", "cause"),
    [
        ("lineup North North1", 2, "2 boards"),
        ("lineup North North1 East1", 2, "no team member is called"),
        ("lineup North North1 North1", 2, "on two boards"),
        ("lineup North - -", 3, "no game"),
        ("bye Nowhere", 2, "no team is called"),
        ("bye North --round 1", 3, "paired already"),
        ("board North South", 3, "single match"),
        ("add Late", 2, "every player has a team"),
        ("remove North1", 3, "has been paired"),
        ("set --system dutch", 2, "an event of teams"),
    ],
)
def test_what_a_team_event_refuses(run, league, line, code, cause):
    league()
    run("pair")
    assert cause in run(line, code)


def test_byes_penalties_and_late_entries_are_the_teams(run, league, play, cli):
    league(5, "--system team-swiss --rounds 3 --match-points 3,1,0")
    run("bye West")
    play()
    run("penalty North 1")
    run("penalty North 0.5 --game-points --reason Late")
    assert "penalty of 0.5 GP in round 1 for North (1): Late." in run("standings")
    assert (scores()[0], scores()[3]) == ((2, 1.5), (1, 1))
    run("add Reserve --team north")
    run("add Harbour1 --team Harbour --new-team")
    run("add Harbour2 --team Harbour")
    run("remove East3")
    run("forbid North South")
    run("withdraw Quay --round 3")
    play(2)
    assert [len(team.members) for team in read("open.trf").teams] == [4, 3, 2, 3, 3, 2]
    assert cli("check", "open.trf").code == 0


@pytest.mark.parametrize("flags", ["--system team-swiss --rounds 4", "--system team-berger"])
def test_any_league_reads_back_and_conforms(run, league, cli, flags):
    lots = random.Random(flags)
    league(5, f"{flags} --seed 1")
    while json.loads(run("status --format json"))["next"] == "pair":
        team = lots.choice(TEAMS)
        run(f"lineup {team} {team}2 {team}3")
        run("pair")
        before = Path("open.trf").read_bytes()
        run("unpair")
        run("pair")
        assert Path("open.trf").read_bytes() == before
        games = round_sheet(read("open.trf")).games
        slips = (f"{g.place} {lots.choice(['1-0', '0-1', '1/2', '+/-', '-/+'])}" for g in games)
        run(f"result {' '.join(slips)}")
        run(f"correct --round 1 1.1 {lots.choice(['1-0', '0-1'])}")
    assert cli("check", "open.trf").code == 0


def test_a_team_that_leaves_a_round_robin_forfeits(run, league, play):
    league(4, "--system team-berger --order rating")
    run("renumber South North East West")
    run("withdraw West")
    play(3)
    assert scores() == [(4, 4), (6, 6), (2, 2), (0, 0)]
    assert len(read("open.trf").forfeited_matches) == 3


def test_a_double_swiss_takes_a_matchs_score_or_its_games(run, start, cli):
    start(9, "--system double-swiss --rounds 3 --round-dates 2026-03-07")
    run("bye Ii --round 2")
    run("pair")  # 1-5, 6-2, 3-7, 8-4
    assert "does not say which game" in run("result 1 1-0", 2)
    run("result 1 2-0 2 0.5-1.5 3.1 1/2 3.2 1-0 Dd win Dd loss")
    assert (results(1), results(2)) == ("11=100=0U", "1=000=11U")
    event = read("open.trf")
    assert (event.total_rounds, len(event.round_dates), event.points()[9]) == (6, 6, 150)
    assert [cell.colour for cell in event.by_number[1].cells] == ["w", "b"]
    assert "Round 1 is complete" in run("status")
    run("withdraw Hh")
    run("add Late --missed half")
    run("pair")
    run("unpair")
    run("pair")
    assert (results(3)[7:9], results(4)[7:9], results(2)[9]) == ("ZH", "ZH", "H")
    run("result 1 1-1 2 +/- 3 0-2 4 1½-½")
    run("correct --round 1 1 0-2")
    run("pair")
    assert cli("check", "open.trf").code == 0


def test_baku_in_a_double_swiss_is_written_down_by_game(run, start, play, cli):
    start(12, "--system double-swiss --rounds 5 --baku")
    play(2)
    spans = [(s.points, s.first_round, s.last_round) for s in read("open.trf").accelerations]
    assert spans == [(200, 1, 4), (100, 5, 6)]
    assert cli("check", "open.trf").code == 0


def test_the_french_accelerations_pair_on(run, start, play, cli):
    start(18, "--rounds 6 --acceleration progressive:6,12")
    play(3)
    run("add Late --rating 2395")
    play()
    assert "cannot change" in run("set --acceleration none", 3)
    assert cli("check", "open.trf").code == 0


def test_lots_are_entered_once_the_round_robin_is_made(run, start):
    start(4, "--system berger")
    assert "leaves out" in run("renumber Dd Aa", 2)
    run("renumber Dd Aa Cc Bb")
    assert [player.name for player in read("open.trf").players] == ["Dd", "Aa", "Cc", "Bb"]
    run("pair")
    assert "final once round 1" in run("renumber Aa Bb Cc Dd", 3)


def test_a_postponed_game_counts_for_nothing_and_holds_up_only_the_report(run, start, play, cli):
    start(4, "--system berger --order list")
    run("pair")
    assert "but for 1 postponed game" in run("result 1 postponed 2 1-0")
    play(2)
    assert read("open.trf").points() == {1: 200, 2: 200, 3: 100, 4: 0}
    assert "no final result" in run("report", 3)
    assert cli("standings", "open.trf").code == cli("check", "open.trf").code == 0
    assert "complete, and was the last" in run("result Aa win --round 1")
    assert read("open.trf").notes == ()


def test_the_varma_draw_is_repeated_by_its_seed(run):
    rows = [
        f"P{n};{fed}"
        for n, fed in enumerate(
            ["SWE", "SWE", "SWE", "NOR", "NOR", "DEN", "FIN", "ISL", "EST", "LAT"]
        )
    ]
    entries = "\n".join(["Name;Fed", *rows])
    for file in "open.trf", "again.trf":
        run("new - --system berger --order varma --seed 5", file=file, stdin=entries)
    assert Path("open.trf").read_bytes() == Path("again.trf").read_bytes()
    for federation in "SWE", "NOR":
        seats = {p.number for p in read("open.trf").players if p.federation == federation}
        assert any(seats <= set(group) for group in GROUPS[10])


def test_an_event_can_be_kept_as_json(run, play):
    run("new - --rounds 2", file="open.json", stdin="Name;Elo\nAa;2000\nBb;1900\nCc;1800\n")
    play(2, file="open.json")
    assert len(json.loads(Path("open.json").read_text())["rounds"]) == 2


def test_a_postponed_game_is_shown_as_that(run, start):
    start(4, "--system berger --order list")
    run("pair")
    assert "Aa postponed Dd" in run("result 1 postponed")
    assert "Aa postponed Dd" in run("pairings")
    assert ">postponed<" in run("pairings --format html")


def test_a_late_entry_does_not_take_the_id_of_another(run):
    players = [{"id": 4, "name": "Aa, A"}, {"id": 3, "name": "Bb, B"}]
    Path("open.json").write_text(json.dumps({"players": players, "total_rounds": 3}))
    run("add Cc", file="open.json")
    ids = [player["id"] for player in json.loads(Path("open.json").read_text())["players"]]
    assert ids[:2] == [4, 3] and len(set(ids)) == 3
