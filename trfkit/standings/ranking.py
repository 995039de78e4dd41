"""The standings of an event, and its ranks as a file should state them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Literal, TypeAlias

from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding
from trfkit.model.player import Player
from trfkit.model.points import Points
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System
from trfkit.standings import regulations, remarks
from trfkit.standings.descriptors import OWN_RULE, Descriptor, parse, parse_list
from trfkit.standings.editions import edition_of
from trfkit.standings.ledger import Ledger
from trfkit.standings.order import column, final_groups, ranks_of, stages
from trfkit.standings.regulations import default_tiebreaks
from trfkit.standings.remarks import Footnote
from trfkit.standings.terms import Value

__all__ = ["PrizeList", "Row", "Standings", "default_tiebreaks", "standings", "with_ranks"]

Origin: TypeAlias = Literal["given", "file", "default"]


@dataclass(frozen=True, slots=True)
class Row:
    """A player's line, or a team's. `values` has one for each tie-break; None is undefined.

    For a tie-break that only orders a group, such as DE, it is the place within that group.
    """

    rank: int
    entrant: Player
    points: Points
    values: tuple[Value, ...]


@dataclass(frozen=True)
class PrizeList:
    """The rows of a category, each with its place in it. Those who tie overall tie here."""

    category: str
    title: str
    places: tuple[tuple[int, Row], ...]


@dataclass(frozen=True)
class Standings:
    """The rows after `round`, best first, and the prize lists that were asked for.

    `origin` says where the list of tie-breaks came from.
    """

    event: Tournament = field(repr=False)
    system: str | None
    tiebreaks: tuple[Descriptor, ...]
    origin: Origin
    edition: int
    round: int
    rows: tuple[Row, ...]
    findings: tuple[Finding, ...]
    ledger: Ledger = field(repr=False, compare=False)
    prizes: tuple[PrizeList, ...] = ()

    @property
    def provisional(self) -> bool:
        """Whether a game of the rounds counted still has no result."""
        return any(entry.open for row in self.ledger.entries.values() for entry in row)

    @property
    def counted(self) -> tuple[Row, ...]:
        """The rows but the last ones, of those who left a round robin early."""
        return self.rows[: len(self.rows) - len(self.ledger.left_early)]

    @property
    def footnotes(self) -> tuple[Footnote, ...]:
        """Remarks on rows: open games, withdrawals, penalties and bonuses."""
        return tuple(remarks.footnotes(self.ledger))

    @property
    def final(self) -> bool:
        """Whether the event is known to be over."""
        return self.round == self.ledger.event.total_rounds and not self.provisional


def standings(
    event: Tournament,
    tiebreaks: str | Iterable[str] | None = None,
    *,
    edition: int | str | None = None,
    round: int | None = None,
    system: System | str | None = None,
    total_order: bool = False,
    count_all_games: bool = False,
) -> Standings:
    """Rank the players, or the teams, after a round: by default the last that has a result.

    The list is the one given, else the file's, else the default for the kind of event.
    With `total_order` the starting number breaks every tie that is left.
    """
    known = regulations.system_of(event, system)
    descriptors, origin = _chosen_list(event, tiebreaks, known)
    rounds = _counted_rounds(regulations.as_ranked(event, known), round)
    in_force = edition_of(event, edition)
    ledger = regulations.ledger_of(event, known, rounds, in_force, count_all_games)
    descriptors = regulations.as_meant(descriptors, ledger)
    if total_order and not any(each.tiebreak.name == "TPN" for each in descriptors):
        descriptors += (parse("TPN"),)
    steps = list(stages(ledger, descriptors))
    columns = [column(ledger, descriptor, step) for descriptor, step in zip(descriptors, steps)]
    groups = [part for parts in steps[-1] for part in parts]
    if total_order:  # even past a rule that cannot be computed
        groups = [[number] for group in groups for number in group]
    rows = tuple(
        Row(rank, ledger.event.by_number[no], ledger.scores[no], tuple(c[no] for c in columns))
        for no, rank in ranks_of(groups).items()
    )
    doubts = [*remarks.result_doubts(ledger), *remarks.tiebreak_doubts(ledger, descriptors)]
    if edition is None:
        doubts += remarks.edition_doubts(event, descriptors)
    return Standings(
        event,
        known.name if known else None,
        descriptors,
        origin,
        ledger.edition,
        rounds,
        rows,
        tuple(replace(doubt, file=event.file) for doubt in doubts),
        ledger,
    )


def _chosen_list(
    event: Tournament, given: str | Iterable[str] | None, system: System | None
) -> tuple[tuple[Descriptor, ...], Origin]:
    if given is not None:
        return parse_list(given, event.is_team_event), "given"
    if event.tiebreaks:
        return tuple(map(_unmarked, regulations.stated_tiebreaks(event))), "file"
    default = parse_list(default_tiebreaks(event, system), event.is_team_event)
    return tuple(map(_unmarked, default)), "default"


def _unmarked(descriptor: Descriptor) -> Descriptor:
    """`SOLK` for `OTHER_SOLK`: only a TRF needs the mark."""
    plain = descriptor.text.removeprefix(OWN_RULE)
    return replace(descriptor, text=plain) if descriptor.computable else descriptor


def _counted_rounds(event: Tournament, asked: int | None) -> int:
    if asked is None:
        return last_round_with_results(event)
    if asked < 0:
        raise UsageError(f"there is no round {asked}")
    if asked > event.rounds_paired:
        paired = event.rounds_paired
        remedy = f"The last round paired is {paired}." if paired else "No round is paired yet."
        raise InvalidInputError(f"round {asked} has not been played", remedy, event.file)
    return asked


def last_round_with_results(event: Tournament) -> int:
    """A round that is only paired, like the rest of a round robin's schedule, does not count."""
    for round in range(event.rounds_paired, 0, -1):
        if any(cell.opponent and not cell.pending for cell in event.column(round)):
            return round
    return 0


