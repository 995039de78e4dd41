"""Whether an event conforms, with its account and its crosstable; and the settings for that."""

from itertools import zip_longest

from trfkit.api.check import CheckReport, Status
from trfkit.api.convert import dumps
from trfkit.api.systems import list_systems, system_of
from trfkit.model.errors import UsageError
from trfkit.reports.check_page import crosstable_rows
from trfkit.text import count, fold, rounds
from trfkit.web.address import Address
from trfkit.web.opened import Opened
from trfkit.web.rendering import Saved, Shown

ENCODINGS = {
    "utf-8": "UTF-8",
    "windows-1252": "Western (Windows-1252)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "windows-1253": "Greek (Windows-1253)",
    "windows-1254": "Turkish (Windows-1254)",
    "windows-1257": "Baltic (Windows-1257)",
}
_MOST_ROWS = 200  # of a crosstable at once


def verdict(opened: Opened, at: Address) -> Shown:
    """`find` narrows the crosstable to a name or a number, and `from` is its first row."""
    report = opened.checked(at)
    event = opened.readable(at)
    rows = crosstable_rows(report, report.crosstable) if report.crosstable else []
    wanted, first = fold(at.get("find") or "").strip(), at.number("from") or 0
    found = [r for r in rows if wanted in fold(r.player.name) or wanted == str(r.player.number)]
    return Shown(
        "verdict",
        report=report,
        headline=_headline(report),
        system=system_of(event, report.system).title if event and report.system else "",
        rows=found[first : first + _MOST_ROWS],
        pages=range(0, len(found), _MOST_ROWS),
        searchable=len(rows) > _MOST_ROWS // 10,
        side_by_side=zip_longest,
    )


def settings(opened: Opened, at: Address) -> Shown:
    """What a file may leave open."""
    systems = {name: system.title or name for name, system in list_systems().systems.items()}
    return Shown("settings", systems=systems, encodings=ENCODINGS)


def amended(opened: Opened, at: Address) -> Saved:
    """A copy of the file with the account's settings filled in."""
    event = opened.checked(at).amended
    if event is None:
        raise UsageError("the account has no settings to fill in")
    return Saved.beside(opened.file(at), "amended.trf", dumps(event))


def _headline(report: CheckReport) -> str:
    if report.status is Status.INVALID:
        return "This file cannot be checked"
    if report.differing_rounds:
        verb = "differs" if len(report.differing_rounds) == 1 else "differ"
        return f"{rounds(report.differing_rounds).capitalize()} {verb} from the rules"
    if report.status is Status.DIFFERS:
        return "The ranks differ from the rules"
    if report.status is Status.UNCHECKED:
        return "The pairings could not be checked"
    return f"Conforms: {count(report.rounds_checked, 'round')} paired by the rules"
