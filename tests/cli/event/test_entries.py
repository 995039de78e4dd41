"""The entry list as it is kept: sections, byes, clubs and national ratings."""

from pathlib import Path

import pytest

from trfkit import new_event, pair, read, read_entries

RATED = "Name;Elo;DWZ\nAa;2000;1700\nBb;;1950\nCc;1900;2100\nDd;1800;\n"
SHEET = """Name;Elo;Section;Club;Fed;Byes
Berg, Anna;2300;Open;North;SWE;
Berg, Erik;2200;Open;South;SWE;2
Ek, Jo;2100;open;North;NOR;
Li, Wei;2000;Open;South;DEN;
Wu, Tao;1700;../U1800;North;NOR;1, 9
Holm, Pia;1600;../U1800;;SWE;3
Dahl, Bo;1500;../U1800;;SWE;
"""


def names(file="open.trf"):
    return [player.name for player in read(file).players]


@pytest.mark.parametrize(
    ("method", "order"),
    [
        ("FIDE", "Aa Cc Dd Bb"),
        ("NRO", "Cc Bb Aa Dd"),
        ("FIDON", "Aa Bb Cc Dd"),
        ("NIDOF", "Cc Bb Dd Aa"),
        ("HBFN", "Cc Aa Bb Dd"),
        ("LBFN", "Bb Cc Dd Aa"),
    ],
)
def test_seeding_by_each_method_of_record_172(run, method, order):
    said = run(f"new - --rounds 3 --ranking-method {method}", stdin=RATED)
    assert names() == order.split()
    assert ("seeded as unrated" in said) is (method in ("FIDE", "NRO"))
    event = read("open.trf")
    assert (event.rating_federation, event.ranking_method) == ("GER", method)
    ratings = {p.name: (p.rating, [each.rating for each in p.national]) for p in event.players}
    assert (ratings["Bb"], ratings["Cc"]) == ((0, [1950]), (1900, [2100]))


def test_a_national_rating_counts_where_there_is_no_other(run):
    run("new - --rounds 3", stdin=RATED)
    assert "rated 1850, is number 4" in run("add Ee --national-rating 1850")
    run("edit Bb --national-rating 1000")
    assert names() == ["Aa", "Cc", "Ee", "Dd", "Bb"]
    run("set --ranking-method nidof")
    assert names() == ["Cc", "Ee", "Dd", "Aa", "Bb"]


def test_whose_the_national_ratings_are_is_asked_for_if_nothing_tells(run):
    assert "--rating-federation" in run("new - --rounds 1", stdin="Name;Grade\nAa;1500\nBb;1400\n")
    run("set --federation SCO")
    event = read("open.trf")
    assert (event.rating_federation, event.players[0].national[0].federation) == ("SCO", "SCO")


def test_us_chess_pairs_by_its_own_ratings(run):
    run("new - --rounds 2 --system us-chess", stdin="Name;USCF\nAa;900\nBb;1400\n")
    assert [card.rating for card in pair(read("open.trf")).position.cards] == [1400, 900]


def test_a_file_for_each_section(run):
    said = run("new - --rounds 3 --sections --name Spring --first-board 11", stdin=SHEET)
    assert sorted(path.name for path in Path().glob("*.trf")) == ["open-open.trf", "open-u1800.trf"]
    assert "the bye of Wu, Tao in round 9 is not entered" in said
    top, other = read("open-open.trf"), read("open-u1800.trf")
    assert (top.name, len(top.players), top.first_board, other.first_board) == (
        "Spring Open",
        4,
        11,
        13,
    )
    assert [(bye.round, bye.number) for bye in other.requested_byes] == [(1, 1), (3, 2)]
    run("pair", file="open-u1800.trf")
    assert "Its boards are 13 to 13" in run("result 1 1-0", 2, file="open-u1800.trf")
    run("result 13 1-0", file="open-u1800.trf")


def test_one_section_or_all_in_one(run):
    run("new - --rounds 3 --section u1800 --first-board 41", stdin=SHEET)
    assert (len(names()), read("open.trf").first_board) == (3, 41)
    assert "--sections" in run("new - --rounds 3", file="all.trf", stdin=SHEET)
    assert "list has: Open" in run(
        "new - --rounds 3 --section Major", 2, file="no.trf", stdin=SHEET
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Late;1400;;;;", "no section is given for Late"), ("Late;1400;U1500;;;", "section U1500:")],
)
def test_if_one_section_is_refused_no_file_is_made(run, row, cause):
    assert cause in run("new - --rounds 3 --sections", 3, stdin=SHEET + row)
    assert not list(Path().glob("*.trf"))


