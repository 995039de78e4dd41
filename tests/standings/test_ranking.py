"""Orders worked out from C.07, where the corpus tables do not reach."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.standings.events import event_of
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.tournament import Adjustment, Tournament
from trfkit.ratings.tables import expected_score, rating_difference
from trfkit.standings.descriptors import is_fides, parse_list
from trfkit.standings.ranking import standings, with_ranks
from trfkit.standings.regulations import record_codes
from trfkit.trf import read


@pytest.fixture
def six(fixtures):
    return read(fixtures / "standings" / "six.trf")


def by_number(table):
    return sorted(table.rows, key=lambda row: row.entrant.number)


def ranks(event, *listed, **settings):
    return [row.rank for row in by_number(standings(event, *listed, **settings))]


def values(event, descriptor, **settings):
    return [row.values[-1] for row in by_number(standings(event, descriptor, **settings))]


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ("A>B A=B C>A B>C", [3, 1, 2]),  # two games against one opponent count their mean
        ("A=B D>A B>C B=D D>C", [3, 2, 3, 1]),  # not all have met: go on down while it is certain
        ("A>B C>A A>D B>C B>D D>C", [1, 2, 4, 3]),  # applied again to each part
    ],
)
@pytest.mark.article("C.07 6", "C.07 6.1.2", "C.07 6.2", "C.07 6.3")
def test_direct_encounter(games, expected):
    table = standings(event_of(*games.split()), "DE,PTS")
    assert [row.values[0] for row in by_number(table)] == expected


@pytest.mark.article("C.07 6.1.1", "C.07 15.2")
def test_a_forfeit_is_an_encounter_only_with_p_or_in_a_round_robin():
    event = event_of("A+B", "B>C")
    assert ranks(event, "DE") == [1, 1, 3]
    assert ranks(event, "DE/P") == [1, 2, 3]
    assert ranks(replace(event, code="CUSTOM_ROUNDROBIN"), "DE") == [1, 2, 3]


@pytest.mark.article("C.07 4.2", "C.07 7.8")
def test_ties_share_a_rank_unless_a_total_order_is_asked_for():
    event = event_of("A=B C<D")
    assert ranks(event, "PTS") == [2, 2, 4, 1]
    assert ranks(event, "PTS", total_order=True) == [2, 3, 4, 1]
    assert ranks(event, "TPN/R", total_order=True) == [3, 2, 4, 1]


@pytest.mark.article("C.07 4.1")
def test_an_organisers_own_rule_leaves_its_ties_standing():
    event = event_of("A=B C<D")
    assert ranks(event, "OTHER_PLAYOFF,TPN") == [2, 2, 4, 1]
    assert [found.rule for found in standings(event, "OTHER_X").findings] == ["own-tiebreak"]
    assert ranks(event, "OTHER_PLAYOFF", total_order=True) == [2, 3, 4, 1]


@pytest.mark.parametrize(
    ("start", "edition"),
    [("2026/02/28", 2024), ("2026/03/01", 2026), ("28.02.2026", 2024), ("", 2026), ("soon", 2026)],
)
def test_the_edition_follows_the_date(six, start, edition):
    table = standings(replace(six, start_date=start), "BH")
    assert table.edition == edition
    assert by_number(table)[5].values[1] == {2026: 6.5, 2024: 7}[edition]


def test_an_earlier_round_counts_as_the_last_but_for_fore_buchholz(six):
    # The scores are then 1.5, 2, 0.5, 1, 0, 1.5, and a bye's dummy has at most 1.
    assert values(six, "BH", round=2) == [2, 0.5, 3.5, 1.5, 3, 1.5]
    assert values(six, "FB", round=2) == values(six, "BH", round=2)
    with pytest.raises(InvalidInputError, match="round 5"):
        standings(six, round=5)


def test_a_round_that_is_only_paired_is_left_out_and_one_in_progress_is_flagged():
    assert standings(event_of("A>B C=D", "A?C B?D")).round == 1
    table = standings(event_of("A>B C=D", "A>C B?D"))
    assert (table.round, table.provisional, table.findings[0].rule) == (2, True, "provisional")
    assert [row.points for row in by_number(table)] == [200, 0, 50, 50]


@pytest.mark.parametrize("event", [Tournament(), event_of("A?B")])
def test_an_event_without_results_has_standings(event):
    listed = "DE,BH/M2,FB,AOB,SB,KS,PS/C1,ARO,TPR,PTP,APPO,MMED,OCUM"
    assert set(ranks(event, listed)) <= {1}
    assert set(ranks(replace(event, code="BERGER_ROUNDROBIN"), listed)) <= {1}


def test_a_system_that_trfkit_lacks_still_has_standings(six):
    table = standings(replace(six, code="FIDE_SCHEVENINGEN", tiebreaks=()))
    assert (table.system, table.ledger.round_robin, table.origin) == (None, True, "default")


def test_penalties_count_in_the_score_and_in_the_opponents_buchholz():
    event = event_of("A>B", adjustments=(Adjustment(-50, 1, (1,)),))
    assert values(event, "PTS") == [0.5, 0]
    assert values(event, "BH") == [0, 0.5]


@pytest.mark.parametrize(
    ("descriptor", "expected"),
    [
        # With unplayed rounds as draws the scores are 3.5, 2.5, 1, 2, 0.5, 2.5.
        ("SOLK", [5.5, 5, 8.5, 4, 7, 1.5]),
        ("MMED", [5.5, 5, 5, 0.5, 4.5, 1.5]),
        ("CUM", [8, 7, 3, 3, 0, 6]),
        ("OCUM", [13, 11, 21, 8, 16, 3]),
        ("KASH", [12, 9, 4, 5, 3, 6]),
    ],
)
def test_us_chess_tiebreaks(six, descriptor, expected):
    assert values(six, descriptor) == expected


def test_modified_median_cuts_both_ends_of_an_even_score_and_two_from_nine_rounds():
    # A scores 4.5 of 9. With their other rounds as draws, four opponents have 4, one 4.5, four 5.
    event = event_of(*["A>B", "A>C", "A>D", "A>E", "A=F", "A<G", "A<H", "A<I", "A<J"])
    assert values(event, "SOLK")[0] == Fraction(81, 2)
    assert values(event, "MMED")[0] == Fraction(81, 2) - 2 * 4 - 2 * 5


def test_a_us_chess_event_has_its_own_default_list(six):
    event = replace(six, code="", description="US Chess Swiss", tiebreaks=())
    assert [each.text for each in standings(event).tiebreaks][1:] == ["MMED", "SOLK", "CUM", "OCUM"]


def test_with_ranks_goes_by_points_alone_without_a_list(six):
    tied = event_of("A=B C<D", "A>D B=C")
    assert [player.rank for player in with_ranks(tied).players] == [1, 2, 4, 2]
    listed = replace(tied, tiebreaks=("PTS", "WIN"))
    assert [player.rank for player in with_ranks(listed).players] == [1, 3, 4, 2]
    assert with_ranks(replace(six, tiebreaks=())).players == six.players


def test_descriptors_keep_their_spelling_and_have_one_for_the_record():
    listed = parse_list("bh/c1, ge Solkoff,OTHER_Blitz,BH:gp", teams=True)
    assert [each.text for each in listed][:3] == ["PTS", "bh/c1", "ge"]
    written = [each.record_text for each in listed]
    assert written == ["PTS", "BH/C1", "REP", "OTHER_SOLK", "OTHER_Blitz", "BH:GP"]
    assert [each.tiebreak for each in parse_list(written, True)] == [e.tiebreak for e in listed]


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("BHC1", "mean BH/C1?"),
        ("BH-C1", "mean BH/C1?"),
        ("HB/C1", "mean BH/C1?"),
        ("Bucholz", "mean BH?"),
        ("Sonneborn-Berger", "mean SB?"),
        ("WINS", "mean WIN?"),
        ("BH/C", "mean BH/C1?"),
        ("KS/L60", "/L+n"),
        ("WIN/C1", "no modifier"),
        ("BH/C1/M1", "Keep one"),
        ("BH:MP", "Leave it out"),
        ("/", "The names are"),
        (" , ", "such as"),
    ],
)
@pytest.mark.article("C.07 5")
def test_a_wrong_descriptor_says_what_to_write(text, hint):
    with pytest.raises(UsageError) as refusal:
        parse_list(text)
    assert hint in refusal.value.findings[0].remedy


def test_the_rating_tables():
    differences = 0, 3, 4, 50, 100, 200, 300, 400, 735, 736, -100
    assert [*map(expected_score, differences)] == [50, 50, 51, 57, 64, 76, 85, 92, 99, 100, 36]
    assert [*map(rating_difference, (0, 25, 50, 99, 100))] == [-800, -193, 0, 677, 800]


@pytest.fixture
def case(fixtures):
    return lambda name: read(fixtures / "standings" / f"{name}.trf")


def warnings(event, *listed, **settings):
    return [found.rule for found in standings(event, *listed, **settings).findings]


@pytest.mark.article("C.07 7.7")
def test_standard_points_compare_a_game_with_the_opponents(case):
    assert values(case("std"), "STD") == [1, 0.5, 0, 0.5]  # after 0.5-0 and 0-0
    assert values(event_of("A+B C?D E~F"), "STD") == [1, 0, 0, 0, 0.5, 0.5]


@pytest.mark.article("C.07 14.5")
def test_a_koya_limit_may_lack_its_sign(case):
    event = case("koya-l1")
    assert values(event, None) == [0.5, 0.5, 0, 1]  # against the two who have 2 points
    assert values(event, "KS") == [1, 1, 0.5, 1]
    assert record_codes(event, "ks/l1") == ("PTS", "KS/L+1")


def test_sonneborn_berger_has_no_dummy_under_us_chess(case):
    event = case("us-sb")
    assert values(event, "SB") == [3, 2, 1, 0, 1.5]
    assert values(replace(event, description=""), "USSB") == [3, 2, 1, 0, 1.5]
    assert values(event, "SB/V2026") == values(replace(event, description=""), "SB")


@pytest.mark.article("C.07-2022 15.2", "C.07-2022 15.3")
def test_an_event_before_september_2023_has_the_virtual_opponent(case):
    event = case("virtual-opponent")
    assert values(event, "BH") == [5, 3.5, 4.5, 4, 3.5]
    assert values(event, "SB") == [3, 2, 1.5, 0, 2.5]
    assert values(replace(event, start_date=""), "BH", edition=2022) == values(event, "BH")
    # A forfeit loss in round 2 of 2: the virtual opponent has 1 + 1, and no cut takes it first.
    assert values(event_of("A>B C=D", "A-C B=D"), "BH/C1", edition=2022)[0] == 2


@pytest.mark.parametrize(
    ("start", "edition", "rules"),
    [
        ("2023/08/31", 2022, []),
        ("2023/09/01", 2024, ["older-rules"]),
        ("2024/07/31", 2024, ["older-rules"]),
        ("2024/08/01", 2024, []),
        ("02/04/2026", 2026, ["tiebreak-edition-assumed"]),
    ],
)
def test_a_date_that_does_not_settle_the_edition_brings_a_warning(case, start, edition, rules):
    event = replace(case("virtual-opponent"), start_date=start)
    assert (standings(event).edition, warnings(event)) == (edition, rules)
    assert warnings(event, edition=edition) == warnings(event, "PTS") == []


@pytest.mark.article("C.07 8")
def test_buchholz_in_a_round_robin_brings_a_warning(case):
    assert warnings(case("koya-l1"), "BH") == ["round-robin-buchholz"]


@pytest.mark.article("C.07 4.4")
def test_an_opponent_met_twice_counts_twice():
    assert values(event_of("A>B", "B=A"), "BH") == [1, 3]


@pytest.mark.article("C.07 4.3")
def test_direct_encounter_may_be_listed_again():
    # A, B and C beat each other in a circle. Only C has no win with Black, and A beat B.
    event = event_of("B<A", "C<B", "C>A")
    assert ranks(event, "DE,BWG") == [1, 1, 3]
    assert ranks(event, "DE,BWG,DE") == [1, 2, 3]


@pytest.mark.parametrize(
    ("code", "given", "written"),
    [
        ("FIDE_TEAM", "MP,GP,bh:gp/c1", "PTS,MPvGP,BH:GP/C1"),
        ("FIDE_TEAM", "GP,MP", "MPvGP,PTS"),
        ("FIDE_TEAM_GP", "GP,MP,SNO", "PTS,MPvGP,TPN"),
        ("FIDE_TEAM", "GP,EDE", "MPvGP,EDE,PTS"),
    ],
)
def test_record_212_gets_only_fides_codes(case, code, given, written):
    codes = record_codes(replace(case("teams"), code=code), given)
    assert ",".join(codes) == written
    assert all(map(is_fides, codes))


@pytest.mark.parametrize("text", ["SNO", "GE", "MPTS", "GP", "PTS:MP", "ARO/U1400", "SOLK"])
def test_other_spellings_are_not_fides(text):
    assert not is_fides(text)


def test_a_double_swiss_is_ranked_by_its_matches():
    games = "A>C B=D", "C=A D=B", "A>B C<D", "B<A D>C"
    event = event_of(*games, code="FIDE_DOUBLESWISS", total_rounds=4)
    table = standings(event, "BH,WIN")
    assert (table.round, table.final) == (2, True)
    assert [row.values for row in by_number(table)] == [
        (3.5, 1.5, 2),
        (1, 6.5, 0),
        (0.5, 6.5, 0),
        (3, 1.5, 1),
    ]
    assert values(event, "PTS", round=1) == [1.5, 1, 0.5, 1]
