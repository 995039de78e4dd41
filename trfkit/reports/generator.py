"""The summary of a run of the generator."""

from typing import TypedDict

from trfkit.checker.report import Status, Totals
from trfkit.generator.run import RunSummary
from trfkit.reports.terminal import wrap
from trfkit.text import count, plural


class CheckedJson(TypedDict):
    """Files by status, and rounds."""

    conforms: int
    differs: int
    unchecked: int
    invalid: int
    rounds_checked: int
    rounds_differing: int


class RunJson(TypedDict):
    """`redraws` are the attempts that ran out of legal pairings. `check` is null without one."""

    system: str
    seed: int
    folder: str
    dialect: str
    first: int
    events: int
    rounds: int
    redraws: int
    check: CheckedJson | None


def as_table(summary: RunSummary) -> str:
    """What was written, and whether it conforms."""
    events, rounds = count(summary.events, "event"), count(summary.rounds, "round")
    lines = [
        f"Wrote {events} ({summary.system}, {rounds}) to {summary.run.folder}",
        f"Drawn again for lack of a legal pairing: {count(summary.redraws, 'time')}.",
        _conformance(summary.totals) if summary.run.check else "Not checked.",
    ]
    return "\n".join(wrap(line, "", "  ") for line in lines)


def as_json(summary: RunSummary) -> RunJson:
    """The same for a program."""
    run, totals = summary.run, summary.totals
    checked: CheckedJson = {
        "conforms": totals.statuses[Status.CONFORMS],
        "differs": totals.statuses[Status.DIFFERS],
        "unchecked": totals.statuses[Status.UNCHECKED],
        "invalid": totals.statuses[Status.INVALID],
        "rounds_checked": totals.rounds_checked,
        "rounds_differing": totals.rounds_differing,
    }
    return {
        "system": summary.system,
        "seed": run.seed,
        "folder": run.folder,
        "dialect": run.dialect,
        "first": summary.first,
        "events": summary.events,
        "rounds": summary.rounds,
        "redraws": summary.redraws,
        "check": checked if run.check else None,
    }


def _conformance(totals: Totals) -> str:
    conforming, differing = totals.statuses[Status.CONFORMS], totals.rounds_differing
    return (
        f"Read back and checked: {conforming:,} of {count(totals.files, 'file')} "
        f"{plural(conforming, 'conforms', 'conform')}; {differing:,} of "
        f"{count(totals.rounds_checked, 'round')} {plural(differing, 'differs', 'differ')}."
    )
