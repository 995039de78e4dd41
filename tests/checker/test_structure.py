"""Events without pairing rules, and a file for each code of FIDE's table."""

from dataclasses import replace
from itertools import product

import pytest

from tests.explain.facts import event_of
from trfkit import check, dumps, generate, loads
from trfkit.model.declaration import Declaration
from trfkit.model.team import Team
from trfkit.pairing import registry

ROUND_ROBIN = "1>4 2=3", "4>3 1=2", "2>4 3=1"
SCHEVENINGEN = "1>4 5=2 3<6", "5>1 2=6 4<3", "1=6 4>2 3>5"
SIDES = Team(1, "North", (1, 2, 3)), Team(2, "South", (4, 5, 6))
THREE_TEAMS = Team(1, "A", (1, 2)), Team(2, "B", (3, 4)), Team(3, "C", (5, 6))


def breaches(size, rounds, code, **settings):
    report = check(event_of(size, *rounds, code=code, **{"total_rounds": None} | settings))
    assert (report.status, report.exit_code) == ("unchecked", 0)
    return {(warning.rule, warning.players) for warning in report.warnings}


@pytest.mark.parametrize("teams", [SIDES, ()])
def test_a_scheveningen_with_its_sides_stated_or_not(teams):
    assert not breaches(6, SCHEVENINGEN, "FIDE_SCHEVENINGEN", teams=teams)
    assert not breaches(6, SCHEVENINGEN[:2], "FIDE_SCHEVENINGEN", teams=teams)
    assert not breaches(6, SCHEVENINGEN * 2, "FIDE_DOUBLESCHEVENINGEN", teams=teams)
    wrong = *SCHEVENINGEN, *SCHEVENINGEN[:2], "1=2 4>6 3>5"
    assert breaches(6, wrong, "FIDE_SCHEVENINGEN_G2", teams=teams) == {
        ("same-side", (1, 2)),
        ("same-side", (4, 6)),
        ("meetings", (1, 6)),
        ("meetings", (2, 4)),
    }


def test_a_scheveningen_has_as_many_cycles_as_its_code_says():
    assert len(breaches(6, SCHEVENINGEN * 2, "FIDE_SCHEVENINGEN_G1")) == 9
    assert not breaches(6, SCHEVENINGEN * 2, "CUSTOM_SCHEVENINGEN")


def test_team_mates_do_not_meet_in_a_schiller():
    assert not breaches(6, ["1>3 2>5 4>6"], "FIDE_SCHILLER_3X2", teams=THREE_TEAMS)
    found = breaches(6, ["1>2 3>5 4>6"], "FIDE_SCHILLER_3X2", teams=THREE_TEAMS)
    assert found == {("team-mates", (1, 2))}


def test_everyone_meets_equally_often_in_a_custom_round_robin():
    for rounds in ROUND_ROBIN, ROUND_ROBIN * 2, ROUND_ROBIN[:2], (*ROUND_ROBIN, ROUND_ROBIN[0]):
        assert not breaches(4, rounds, "CUSTOM_ROUNDROBIN")
    found = breaches(4, [*ROUND_ROBIN[:2], ROUND_ROBIN[0]], "CUSTOM_ROUNDROBIN")
    assert {pair for _, pair in found} >= {(1, 3), (2, 4)}
    assert breaches(4, ROUND_ROBIN[:1] * 2, "CUSTOM_ROUNDROBIN", total_rounds=3)


@pytest.mark.parametrize(
    ("code", "rounds", "words"),
    [
        ("CUSTOM_ROUNDROBIN", ROUND_ROBIN, "verified only that everyone meets everyone once"),
        ("CUSTOM_SWISS", ROUND_ROBIN[:1] * 2, "nobody has a second bye: not so"),
        ("CUSTOM_KNOCKOUT", ROUND_ROBIN[:1] * 2, "only forbidden pairs were looked for"),
        ("FIDE_SCHILLER", ROUND_ROBIN, "only forbidden pairs were looked for"),
    ],
)
def test_the_report_says_what_could_be_verified(code, rounds, words):
    why, what = check(event_of(4, *rounds, code=code, total_rounds=3)).problems
    assert why.message.startswith(f"{code} is a")
    assert what.message.endswith(words)


def _with_baku(*codes):
    return [code + baku for code in codes for baku in ("", "_BAKU")]


