"""The directions beside the pairer, through functions that stand in for programs."""

import re
from dataclasses import replace

import pytest

import trfkit
from trfkit.api.conform import conform
from trfkit.conformance.answers import read_ranking
from trfkit.conformance.ranking import verdict_on_ranking
from trfkit.conformance.tally import Totals

SMALL = {"players": (10, 14), "rounds": 5, "seed": 1, "criteria": False}


def ranker(misread=lambda listed: listed, values=True):
    def answer(request):
        event = trfkit.loads(request["trf"])
        assert not any(player.rank for player in event.players)
        table = trfkit.standings_of(event, [misread(each) for each in event.tiebreaks])
        rows = [(row.entrant.number, row.rank, *row.values[: 99 * values]) for row in table.rows]
        return {"standings": [[v if v is None else f"{float(v):g}" for v in row] for row in rows]}

    return answer


@pytest.mark.parametrize("system", ["dutch", "berger", "team-swiss", "double-swiss"])
@pytest.mark.parametrize("values", [True, False])
def test_right_standings_pass(system, values):
    done = conform(
        ranker(values=values), direction="standings", system=system, players=6, events=8, seed=1
    )
    assert (done.groups, done.verdict) == ((), "undecided")
    assert done.tally.articles


@pytest.mark.parametrize("values", [True, False])
def test_a_wrong_buchholz_cut_is_named_and_shrunk(values):
    wrong = ranker(lambda each: each.replace("BH/C1", "BH/C2"), values)
    done = conform(wrong, direction="standings", tiebreaks="WIN,BH/C1,SB", events=10, **SMALL)
    (group,) = done.groups
    case = group.shrunk
    assert (group.cause, case.verdict.rule) == ("it gets BH/Cn wrong", "BH/C1")
    assert trfkit.loads(case.content).tiebreaks == ("PTS", "BH/C1")
    assert case.size <= (5, 3) and any(", cut" in line for line in case.sums)


def test_a_team_event_is_shrunk_to_a_smaller_one():
    wrong = ranker(lambda each: each.replace("EMGSB", "EGMSB"))
    settings = {"system": "team-swiss", "tiebreaks": "EDE,EMGSB", "boards": 2}
    (group,) = conform(wrong, direction="standings", events=1, **settings, **SMALL).groups
    assert (group.rule, group.shrunk.entrants <= 4) == ("EMGSB", True)


def test_a_known_reading_is_classed_as_one_and_fails_nobody():
    def against_a_draw(request):
        event = trfkit.loads(request["trf"])
        points = {no: total / 100 for no, total in event.points().items()}  # STD is then the score
        rank = {no: 1 + sum(other > points[no] for other in points.values()) for no in points}
        return {"standings": [[no, rank[no], points[no]] for no in points]}

    settings = {"preset": "plain", "tiebreaks": "STD", "unusual_results": 0.3, "events": 3}
    done = conform(against_a_draw, direction="standings", **settings, **SMALL)
    assert [(g.fide_class, g.rule, g.count) for g in done.groups] == [
        ("reading", "std-against-a-draw", 3)
    ]
    assert (done.conforms, done.discrepancies) == (True, 0)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([[1, 1]], "0 lines for #2"),
        ([[1, 1], [2, 2], [3, 3]], "#3, which the event lacks"),
        ([[1, 1, 1, 1, 1], [2, 2, 0, 0, 0]], "a value for each of PTS, WIN"),
        ([[1, "first"]], "not a starting number, a rank"),
        ("no", "wrong shape"),
    ],
)
def test_what_is_no_ranking_is_nonsense(rows, words):
    settings = {"players": 2, "tiebreaks": "WIN", "events": 1, "shrink_calls": 0}
    (group,) = conform(lambda _: {"standings": rows}, direction="standings", **settings).groups
    assert (group.rule, words in group.smallest.verdict.message) == ("nonsense", True)


def checker(request):
    return {"accepted": trfkit.check(trfkit.loads(request["trf"])).status == "conforms"}


@pytest.mark.parametrize("system", ["dutch", "team-swiss", "berger", "double-swiss"])
def test_a_right_checker_catches_every_planted_fault(system):
    done = conform(checker, direction="checker", system=system, preset="fide", players=6, events=4)
    assert (done.groups, done.tally.totals["checker"].planted) == ((), 4)


def test_a_checker_that_accepts_everything_is_caught_and_shrunk():
    done = conform(
        lambda _: {"accepted": True}, direction="checker", preset="fide", events=8, **SMALL
    )
    (group,) = done.groups
    missed = {group.rule, *(rule for _, rule, _ in group.merged)}
    assert missed == {"reversed-colours", "exchanged-opponents", "rematch", "wrong-rank"}
    assert group.shrunk.size <= (4, 2)
    assert trfkit.check(trfkit.loads(group.shrunk.content)).status == "differs"


def test_a_checker_that_rejects_everything_raises_false_alarms():
    (group,) = conform(lambda _: {"accepted": False}, direction="checker", events=2, **SMALL).groups
    assert (group.rule, group.count, group.shrunk.size) == ("false-alarm", 2, (2, 1))


