from collections import Counter
from random import Random

import pytest

import trfkit
from trfkit.checker.event_check import check
from trfkit.generator.chance import Games
from trfkit.generator.plan import draw_plan
from trfkit.generator.play import generate
from trfkit.generator.run import dialect_for
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.model.acceleration import virtual_points
from trfkit.model.errors import UsageError
from trfkit.model.points import STANDARD
from trfkit.pairing import registry
from trfkit.trf import dumps, loads


def events(number, **settings):
    return [generate(Settings(**settings), 1, index).event for index in range(number)]


def letters(some):
    return Counter(cell.result.value for e in some for p in e.players for cell in p.cells)


@pytest.mark.parametrize("preset", list(Preset))
@pytest.mark.parametrize("system", list(registry._BUILT_IN))
def test_events_of_every_system_are_whole_and_known_again(system, preset):
    settings = Settings(Span(5, 10), system=system, preset=preset)
    for index in range(3):
        event = loads(dumps(generate(settings, 1, index).event, dialect_for(settings)))
        report = check(event)
        assert (report.status, report.system, report.differences) == ("conforms", system, ())
        games = registry.get(system).games_per_round
        assert report.rounds_checked * games == event.total_rounds


@pytest.mark.parametrize("draws", [0, 0.3, 0.9])
@pytest.mark.parametrize(
    ("difference", "expected"),
    [(0, 0.5), (50, 0.57), (100, 0.64), (200, 0.76), (300, 0.85), (400, 0.92)],
)
def test_the_stronger_player_scores_what_the_rating_table_says(difference, expected, draws):
    rng = Random(difference)
    plan = draw_plan(Settings(preset=Preset.PLAIN, draws=draws), rng)
    games = Games(plan, [2000 + difference, 2000], False, rng)
    results = [games.play(1, 2)[0] for _ in range(5000)] + [
        games.play(2, 1)[1] for _ in range(5000)
    ]
    score = sum(STANDARD.table[None][result] for result in results) / 100 / len(results)
    assert score == pytest.approx(expected, abs=0.015)


def test_default_events_have_forfeits_and_both_byes_in_about_one_round_in_fifty():
    seen = letters(events(60))
    assert set(seen) == set("1=0+-UHZ")
    for amount in seen["H"], seen["Z"], seen["+"] + seen["-"]:
        assert amount / seen.total() == pytest.approx(0.02, abs=0.006)


def test_a_round_robin_has_forfeits_and_no_requested_byes():
    assert set(letters(events(10, system="berger", players=Span(10, 10)))) == set("1=0+-")


def test_a_multiple_of_a_round_robins_rounds_asks_for_cycles():
    (event,) = events(1, system="berger", players=Span(4, 4), rounds=Span(6, 6))
    assert Counter(cell.opponent for cell in event.players[0].cells) == {2: 2, 3: 2, 4: 2}


def test_each_rate_brings_its_own_results():
    def seen(**rates):
        return set(letters(events(3, preset=Preset.PLAIN, draws=0, **rates))) - set("10U")

    assert seen() == set()
    assert seen(full_byes=0.2) == {"F"}
    assert seen(unrated_games=0.5) == {"W", "L"}
    assert seen(unusual_results=0.5) == {"="}


@pytest.mark.parametrize(("rate", "step"), [("withdrawals", -1), ("late_entries", 1)])
def test_withdrawals_miss_the_last_rounds_and_late_entries_the_first(rate, step):
    (event,) = events(1, preset=Preset.PLAIN, **{rate: 0.4})
    rows = ["".join(cell.result for cell in p.cells)[::step] for p in event.players]
    assert any("Z" in row for row in rows)
    assert all(row.lstrip("Z") and "Z" not in row.lstrip("Z") for row in rows)


def test_ratings_are_listed_derived_or_drawn():
    def ratings(**settings):
        return [player.rating for player in events(1, **settings)[0].players]

    four = Span(4, 4)
    assert ratings(ratings=(1500, 0, 2100, 1800)) == [2100, 1800, 1500, 0]
    assert ratings(players=four, rating_range=Span(1900, 2000), rating_step=40) == [
        2000,
        1960,
        1920,
        1900,
    ]
    assert set(ratings(rating_range=Span(1700, 1702))) == {1700, 1701, 1702}


def test_baku_is_written_out_and_forbidden_pairs_do_not_meet():
    event = loads(dumps(events(1, baku=True, forbidden_pairs=12)[0], "xx"))
    virtual = {
        (number, round): span.points
        for span in event.accelerations
        for number in range(span.first_number, span.last_number + 1)
        for round in range(span.first_round, span.last_round + 1)
        if span.points
    }
    assert virtual == {(n, r): 100 if r <= 3 else 50 for n in range(1, 11) for r in range(1, 6)}
    assert len(event.forbidden) == 12
    for one, other in (group.numbers for group in event.forbidden):
        assert all(cell.opponent != other for cell in event.by_number[one].cells)


