"""The stateless contract, from Python."""

import copy
import json
import random
import warnings
from decimal import Decimal

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import trfkit
from trfkit import (
    MissingFloatHistoryWarning,
    berger_schedule,
    engine_output_schema,
    generate_pairings,
)
from trfkit.reports.schemas import schema_names
from trfkit.stateless.contract import answer

# Most requests here are too bare to be a real event's.
pytestmark = pytest.mark.filterwarnings("ignore:games have been played")

WORTH = {"1": 1, "+": 1, "U": 1, "F": 1, "=": 0.5, "H": 0.5}


def entrants(size, **fields):
    """Ids are 100 more than the pairing numbers."""
    return [
        {"id": 100 + n, "rating": 2000 - n, "starting_number": n, "score": 0, **fields}
        for n in range(1, size + 1)
    ]


def pairs(players, system="dutch", met=(), round=1, rounds=9, **options):
    rows = generate_pairings(system, players, met, round, rounds, **options)
    jsonschema.validate(rows, engine_output_schema())
    assert [row["table"] for row in rows] == list(range(1, len(rows) + 1))
    return [(row["white_id"], row["black_id"]) for row in rows]


def snapshots(event, system, compact=False):
    """Each round as a caller would keep it, from the cells alone, with the recorded pairs."""
    numbers = [player.number for player in event.players]
    lot = random.Random(len(event.players[0].name))
    ids = dict(zip(numbers, lot.sample(range(-50, 10**6), len(numbers)))) | {0: None}
    rows = {
        number: {"id": ids[number], "starting_number": number, "score": 0, "color_hist": []}
        | {"float_history": [], "bye_count": 0, "forfeit_win_count": 0}
        for number in numbers
    }
    met = []
    for round in range(1, event.rounds_paired + 1):
        cells = dict(zip(numbers, event.column(round)))
        present = [number for number, cell in cells.items() if cell.paired]
        request = {
            "system": system,
            "players": [rows[number] for number in lot.sample(present, len(present))],
            "previous_pairings": met,
            "round_number": round,
            "total_rounds": event.total_rounds or event.rounds_paired,
            "initial_color": "white" if event.players[0].cell(1).colour == "w" else "black",
        }
        whites = [number for number in present if cells[number].colour != "b"]
        yield json.dumps(request), {(ids[no], ids[cells[no].opponent]) for no in whites}
        before = {number: row["score"] for number, row in rows.items()}
        for number, cell in cells.items():
            row, worth = rows[number], WORTH.get(cell.result, 0)
            if cell.played:
                gap = before[number] - before[cell.opponent]
                row["color_hist"].append(cell.colour.name.lower())
                met.append((ids[number], ids[cell.opponent]))
            else:
                gap = worth or system == "dutch-2017"
                row["color_hist"] += [] if compact else ["none"]
            row["float_history"].append("down" if gap > 0 else "up" if gap < 0 else "none")
            row["score"] += worth
            row["bye_count"] += cell.result == "U" or (cell.result, system) == ("F", "dutch")
            row["forfeit_win_count"] += cell.result == "+"


def assert_recorded_pairs(cli, files, system, compact=False):
    cases = [case for file in files for case in snapshots(trfkit.read(file), system, compact)]
    done = cli("json", "--lines", stdin="\n".join(request for request, _ in cases))
    answers = [json.loads(line) for line in done.out.splitlines()]
    assert (done.code, done.err) == (0, "") and cases
    assert [{(row["white_id"], row["black_id"]) for row in rows} for rows in answers] == [
        recorded for _, recorded in cases
    ]


@pytest.mark.parametrize("compact", [False, True])
def test_snapshots_get_the_recorded_pairs(cli, fixtures, compact):
    assert_recorded_pairs(cli, sorted((fixtures / "library").glob("20x9*.trf")), "dutch", compact)


@pytest.mark.corpus
@pytest.mark.parametrize(("year", "system"), [(2026, "dutch"), (2017, "dutch-2017")])
def test_snapshots_of_the_corpus(cli, corpus, year, system):
    assert_recorded_pairs(cli, sorted(corpus(f"dutch-{year}-20x9").iterdir())[::10], system)


