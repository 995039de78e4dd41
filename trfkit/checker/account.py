"""The account of an event whose rounds differ: its causes, and the boards made by hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from trfkit.checker.budget import Budget
from trfkit.checker.comparison import Departure
from trfkit.checker.filling_in import filled_in
from trfkit.checker.hand_wording import describe
from trfkit.checker.hypothesis import Hypothesis, Replays, Story, misfit
from trfkit.checker.report import OLDER_RULES, Cause, CheckReport, Difference
from trfkit.checker.settings import OTHER_EDITION, is_from_lichess
from trfkit.checker.story_search import StorySearch
from trfkit.event.notes import noted_changes
from trfkit.model.dates import is_before
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import System
from trfkit.text import rounds

CAUSE = "cause"
# In entrants paired: once for the causes, and once more for the boards made by hand.
BUDGET = 60_000
REPLAYS_ALLOWED = 3

_LICHESS_LEAVES_DUTCH = 250  # players
_TELLING_SCORES = 6  # fewer different scores may fall in the order of the list by chance


def with_account(
    report: CheckReport,
    event: Tournament,
    system: System,
    compared: Mapping[int, Departure | None],
    edition_is_open: bool,
) -> CheckReport:
    """The report with its account. `compared` has the rounds that the report covers."""
    search = story_search(event, system, compared)
    replays, view = search.replays, system.entrants(event)
    noted = tuple(_noted_changes(event, replays))
    stories = search.stories()
    story = stories[0]
    account = (*noted, *(_cause(replays, story, hypothesis) for hypothesis in story))
    account = tuple(cause for cause in account if set(cause.rounds) & {*report.differing_rounds})
    clearing = {each[0].rule: each for each in reversed(stories) if _clears_all(replays, each)}
    differences = _with_boards_by_hand(report.differences, search, story)
    warnings = [*_older_than_the_rules(event, system), *_lichess(event)]
    if not clearing and 1 in report.differing_rounds:
        warnings += _numbered_by_points(view)
    if edition_is_open and not clearing:
        warnings += _closer_edition(event, story)
    return replace(
        report,
        differences=differences,
        names={**report.names, **_names_by_hand(view, differences)},
        account=account,
        causes=(
            *(cause.finding for cause in account if cause.noted),
            *(_clearing_cause(event, each) for each in stories if each in clearing.values()),
        ),
        search_complete=not (replays.budget.ran_out or search.hand_budget.ran_out),
        amended=filled_in(event, story, len(replays.rounds)) if story else None,
        warnings=(*report.warnings, *warnings),
    )


def story_search(
    event: Tournament,
    system: System,
    compared: Mapping[int, Departure | None],
) -> StorySearch:
    """The search for an event's account, with its budgets. A noted round needs no guess."""
    view = system.entrants(event)
    allowance = BUDGET + REPLAYS_ALLOWED * len(view.players) * view.rounds_paired
    replays = Replays(event, system, Budget(allowance), compared)
    excused = [round for cause in _noted_changes(event, replays) for round in cause.rounds]
    return StorySearch(replays, excused, Budget(allowance))


def _with_boards_by_hand(
    differences: Sequence[Difference], search: StorySearch, story: Story
) -> tuple[Difference, ...]:
    """Every round has its likely boards tried before any has all of its boards tried."""
    by_round = {each.round: search.by_hand(story, each.round) for each in differences if each.fault}
    for likely in filter(None, by_round.values()):
        likely.try_smaller_sets(search.hand_budget)

    def completed(difference: Difference) -> Difference:
        found = by_round.get(difference.round)
        if found is None:
            return replace(difference, by_hand=())
        is_noted = difference.round in search.excused
        return replace(difference, by_hand=found.boards, change="" if is_noted else describe(found))

    return tuple(map(completed, differences))


def _names_by_hand(view: Tournament, differences: Sequence[Difference]) -> dict[int, str]:
    boards = (board for difference in differences for board in difference.by_hand or ())
    return {side: view.by_number[side].name for board in boards for side in board if side}


def _clears_all(replays: Replays, story: Story) -> bool:
    return bool(story) and not any(replays.departure(story, round) for round in replays.rounds)


