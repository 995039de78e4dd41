"""Nine players: a quad, and a Swiss of the lowest five."""

import pytest

import trfkit
from trfkit.api.explain import explain_pairing as explain
from trfkit.checker.event_check import check
from trfkit.event.absences import withdraw
from trfkit.event.by_hand import pair_by_hand
from trfkit.event.games import games_of
from trfkit.event.outcomes import parse_outcome
from trfkit.event.results import enter_outcomes
from trfkit.event.rounds import record_round
from trfkit.event.start import new_event
from trfkit.model.errors import NoPairingError
from trfkit.sheets.entry import Entry


@pytest.fixture
def event():
    """After round 1, in which the Swiss had 5-7, 8-6 and the bye for 9."""
    event = new_event([Entry(f"P{n}", 2000 - n) for n in range(1, 10)], system="quads")
    event = record_round(event, trfkit.pair(event).boards)
    return enter_outcomes(event, [(game, parse_outcome("1-0")) for game in games_of(event)])


def test_the_swiss_section_is_explained_by_the_dutch_rules(event):
    assert [reason.topic for reason in explain(event, round=1, player=5).reasons] == [
        "group",
        "opponent",
        "colour",
    ]
    quads, swiss = explain(event, round=1).reasons
    assert (quads.boards, swiss.boards) == (((1, 4), (2, 3)), ((5, 7), (8, 6), (9, 0)))
    assert explain(event, player=5, versus=7).reasons[0].rule == "C1"
    assert "never pairs them" in explain(event, player=5, versus=1).reasons[0].message


def test_withdrawals_can_leave_the_swiss_section_without_a_pairing(event):
    for number in 6, 8, 9:
        event = withdraw(event, number)
    with pytest.raises(NoPairingError) as error:
        explain(event)
    _, obstacle, relaxation = error.value.findings
    assert obstacle.players == relaxation.players == (5, 7)
    verdicts = check(pair_by_hand(event, [(3, 1), (4, 2), (7, 5)])).findings
    assert "No legal pairing exists" in " ".join(verdict.message for verdict in verdicts)
