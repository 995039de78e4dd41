"""What each reader really understands, and what must be restated or given up for it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from trfkit.model.declaration import Declaration
from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.player import Player
from trfkit.model.result import ABSENT, BLACK, EMPTY, REQUESTED_BYES, WHITE, Cell, Result
from trfkit.model.team import Team
from trfkit.model.tournament import Forbidden, RequestedBye, Tournament
from trfkit.model.virtual import accelerations_of
from trfkit.trf.players import trimmed
from trfkit.trf.records.scoring import BB_SYMBOLS, FIDE_SYMBOLS, nearest
from trfkit.trf.records.table import FACTS


class Draft:
    """An event on its way into a dialect, with what has been lost so far."""

    def __init__(self, event: Tournament, dialect: str) -> None:
        self.event, self.dialect = event, dialect
        self.findings: list[Finding] = []

    def change(self, **values: Any) -> None:
        """Restate something."""
        self.event = replace(self.event, **values)

    def lose(self, what: str, outcome: str = "left out") -> None:
        """Report something that the dialect cannot express."""
        message = f"{self.dialect} cannot express {what}: {outcome}"
        self.findings.append(
            Finding("not-expressible", Severity.WARNING, message, file=self.event.file)
        )

    def change_cells(self, change: Callable[[Player, int, Cell], Cell]) -> bool:
        """Pass each cell, with its player and round, through a function. True if any changed."""
        rows = [
            trimmed([change(player, round, cell) for round, cell in enumerate(player.cells, 1)])
            for player in self.event.players
        ]
        if all(row == player.cells for row, player in zip(rows, self.event.players)):
            return False
        self.change(
            players=tuple(replace(p, cells=row) for p, row in zip(self.event.players, rows))
        )
        return True


Step: TypeAlias = Callable[[Draft], None]


def _drop(draft: Draft, *attributes: str) -> None:
    for fact in map(FACTS.__getitem__, attributes):
        if getattr(draft.event, fact.attribute) != fact.default:
            draft.lose(fact.words)
            draft.change(**{fact.attribute: fact.default})


def _without_what_it_lacks(draft: Draft) -> None:
    """Each record's row names the dialects that lack it."""
    _drop(draft, *(fact.attribute for fact in FACTS.values() if draft.dialect in fact.lacking))


def _without_national_ratings(draft: Draft) -> None:
    if any(player.national for player in draft.event.players):
        draft.lose("national ratings")
        draft.change(players=tuple(replace(player, national=()) for player in draft.event.players))


def _without_clubs_and_ids(draft: Draft) -> None:
    if any(player.club or player.id is not None for player in draft.event.players):
        draft.lose("the players' clubs, and a site's IDs")
        draft.change(players=tuple(replace(p, club="", id=None) for p in draft.event.players))


def _without_team_entries(draft: Draft) -> None:
    """In a team event these records name teams, and another reader would take them for players."""
    if draft.event.is_team_event:
        _drop(draft, "requested_byes", "accelerations", "forbidden", "adjustments")


def _plain_teams(draft: Draft) -> None:
    teams = tuple(Team(at, team.name, team.members) for at, team in enumerate(draft.event.teams, 1))
    if teams != draft.event.teams:
        draft.lose("the numbers, nicknames, scores and ranks of teams")
        draft.change(teams=teams)


def _explicit_acceleration(draft: Draft) -> None:
    event = draft.event
    if Declaration.of(event).acceleration and not event.accelerations and not event.is_team_event:
        rounds = event.total_rounds or event.rounds_paired or None
        draft.change(accelerations=accelerations_of(replace(event, total_rounds=rounds)))


def _code_as_words(draft: Draft) -> None:
    """Without 192, the code goes into 092, by which trfkit knows the system again."""
    event = draft.event
    if not event.code or (draft.dialect == "xx" and event.is_team_event):
        return
    stated = Declaration.of(event)
    if event.description and not stated.tag:
        draft.lose("record 192", f"{event.code} takes the place of '{event.description}' in 092")
    draft.change(**stated.in_092_only()._asdict())


