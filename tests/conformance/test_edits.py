from random import Random

import pytest

from trfkit.conformance.question import question_for
from trfkit.conformance.simplifications import plainer, size, without_players, without_rounds
from trfkit.generator.play import generate
from trfkit.generator.settings import Preset, Settings, Span
from trfkit.model.finding import Severity
from trfkit.pairing import registry
from trfkit.pairing.replay import position_before
from trfkit.trf import dumps, loads

MIXED = Settings(players=Span(9, 14), rounds=Span(5, 6), preset=Preset.RANDOM, forfeits=0.15)


def question(index):
    return question_for(generate(MIXED, 1, index).event, registry.get("dutch"), 5)


def next_position(event):
    return position_before(event, event.rounds_paired + 1)


def assert_well_formed(event):
    back = loads(dumps(event, "xx"))
    assert not [f for f in back.source.findings if f.severity is not Severity.NOTE]
    assert [p.number for p in back.players] == list(range(1, len(event.players) + 1))
    for card in next_position(back).cards:
        assert card.met.bit_count() == len(card.colours), "a rematch"


@pytest.mark.parametrize("index", range(1, 13))
def test_every_edit_leaves_a_well_formed_event(index):
    event, rng = question(index), Random(index)
    dropped = set(rng.sample(list(event.by_number), 4))
    edited = [
        without_players(event, dropped, True),
        without_players(event, dropped, False),
        without_rounds(event, {2, 3}),
        *list(plainer(event))[::4],
    ]
    for simpler in edited:
        assert_well_formed(simpler)
        assert size(simpler) < size(event)


@pytest.mark.parametrize("index", range(1, 13))
def test_those_who_stay_can_keep_their_pairing_scores(index):
    event = question(index)
    if event.scoring.loss:  # no bye is worth a played loss then
        event = question(index + 100)
    before = [card.score for card in next_position(event).cards if card.number not in (2, 5)]
    after = next_position(without_players(event, {2, 5}, keep_scores=True))
    assert [card.score for card in after.cards] == before


def test_the_last_round_stays_the_last():
    event = generate(Settings(players=Span.of(10), rounds=Span.of(5)), 1).event
    shorter = without_rounds(question_for(event, registry.get("dutch"), 5), {1, 3})
    assert (shorter.rounds_paired, shorter.total_rounds) == (2, 3)
