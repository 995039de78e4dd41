"""Rating changes. The expected figures are FIDE's own, or are worked from the tables of B.02."""

import csv
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

import pytest

from tests.ratings.events import event_around
from tests.standings.events import event_of
from trfkit import Scoring, UsageError, ratings_of


def figures(games, rating, k=None, rating_type=None, **settings):
    event = event_around(games, rating, **settings)
    return ratings_of(event, k=k, rating_type=rating_type).players[0]


def expected(games, rating, **settings):
    return [game.expected for game in figures(games, rating, **settings).rounds]


def warnings(games, rating=2000, **settings):
    return [found.rule for found in ratings_of(event_around(games, rating, **settings)).findings]


def table(path):
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


@pytest.mark.corpus
@pytest.mark.parametrize("further", [0, 150])
def test_fides_published_games(corpus, further):
    rows = table(corpus("ratings") / "games.tsv")
    assert len(rows) == 40
    for _, group in groupby(rows, lambda row: (row["player"], row["fide_event"])):
        games = list(group)
        own, k, start = int(games[0]["rating"]), int(games[0]["k"]), games[0]["start"]
        away = [further * int(g["capped"]) * (1 if int(g["opponent"]) > own else -1) for g in games]
        text = " ".join(f"{int(g['opponent']) + a}/{g['score']}" for g, a in zip(games, away))
        found = figures(text, own, k, start_date=start)
        deltas = [Fraction(game.score - game.expected, 100) for game in found.games]
        assert deltas == [Fraction(game["delta"]) for game in games]
        assert Fraction(found.change, 100) == Fraction(games[0]["event_change"])


@pytest.mark.corpus
def test_fides_published_first_rating(corpus):
    (row,) = table(corpus("ratings") / "first-rating.tsv")
    games = " ".join(map("/".join, zip(row["opponents"].split(), row["scores"].split())))
    assert figures(games, 0, start_date=row["start"]).new_rating == int(row["published_rating"])


@pytest.mark.article("B.02 8.1", "B.02 8.3.2", "B.02 5.1")
def test_only_games_between_rated_players_count_and_always_at_one_half_and_nothing():
    games = "2100/1 1900/0.5 2000/+ U 0/1 2000/W 2000/? 2200/0"
    found = figures(games, 2000, 20, scoring=Scoring.of(300, 100))
    assert [game.round for game in found.games] == [1, 2, 8]
    assert (found.score, found.expected, found.change) == (150, 36 + 64 + 24, 520)
    assert (found.average, found.performance, found.new_rating) == (2067, 2067, 2005)


@pytest.mark.article("B.02 8.3.4")
def test_a_half_is_rounded_away_from_zero():
    assert figures("2190/0", 2000, 10).new_rating == 1997  # -2.50
    assert figures("1810/1", 2000, 10).new_rating == 2003


@pytest.mark.article("B.02 8.3.1")
@pytest.mark.parametrize(
    ("start", "rating", "pace", "scores"),
    [
        ("2025/10/01", 2650, "standard", [94, 98, 96]),
        ("2025/10/01", 2649, "standard", [92, 92, 92]),
        ("2025/09/30", 2650, "standard", [92, 92, 92]),
        ("2024/11/30", 2650, "rapid", [92, 92, 92]),
        ("2024/03/01", 2650, "standard", [92, 92, 92]),
        ("2024/02/29", 2650, "standard", [94, 92, 96]),  # one upgrade, for the widest gap
        ("2021/12/31", 2650, "standard", [92, 92, 92]),
        ("2025/10/01", 2650, "blitz", [92, None, 92]),
    ],
)
def test_the_400_point_rule_by_date(start, rating, pace, scores):
    assert expected("2200/1 2050/1 2150/1", rating, start_date=start, rating_type=pace) == scores


def test_the_weaker_player_always_has_the_cap():
    for start in "2023/01/01", "2026/01/01":
        assert expected("2700/0 2800/0", 2000, start_date=start) == [8, 8]


@pytest.mark.article("B.02 7.3.1")
def test_a_wide_gap_is_not_rated_in_rapid_play():
    rapid = {"time_code": "900+10"}
    assert expected("2601/0 2600/0", 2000, **rapid) == [None, 8]
    assert expected("2601/0", 2002, **rapid) == [8]


@pytest.mark.article("B.02 1.1", "B.02 1.2")
@pytest.mark.parametrize(
    ("code", "start", "rated", "rules"),
    [
        ("5400+30", "2025/01/01", 3, []),
        ("3600+30", "2025/01/01", 2, ["too-fast"]),
        ("3600", "2025/01/01", 1, ["too-fast"]),
        ("3600", "2021/01/01", 0, ["too-fast"]),
        ("2700+30", "2026/05/01", 3, ["needs-approval"]),
        ("20/3600:3600", "2025/01/01", 0, ["not-rated"]),
        ("W300-B240", "2025/01/01", 0, ["not-rated"]),
        ("120+1", "2025/01/01", 0, ["not-rated"]),
        ("", "2025/01/01", 3, ["pace-assumed"]),
    ],
)
def test_the_time_control_decides_game_by_game(code, start, rated, rules):
    games, settings = "1799/1 1800/1 2400/0", {"time_code": code, "start_date": start}
    assert len(figures(games, 1700, **settings).games) == rated
    assert warnings(games, 1700, **settings) == rules
    assert len(figures(games, 1700, rating_type="standard", **settings).games) == 3