def _byes_as_cells(draft: Draft) -> None:
    """Up to the round to pair a bye is a cell, which every engine reads. Later ones are in 240."""
    event = draft.event
    paired = event.rounds_paired
    if event.is_team_event or not (event.requested_byes or any(_is_ragged(event, paired))):
        return
    columns = [event.entered(round) for round in range(1, paired + 2)]
    later = [bye for bye in event.requested_byes if bye.round > paired + 1]
    asked = {(bye.round, bye.number) for bye in later}
    players = []
    for player, cells in zip(event.players, zip(*columns)):
        row = [ABSENT if cell == EMPTY else cell for cell in cells[:paired]]
        for round, cell in enumerate(player.cells[paired + 1 :], paired + 2):
            is_overruled = cell == ABSENT and (round, player.number) in asked
            if cell != EMPTY and not is_overruled and round <= (event.total_rounds or round):
                result = cell.result if cell.result in REQUESTED_BYES else Result.FULL_BYE
                later.append(RequestedBye(round, player.number, result))
        players.append(replace(player, cells=trimmed([*row, cells[paired]])))
    draft.change(players=tuple(players), requested_byes=tuple(dict.fromkeys(later)))


def _is_ragged(event: Tournament, paired: int) -> Iterator[bool]:
    return (len(player.cells) != paired or EMPTY in player.cells for player in event.players)


def _later_byes_as_cells(draft: Draft) -> None:
    for bye in draft.event.requested_byes:
        if draft.event.by_number[bye.number].cell(bye.round) in (EMPTY, ABSENT):
            cell = Cell(0, None, bye.result)
            draft.event = draft.event.with_cells(bye.round, {bye.number: cell})
    draft.change(requested_byes=())


def _adjourned_as_draws(draft: Draft) -> None:
    def drawn(_: Player, round: int, cell: Cell) -> Cell:
        return cell._replace(result=Result.DRAW) if cell.result is Result.ADJOURNED else cell

    if draft.change_cells(drawn):
        draft.lose("an adjourned game", "written as a draw")
    scoring = draft.event.scoring
    draft.change(scoring=replace(scoring, adjourned=scoring.draw))


def _no_bye_in_advance(draft: Draft) -> None:
    paired = draft.event.rounds_paired

    def requested(_: Player, round: int, cell: Cell) -> Cell:
        early = round > paired and cell.result is Result.PAIRING_BYE
        return cell._replace(result=Result.FULL_BYE) if early else cell

    if draft.change_cells(requested):
        draft.lose("a pairing-allocated bye in a round not yet paired", "written as F")


def _coloured_forfeits(draft: Draft) -> None:
    def coloured(player: Player, _: int, cell: Cell) -> Cell:
        if cell.opponent and not cell.colour:
            return cell._replace(colour=WHITE if player.number < cell.opponent else BLACK)
        return cell

    if draft.change_cells(coloured):
        draft.lose("a forfeit without colours", "the lower number is given White")


def _games_in_progress(draft: Draft) -> None:
    if any(cell.pending for player in draft.event.players for cell in player.cells):
        draft.lose("a game without a result", "left blank, so enter the results first")


def _replayed_on_corrected_results(draft: Draft) -> None:
    if draft.event.corrections:
        draft.lose(FACTS["corrections"].words, "kept as comments, so later rounds may not replay")


def _scoring_by(symbols: Mapping[str, tuple[str, ...]]) -> Step:
    def step(draft: Draft) -> None:
        stated, written = draft.event.scoring, nearest(draft.event.scoring, symbols)
        lost = [name for name, value in vars(written).items() if getattr(stated, name) != value]
        if lost:
            names = ", ".join(name.replace("_", " ") for name in lost)
            draft.lose(f"a value of its own for: {names}", "that of the nearest result is used")
            draft.change(scoring=written)

    return step


def _scoring_unstated(draft: Draft) -> None:
    if draft.event.scoring != Declaration.of(draft.event).usual_scoring:
        draft.lose("the scoring system", "only the points column follows it")


def _beyond_trf26(draft: Draft) -> None:
    event, outcome = draft.event, "written as JaVaFo's {}, which other readers may pass over"
    if nearest(event.scoring, FIDE_SYMBOLS) != event.scoring:
        draft.lose("this scoring system", outcome.format("XXS"))
    if event.pair_by_position:
        draft.lose(FACTS["pair_by_position"].words, outcome.format("XXC rank"))