def test_a_game_and_a_bye():
    assert generate_pairings(players=entrants(3), round_number=1, total_rounds=3) == [
        {"white_id": 101, "black_id": 102, "table": 1},
        {"white_id": 103, "black_id": None, "table": 2, "bye": True, "bye_type": "U"},
    ]


@pytest.mark.parametrize("system", ["dutch", "casual", "round_robin"])
def test_nobody_and_one(system):
    assert pairs([], system) == []
    assert pairs([{"id": 0}], system) == [(0, None)]


@pytest.mark.parametrize("system", ["dutch", "casual", "round_robin"])
def test_the_arguments_are_never_changed(system):
    players = entrants(5, color_hist=["none"], float_history=["none"], club={"id": 3})
    met = {(101, 102), frozenset({103, 104}), (105, 999)}
    before = copy.deepcopy((players, met))
    assert len(pairs(players, system, met, round=2)) == 3
    assert (players, met) == before


def test_a_database_may_hand_over_decimals_and_iterators():
    players = entrants(4, score=Decimal("0.5"), float_history=["none"])
    assert pairs(iter(players), met=iter([[103, 101]]), round=2) == [(101, 104), (103, 102)]


def test_a_whole_number_may_be_written_with_a_point():
    players = [{"id": float(id), "starting_number": float(id)} for id in (1, 2, 3, 4)]
    assert repr(pairs(players, met=[(1.0, 3.0)], round=1.0)) == "[(1, 4), (3, 2)]"


def test_the_initial_colour():
    assert pairs(entrants(4), initial_color="black") == [(103, 101), (102, 104)]


def test_starting_numbers_outrank_ratings_and_may_count_from_zero():
    players = [row | {"starting_number": 4 - row["starting_number"]} for row in entrants(4)]
    assert pairs(players) == [(104, 102), (101, 103)]


def test_without_starting_numbers_the_order_is_rating_title_name():
    players = [
        {"id": 1, "name": "Zed", "rating": None},
        {"id": 2, "name": "Bo", "rating": 2300},
        {"id": 3, "name": "Al", "rating": 2300},
        {"id": 4, "name": "Cy", "rating": 2300, "title": "FM"},
    ]
    assert pairs(players) == [(4, 2), (1, 3)]


def test_baku_has_its_group_a_and_lasts_half_the_event():
    def meets_first(round, players=None):
        rows = pairs(players or entrants(10), round=round, accelerated=True)
        return sum(next(row for row in rows if 101 in row)) - 101

    # Group A is 2 * ceil(10 / 4) = 6 players, for 5 rounds of 9.
    assert [meets_first(round) for round in (1, 5, 6)] == [104, 104, 106]
    # Two absences do not move its boundary: 1 2 3 6 are left of it.
    assert meets_first(1, [row for row in entrants(10) if row["id"] not in (104, 105)]) == 103


@pytest.mark.parametrize(
    ("history", "options", "bye"),
    [
        ({}, {}, 103),
        ({"bye_count": 1}, {}, 102),
        ({"forfeit_win_count": 1}, {}, 102),
        ({"bye_count": 1}, {"max_byes_per_player": 2}, 103),
        ({"bye_count": 2}, {"max_byes_per_player": 2}, 102),
    ],
)
def test_who_may_take_the_bye(history, options, bye):
    players = entrants(3)
    players[2] |= history
    assert pairs(players, round=3, **options)[-1] == (bye, None)


def test_a_short_float_history_ends_with_the_last_round():
    players = entrants(6)
    for row in players[:3]:
        row["score"] = 1
    players[2]["float_history"] = ["down"]
    assert pairs(players, round=4)[0] == (101, 103)  # C14: number 2 floats instead of number 3


def test_a_round_robin_goes_by_seat_and_ignores_past_games():
    players = entrants(3)[::-1]
    rows = generate_pairings("round_robin", players, {(102, 103)}, 4, 6, cycles=2, bye_type="Z")
    assert [(row["white_id"], row["black_id"]) for row in rows] == [(103, 102), (101, None)]
    assert rows[-1]["bye_type"] == "Z"