@pytest.mark.article("B.02 8.3.3")
@pytest.mark.parametrize(
    ("rating", "title", "born", "k"),
    [
        (2400, "", "2010", 10),
        (2399, "", "1990", 20),
        (2380, "IM", "1990", 10),
        (2299, "", "2008/01/01", 40),
        (2299, "", "2007/12/31", 20),
        (2300, "", "2010", 20),
        (1500, "", "", 20),
    ],
)
def test_k_is_estimated(rating, title, born, k):
    assert figures("2000/1", rating, title=title, born=born).k == (k, "estimated", k)


@pytest.mark.article("B.02 8.3.3")
def test_k_is_cut_for_many_games():
    assert figures("2000/1 " * 39, 2000, 20).k.value == 17
    assert figures("2000/1 " * 35, 2000, 20).k.value == 20


@pytest.mark.article("B.02 8.2", "B.02 7.1.4")
@pytest.mark.parametrize(
    ("games", "start", "first"),
    [
        # (5 x 1660 + 3600) / 7 = 1700, and 3 of 7 is 43%: -50.
        ("1660/1 1660/1 1660/0 1660/0 1660/0 0/1", "2026/05/01", (1650, "")),
        ("1660/1 1660/1 1660/0 1660/0 1660/0", "2023/05/01", (1588, "")),
        ("1660/1 1660/1 1660/1 1660/0.5 1660/0", "2023/05/01", (1700, "")),
        ("2300/1 " * 5, "2026/05/01", (2200, "")),
        ("1800/0.5 " * 3, "2026/05/01", (1800, "2 more games")),
        ("1400/0.5" + " 1400/0" * 4, "2026/05/01", (1284, "a rating of 1400")),
        ("1800/0 " * 5, "2026/05/01", (None, "half a point")),
    ],
)
def test_a_first_rating(games, start, first):
    found = figures(games, 0, start_date=start)
    assert found.first == first
    assert found.new_rating == (None if first[1] else first[0])


@pytest.mark.article("B.02 7.2.1")
def test_a_rating_below_the_floor_is_none():
    assert expected("1399/1 1400/1", 1400) == [None, 50]
    assert expected("1399/1", 1400, start_date="2024/02/29") == [50]
    assert warnings("1399/1") == ["rating-too-low"]


@pytest.mark.article("B.02 6")
def test_a_match_is_rated_until_it_is_won():
    match = event_of("A>B", "B<A", "A>B", "B>A", total_rounds=4)
    assert len(ratings_of(match).players[0].games) == 3
    first, second = match.players
    unrated = replace(match, players=(first, replace(second, rating=0)))
    assert ratings_of(unrated).players[1].games == []


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({"start_date": ""}, ["rules-assumed"]),
        ({"start_date": "03/10/2025"}, ["rules-assumed"]),
        ({"start_date": "2012/05/01"}, ["older-rules"]),
        ({"end_date": "2026/06/01"}, ["long-event"]),
        ({"end_date": "2026/05/30"}, []),
    ],
)
def test_what_is_assumed_is_said(settings, rules):
    assert warnings("2000/1", **settings) == rules


def listing(**tags):
    record = "".join(f"<{tag}>{value}</{tag}>" for tag, value in tags.items())
    player = f"<player><fideid>1001</fideid><name>Hero, Ann</name>{record}</player>"
    return f"<playerslist>\n{player}\n</playerslist>".encode()


def test_k_comes_from_the_list_unless_it_is_given():
    event = event_around("2000/1", 2000)
    source = listing(rating=2010, k=40, rapid_rating=0, rapid_k=0)
    result = ratings_of(event, rating_list=source)
    assert (result.players[0].k, result.players[0].change) == ((40, "list", 40), 2000)
    assert [found.rule for found in result.findings] == ["not-listed", "rating-differs"]
    given = ratings_of(event, rating_list=source, k=20, k_by_player={"Hero": 10})
    assert [each.k.value for each in given.players] == [10, 20]


def test_a_player_whom_the_list_lacks_or_names_otherwise_is_reported():
    source = listing(rating=2000, k=40).replace(b"Hero, Ann", b"Other, Bo")
    result = ratings_of(event_around("2000/1 0/1", 2000), rating_list=source)
    assert {found.rule: found.players for found in result.findings} == {
        "not-listed": (2,),
        "listed-under-other-name": (1,),
    }


def test_a_standard_rating_stands_in_for_a_missing_rapid_one():
    source = listing(rating=2100, k=20, rapid_rating=0, rapid_k=0, birthday=2012)
    result = ratings_of(event_around("2000/1", 0, time_code="900+10"), rating_list=source)
    assert [(each.rating, each.change) for each in result.players] == [(2100, 1440), (2000, -720)]


@pytest.mark.parametrize("settings", [{"k": 0}, {"k": 2.5}, {"rating_type": "x"}, {"player": 9}])
def test_refusals(settings):
    with pytest.raises(UsageError):
        ratings_of(event_around("2000/1"), **settings)


def test_a_time_control_that_only_names_its_pace_is_taken_at_its_word():
    event = event_around("2200/1", 2700, start_date="2026/01/10")
    result = ratings_of(replace(event, time_code="", time_control="Rapid"))
    assert result.rules.pace == "rapid"
    assert result.players[0].expected == 92  # in standard play, 500 points would give 96
    assert "rapid play is assumed" in result.findings[0].message
