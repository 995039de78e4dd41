"""Norms, against a brute force and against cases worked from B.01."""

import random
from dataclasses import replace

import pytest

from tests.ratings.by_brute_force import TITLES, longest
from tests.ratings.events import event_around
from tests.ratings.test_changes import table
from trfkit import InvalidInputError, Player, norms_of, render
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell, Result
from trfkit.pairing.round_robin.tables import berger

# 7 of 9 against an average of 2380: the least that gives a GM norm.
JUST_ENOUGH = (
    "2500/GM/GER/0.5 2500/GM/ESP/0.5 2500/GM/IND/0.5 2400/IM/GER/0.5 2400/IM/FRA/1 "
    "2300//FRA/1 2300//FRA/1 2300//FRA/1 2220//FRA/1"
)


def norm(event, title="GM", **settings):
    event = event_around(event) if isinstance(event, str) else event
    return next(each for each in norms_of(event, player=1, **settings).norms if each.title == title)


def articles(*event, **settings):
    return [shortfall.article for shortfall in norm(*event, **settings).shortfalls]


def random_games(chance, rounds):
    level, games = chance.choice([2150, 2300, 2450]), []
    for _ in range(rounds):
        rating = 0 if chance.random() < 0.04 else level + chance.randint(-300, 250)
        title = chance.choice(["GM", "GM", "GM", "IM", "WGM", "WIM", "FM", "CM", "", ""])
        flag = chance.choice(["FRA"] * 5 + ["GER"] * 3 + ["ESP", "FID"])
        score = chance.choice(["1"] * 10 + ["0.5"] * 6 + ["0"] * 3 + ["+", "+", "-"])
        games.append(f"{rating}/{title}/{flag}/{score}")
    if chance.random() < 0.15:
        games[chance.randrange(rounds - 1)] = chance.choice("UHZ")
    return games


@pytest.mark.article("B.01 1.4.1", "B.01 1.4.2", "B.01 1.4.3", "B.01 1.4.4", "B.01 1.4.5")
def test_the_search_equals_a_brute_force():
    chance, routes = random.Random(18), set()
    for _ in range(400):
        games = " ".join(random_games(chance, chance.choice([9, 9, 10, 11, 12])))
        exempt = chance.random() < 0.2
        result = norms_of(event_around(games), player=1, exempt="1.4.3c" if exempt else None)
        listed = norms_of(event_around(games), exempt="1.4.3c" if exempt else None).norms
        for found in result.norms:
            length = longest(games, found.title, False) or longest(games, found.title, exempt)
            assert (len(found.tally.games) if found.met else 0) == length, (games, found.title)
            assert found.met != bool(found.shortfalls)
            assert found in listed or not found.met
            routes.add(found.concessions)
    assert len(routes) == 7  # every concession, and every pair of them that can occur


def test_what_is_needed_is_true_for_every_result_of_the_last_round():
    chance, seen = random.Random(19), set()
    for _ in range(300):
        *games, last = random_games(chance, chance.choice([9, 10, 11]))
        start = " ".join([*games, last.rpartition("/")[0]])
        listed = {
            n.title: n for n in norms_of(event_around(f"{start}/*")).norms if n.player.number == 1
        }
        for title in TITLES:
            enough = [s for s in ("0", "0.5", "1") if longest(f"{start}/{s}", title, False)]
            found = listed.get(title)
            if found and found.prospect:
                needs = found.prospect.needs[0].points
            else:
                needs = 0 if found and found.met else None
            assert enough == {0: ["0", "0.5", "1"], 50: ["0.5", "1"], 100: ["1"], None: []}[needs]
            seen.add((needs, bool(found and found.met)))
    assert len(seen) == 5


@pytest.mark.corpus
def test_the_verdicts_of_the_corpus(corpus):
    rows = table(corpus("ratings") / "norms.tsv")
    assert len(rows) == 55
    for row in rows:
        found = norm(row["games"], row["title"], exempt="1.4.3d" if row["exempt"] == "1" else None)
        assert found.met == (row["norm"] == "yes"), row
        if not found.concessions:
            assert (found.tally.average, found.tally.performance) == (
                int(row["ra"]),
                int(row["rp"]),
            )


@pytest.mark.article("B.01 1.4.6", "B.01 1.4.7", "B.01 1.4.8", "B.01 1.4.9")
def test_the_edges_of_the_performance():
    found = norm(JUST_ENOUGH)
    assert (found.met, found.tally.average, found.tally.performance) == (True, 2380, 2600)
    assert norm(JUST_ENOUGH.replace("2220", "2216")).met  # 2379.56
    assert articles(JUST_ENOUGH.replace("2220", "2215")) == ["1.4.8"]
    raised = JUST_ENOUGH.replace("2400/IM/GER", "2420/IM/GER").replace("2220", "0")
    assert norm(raised).met
    assert norm(raised.replace("2300", "0", 1)).tally.average == 2280  # the second counts as 1400