def _forbidden_throughout(draft: Draft) -> None:
    """XXP has no rounds, so it can stand for a ban that covers the whole event."""
    last = draft.event.total_rounds or draft.event.rounds_paired + 1
    groups = tuple(
        Forbidden(group.numbers)
        if group.first_round == 1 and (group.last_round or last) >= last
        else group
        for group in draft.event.forbidden
    )
    if groups != draft.event.forbidden:
        draft.change(forbidden=groups)


def _forbidden_now(draft: Draft) -> None:
    event, coming = draft.event, draft.event.rounds_paired + 1
    if any(group != Forbidden(group.numbers) for group in event.forbidden):
        draft.lose("pairs forbidden in some rounds only", f"those of round {coming} stand for all")
        now = (g for g in event.forbidden if g.first_round <= coming <= (g.last_round or coming))
        draft.change(forbidden=tuple(Forbidden(group.numbers) for group in now))


def _forbidden_to_the_end(draft: Draft) -> None:
    last = draft.event.total_rounds or draft.event.rounds_paired + 1
    groups = (replace(g, last_round=min(g.last_round or last, last)) for g in draft.event.forbidden)
    draft.change(forbidden=tuple(g for g in groups if g.first_round <= last))


def _numbers_with_gaps(draft: Draft) -> None:
    """bbpPairings takes numbers with gaps only if it is told to go by the order of the lines."""
    players = draft.event.players
    if players and players[-1].number != len(players):
        draft.change(pair_by_position=True)


def _for_gacrux(draft: Draft) -> None:
    if not draft.event.is_team_event:  # any record of teams would make it a team event
        _drop(draft, "teams", "board_colours", "match_scoring", "team_byes")
        _drop(draft, "line_ups", "forfeited_matches")
    if not draft.event.rating_federation:
        _drop(draft, "ranking_method")


class Dialect(NamedTuple):
    """The records to prefer, those never to write, and the steps that make an event fit."""

    preferred: frozenset[str]
    steps: tuple[Step, ...]
    omitted: tuple[str, ...] = ()
    columns_in_bytes: bool = False


_XX = frozenset({"XXR", "XXC", "XXA", "XXP", "013"})
_FOR_ENGINES = _explicit_acceleration, _byes_as_cells, _forbidden_throughout
_INDIVIDUAL = (
    _without_team_entries,
    _without_what_it_lacks,
    _without_national_ratings,
    _code_as_words,
    _adjourned_as_draws,
    _games_in_progress,
    _replayed_on_corrected_results,
)
DIALECTS = {
    "trf26": Dialect(frozenset(), (_beyond_trf26,)),
    "trf16": Dialect(
        frozenset({"013"}),
        (
            _without_team_entries,
            _later_byes_as_cells,
            _without_what_it_lacks,
            _without_national_ratings,
            _without_clubs_and_ids,
            _plain_teams,
            _code_as_words,
            _adjourned_as_draws,
            _scoring_unstated,
        ),
        omitted=("162",),
    ),
    "xx": Dialect(_XX | {"BBW"}, (*_FOR_ENGINES, _code_as_words, _numbers_with_gaps)),
    "bbp": Dialect(
        _XX | {"BBW"},
        (
            *_FOR_ENGINES,
            *_INDIVIDUAL,
            _no_bye_in_advance,
            _scoring_by(BB_SYMBOLS),
            _numbers_with_gaps,
        ),
    ),
    "javafo": Dialect(_XX | {"XXS"}, (*_FOR_ENGINES, *_INDIVIDUAL, _forbidden_now)),
    "gacrux": Dialect(
        frozenset(),
        (
            _explicit_acceleration,
            _byes_as_cells,
            _forbidden_to_the_end,
            _for_gacrux,
            _without_what_it_lacks,
            _coloured_forfeits,
            _games_in_progress,
            _replayed_on_corrected_results,
            _scoring_by(FIDE_SYMBOLS),
        ),
        columns_in_bytes=True,
    ),
}


def adapt(event: Tournament, dialect: str) -> Draft:
    """The event as a dialect can express it, and a finding for each thing that it cannot."""
    if dialect not in DIALECTS:
        remedy = f"Choose one of: {', '.join(DIALECTS)}."
        raise UsageError(f"there is no dialect '{dialect}'", remedy)
    draft = Draft(event, dialect)
    for step in DIALECTS[dialect].steps:
        step(draft)
    return draft
