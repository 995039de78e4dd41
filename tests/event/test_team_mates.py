import pytest

from trfkit.api.sheets import read_entries
from trfkit.event.roster import add_player, edit_player, remove_player
from trfkit.event.team_mates import team_names
from trfkit.model.errors import InvalidInputError
from trfkit.sheets.entry import Entry
from trfkit.standings.ranking import standings
from trfkit.trf import read

ENTRIES = """Name;Rating;Club
Dahl;1700;Unattached
Cole;1800;rook c.c.
Berg;1900;unattached
Aho;2000;Rook CC
"""


@pytest.fixture
def new(cli, tmp_path):
    def run(*flags):
        file = tmp_path / "cup.trf"
        done = cli("event", "new", file, "-", "--rounds", 2, *flags, stdin=ENTRIES)
        assert cli("event", "pair", file).code == 0
        return read(file), " ".join(done.err.split())

    return run


@pytest.mark.parametrize(
    ("flags", "opponent", "said"),
    [
        (["--system", "us-chess"], 4, "Team-mates are from 'Club'"),
        (["--system", "us-chess", "--option", "team-mates=ignore"], 3, "Ratings are from"),
        ([], 3, "Ratings are from"),
    ],
)
def test_only_us_chess_keeps_a_club_apart(new, flags, opponent, said):
    event, remarks = new(*flags)
    assert event.by_number[1].cell(1).opponent == opponent
    assert said in remarks and not event.is_team_event


def test_teams_follow_their_players(new):
    event = new("--system", "us-chess")[0]
    assert team_names(event) == {1: "Rook CC", 3: "Rook CC"}
    event = add_player(event, Entry("Ek", 1950, team="ROOK CC"))[0]
    event = add_player(event, Entry("Fox", 2100, team="Pawn"))[0]
    assert team_names(event) == {1: "Pawn", 2: "Rook CC", 3: "Rook CC", 5: "Rook CC"}
    event = edit_player(remove_player(event, 1), 4, {"team": ""})[0]
    assert [(team.name, team.members) for team in event.teams] == [("Rook CC", (1, 2))]


def test_the_standings_name_us_chess_tiebreaks_plainly(new):
    listed = standings(new("--system", "us-chess")[0]).tiebreaks
    assert [each.text for each in listed] == ["PTS", "MMED", "SOLK", "CUM", "OCUM"]


def test_a_team_that_would_change_nothing_is_refused(start):
    with pytest.raises(InvalidInputError, match="no account of teams"):
        edit_player(start(), 1, {"team": "Rook"})


def test_a_team_comes_before_a_club(tmp_path):
    (file := tmp_path / "list.csv").write_text("Club,Name,Team,School\nRook,Aho,,North\n")
    assert read_entries(file, system="us-chess").entries == (
        Entry("Aho", team="North", club="Rook"),
    )
    assert read_entries(file).entries == (Entry("Aho", club="Rook"),)