@pytest.mark.article("B.01 1.7")
def test_each_full_point_to_spare_adds_a_game_up_to_13():
    assert [norm(JUST_ENOUGH, title).length for title in ("GM", "IM", "WIM")] == [9, 10, 12]
    assert norm(JUST_ENOUGH.replace("/0.5", "/1"), "WIM").length == 13


def test_a_narrow_miss_is_listed_with_its_reason_and_a_wide_one_is_not():
    def missed(games):
        return [n for n in norms_of(event_around(games)).norms if not n.met]

    (found,) = missed(JUST_ENOUGH.replace("/0.5", "/0", 1))
    assert found.shortfalls == (("1.4.8", "scored 6.5 of 9, and needed 7"),)
    assert missed(JUST_ENOUGH.replace("/0.5", "/0", 2)) == []
    (found,) = missed(JUST_ENOUGH.replace("GM", "IM", 1))
    assert found.shortfalls == (("1.4.5", "met 2 with the title GM, and needed 3"),)


def test_who_is_a_candidate_for_which_title():
    def titles(**player):
        result = norms_of(event_around(JUST_ENOUGH, **player))
        return [n.title for n in result.norms], [found.rule for found in result.findings]

    assert titles() == (["GM", "IM", "WGM", "WIM"], [])
    assert titles(sex="m", title="IM") == (["GM"], [])
    assert titles(sex="", title="WIM") == (["GM", "IM", "WGM"], [])
    assert titles(sex="") == (["GM", "IM"], ["norm-data"])


def test_an_opponent_outside_fide_does_not_count():
    assert articles(JUST_ENOUGH.replace("2220//FRA", "2220//NON")) == ["1.4.1", "1.4.8"]  # 6 of 8


def test_a_championship_takes_fewer_games():
    seven = " ".join(JUST_ENOUGH.split()[:7])
    assert not norm(seven, "IM").met
    assert not norm(seven, "IM", championship="world-cup").met
    assert norm(seven, "IM", championship="team").concessions == ("1.4.1b",)


AT_HOME = JUST_ENOUGH.replace("GER", "FRA")


def test_a_national_exemption_is_for_the_hosts_players():
    assert articles(AT_HOME) == ["1.4.4"]
    assert norm(event_around(AT_HOME, federation="FRA"), exempt="1.4.3a").exemption == "1.4.3a"
    assert not norm(event_around(AT_HOME, federation="BEL"), exempt="1.4.3b").met
    with pytest.raises(InvalidInputError, match="host"):
        norm(AT_HOME, exempt="1.4.3a")


def with_guests(event, count=20, titled=10, flags=("GER", "ESP", "IND")):
    """More players, who draw with each other in pairs in every round."""
    guests = [
        Player(
            100 + index,
            rating=2400,
            cells=(Cell(100 + (index ^ 1), BLACK if index % 2 else WHITE, Result.DRAW),) * 9,
            title="WIM" if index < titled else "FM",
            federation=flags[index % len(flags)],
        )
        for index in range(count)
    ]
    return replace(event, players=(*event.players, *guests), federation="FRA")


@pytest.mark.article("B.01 1.4.3")
def test_the_foreign_players_are_counted_in_every_round():
    event = event_around(AT_HOME)
    assert norm(with_guests(event)).exemption == "1.4.3d"
    for lacking in {"count": 18}, {"titled": 9}, {"flags": ("GER", "ESP", "FID")}:
        assert not norm(with_guests(event, **lacking)).met
    absent, bye = Cell(0, None, Result.ZERO_BYE), Cell(0, None, Result.PAIRING_BYE)
    assert not norm(with_guests(event).with_cells(3, {118: bye, 119: absent})).met
    spare = with_guests(event, 22).with_cells(3, {100: bye, 101: bye, 120: absent, 121: absent})
    assert norm(spare.with_cells(4, {118: absent, 119: absent})).met
    twice = spare.with_cells(4, {118: absent, 119: absent}).with_cells(
        5, {120: absent, 121: absent}
    )
    assert not norm(twice).met


@pytest.mark.article("B.01 1.5.6")
def test_a_swiss_of_forty():
    event = event_around(JUST_ENOUGH)
    sizes = [norms_of(with_guests(event, count)).circumstances.large_swiss for count in (38, 40)]
    assert sizes == [False, True]


@pytest.mark.article("B.01 1.1.2", "B.01 1.1.3", "B.01 1.4.2")
@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"time_code": "5400+29"}, ["1.1.3"]),
        ({"round_dates": ("26/05/01",) * 3 + ("26/05/02", "26/05/03", "26/05/04") * 2}, ["1.1.3"]),
        ({"time_code": "10860", "round_dates": ("26/05/01",) * 2}, ["1.1.2"]),
        ({"code": "FIDE_SCHEVENINGEN"}, ["1.4.2"]),
        ({"time_code": ""}, []),
    ],
)
def test_what_the_file_shows_rules_a_norm_out_and_what_it_lacks_does_not(settings, expected):
    event = event_around(JUST_ENOUGH, **settings)
    assert articles(event) == expected
    assert any("120 minutes" in each for each in norms_of(event).conditions) == (not expected)


