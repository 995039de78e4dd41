from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

import trfkit
from trfkit import Colour, Float, PlayerCard, Result, Strength


def row(number=1, opponents="2", colours="W", **fields):
    return PlayerCard.from_row(
        number, opponents=opponents, colours=colours, **{"score": 0} | fields
    )


@pytest.mark.article("C.04.2 2.2")
def test_numbers_go_by_rating_then_title_then_name():
    cards = [
        PlayerCard("Zed"),
        PlayerCard("Émile", 2300),
        PlayerCard("Wu", 2300, "WGM", id="wu"),
        PlayerCard("Fay", 2300),
        PlayerCard("Ash", 2300, "FM", id=0),
    ]
    numbered = [(card.number, card.name, card.id) for card in trfkit.assign_numbers(cards)]
    assert numbered == [
        (1, "Wu", "wu"),
        (2, "Ash", 0),
        (3, "Émile", 2),
        (4, "Fay", 4),
        (5, "Zed", 1),
    ]


def test_a_late_entry_renumbers_past_opponents():
    cards = [row(1, rating=2000), row(2, "1", "B", rating=1000), PlayerCard("Late", 1500)]
    first, late, last = trfkit.assign_numbers(cards)
    assert (first.opponents, last.opponents, last.id) == ((3,), (1,), 2)
    assert late.rounds == (trfkit.PastRound(0, unplayed=Result.ZERO_BYE),)
    with pytest.raises(trfkit.InvalidInputError, match="has no card"):
        trfkit.assign_numbers(cards[:1])


@pytest.mark.parametrize(
    "written",
    [
        {"opponents": "7 U 3- 12", "colours": "W..B", "floats": ".v.^"},
        {"opponents": "7,u,3-,12", "colours": "w b", "floats": "D-U"},
        {"opponents": [7, 0, "3-", 12], "colours": ["white", None, "none", Colour.BLACK]}
        | {"floats": [Float.DOWN, None, "up"]},
    ],
)
def test_a_row_in_any_notation(written):
    card = row(**written)
    assert card.opponents == (7, 0, 3, 12)
    assert card.colours == (Colour.WHITE, None, None, Colour.BLACK)
    assert card.floats == (None, Float.DOWN, None, Float.UP)
    assert [past.unplayed for past in card.rounds] == [None, "U", "-", None]


@pytest.mark.parametrize("score", [2.5, Decimal("2.50"), Fraction(5, 2), 0.1 * 3 + 2.2])
def test_a_score_is_exact_and_reads_naturally(score):
    card = row(score=score)
    assert card.score == 2.5 and str(card.score) == "2.5"


@pytest.mark.article("C.04.1 8")
@pytest.mark.parametrize(
    ("colours", "preference", "strength"),
    [
        ("", None, Strength.NONE),
        ("WB", Colour.WHITE, Strength.MILD),
        ("WBW", Colour.BLACK, Strength.STRONG),
        ("WWBB", Colour.WHITE, Strength.ABSOLUTE),
        ("WWBW", Colour.BLACK, Strength.ABSOLUTE),
    ],
)
def test_the_colour_preference(colours, preference, strength):
    card = row(opponents=range(2, 2 + len(colours)), colours=colours)
    assert (card.preference, card.strength) == (preference, strength)


@pytest.mark.parametrize(
    "fault",
    [{"opponents": "x"}, {"colours": "WB"}, {"colours": "G"}, {"floats": "vv"}, {"score": 1 / 3}],
)
def test_a_faulty_row_names_the_player(fault):
    with pytest.raises(trfkit.InvalidInputError, match="player 9"):
        row(9, **fault)


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ([], "no cards"),
        ([PlayerCard("Al"), PlayerCard("Bo")], "pairing number"),
        ([row(1), row(2, "1", "W")], "does not agree"),
        ([row(1), row(2, "1 H", "B")], "past rounds"),
        ([row(1, "H H H", "")], "is over"),
    ],
)
def test_cards_that_contradict_each_other(cards, said):
    with pytest.raises(trfkit.InvalidInputError, match=said):
        trfkit.pair_cards(cards, total_rounds=3)


def test_a_system_that_needs_results_is_refused_by_name():
    with pytest.raises(trfkit.InvalidInputError, match="burstein"):
        trfkit.pair_cards([row()], "burstein", total_rounds=5)


def test_an_event_goes_on_from_its_cards_alone(fixtures):
    """From round 4 on, the cards get just the results, and must give the recorded rounds."""
    event = trfkit.read(fixtures / "library" / "20x9-000148.trf")
    cards = trfkit.cards_of(event, round=4)
    for round in range(4, 10):
        cells = {player.number: player.cell(round) for player in event.players}
        recorded = trfkit.cards_of(event, round=round)
        table = trfkit.pair_cards(cards, total_rounds=9)
        assert set(table.boards) == {(no, c.opponent) for no, c in cells.items() if c.colour == "w"}
        assert table.cards == recorded
        results = [f"{cells[white].result}/{cells[black].result}" for white, black in table.boards]
        cards = trfkit.advance_cards(table, results)
    assert [card.score for card in cards] == [
        player.stated_points / 100 for player in event.players
    ]


def test_byes_and_absences_go_onto_the_cards():
    cards = trfkit.assign_numbers(PlayerCard(name) for name in "ABCD")
    table = trfkit.pair_cards([replace(cards[0], present=False), *cards[1:]], total_rounds=3)
    assert table.boards == [(2, 3), (4, 0)] and table.cards[3].current_float is Float.DOWN
    after = trfkit.advance_cards(table, ["1/2"])
    assert [card.rounds[0].unplayed for card in after] == ["Z", None, None, "U"]
    assert [card.score for card in after] == [0, 0.5, 0.5, 1]
    for results in [], ["none"], "1":
        with pytest.raises(trfkit.UsageError):
            trfkit.advance_cards(table, results)


@pytest.mark.corpus
@pytest.mark.parametrize("system", ["dutch-2026", "dutch-2017"])
def test_cards_hold_all_that_the_corpus_rounds_depend_on(corpus, system):
    """With any scoring, acceleration, byes and late entries. Cards have no forbidden pairs."""
    events = map(trfkit.read, sorted(corpus(f"{system}-club").iterdir())[::20])
    rounds = 0
    for event in (event for event in events if not event.forbidden):
        for round in range(1, event.rounds_paired + 1):
            table = trfkit.pair_cards(
                trfkit.cards_of(event, system, round=round),
                system,
                total_rounds=event.total_rounds,
                initial_colour=event.initial_colour,
                scoring=event.scoring,
            )
            for white, black in table.boards:
                cell = event.by_number[white].cell(round)
                assert (cell.opponent, cell.colour) == (black, "w" if black else None)
            rounds += 1
    assert rounds > 100