def test_the_casual_swiss_breaks_ties_by_id_and_marks_floats():
    players = [{"id": id, "starting_number": 1, "score": (id == 9 and 1) or 0} for id in (9, 8, 7)]
    assert generate_pairings("casual", players, (), 2, 5) == [
        {"white_id": 9, "black_id": 7, "table": 1, "float_type": "down"},
        {"white_id": 8, "black_id": None, "table": 2, "bye": True, "bye_type": "F"},
    ]


def test_as_a_last_resort_the_casual_swiss_repeats_the_fewest_games():
    """The only new games are inside 1 2 3 and inside 4 5 6."""
    met = [(one, other) for one in (101, 102, 103) for other in (104, 105, 106)]
    with pytest.warns(UserWarning, match="no complete pairing"):
        games = pairs(entrants(6), "casual", met, round=4)
    assert len(games) == 3 and sum(tuple(sorted(game)) in met for game in games) == 1


def test_as_a_last_resort_a_bye_goes_to_the_last_of_those_with_fewest():
    players = entrants(3, bye_count=1)
    players[2]["bye_count"] = 2
    with pytest.warns(UserWarning, match="past the limit"):
        assert pairs(players, "casual", round=5) == [(101, 103), (102, None)]


def test_no_legal_pairing():
    with pytest.raises(trfkit.NoPairingError):
        pairs(entrants(2, float_history=["none"]), met=[(101, 102)], round=2)


def test_missing_floats_warn_at_the_caller_and_the_round_is_paired():
    with pytest.warns(MissingFloatHistoryWarning, match="float_history") as caught:
        assert len(pairs(entrants(4), met=[(101, 103)], round=2)) == 2
    assert caught[0].filename == __file__ and issubclass(MissingFloatHistoryWarning, UserWarning)


@pytest.mark.parametrize(
    "change",
    [
        {"round": 1},
        {"met": []},
        {"system": "casual", "players": entrants(4, color_hist=["white"])},
        {"players": entrants(4, color_hist=["white"], float_history=["up"])},
        {"players": entrants(4, color_hist=["white"], float_history=["up"], floats="", club="")},
    ],
)
def test_no_warning_otherwise(change):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        pairs(**{"players": entrants(4), "met": [(101, 103)], "round": 2} | change)
    assert not caught


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"colour_hist": ["white"]}, "'colour_hist' is ignored.*Name it 'color_hist'"),
        ({"byeCount": 0}, "Name it 'bye_count'"),
        ({"color_hist": ["none", "none"]}, "reaches round 2, and 'round_number' is 2"),
        ({"color_hist": ["white"]}, "games have been played, and 'previous_pairings' is empty"),
        ({"color_hist": ["none"], "score": 3}, "'players.0..score' is 3 before round 2"),
    ],
)
def test_a_likely_slip_gets_a_warning(fields, said):
    with pytest.warns(UserWarning, match=said) as caught:
        assert len(pairs(entrants(4, float_history=["none"], **fields), round=2)) == 2
    assert [warning.category for warning in caught] == [UserWarning]


def test_games_without_colours_get_a_warning():
    with pytest.warns(UserWarning, match="every 'color_hist' is empty"):
        assert len(pairs(entrants(4, float_history=["up"]), met=[(101, 103)], round=2)) == 2