_TEAM_SWISS = [
    f"FIDE_TEAM{kind}{scores}"
    for kind, scores in product(("", "_TYPEA", "_TYPEB"), ("_MP_GP", "_GP_MP", "_MP", "_GP"))
]
_ROUND_ROBINS = list(product(("BERGER", "FIDE"), ("ROUNDROBIN", "DOUBLEROUNDROBIN")))
WITH_RULES = {
    **dict.fromkeys(_with_baku("FIDE_DUTCH", "FIDE_DUTCH_2026"), "dutch-2026"),
    **dict.fromkeys(_with_baku("FIDE_DUTCH_2017"), "dutch-2017"),
    **dict.fromkeys(_with_baku("FIDE_DUBOV"), "dubov"),
    **dict.fromkeys(_with_baku("FIDE_BURSTEIN"), "burstein"),
    **dict.fromkeys(_with_baku("FIDE_DOUBLESWISS"), "double-swiss"),
    **dict.fromkeys([*_with_baku("FIDE_TEAM"), *_TEAM_SWISS], "team-swiss"),
    **{
        f"{code}_BAKU": "team-swiss"
        for code in _TEAM_SWISS
        if "_MP" in code and "_GP_MP" not in code
    },
    **{f"{source}_{kind}": "berger" for source, kind in _ROUND_ROBINS},
    **{f"{source}_TEAM_{kind}": "team-berger" for source, kind in _ROUND_ROBINS},
}
# The rounds of an event that is in order, those of one that is not, and the teams.
WITH_STRUCTURE = {
    **dict.fromkeys(
        ["FIDE_SCHEVENINGEN", "CUSTOM_SCHEVENINGEN"],
        (SCHEVENINGEN, (*SCHEVENINGEN[:2], SCHEVENINGEN[0]), SIDES),
    ),
    "FIDE_DOUBLESCHEVENINGEN": (SCHEVENINGEN * 2, SCHEVENINGEN[:2] * 3, SIDES),
    **dict.fromkeys(
        ["FIDE_SCHILLER", "CUSTOM_SCHILLER"], (["1>3 2>5 4>6"], ["1>2 3>5 4>6"], THREE_TEAMS)
    ),
    "CUSTOM_SWISS": (SCHEVENINGEN, SCHEVENINGEN[:1] * 2, ()),
    "CUSTOM_DOUBLESWISS": (SCHEVENINGEN[:1] * 2, SCHEVENINGEN[:1] * 4, ()),
    "CUSTOM_ROUNDROBIN": (SCHEVENINGEN, SCHEVENINGEN[:1] * 2, ()),
}
CUSTOM_TEAM = [f"CUSTOM_TEAM_{kind}" for kind in ("SWISS", "SWISS_MP", "SWISS_GP", "ROUNDROBIN")]
KNOCKOUTS = ["CUSTOM_KNOCKOUT", "CUSTOM_TEAM_KNOCKOUT"]


def as_a_file(event):
    return loads(dumps(event, "trf26"))


def by_the_rules(code, name):
    """An event that is paired as the code says. Only the code tells how."""
    options, rounds = {}, 4
    if name.endswith("berger"):
        cycles = 2 if "DOUBLE" in code else 1
        options, rounds = {"cycles": cycles, "exchange": "FIDE_DOUBLE" in code}, 7 * cycles
    elif name == "team-swiss" and code not in ("FIDE_TEAM", "FIDE_TEAM_BAKU"):
        scores = [word for word in code.split("_") if word in ("MP", "GP")]
        colours = code.partition("TYPE")[2][:1] or "none"
        options = {"colours": colours, "primary": scores[0], "secondary": len(scores) == 2}
    event = generate(
        12 if rounds == 4 else 8, rounds, system=name, options=options, seed=1, baku="BAKU" in code
    )
    return replace(event, code=code, description="", accelerations=())


def with_round_1_again(event, games=1):
    """The last round, or match, is played as the first was."""
    for game in range(games):
        cells = dict(zip(event.by_number, event.column(1 + game)))
        event = event.with_cells(event.rounds_paired - games + 1 + game, cells)
    teams = tuple(replace(team, match_points=None, game_points=None) for team in event.teams)
    return replace(event, teams=teams, tiebreaks=())


def test_the_table_has_54_codes():
    codes = [*WITH_RULES, *WITH_STRUCTURE, *CUSTOM_TEAM, *KNOCKOUTS]
    assert len(set(codes)) == len(codes) == 54
    assert all(Declaration(code).has_fide_code for code in codes)


@pytest.mark.parametrize(("code", "name"), WITH_RULES.items())
def test_a_code_with_rules_is_checked_by_them(code, name):
    event = by_the_rules(code, name)
    report = check(as_a_file(event))
    assert (report.status, report.system) == ("conforms", name)
    faulty = with_round_1_again(event, registry.get(name).games_per_round)
    assert check(as_a_file(faulty), diagnose=False).differing_rounds == [report.rounds_checked]


@pytest.mark.parametrize("code", WITH_STRUCTURE)
def test_a_code_with_a_structure_is_held_to_it(code):
    right, wrong, teams = WITH_STRUCTURE[code]
    for rounds in right, wrong:
        event = event_of(6, *rounds, code=code, teams=teams, total_rounds=None)
        report = check(as_a_file(event))
        assert (report.status, report.exit_code) == ("unchecked", 0)
        assert report.problems[0].message.startswith(f"{code} is a")
        assert any(warning.players for warning in report.warnings) is (rounds is wrong)


@pytest.mark.parametrize("code", [*CUSTOM_TEAM, *KNOCKOUTS])
def test_a_repeated_round_is_a_breach_unless_in_a_knock_out(code):
    event = by_the_rules("", "team-berger" if "TEAM" in code else "berger")
    event = replace(event, code=code)
    for each in event, with_round_1_again(event):
        report = check(as_a_file(each))
        assert report.problems[0].message.startswith(f"{code} is a")
        is_breach = each is not event and code not in KNOCKOUTS
        assert any(len(warning.players) == 2 for warning in report.warnings) is is_breach