def round_robin(games):
    """Player 1 has these games, in the order of the table, and the other games are drawn."""
    around = event_around(games)
    size = len(around.players)
    results = {cell.opponent: cell.result for cell in around.players[0].cells}
    players = tuple(replace(player, cells=()) for player in around.players)
    event = replace(around, players=players, code="BERGER_ROUNDROBIN", total_rounds=size - 1)
    for round in range(1, size):
        cells = {}
        for pair in berger(size, round):
            one, other = sorted(pair)
            own = results[other] if one == 1 else Result.DRAW
            if not around.by_number[other].rating:
                own = Result.WIN if own is not Result.BLANK else own
            theirs = Result({"1": "0", "0": "1"}.get(own, own))
            cells |= {one: Cell(other, WHITE, own), other: Cell(one, BLACK, theirs)}
        event = event.with_cells(round, cells)
    return event


@pytest.mark.article("B.01 1.4.1")
def test_a_round_robin_must_use_all_its_rounds():
    games = f"2300//FRA/0 {JUST_ENOUGH} 2300//GER/0"  # player 1 meets the last opponent first
    late_losses = f"{JUST_ENOUGH} 2300//FRA/0 2300//GER/0"
    assert norm(late_losses).concessions == ("1.4.1e",)
    assert not norm(round_robin(games)).met
    first, *rest = JUST_ENOUGH.split()
    lost_last = round_robin(" ".join([*rest, "2300//FRA/0", "2300//GER/0", first]))
    assert not norm(lost_last).met
    assert not norm(replace(lost_last, code="")).met


@pytest.mark.article("B.01 1.4.2")
def test_a_round_robin_leaves_out_an_unrated_player_who_scores_nothing():
    games = JUST_ENOUGH.replace("2400/IM/GER", "2420/IM/GER").replace("2220", "0")
    assert norm(games).met
    assert articles(round_robin(games)) == ["1.4.1", "1.4.8"]  # 6 of 8


def test_against_an_unrated_player_without_a_point_a_win_may_not_be_enough():
    games = JUST_ENOUGH.replace("2400/IM/GER", "2420/IM/GER").replace("2220//FRA/1", "0//FRA/*")
    result = norms_of(round_robin(games), player=1)
    assert not any(each.met or each.prospect for each in result.norms)  # it would leave 8 games
    assert "1.4.2b" in result.conditions[-1]


def until(event, last):
    players = (replace(player, cells=player.cells[:last]) for player in event.players)
    return replace(event, players=tuple(players))


def test_what_is_needed_in_a_round_robin_is_known_from_the_start():
    event = round_robin(JUST_ENOUGH)
    assert norm(until(event, 0)).prospect.needs == ((700, None),)
    prospect = norm(until(event, 6)).prospect  # 4 of 6 so far
    assert (prospect.games, prospect.needs) == (3, ((300, None),))


def test_what_is_needed_in_a_swiss_depends_on_the_opponents_to_come():
    first = JUST_ENOUGH.replace("2500/GM/IND", "2500/IM/IND").split()[:7]  # 5 of 7, sum 16900
    event = event_around(" ".join(first), total_rounds=9)
    field = [Player(50 + n, "", 2600, (EMPTY,), "GM", federation="ITA") for n in range(2)]
    prospect = norm(replace(event, players=(*event.players, *field))).prospect
    # Averages of 2520, 2475, 2434 and 2380 go with 5.5, 6, 6.5 and 7 points.
    assert prospect.needs == ((150, 2501), (200, 2258))
    assert prospect.mix == ("1 with the title GM",)
    for points, average in prospect.needs:
        for below, met in (0, True), (1, False):
            rest = f"{average - below}/GM/ITA/1 {average - below}//ITA/{(points - 100) / 100:g}"
            assert norm(" ".join([*first, rest])).met == met
    assert norm(event).prospect is None  # nobody is left to meet


def test_a_norm_can_be_certain_before_the_end():
    found = norm(event_around(f"{JUST_ENOUGH} 2600/GM/GER/*", total_rounds=11))
    assert (found.met, found.concessions) == (True, ("1.4.1e",))


@pytest.mark.article("B.01 1.8")
def test_the_forms():
    games = JUST_ENOUGH.replace("2400/IM/GER", "2420/IM/GER").replace("2220", "0")
    result = norms_of(event_around(games, sex="m", title="IM", federation="GER"))
    lines = [" ".join(line.split()) for line in render(result, form="it1").splitlines()]
    for line in (
        "Federations: 4",
        "Opponents of other federations: 4",
        "Opponents of the host: 2",
        "Rated opponents: 8",
        "By title: GM 3, IM 2, WGM 0, WIM 0, FM 0, WFM 0",
        "9 Rival 10 FRA 2200 1",
        "Score required: 7",
    ):
        assert line in lines
    lines = [" ".join(line.split()) for line in render(result, form="it3").splitlines()]
    assert {"Rated 9 4 2 7", "Unrated 1 1 0 1", "IM 3 2 1 2"} <= set(lines)
