import csv
from dataclasses import replace
from itertools import combinations

import pytest

from tests.standings.events import event_of
from trfkit.model.finding import Severity
from trfkit.standings.stated_ranks import rank_findings
from trfkit.trf import read


def ranked(event, ranks):
    players = (replace(player, rank=rank) for player, rank in zip(event.players, ranks))
    return replace(event, players=tuple(players))


def wrong(event):
    errors = (found for found in rank_findings(event) if found.severity is Severity.ERROR)
    return sorted(number for found in errors for number in found.players)


def test_any_two_swapped_ranks_are_caught(fixtures):
    event = read(fixtures / "standings" / "forfeits.trf")
    assert rank_findings(event) == []
    for one, other in combinations(range(len(event.players)), 2):
        ranks = [player.rank for player in event.players]
        ranks[one], ranks[other] = ranks[other], ranks[one]
        assert wrong(ranked(event, ranks)) == [one + 1, other + 1]


def test_a_finding_names_the_tiebreak_that_decides(fixtures):
    event = read(fixtures / "standings" / "forfeits.trf")
    ranks = [{2: 3, 3: 2}.get(player.rank, player.rank) for player in event.players]
    first, _ = rank_findings(ranked(event, ranks))
    assert first.message == (
        "Player, N02 (2) has rank 3, but the tie-breaks give 2: "
        "ahead of Player, N06 (6) on BH/C1, 15.5 against 12.5"
    )
    assert first.text.startswith("001    2")


@pytest.mark.parametrize(
    ("ranks", "misplaced"),
    [
        ([1, 1, 1, 4, 4, 4], []),
        ([3, 1, 2, 6, 4, 5], []),  # drawn by lot
        ([1, 2, 2, 4, 4, 6], []),
        ([2, 2, 2, 4, 4, 4], [1, 2, 3]),
        ([1, 1, 2, 4, 4, 4], [3]),
        ([1, 1, 1, 2, 2, 2], [4, 5, 6]),
        ([1, 1, 1, 4, 4, None], [6]),
    ],
)
@pytest.mark.article("C.07 4.2")
def test_a_tie_may_stand_or_be_drawn_by_lot(ranks, misplaced):
    assert wrong(ranked(event_of("A>D B>E C>F", tiebreaks=("PTS", "BH")), ranks)) == misplaced


def test_what_cannot_be_verified_is_a_warning():
    event = event_of("A>C B>D", tiebreaks=("PTS", "OTHER_BLITZ", "TPN"))
    for unverified in event, ranked(event, [2, 1, 3, 4]):
        assert [found.severity for found in rank_findings(unverified)] == [Severity.WARNING]
    assert wrong(ranked(event, [3, 1, 2, 4])) == [1, 3]
    assert rank_findings(replace(ranked(event, [4, 3, 2, 1]), tiebreaks=())) == []


def test_an_undated_file_may_follow_either_edition(fixtures):
    event = read(fixtures / "standings" / "forfeits.trf")
    with (fixtures / "standings" / "forfeits.2024.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    keys = [(float(row["BH"]), float(row["PTS"])) for row in rows]
    ranks = [1 + sum(other > key for other in keys) for key in keys]
    by_2024 = ranked(replace(event, tiebreaks=("BH", "PTS")), ranks)
    assert wrong(by_2024)
    assert not wrong(replace(by_2024, start_date=""))
    assert not wrong(replace(by_2024, start_date="2025/06/01"))


def test_ranks_from_before_a_round_in_progress_are_accepted():
    event = event_of("A>B C=D", "A<C B?D", tiebreaks=("PTS",))
    assert not wrong(ranked(event, [1, 4, 2, 2]))
    assert not wrong(ranked(event, [2, 4, 1, 3]))
    assert wrong(ranked(event, [3, 4, 1, 2]))
