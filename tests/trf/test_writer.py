"""Write then read is the identity, and each dialect has the records that its reader knows."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trfkit.model.acceleration import Acceleration
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.player import TITLES, NationalRating, Player
from trfkit.model.points import Scoring
from trfkit.model.result import BLACK, EMPTY, WHITE, Cell, Result
from trfkit.model.tournament import Adjustment, Correction, Forbidden, RequestedBye, Tournament
from trfkit.trf import convert, dumps, loads, read
from trfkit.trf.players import trimmed

RESULTS = "10", "01", "==", "WL", "DD", "+-", "--", "00", "=0", "??", "  "
texts = st.text("abcXYZ 019,.'-éøЖ棋", max_size=16).map(lambda text: " ".join(text.split()))
points = st.sampled_from([0, 25, 50, 100, 200, 300, 1000])
rounds = st.integers(1, 9)


def few(strategy):
    return st.lists(strategy, max_size=2).map(tuple)


@st.composite
def events(draw):
    numbers = sorted(draw(st.sets(st.integers(1, 9999), min_size=2, max_size=6)))
    rows = {number: [] for number in numbers}
    for _ in range(draw(st.integers(0, 3))):
        order = draw(st.permutations(numbers))
        for _ in range(draw(st.integers(1, len(order) // 2))):
            white, black, (own, other) = order.pop(), order.pop(), draw(st.sampled_from(RESULTS))
            rows[white].append(Cell(black, WHITE, Result(own)))
            rows[black].append(Cell(white, BLACK, Result(other)))
        for number in order:
            rows[number].append(Cell(0, None, Result(draw(st.sampled_from("UFHZ ")))))
    rating, number = st.integers(0, 2900), st.sampled_from(numbers)
    national = few(st.builds(NationalRating, st.just("SWE"), st.integers(1, 2900), name=texts))
    players = tuple(
        Player(n, draw(texts), draw(rating), trimmed(row), draw(st.sampled_from(("", *TITLES))),
               national=draw(national))
        for n, row in rows.items()
    )  # fmt: skip
    pairs = st.tuples(number, number)
    spans = st.builds(
        lambda p, r, ends: Acceleration(p, 1, r, *sorted(ends)), points, rounds, pairs
    )
    return Tournament(
        players,
        name=draw(texts),
        total_rounds=draw(st.none() | st.integers(3, 999)),
        initial_colour=draw(st.sampled_from([None, WHITE, BLACK])),
        pair_by_position=draw(st.booleans()),
        scoring=draw(st.builds(Scoring.of, *4 * [points]) | st.builds(Scoring, *13 * [points])),
        accelerations=draw(few(spans)),
        forbidden=draw(few(st.builds(Forbidden, pairs, st.just(1), st.none() | rounds))),
        requested_byes=draw(few(st.builds(RequestedBye, st.just(5), number, st.just(Result("H"))))),
        adjustments=draw(few(st.builds(Adjustment, points, rounds, few(number)))),
        corrections=draw(few(st.builds(Correction, rounds, number, st.from_type(Result), rounds))),
        notes=draw(few(texts.map("Note: {}.".format))),
    )


@given(events())
def test_write_then_read_is_the_identity(event):
    again = loads(dumps(event))
    assert again == event
    assert not [finding for finding in again.source.findings if finding.severity != "note"]


@given(events(), events())
def test_any_event_can_be_written_over_any_file(old, new):
    new = replace(new, accelerations=())  # XXA would restate their ranges
    assert loads(dumps(replace(new, source=loads(dumps(old, "xx")).source))) == new


@given(events(), st.sampled_from(["xx", "bbp", "javafo", "gacrux"]))
def test_a_conversion_keeps_the_points_or_says_why_not(event, dialect):
    data, losses = convert(event, dialect)
    assert losses or loads(data).points() == event.points()


def test_a_clean_file_is_what_the_writer_makes(fixtures):
    path = fixtures / "trf" / "report.trf"
    assert dumps(read(path), "trf26") == path.read_bytes()


def settings_of(data):
    lines = data.decode().splitlines()
    return [line for line in lines if not line.startswith("0")]


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("trf26", "142 5|152 B|162  W 3.0    D 1.0    L 0.0    A 0.0    P 3.0    X 1.0|"
                  "240 Z   2    6|250       3.0   1   2    1    2|260   1 999    1    2"),
        ("gacrux", "142 5|152 B|162  W 3.0    D 1.0    L 0.0    A 0.0    P 3.0    X 1.0|"
                   "250       3.0   1   2    1    2|260   1   5    1    2"),
        ("bbp", "XXR 5|XXC black1|BBW  3.0|BBD  1.0|BBL  0.0|BBZ  0.0|BBF  0.0|BBU  3.0|"
                "XXA    1  3.0  3.0|XXA    2  3.0  3.0|XXP 1 2"),
        ("javafo", "XXR 5|XXC black1|XXS WW=3.0 BW=3.0 WD=1.0 BD=1.0 WL=0.0 BL=0.0 ZPB=0.0 HPB=1.0 "
                   "FPB=3.0 PAB=3.0 FW=3.0 FL=0.0|XXA    1  3.0  3.0|XXA    2  3.0  3.0|XXP 1 2"),
    ],
)  # fmt: skip
def test_the_records_of_a_dialect(fixtures, dialect, expected):
    data, losses = convert(read(fixtures / "trf" / "engine.trf"), dialect)
    assert (settings_of(data), losses) == (expected.split("|"), [])
    assert loads(data).column(2)[5].result == "Z"


def test_trf16_reports_all_that_it_loses(fixtures):
    data, losses = convert(read(fixtures / "trf" / "engine.trf"), "trf16")
    assert settings_of(data) == []
    for thing in "number of rounds", "initial colour", "virtual", "forbidden", "scoring":
        assert sum(thing in finding.message for finding in losses) == 1


@pytest.mark.parametrize("dialect", ["trf16", "bbp", "javafo"])
def test_a_team_is_never_taken_for_a_player(fixtures, dialect):
    data, losses = convert(read(fixtures / "trf" / "teams.trf"), dialect)
    event = loads(data)
    assert not event.forbidden and not event.requested_byes and event.column(3) == 6 * [EMPTY]
    assert any("forbidden" in finding.message for finding in losses)


def test_baku_is_spelt_out_for_an_engine(report):
    data, _ = convert(loads(report.replace("FIDE_DUTCH_2026", "FIDE_DUTCH_BAKU")), "bbp")
    assert [line for line in settings_of(data) if "XXA" in line] == [
        f"XXA    {number}  1.0  0.5" for number in range(1, 5)
    ]


def test_gacrux_counts_bytes_and_needs_colours(fixtures):
    data, losses = convert(read(fixtures / "trf" / "old.trf"), "gacrux")
    line = next(line for line in data.splitlines() if line.startswith(b"001"))
    assert (line[48:52], line[69:79], line[101:]) == (b"2510", b"1963/11/01", b"   2 w +")
    assert [finding.rule for finding in losses] == ["not-expressible", "not-carried-over"]


def test_letters_that_an_encoding_lacks(report):
    event = loads(report.replace("Müller, Jürgen", "Łużny, Jürgen "))
    data, losses = convert(event, "trf26", "latin-1")
    assert loads(data).by_number[3] == replace(event.by_number[3], name="Luzny, Jürgen")
    assert [finding.rule for finding in losses] == ["respelt"]
    with pytest.raises(InvalidInputError, match="Ł"):
        dumps(event, "trf26", "latin-1")


def test_text_cannot_become_a_record():
    event = Tournament((Player(1, "A\nXXR 3" + "a" * 40),), name="B\r142 5", notes=("C\n152 W",))
    data, losses = convert(event, "trf26")
    again = loads(data)
    assert (again.total_rounds, again.initial_colour, len(again.players)) == (None, None, 1)
    assert "cut short" in losses[0].message


def test_a_total_of_more_than_four_columns():
    cells = (Cell(0, None, Result.FULL_BYE),) * 100 + (Cell(0, None, Result.HALF_BYE),)
    again = loads(dumps(Tournament((Player(1, cells=cells), Player(2, cells=cells[:-1])))))
    assert [player.stated_points for player in again.players] == [10_050, 10_000]


def test_what_cannot_be_written_is_refused():
    with pytest.raises(InvalidInputError, match="rating 12345 does not fit in 4 columns"):
        dumps(Tournament((Player(1, rating=12345),)))
    with pytest.raises(UsageError, match="dialect"):
        dumps(Tournament(), "trf99")
    with pytest.raises(UsageError, match="koi8"):
        dumps(Tournament(), encoding="koi8-r")


def test_what_has_no_record_is_kept_in_comments(fixtures):
    event = read(fixtures / "trf" / "teams.trf")
    first, second, *others = event.players
    event = replace(
        event,
        players=(replace(first, club="Tårnet: B", id=7), replace(second, id='7"\n'), *others),
        teams=(replace(event.teams[0], id="7"), *event.teams[1:]),
        corrections=(Correction(1, 1, Result.LOSS, 2), Correction(1, 2, Result.WIN, 999)),
        first_board=41,
    )
    for data in dumps(event), dumps(event, "trf26"):
        assert loads(data) == event
        assert b"### Corrected for rating only: in round 1 player 2 had '1'" in data
    data, losses = convert(event, "trf16")
    assert b"###" not in data and any("clubs" in loss.message for loss in losses)


def test_a_comment_on_a_player_who_is_gone_is_only_a_warning(report):
    event = loads(report + "### Club of player 99: Rooks\n")
    assert [finding.rule for finding in event.source.findings] == ["ignored-record"]
