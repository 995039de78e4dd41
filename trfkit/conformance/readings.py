"""Where C.07 is open, or a known program departs from it: FIDE's third class of discrepancy.

A reading restates some tie-breaks. It explains a program's standings only if the restated list
gives exactly those standings.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate
from typing import Any, NamedTuple

from trfkit.model.points import Points
from trfkit.model.result import BLACK, FORFEITS, WINS, Result
from trfkit.model.tournament import Tournament
from trfkit.pairing.team.outcomes import outcomes
from trfkit.standings.descriptors import Descriptor
from trfkit.standings.direct_encounter import split_by
from trfkit.standings.ledger import Entry, Ledger
from trfkit.standings.terms import Group, Modifiers, Working, half_up
from trfkit.standings.tiebreaks import TIEBREAKS, Tiebreak

Change = Callable[[Tiebreak], Tiebreak]

_FEW_ROUNDS = 8  # up to which Gacrux keeps two decimals of AOB, and not three


class Reading(NamedTuple):
    """`changes` has, by name, how it has each tie-break.

    With `after`, only those change that follow such a tie-break in the list.
    """

    name: str
    words: str
    changes: Mapping[str, Change]
    after: Callable[[Descriptor], bool] | None = None

    def restated(self, descriptors: Sequence[Descriptor]) -> list[Descriptor]:
        """A list as this reading has it."""
        listed = list(descriptors)
        for place, each in enumerate(descriptors):
            is_reached = not self.after or any(map(self.after, descriptors[:place]))
            if is_reached and (change := self.changes.get(each.tiebreak.name)):
                listed[place] = replace(each, tiebreak=change(each.tiebreak))
        return listed


class _WithForeByes(Ledger):
    """A bye before a forfeit loss in the last round is no longer a trailing one (art. 16.2.5)."""

    @cached_property
    def adjusted(self) -> dict[int, Points]:
        fore = Ledger(*_values(self)).fore
        return {no: own + fore.adjusted[no] - fore.scores[no] for no, own in self.scores.items()}


def _values(ledger: Ledger) -> list[Any]:
    return [getattr(ledger, field.name) for field in dataclasses.fields(ledger)]


def _with_fore_byes(tiebreak: Tiebreak) -> Tiebreak:
    def measure(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
        assert tiebreak.measure
        return tiebreak.measure(_WithForeByes(*_values(ledger)), number, modifiers)

    return replace(tiebreak, measure=measure)


def _summed(worth: Callable[[Ledger, Entry], Fraction | int]) -> Change:
    def measure(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
        return Working(Fraction(sum(worth(ledger, entry) for entry in ledger.entries[number])))

    return partial(replace, measure=measure)


def _standard(own: int, other: int) -> Fraction:
    return Fraction(1, 2) if own == other else Fraction(own > other)


def _against_a_draw(ledger: Ledger, entry: Entry) -> Fraction:
    return _standard(entry.points, ledger.draw)


def _against_the_opponent(ledger: Ledger, entry: Entry) -> Fraction:
    if not entry.opponent:
        return _against_a_draw(ledger, entry)
    return _standard(entry.points, ledger.entries[entry.opponent][entry.round - 1].points)


def _as_won(ledger: Ledger, entry: Entry) -> bool:
    return entry.result in WINS or (ledger.round_robin and entry.result is Result.FORFEIT_WIN)


def _rounded(places: Callable[[Ledger], int]) -> Change:
    def change(tiebreak: Tiebreak) -> Tiebreak:
        def measure(ledger: Ledger, number: int, modifiers: Modifiers) -> Working:
            assert tiebreak.measure
            value, scale = tiebreak.measure(ledger, number, modifiers).value, 10 ** places(ledger)
            return Working(None if value is None else Fraction(half_up(value * scale), scale))

        return replace(tiebreak, measure=measure)

    return change


def _by_board_count_alone(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
    count = TIEBREAKS["BC"].measure
    assert count
    return split_by(group, {no: ledger.value(count, no, modifiers) or 0 for no in group})[::-1]


def _by_own_matches(event: Tournament, *keys: Callable[[list[Points]], Any]) -> Change:
    """EDE; then for any two teams, these keys of the boards of the matches that they played."""

    def boards(team: int, other: int) -> list[Points]:
        rounds = (outcomes(event, round)[team] for round in range(1, event.rounds_paired + 1))
        played = (r.boards for r in rounds if r.opponent == other and r.result not in FORFEITS)
        return [sum(each) for each in zip(*played)]

    def split(ledger: Ledger, group: Group, modifiers: Modifiers) -> list[Group]:
        encounter, parts = TIEBREAKS["EDE"].split, []
        assert encounter
        for tied in encounter(ledger, group, modifiers):
            if len(tied) == 2:
                own = {team: boards(team, other) for team, other in (tied, tied[::-1])}
                parts += split_by(
                    tied, {team: tuple(key(own[team]) for key in keys) for team in own}
                )
            else:
                parts.append(tied)
        return parts

    return partial(replace, split=split)


def _board_count(boards: list[Points]) -> int:
    return -sum(board * points for board, points in enumerate(boards, 1))


def _without_bottom_boards(boards: list[Points]) -> tuple[Points, ...]:
    return tuple(accumulate(boards[:-1]))[::-1]


def readings_of(event: Tournament) -> tuple[Reading, ...]:
    """All that are known, the likeliest first."""
    own_matches = Reading(
        "boards-of-own-matches",
        "after EDE the boards of any two teams' own matches decide, as in Gacrux; 13.3.2 takes "
        "all matches, of teams that are level on both scores",
        {
            "EDEBT": _by_own_matches(event, _board_count, tuple),
            "EDEBB": _by_own_matches(event, _board_count, _without_bottom_boards),
            "EDET": _by_own_matches(event, tuple),
            "EDEB": _by_own_matches(event, _without_bottom_boards),
        },
    )
    return *_READINGS, own_matches


_READINGS = (
    Reading(
        "std-against-a-draw",
        "STD compares each round with a draw, as Gacrux does, and not with the opponent (art. 7.7)",
        {"STD": _summed(_against_a_draw)},
    ),
    Reading(
        "std-double-forfeit",
        "STD gives half a point each for a double forfeit, on which art. 7.7 is open",
        {"STD": _summed(_against_the_opponent)},
    ),
    Reading(
        "forfeit-win-as-a-game",
        "a forfeit win in a round robin counts as a game won, on which art. 15.2 is open",
        {
            "WON": _summed(_as_won),
            "BWG": _summed(lambda ledger, e: _as_won(ledger, e) and e.colour is BLACK),
            "BPG": _summed(
                lambda ledger, e: (e.played or _as_won(ledger, e)) and e.colour is BLACK
            ),
        },
    ),
    Reading(
        "byes-after-fore-buchholz",
        "Fore Buchholz's drawn last round also ends the trailing byes of later tie-breaks, as in "
        "Gacrux; art. 8.3 changes only its own",
        dict.fromkeys(("BH", "SB", "AOB"), _with_fore_byes),
        after=lambda each: each.tiebreak.name == "FB" or each.modifiers.fore,
    ),
    Reading(
        "rounded-before-ranking",
        "AOB and SSSC are rounded before they rank, as Gacrux does; C.07 does not round them",
        {
            "AOB": _rounded(lambda ledger: 2 if ledger.rounds <= _FEW_ROUNDS else 3),
            "SSSC": _rounded(lambda ledger: 2),
        },
    ),
    Reading(
        "board-count-always",
        "BC parts teams whose game points differ, as Gacrux does; art. 12.1 asks for equal ones",
        {"BC": partial(replace, split=_by_board_count_alone)},
    ),
)