def test_a_checker_that_ranks_by_another_reading_raises_no_false_alarm():
    worth = {"1": 1, "=": 0.5, "0": 0}

    def checker(request):
        """STD against a draw is the points, where every game is played."""
        players = trfkit.loads(request["trf"]).players
        points = {p.number: sum(worth[cell.result] for cell in p.cells) for p in players}
        ahead = {no: sum(other > own for other in points.values()) for no, own in points.items()}
        return {"accepted": all(p.rank == ahead[p.number] + 1 for p in players)}

    settings = {"preset": "plain", "tiebreaks": ["STD"], "unusual_results": 0.5, "players": 10}
    done = conform(checker, direction="checker", events=4, rounds=3, seed=1, **settings)
    found = {group.rule: group.kind for group in done.groups}
    assert found["std-against-a-draw"] == "reading" and "false-alarm" not in found


@pytest.mark.parametrize("system", ["dutch", "team-swiss"])
def test_a_file_in_other_words_has_lost_nothing(system):
    def rewriter(request):
        event = trfkit.loads(request["trf"])
        return {"trf": trfkit.dumps(replace(event, program="other"), "gacrux").decode()}

    assert conform(rewriter, direction="files", system=system, events=12, **SMALL).groups == ()


@pytest.mark.parametrize(
    ("pattern", "stand_in", "verdict"),
    [
        (r"(?m)^260.*\n", "", ("lost", "260")),
        (r"(?m)^132.*\n", "", ("lost", "132")),
        ("Nowhere", "Somewhere", ("changed", "022")),
        ("/01/01", "/00/00", ("changed", "001-birth-dates")),
        (" w 1", " b 1", ("input", "invalid-file")),
    ],
)
def test_what_a_writer_loses_or_changes_is_named_and_shrunk(pattern, stand_in, verdict):
    def rewriter(request):
        return {"trf": re.sub(pattern, stand_in, request["trf"])}

    (group,) = conform(rewriter, direction="files", events=2, **SMALL).groups
    assert (group.kind, group.rule, group.count) == (*verdict, 2)
    assert group.shrunk.size <= (4, 1)


def generator(change):
    def answer(request):
        event = trfkit.generate(request["players"], request["rounds"], tiebreaks="BH", seed=1)
        return {
            "trf": trfkit.dumps(replace(event, players=tuple(map(change, event.players)))).decode()
        }

    return answer


def test_a_rank_column_without_standings_counts_once():
    numbered = generator(lambda player: replace(player, rank=player.number))
    done = conform(numbered, direction="generator", events=4, **SMALL)
    assert [(g.fide_class, g.rule, g.count) for g in done.groups] == [("input", "rank-column", 1)]
    assert done.tally.totals["generator"].rounds == 20
    assert "could not be compared in 4 events" in trfkit.render(done)


def test_one_fault_is_one_group():
    def forfeits_as_games(request):
        text = re.sub(r"(?<=\d [wb] )[+-]", lambda s: "1" if s[0] == "+" else "0", request["trf"])
        return {"pairs": trfkit.pair(trfkit.loads(text)).boards}

    done = conform(forfeits_as_games, preset="plain", forfeits=0.2, events=8, **SMALL)
    (group,) = done.groups
    assert group.cause == "it mishandles forfeits"
    assert len(group.merged) >= 2 and group.count == len(group.places) == done.discrepancies


def test_an_engine_of_another_edition_is_told_so():
    def older(request):
        return {"pairs": trfkit.pair(trfkit.loads(request["trf"]), "dutch-2017").boards}

    (group,) = conform(older, events=12, shrink_calls=0, **SMALL).groups
    assert group.cause == "it pairs as dutch-2017 does" and group.merged


def test_a_run_stops_early_if_every_call_fails():
    done = conform(lambda request: 1 / 0, events=50_000, shrink_calls=0, **SMALL)
    assert (done.tally.done, done.verdict) == (3, "fail")
    assert [finding.rule for finding in done.findings] == ["stopped-early"]
    assert "ZeroDivisionError" in done.groups[0].smallest.stderr


@pytest.mark.parametrize(
    ("events", "discrepancies", "verdict"),
    [
        (1, 3, "fail"),
        (100, 0, "undecided"),
        (4_999, 1, "fail"),
        (49_999, 0, "undecided"),
        (50_000, 10, "pass"),
        (50_000, 11, "fail"),
        (100_000, 20, "pass"),
    ],
)
def test_the_verdict_judges_the_rate_and_passes_nobody_on_a_short_run(
    events, discrepancies, verdict
):
    assert Totals(events, discrepancies=discrepancies).verdict == verdict


@pytest.mark.parametrize(
    "reading",
    [
        "std-against-a-draw",
        "byes-after-fore-buchholz",
        "board-count-always",
        "boards-of-own-matches",
        "boards-of-own-matches.forfeited",
    ],
)
def test_what_gacrux_prints_is_explained_by_its_reading(fixtures, reading):
    file = fixtures / "conform/readings" / f"{reading}.trf"
    reading = reading.partition(".")[0]
    ranking = read_ranking(file.with_suffix(".txt").read_text())
    table = trfkit.standings_of(trfkit.read(file))
    verdict = verdict_on_ranking(ranking, table)
    assert (verdict.kind, verdict.rule) == ("reading", reading)
    upside_down = [row._replace(rank=len(ranking) + 1 - row.rank) for row in ranking]
    assert verdict_on_ranking(upside_down, table).kind == "standings"