def test_ranges_are_covered_but_never_past_what_a_field_can_play():
    sizes = {
        (len(e.players), e.total_rounds) for e in events(60, players=Span(2, 5), rounds=Span(3, 4))
    }
    assert sizes == {(3, 3), (4, 3), (5, 3), (5, 4)}


def test_an_event_that_gets_stuck_is_drawn_again():
    made = [generate(Settings(Span(6, 6), Span(5, 5)), 1, index) for index in range(20)]
    assert sum(redraws for _, redraws in made) > 0
    assert {event.rounds_paired for event, _ in made} == {5}


def test_settings_that_never_finish_are_given_up():
    hopeless = Settings(Span(4, 4), Span(3, 3), preset=Preset.PLAIN, forbidden_pairs=5)
    with pytest.raises(UsageError, match="ran out of legal pairings"):
        generate(hopeless, 1)


@pytest.mark.parametrize(
    "system", ["dutch", "dutch-2017", "berger", "team-swiss", "team-berger", "double-swiss"]
)
def test_the_fide_preset_gives_reports_that_pass_lint_and_check(system):
    for index in range(1, 9):
        made = trfkit.generate((4, 10), system=system, preset="fide", seed=1, index=index)
        event = trfkit.loads(trfkit.dumps(made))
        assert [f.message for f in trfkit.lint(event).findings if f.severity != "note"] == []
        report = trfkit.check(event)
        assert (report.status, report.standings) == ("conforms", "conforms")


@pytest.mark.parametrize(("system", "boards"), [("dutch", 1), ("team-swiss", 4)])
def test_counts_are_met_exactly(system, boards):
    size = {"boards": boards} if boards > 1 else {}
    counts = {"half_byes": 3, "zero_byes": 2, "full_byes": 1}
    forfeits = {"forfeit_wins": 4, "forfeit_losses": 8}
    for seed in range(5):
        event = trfkit.generate(
            11, 5, system=system, preset="fide", seed=seed, **size, **counts, **forfeits
        )
        results = [cell.result for player in event.players for cell in player.cells]
        assert [results.count(letter) for letter in "HZF"] == [3 * boards, 2 * boards, boards]
        assert [results.count(letter) for letter in "+-"] == [4, 8]


def test_forfeit_wins_and_losses_as_rates():
    event = trfkit.generate(200, 6, preset="plain", seed=1, forfeit_wins=0.1, forfeit_losses=0.3)
    results = [cell.result for player in event.players for cell in player.cells]
    assert [results.count(letter) / 600 for letter in "+-"] == pytest.approx([0.1, 0.3], abs=0.06)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"half_byes": 13}, "room for 12"),
        ({"forfeit_wins": 10}, "has 9 games"),
        ({"forfeit_wins": 2, "forfeit_losses": 3}, "cannot go with"),
        ({"forfeit_wins": 2, "forfeit_losses": 0.5}, "both be counts"),
        ({"forfeit_wins": 2, "forfeits": 0.5}, "set twice"),
        ({"colour": "white"}, "no setting 'colour'"),
    ],
)
def test_settings_that_cannot_be_met_are_refused(settings, words):
    with pytest.raises(trfkit.UsageError, match=words):
        trfkit.generate(6, 3, preset="plain", **settings)


def test_teams_state_both_totals():
    event = trfkit.generate(6, 3, system="team-swiss", preset="plain", seed=1)
    assert sum(team.match_points for team in event.teams) == 9 * 200
    assert sum(team.game_points for team in event.teams) == 9 * 400


@pytest.mark.parametrize("system", ["dutch", "team-swiss"])
@pytest.mark.parametrize(
    ("method", "in_round_1"),
    [("baku:4", [1] * 4), ("soft-haley:6", [1] * 6), ("progressive:4,8", [2] * 4 + [1] * 4)],
)
def test_any_acceleration_is_written_out_and_replays(system, method, in_round_1):
    made = trfkit.generate(16, 7, system=system, acceleration=method, seed=2)
    event = trfkit.loads(trfkit.dumps(made))
    view = registry.resolve(event).entrants(event)
    virtual = virtual_points(view.accelerations).values()
    assert [row[0] // view.scoring.win for row in virtual if row[0]] == in_round_1
    assert trfkit.check(event).status == "conforms"


def test_a_double_swiss_has_two_games_for_each_match():
    made = trfkit.generate(9, 4, system="double-swiss", baku=True, half_byes=2, seed=1)
    event = trfkit.loads(trfkit.dumps(made))
    assert (event.rounds_paired, trfkit.check(event).rounds_checked) == (8, 4)
    assert trfkit.check(event).status == "conforms"
    for player in event.players:
        for first, second in zip(player.cells[::2], player.cells[1::2]):
            assert first.opponent == second.opponent
            assert first.colour is not second.colour if first.opponent else first == second


def test_team_scores_are_listed_in_fides_spelling():
    event = trfkit.generate(6, 3, system="team-swiss", tiebreaks="MP,GP,bh/c1")
    assert event.tiebreaks == ("PTS", "MPvGP", "BH/C1")
