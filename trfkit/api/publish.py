"""All that the public site of an event shows, and saving the site."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from trfkit.api.event_rounds import round_sheet
from trfkit.api.prizes import team_totals
from trfkit.api.ratings import ratings_of
from trfkit.api.standings import standings_of
from trfkit.event.games import RoundSheet
from trfkit.explain.answers import Answers
from trfkit.explain.reason import Explanation, Reason
from trfkit.explain.tiebreak import tiebreak_sums
from trfkit.files import read_bytes, replace_file, unwritable
from trfkit.model.errors import NoPairingError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import System
from trfkit.ratings.changes import Ratings
from trfkit.standings.ranking import Standings
from trfkit.standings.team_totals import TeamTotals
from trfkit.text import decode

_CONTENTS = ".trfkit-site"  # lists the files that trfkit wrote, and so may replace or remove
_PAGE = re.compile(r"([a-z0-9-]+/)?[a-z0-9-]+\.(html|css)")


class Section(NamedTuple):
    """One event of a site. The mappings are by entrant.

    `reasons` has an entry for each round: None where the system gives another board.
    """

    event: Tournament
    system: System | None
    rounds: tuple[RoundSheet, ...]
    standings: Standings
    team_totals: TeamTotals | None
    ratings: Ratings
    reasons: Mapping[int, list[list[Reason] | None]]
    sums: Mapping[int, list[Explanation]]


class Site(NamedTuple):
    """The sections of a congress, or one event. The findings are for the arbiter."""

    title: str
    sections: tuple[Section, ...]
    findings: tuple[Finding, ...]


def site_of(
    events: Iterable[Tournament],
    *,
    title: str = "",
    best: int | None = None,
    progress: Callable[[], None] = lambda: None,
) -> Site:
    """What the site of these events shows. `site_files` gives its pages.

    With `best`, an individual event that has teams or clubs adds up the best players of each.
    `progress` is called after each round.
    """
    sections, findings = [], []
    for event in events:
        section = _section(event, best, progress)
        sections.append(section)
        findings += _doubts(section)
    if not sections:
        raise UsageError("there is no event to publish", "Give at least one.")
    if not title and len(sections) == 1:
        title = sections[0].event.name
    return Site(title or "Tournament", tuple(sections), tuple(findings))


def _section(event: Tournament, best: int | None, progress: Callable[[], None]) -> Section:
    try:
        system = registry.resolve(event)
    except registry.UnknownSystemError:
        system = None
    standings = standings_of(event)
    reasons: dict[int, list[list[Reason] | None]] = {n: [] for n in standings.ledger.entries}
    sheets = []
    for round in range(1, system.entrants(event).rounds_paired + 1) if system else ():
        sheets.append(round_sheet(event, round))
        try:
            answers = Answers.of(event, round=round)
        except NoPairingError:
            answers = None
        for number, own in reasons.items():
            own.append(answers.recorded_reasons(number) if answers else None)
        progress()
    has_groups = not event.is_team_event and (event.teams or any(p.club for p in event.players))
    totals = team_totals(standings, best) if best and has_groups else None
    sums = tiebreak_sums(standings) if standings.round else {}
    return Section(event, system, (*sheets,), standings, totals, ratings_of(event), reasons, sums)


def _doubts(section: Section) -> list[Finding]:
    file, doubts = section.event.file, list(section.standings.findings)
    if section.system is None:
        message = "trfkit lacks this event's system, so the site has no pairings by round"
        doubts.append(Finding("unknown-system", Severity.WARNING, message, file=file))
    elif any(None in own for own in section.reasons.values()):
        message = "some boards are not those that the system gives, and the players' pages say so"
        remedy = "See why."
        doubts.append(Finding("differs", Severity.WARNING, message, remedy, file, setting="check:"))
    return doubts


def save_site(
    files: Mapping[str, bytes], folder: str | os.PathLike[str], *, force: bool = False
) -> None:
    """Bring a folder up to date. Pages that the site no longer has are removed, and no others.

    A file that trfkit did not write is replaced only with `force`.
    """
    root = Path(folder)
    listing = root / _CONTENTS
    listed = decode(read_bytes(listing)).text.split() if listing.is_file() else []
    earlier = {name for name in listed if _PAGE.fullmatch(name)}
    for name in () if force else sorted(files.keys() - earlier):
        if (root / name).exists():
            cause, remedy = "this file is not trfkit's", "Choose another folder, or replace it."
            raise UsageError(cause, remedy, str(root / name), setting="force")
    try:
        for each in {root, *((root / name).parent for name in files)}:
            each.mkdir(parents=True, exist_ok=True)
        # Listed first, so that a run that is killed leaves no page unaccounted for.
        replace_file(listing, "\n".join(sorted(earlier | files.keys())).encode())
        for name, content in files.items():
            if not (root / name).is_file() or (root / name).read_bytes() != content:
                replace_file(root / name, content)
        for name in earlier - files.keys():
            (root / name).unlink(missing_ok=True)
        for each in {(root / name).parent for name in earlier - files.keys()} - {root}:
            with suppress(OSError):  # it holds other files
                each.rmdir()
    except OSError as error:
        raise unwritable(error.filename or root, error) from None
    replace_file(listing, "\n".join(sorted(files)).encode())
