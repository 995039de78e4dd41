"""The names at the top of the package: what they are, that they load lazily, and that they work."""

import inspect
import pickle
import pkgutil
import subprocess
import sys

import pytest

import trfkit


def test_only_the_public_names_are_found():
    assert set(trfkit.__all__) <= set(dir(trfkit))
    assert not hasattr(trfkit, "no_such_name")


@pytest.mark.parametrize("name", trfkit.__all__)
def test_each_is_documented_and_typed(name):
    thing = getattr(trfkit, name)
    assert thing.__doc__ and thing.__name__ == name
    if inspect.isfunction(thing):
        assert {*inspect.signature(thing).parameters, "return"} == thing.__annotations__.keys()
    if name.endswith("Error"):
        assert issubclass(thing, trfkit.TrfkitError)


def test_no_name_is_one_that_a_subpackage_would_replace():
    assert not {module.name for module in pkgutil.iter_modules(trfkit.__path__)} & {*trfkit.__all__}


@pytest.mark.parametrize(
    ("use", "unwanted"),
    [
        ("pass", {"trfkit.model", "trfkit.api"}),
        ("trfkit.pair", {"trfkit.checker", "trfkit.event", "msgspec"}),
        ("trfkit.generate_pairings('dutch', [{'id': 1}, {'id': 2}], (), 1, 3)", {"trfkit.trf"}),
    ],
)
def test_only_what_is_used_is_loaded(use, unwanted):
    script = f"import sys, trfkit; {use}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {*loaded} & {*unwanted, "networkx", "lark", "typer", "rich", "jinja2"}


@pytest.mark.parametrize("system", ["dutch", "casual", "berger", "rutsch", "crenshaw", "quads"])
def test_an_event_from_nothing_to_its_file(system, tmp_path, capsys):
    entries = [trfkit.Entry(f"Player {letter}", 1500 + ord(letter)) for letter in "ABCDEFGHI"]
    rounds = 4 if system in ("dutch", "casual") else None
    start = event = trfkit.new_event(entries, rounds=rounds, system=system, order="rating", seed=1)
    for _ in range(event.total_rounds):
        boards = trfkit.pair(event).boards
        event = trfkit.record_round(event, boards)
        results = ["1-0" if white < black else "0-1" for white, black in boards if black]
        event = trfkit.enter_results(event, results)
    trfkit.write(event, tmp_path / "event.trf")
    report = trfkit.check(trfkit.read(tmp_path / "event.trf"))
    assert (report.status, report.rounds_checked) == ("conforms", event.total_rounds)
    assert report.system.startswith(system)
    assert trfkit.standings_of(event, "WIN").rows[0].entrant.name == "Player I"
    assert "Player I" in str(trfkit.explain_pairing(event, round=2, player=1))
    assert start.rounds_paired == 0 and capsys.readouterr() == ("", "")
    with pytest.raises(trfkit.InvalidInputError, match="over"):
        trfkit.pair(event)


def test_a_total_order(fixtures):
    event = trfkit.read(fixtures / "library" / "club.trf")
    for total_order, ranks in (False, [1, 2, 3, 3, 3, 3, 7]), (True, [1, 2, 3, 4, 5, 6, 7]):
        rows = trfkit.standings_of(event, "PTS", total_order=total_order).rows
        assert [row.rank for row in rows] == ranks


def test_a_result_for_each_game(fixtures):
    event = trfkit.read(fixtures / "library" / "club.trf")
    paired = trfkit.pair(event)
    with pytest.raises(trfkit.UsageError, match="games 3"):
        trfkit.enter_results(trfkit.record_round(event, paired.boards), ["1-0"])


def test_the_cards_of_a_paired_round_have_its_floats(fixtures):
    event = trfkit.read(fixtures / "library" / "club.trf")
    floats = [card.current_float for card in trfkit.cards_of(trfkit.pair(event))]
    assert floats == ["down", None, "up", None, None, None, None]
    assert not any(card.current_float for card in trfkit.cards_of(event))


def test_generate_makes_the_event_that_rtg_makes(cli, tmp_path):
    cli("rtg", "--players", 9, "--rounds", 4, "-n", 2, "--seed", 7, "--jobs", 1, "--out", tmp_path)
    written = trfkit.read(max(tmp_path.glob("*.trf")))
    made = trfkit.generate(9, 4, seed=7, index=2)
    assert [player.cells for player in made.players] == [p.cells for p in written.players]
    assert trfkit.generate(9, 4) != trfkit.generate(9, 4)


def test_an_error_survives_a_task_queue():
    with pytest.raises(trfkit.TrfkitError) as refused:
        trfkit.generate_pairings(players=[])
    copy = pickle.loads(pickle.dumps(refused.value))
    assert (type(copy), copy.findings) == (type(refused.value), refused.value.findings)


@pytest.fixture
def six():
    entries = [trfkit.Entry(name) for name in ("Ali", "Berg", "Cruz", "Diaz", "Eke", "Fox")]
    return trfkit.new_event(entries, rounds=3, initial_colour="white")


def test_a_colour_may_be_a_word(six):
    cards = trfkit.cards_of(six)
    assert trfkit.pair(six).boards == [(1, 4), (5, 2), (3, 6)]
    assert trfkit.pair_cards(cards, total_rounds=3, initial_colour="White").boards[0] == (1, 4)
    assert trfkit.pair_cards(cards, total_rounds=3, initial_colour="black").boards[0] == (4, 1)
    with pytest.raises(trfkit.UsageError, match="'red' is not a colour"):
        trfkit.pair_cards(cards, total_rounds=3, initial_colour="red")


def test_players_are_given_by_number_or_name(six):
    event = trfkit.withdraw(trfkit.request_bye(six, "Fox", "F"), 5)
    event = trfkit.forbid(event, "Ali", 3)
    assert trfkit.pair(event).boards == [(1, 4), (3, 2)]
    assert trfkit.record_round(event, [(1, 4), (3, 2)]).by_number[6].cells[0].result == "F"


@pytest.mark.parametrize(
    ("call", "arguments"),
    [("request_bye", [99]), ("request_bye", [1, "U"]), ("withdraw", ["Zed"]), ("forbid", [1, 99])],
)
def test_an_unknown_player_or_bye_is_wrong_usage(six, call, arguments):
    with pytest.raises(trfkit.UsageError):
        getattr(trfkit, call)(six, *arguments)