def with_ranks(
    event: Tournament, system: System | str | None = None, *, count_all_games: bool = False
) -> Tournament:
    """The event with the ranks that its own list gives; without a list, by points alone.

    In a team event the list ranks the teams, and the players are ranked by their points.
    """
    known = regulations.system_of(event, system)
    by_points = not event.is_team_event and event.tiebreaks in ((), ("PTS",))
    if by_points and not regulations.is_round_robin(event, known):
        return _with_player_ranks(event, _ranks_by_points(event))
    rounds = last_round_with_results(regulations.as_ranked(event, known))
    ledger = regulations.ledger_of(event, known, rounds, edition_of(event), count_all_games)
    stated = regulations.stated_tiebreaks(event, forgiving=True)
    ranks = ranks_of(final_groups(ledger, regulations.as_meant(stated, ledger)))
    if not event.is_team_event:
        return _with_player_ranks(event, ranks)
    teams = tuple(replace(team, rank=ranks[team.number]) for team in event.teams)
    return _with_player_ranks(replace(event, teams=teams), _ranks_by_points(event))


def _ranks_by_points(event: Tournament) -> dict[int, int]:
    event = event.as_ranked()
    points = _plain_points(event) or event.points(last_round_with_results(event))
    first_with: dict[Points, int] = {}
    for rank, total in enumerate(sorted(points.values(), reverse=True), 1):
        first_with.setdefault(total, rank)
    return {number: first_with[total] for number, total in points.items()}


def _plain_points(event: Tournament) -> dict[int, Points] | None:
    """The points by table look-up alone, if nothing in the event is out of the ordinary.

    The generator ranks every event that it makes, and this is four times as quick.
    """
    rounds, worth = event.rounds_paired, event.scoring.table
    if event.adjustments or event.requested_byes or event.scoring.zero_bye:
        return None
    if rounds != last_round_with_results(event):
        return None
    return {
        player.number: sum([worth[cell[1]][cell[2]] for cell in player.cells[:rounds]])
        for player in event.players
    }


_FIELDS = [each.name for each in fields(Player)]
_RANK = _FIELDS.index("rank")
_values_of = attrgetter(*_FIELDS)


def _with_player_ranks(event: Tournament, ranks: Mapping[int, int]) -> Tournament:
    players = []
    for player in event.players:
        values = list(_values_of(player))  # half the cost of dataclasses.replace
        values[_RANK] = ranks[player.number]
        players.append(Player(*values))
    return replace(event, players=tuple(players))