def _cause(replays: Replays, story: Story, hypothesis: Hypothesis) -> Cause:
    """With the rounds that differ as the file has them, and fit better for the hypothesis."""
    others = tuple(each for each in story if each is not hypothesis)
    explained = tuple(
        round
        for round in replays.rounds
        if replays.departure((), round)
        if misfit(replays.departure(story, round)) < misfit(replays.departure(others, round))
    )
    in_part = [round for round in explained if replays.departure(story, round)]
    wholly = [round for round in explained if round not in in_part]
    effects = [rounds(wholly)] if wholly else []
    if in_part:
        effects.append(f"part of {rounds(in_part)}")
    message = f"Possible cause: {_wording(hypothesis)}. That explains {', and '.join(effects)}."
    return Cause(_finding(replays.event, hypothesis, message), explained)


def _clearing_cause(event: Tournament, story: Story) -> Finding:
    """A story that leaves no difference, as one finding under the rule of its first cause."""
    wording = ", and ".join(map(_wording, story))
    message = f"Possible cause: {wording}. Replayed that way, no round differs."
    remedy = " ".join(dict.fromkeys(hypothesis.remedy for hypothesis in story))
    return replace(_finding(event, story[0], message), remedy=remedy)


def _wording(hypothesis: Hypothesis) -> str:
    if hypothesis.rounds is None or hypothesis.round in hypothesis.rounds:
        return hypothesis.wording
    return f"{hypothesis.wording} for the pairing of {rounds(hypothesis.rounds)}"


def _finding(event: Tournament, hypothesis: Hypothesis, message: str) -> Finding:
    return Finding(
        hypothesis.rule,
        Severity.NOTE,
        message,
        hypothesis.remedy,
        event.file,
        round=hypothesis.round,
        players=hypothesis.players,
        kind=CAUSE,
        setting=hypothesis.setting,
    )


def _noted_changes(event: Tournament, replays: Replays) -> Iterator[Cause]:
    """What the arbiter has noted needs no guess, and no replay."""
    for change in noted_changes(event):
        differing = tuple(
            r for r in change.rounds if r in replays.rounds and replays.departure((), r)
        )
        if differing:
            finding = Finding(
                change.rule,
                Severity.NOTE,
                f"The file notes a change: {change.text.removesuffix('.')}.",
                file=event.file,
                round=differing[0],
                kind=CAUSE,
            )
            yield Cause(finding, differing, noted=True)


def _older_than_the_rules(event: Tournament, system: System) -> Iterator[Finding]:
    """An older edition cannot be replayed, so it is a warning and no cause."""
    oldest = [system, *registry.editions(system.family)][-1]
    first_day = oldest.in_force_since
    if first_day and is_before(event.start_date, first_day):
        yield Finding(
            OLDER_RULES,
            Severity.WARNING,
            f"the event is older than the rules of {oldest.name}, which date from {first_day.year}",
            "It may follow an earlier edition, which trfkit does not have.",
            event.file,
        )


def _lichess(event: Tournament) -> Iterator[Finding]:
    if not is_from_lichess(event):
        return
    if len(event.players) >= _LICHESS_LEAVES_DUTCH:
        how = f"from {_LICHESS_LEAVES_DUTCH} players pairs by rules of its own"
    else:
        how = "numbers the players anew before every round, and exports only the last numbers"
    remedy = "Its rounds cannot always be replayed."
    yield Finding("lichess", Severity.WARNING, f"Lichess {how}", remedy, event.file)


def _numbered_by_points(view: Tournament) -> Iterator[Finding]:
    """Some exports list the players as they finished. Without ratings the seeding is then lost."""
    points = list(view.points().values())
    if len(set(points)) >= _TELLING_SCORES and points == sorted(points, reverse=True):
        yield Finding(
            "numbered-by-points",
            Severity.WARNING,
            "the starting numbers follow the final points, so they may not be those of the pairing",
            "Ask for a report with the starting list.",
            view.file,
        )


def _closer_edition(event: Tournament, story: Story) -> Iterator[Finding]:
    for hypothesis in story:
        if hypothesis.rule == OTHER_EDITION and hypothesis.system:
            name = hypothesis.system.name
            yield Finding(
                "edition",
                Severity.WARNING,
                f"the file does not settle the edition; by {name} the differences are fewer",
                "If the event was played under that edition, name it.",
                event.file,
                setting=hypothesis.setting,
            )
