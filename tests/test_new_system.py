"""A system describes itself: a new edition, or one under another name, needs no other change."""

from dataclasses import replace
from datetime import date

import pytest

import trfkit
from trfkit.pairing import registry
from trfkit.pairing.dubov.system import Dubov
from trfkit.pairing.dutch.criteria import EDITION_2026
from trfkit.pairing.dutch.system import Dutch


class Renamed(Dubov):
    name = "even-opposition"
    title = "Even opposition"


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    without_floats = tuple(c for c in EDITION_2026.criteria if int(c.name[1:]) < 14)
    third = replace(EDITION_2026, year=2030, criteria=without_floats)
    trfkit.register(Dutch(third, in_force_since=date(2030, 7, 1)))
    trfkit.register(Renamed())


def played(system, seed=3):
    return trfkit.generate(20, 7, system=system, preset="plain", seed=seed)


def with_last_colours_reversed(event):
    round = event.rounds_paired
    white, black = trfkit.pair(event, round=round).boards[-1]
    cells = {number: event.by_number[number].cell(round) for number in (white, black)}
    flipped = {no: cell._replace(colour=cell.colour.opposite) for no, cell in cells.items()}
    return event.with_cells(round, flipped)


@pytest.mark.parametrize("name", ["dutch-2030", "even-opposition"])
def test_the_commands_pair_check_and_explain_by_it(cli, name):
    event = played(name)
    text = trfkit.dumps(event, "trf26")
    paired = cli("pair", "-", "--round", 4, stdin=text)
    assert paired.code == 0 and f"({name})" in paired.out and "warning" not in paired.err
    assert cli("check", "-", stdin=text).code == 0
    explained = cli("explain", "-", "--round", 4, "--player", 5, stdin=text)
    assert explained.code == 0 and name in explained.out
    report = trfkit.check(with_last_colours_reversed(event))
    assert (report.system, list(report.differing_rounds)) == (name, [7])


@pytest.mark.parametrize(
    ("start", "edition", "others"),
    [
        ("2030/07/01", "dutch-2030", []),
        ("2030/06/30", "dutch-2026", []),
        ("2025/12/31", "dutch-2017", []),
        ("03/08/2030", "dutch-2030", ["dutch-2026"]),
        ("03/01/2026", "dutch-2026", ["dutch-2017"]),
        ("", "dutch-2030", ["dutch-2026", "dutch-2017"]),
    ],
)
def test_the_date_chooses_among_three_editions(start, edition, others):
    choice = registry.choose(trfkit.Tournament(start_date=start))
    assert choice.system.name == edition
    assert [system.name for system in choice.other_editions] == others
    assert bool(choice.findings) == bool(start and others)


def test_the_new_edition_is_known_by_its_code():
    assert registry.resolve(trfkit.Tournament(code="FIDE_DUTCH_2030")).name == "dutch-2030"


def test_check_finds_the_edition_of_an_event_that_does_not_say():
    event = replace(played("dutch-2026"), code="", description="", start_date="", end_date="")
    event = replace(event, round_dates=())
    assert trfkit.check(event, "dutch-2030").differing_rounds
    report = trfkit.check(event)
    assert (report.system, list(report.differing_rounds)) == ("dutch-2026", [])


def test_a_renamed_system_keeps_its_explanations():
    event = played("dubov")

    def reasons(name):
        explanation = trfkit.explain_pairing(event, name, round=4, player=5)
        return [reason.message for reason in explanation.reasons]

    assert reasons("even-opposition") == reasons("dubov")
    assert any("ARO" in message for message in reasons("even-opposition"))
