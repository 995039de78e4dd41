"""Which system a file asks for, and the acceleration that it declares."""

import pytest

from trfkit.model.player import Player
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.rounds import pair_round

PLAYERS = tuple(Player(number, rating=2000) for number in range(1, 9))


@pytest.mark.parametrize(
    ("fields", "flag", "expected"),
    [
        ({}, None, "dutch-2026"),
        ({"start_date": "2026/01/31"}, None, "dutch-2017"),
        ({"start_date": "2026/02/01"}, "dutch", "dutch-2026"),
        ({"start_date": "24/09/2010"}, "dutch-2026", "dutch-2026"),
        ({"code": "FIDE_DUTCH_2025", "start_date": "2025/08/01"}, None, "dutch-2026"),
        ({"code": "FIDE_DUTCH_BAKU", "start_date": "2025/08/01"}, None, "dutch-2017"),
        ({"code": "FIDE_DUTCH_2017", "description": "Round Robin"}, None, "dutch-2017"),
        ({"description": "Individual: Round-Robin"}, None, "berger"),
        ({"description": "Individual: Swiss-System (Dubov)"}, None, "dubov"),
        ({"description": "Swiss Dutch 2017 rules"}, None, "dutch-2017"),
        ({"code": "CUSTOM_KNOCKOUT"}, "berger", "berger"),
    ],
)
def test_the_flag_then_192_then_092_then_the_date(fields, flag, expected):
    assert registry.resolve(Tournament(PLAYERS, **fields), flag).name == expected


@pytest.mark.parametrize("fields", [{"code": "FIDE_SCHILLER"}, {"description": "Knock-out"}])
def test_a_system_that_trfkit_lacks_is_named(fields):
    with pytest.raises(registry.UnknownSystemError, match=next(iter(fields.values()))):
        registry.resolve(Tournament(PLAYERS, **fields))


@pytest.mark.article("C.04.2 1.3")
def test_every_individual_system_is_known_again_from_its_own_092():
    for system in map(registry.get, registry.names()):
        if not system.teams:
            event = Tournament(
                PLAYERS, description=registry.declare(Tournament(), system).description
            )
            assert registry.resolve(event).name == system.name


def test_the_flag_does_not_switch_off_a_declared_acceleration():
    event = Tournament(PLAYERS, code="FIDE_DUTCH_2026_BAKU", total_rounds=5)
    paired = pair_round(event, registry.resolve(event, "dutch-2017"))
    assert paired.boards == [(1, 3), (4, 2), (5, 7), (8, 6)]


@pytest.mark.parametrize(
    ("code", "description", "taken", "conflict"),
    [
        ("FIDE_DUBOV", "Individual: Swiss, Dutch 2026 [dutch-2026]", "dubov", True),
        ("FIDE_DUTCH_2017", "Individual: Swiss, Dutch 2026 [dutch-2026]", "dutch-2017", True),
        ("CUSTOM_KNOCKOUT", "Individual: Swiss, Dutch 2026 [dutch-2026]", "dutch-2026", True),
        ("FIDE_DUTCH_2026", "Individual: Round-Robin", "dutch-2026", True),
        ("FIDE_DUTCH_2026", "FIDE_BURSTEIN", "dutch-2026", True),
        ("FIDE_DUTCH", "Individual: Swiss, Dutch 2017 [dutch-2017]", "dutch-2017", False),
        ("FIDE_DUTCH_2025_BAKU", "Individual: Swiss, Dutch 2026 [dutch-2026]", "dutch-2026", False),
        ("FIDE_DUBOV", "Individual: Swiss-System", "dubov", False),
        ("FIDE_DOUBLESWISS", "Double Swiss", "double-swiss", False),
        ("FIDE_DOUBLEROUNDROBIN", "Double Round Robin", "berger", False),
        ("CUSTOM_ROUNDROBIN", "Individual: Rutsch round robin [rutsch]", "rutsch", False),
    ],
)
def test_a_conflict_of_192_and_092_is_named(code, description, taken, conflict):
    event = Tournament(PLAYERS, code=code, description=description)
    choice = registry.choose(event)
    assert choice.system.name == taken
    assert [found.rule for found in choice.findings] == (["system-conflict"] if conflict else [])
    assert registry.choose(event, taken).findings == ()