def test_a_player_moves_with_club_and_byes(run, play):
    run("new - --rounds 3 --sections", stdin=SHEET)
    run("move Erik open-u1800.trf", file="open-open.trf")
    event = read("open-u1800.trf")
    assert (event.players[0].name, event.players[0].club) == ("Berg, Erik", "South")
    assert (2, 1) in [(bye.round, bye.number) for bye in event.requested_byes]
    assert "Berg, Erik" not in names("open-open.trf")
    play(file="open-open.trf")
    assert "withdrawn" in run("move Ek open-u1800.trf", file="open-open.trf")
    assert "Ek, Jo" in set(names("open-open.trf")) & set(names("open-u1800.trf"))
    run("move Li open-open.trf", 2, file="open-open.trf")
    run("move Li missing.trf", 5, file="open-open.trf")


@pytest.mark.parametrize(
    ("flags", "groups"),
    [
        ("--club north", [(1, 3, 5)]),
        ("--family Berg", [(1, 2)]),
        ("--federation NOR", [(3, 5)]),
        ("--same club", [(1, 3, 5), (2, 4)]),
    ],
)
def test_a_club_a_family_or_a_federation_is_kept_apart(run, flags, groups):
    run("new - --rounds 3", stdin=SHEET)
    run(f"forbid {flags}")
    assert [group.numbers for group in read("open.trf").forbidden] == groups
    run(f"forbid {flags} --lift")
    assert read("open.trf").forbidden == ()


def test_a_penalty_and_a_bonus_count_and_leave_the_games(run, start, play, cli):
    start(4, "--rounds 3")
    play()
    assert "The score is now 0.5" in run("penalty Aa 0.5 --reason 'Telephone rang'")
    run("bonus Dd 1/2")
    event = read("open.trf")
    assert (event.points(), event.by_number[1].cell(1).result) == (
        {1: 50, 2: 100, 3: 0, 4: 50},
        "1",
    )
    assert event.notes == ("Round 1, -0.5 for Aa: Telephone rang",)
    assert "penalty" in cli("standings", "open.trf").out
    run("penalty Aa 0.25", 2)


def test_the_start_list_as_a_page_has_no_birth_dates(run):
    run("new - --rounds 1", stdin="Name;Elo;Born\n<b>Aa;2000;1987\nBb;1900;1988\n")
    run("players --out players.html")
    page = Path("players.html").read_text()
    assert "&lt;b&gt;Aa" in page and "1987" not in page


def test_sections_that_differ_only_by_a_sign_stay_apart(run):
    run(
        "new - --rounds 1 --sections",
        stdin="Name;Section\nAa;1600+\nBb;1600+\nCc;<1600\nDd;<1600\n",
    )
    assert (names("open-1600-plus.trf"), names("open-under-1600.trf")) == (
        ["Aa", "Bb"],
        ["Cc", "Dd"],
    )


def test_the_library_takes_a_whole_entry_list_as_the_command_does(run):
    run("new - --rounds 3 --rating-column DWZ", stdin=RATED)
    made = new_event(read_entries(RATED.encode(), rating_column="DWZ"), rounds=3)
    assert (made.rating_federation, made.ranking_method) == ("GER", "NRO")
    assert [player.name for player in made.players] == names() == ["Cc", "Bb", "Aa", "Dd"]


def test_the_unrated_are_numbered_by_name_whatever_their_letters(run):
    run("new - --rounds 1", stdin="Name\nZorn\nØdegård\nMaier\nŁada\n")
    assert names() == ["Łada", "Maier", "Ødegård", "Zorn"]


def test_a_late_entry_is_not_silently_left_out_of_a_club_that_is_kept_apart(run):
    entries = "Name;Rating;Club\nAa;2400;North\nBb;2300;North\nCc;2200;South\nDd;2100;East"
    run("new - --rounds 2", stdin=entries)
    run("forbid --club North")
    assert "kept apart" not in run("add Ee --club South")
    said = run("add Ff --club north")
    assert "kept apart, but Ff is not" in said and "--club" in said
    assert "but Dd is not" in run("edit Dd --club North")
    run("forbid --club North")
    assert "kept apart" not in run("edit Ff --name Fg")


def test_a_withdrawal_is_marked_while_the_next_round_is_played(run, start, play, cli):
    start()
    play()
    run("withdraw Hh")
    assert "Hh (8): withdrawn from round 2." in run("history")
    run("pair")
    assert "Withdrawn: Hh (8) from round 2." in run("players")
    assert run("players --format html").count("withdrawn from round 2") == 1
    assert "w Withdrawn." in run("standings")


def test_the_reason_of_a_penalty_is_in_its_footnote(run, start, play):
    start()
    play()
    run("penalty Aa 1 --reason 'Telephone rang.'")
    run("penalty Aa 1.5")
    said = run("standings")
    assert "penalty of 1 in round 1 for Aa (1): Telephone rang. p" in said
    assert "penalty of 1.5 in round 1 for Aa (1)." in said
    assert "Round 1, -1.5 for Aa (1) is taken back." in run("undo")


def test_dubov_warns_once_of_a_corrected_rating(run, start, play):
    start(10, "--rounds 5 --system dubov")
    play(3)
    assert run("edit Jj --rating 2500").count("would have been paired otherwise") == 1
    assert read("open.trf").by_number[1].name == "Jj"