def test_a_wrong_word_is_answered_with_the_right_ones():
    with pytest.raises(trfkit.InvalidInputError) as caught:
        pairs(entrants(2, color_hist=["w"]), round=2)
    assert caught.value.findings[0].remedy == "Choose one of: white, black, none."


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"acelerated": True}, "acelerated"),
        ({"cycles": 2}, "cycles"),
        ({"system": "casual", "accelerated": True}, "accelerated"),
        ({"system": "round_robin", "cycles": "2"}, "cycles"),
        ({"system": "round_robin", "round_number": 4}, "round_number"),
        ({"system": "casual", "bye_type": "X"}, "bye_type"),
        ({"system": "swiss"}, "swiss"),
        ({"system": "burstein"}, "burstein"),
        ({"system": "team-swiss"}, "team-swiss"),
        ({"initial_color": "green"}, "initial_color"),
        ({"round_number": 0}, "round_number"),
        ({"round_number": 10}, "total_rounds"),
        ({"round_number": 1.5}, "round_number"),
        ({"round_number": True}, "round_number"),
        ({"players": None}, "players"),
        ({"players": [{"name": "Al"}]}, "'id'"),
        ({"players": [{"id": 1}, {"id": 1}]}, "players[1].id"),
        ({"players": [{"id": 1}], "round_number": 2}, "players[0].score"),
        ({"players": entrants(2, score="1")}, "players[0].score"),
        ({"players": entrants(2, score=1 / 3)}, "players[0].score"),
        ({"players": entrants(2, score=float("nan"))}, "players[0].score"),
        ({"players": entrants(2, color_hist=["w"])}, "players[0].color_hist[0]"),
        ({"players": entrants(2, starting_number=1)}, "players[1].starting_number"),
        ({"players": [*entrants(2), {"id": 1}]}, "players[2].starting_number"),
        ({"previous_pairings": [(101, 102, 103)]}, "previous_pairings[0]"),
        ({"previous_pairings": [(101, 101)]}, "previous_pairings[0]"),
    ],
)
def test_an_error_names_the_key(change, named):
    request = {"players": entrants(4), "round_number": 1, "total_rounds": 9} | change
    with pytest.raises(trfkit.InvalidInputError) as refused:
        generate_pairings(**request)
    assert named in str(refused.value) and isinstance(refused.value, ValueError)


@pytest.mark.parametrize(
    "change", [{"total_rounds": 1000}, {"players": [{"id": id} for id in range(10_000)]}]
)
def test_limits(change):
    with pytest.raises(trfkit.LimitError):
        generate_pairings(**{"players": [], "round_number": 1, "total_rounds": 9} | change)


odd_players = st.fixed_dictionaries(
    {"id": st.integers(-1, 9), "score": st.sampled_from([0, 0.5, 1, 2.5, -1, 40])},
    optional={
        "color_hist": st.lists(st.sampled_from(["white", "black", "none"]), max_size=6),
        "float_history": st.lists(st.sampled_from(["up", "down", "none"]), max_size=6),
        "bye_count": st.integers(0, 1),
    },
)


@settings(max_examples=150)
@given(
    st.sampled_from(["dutch", "dutch-2017", "casual", "round_robin", "quads"]),
    st.lists(odd_players, min_size=2, max_size=9, unique_by=lambda player: player["id"]),
    st.lists(st.lists(st.integers(-1, 10), min_size=2, max_size=2, unique=True), max_size=9),
    st.integers(1, 4),
)
def test_a_history_that_cannot_have_happened_is_paired_or_refused(system, players, met, round):
    request = {"system": system, "players": players, "previous_pairings": met}
    try:
        rows, _ = answer(request | {"round_number": round, "total_rounds": 4})
    except trfkit.TrfkitError as error:
        assert isinstance(error, trfkit.NoPairingError) or "schedule ends" in str(error)
        return
    seated = [id for row in rows for id in (row["white_id"], row["black_id"]) if id is not None]
    assert sorted(seated) == sorted(player["id"] for player in players)


def test_berger_schedule():
    assert berger_schedule(4) == [[(1, 4), (2, 3)], [(4, 3), (1, 2)], [(2, 4), (3, 1)]]
    assert berger_schedule(3) == berger_schedule(4)
    assert berger_schedule(1) == berger_schedule(0) == []


@pytest.mark.parametrize("name", schema_names())
def test_every_schema_is_valid(name):
    schema = trfkit.json_schema(name)
    assert schema["$schema"] == "https://json-schema.org/draft/2020-12/schema"
    jsonschema.Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize(
    "row", [{"black_id": None}, {"bye": True}, {"table": 0}, {"white_id": "1"}]
)
def test_the_schema_of_the_answer_refuses_a_wrong_row(row):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            [{"white_id": 1, "black_id": 2, "table": 1} | row], engine_output_schema()
        )
