"""An audit as text, JSON and a page."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, TypedDict

from trfkit.api.audit import Audit, FileAudit, Need
from trfkit.checker.report import CheckReport, Status
from trfkit.linter.gravity import Issue
from trfkit.model.points import as_number, short_points
from trfkit.pairing import registry
from trfkit.reports.audit_letter import details, letter, norms_met
from trfkit.reports.data import FindingJson, findings_json
from trfkit.reports.terminal import remedy_text, safe, wrap
from trfkit.text import count, rounds

_LINES_A_FILE = 2
_MOST_OF_A_KIND = 2

NeedName = Literal["cannot-be-rated", "ask-the-organiser", "cosmetic", "fine"]


def as_table(audit: Audit, verbose: bool = False, letters: bool = False) -> str:
    """The files by need, in two lines each; one file, or with `verbose` each file, in full.

    With `letters`, only the texts to send to the organisers.
    """
    if letters:
        text = "\n\n".join(f"==> {file.file} <==\n{letter(file)}" for file in audit.files)
        return "\n".join(map(safe, text.split("\n")))
    if len(audit.files) == 1:
        return "\n".join(_in_full(audit.files[0], verbose))
    lines = [wrap(totals(audit), hanging="  ")]
    for need in Need:
        if files := audit.needing(need):
            lines += ["", f"{need.words.capitalize()} ({len(files):,})"]
            for file in files:
                lines += [*_in_full(file, True), ""] if verbose else _in_brief(file, audit.folder)
    if with_norms := [file for file in audit.files if file.norms]:
        lines += ["", "The requirements of a norm are met"]
        for file in with_norms:
            lines.append(
                wrap(f"{file.file.removeprefix(audit.folder)}: {norms_met(file)}", "  ", "    ")
            )
    if audit.across:
        lines += ["", f"Across files ({len(audit.across):,})"]
        for _, alike in groupby(audit.across, lambda finding: finding.rule):
            texts = [finding.message for finding in alike]
            if not verbose and len(texts) > _MOST_OF_A_KIND:
                more = f"; and {len(texts) - _MOST_OF_A_KIND:,} more like it"
                texts[_MOST_OF_A_KIND - 1 :] = [texts[_MOST_OF_A_KIND - 1] + more]
            lines += (wrap(text, "  ", "    ") for text in texts)
    if not verbose:
        lines += ["", "--verbose shows everything; --letters gives a text for each organiser."]
    return "\n".join(lines)


def totals(audit: Audit) -> str:
    """`62 files: 3 cannot be rated, ...`."""
    parts = (f"{len(audit.needing(need)):,} {need.words}" for need in Need)
    text = f"{count(len(audit.files), 'file')}: {', '.join(parts)}"
    differing = sum(bool(differing_pairings(file)) for file in audit.files)
    return f"{text}. Pairings differ in {count(differing, 'file')}" if differing else text


def _in_brief(file: FileAudit, folder: str) -> list[str]:
    """The gravest issue whole, the rounds that differ, and as many other issues as fit."""
    differing = differing_pairings(file)
    others = [issue for issue in file.issues if not differing or issue not in file.pairing_issues]
    summaries = [issue.summary for issue in others]
    head = file.file.removeprefix(folder)

    def lines(shown: int) -> list[str]:
        more = f"+{len(summaries) - shown} more" if shown < len(summaries) else ""
        text = "; ".join(filter(None, [*summaries[:shown], differing, more]))
        return wrap(f"{head}: {text}" if text else head, "  ", "    ").split("\n")

    fitting = (n for n in range(len(summaries), 1, -1) if len(lines(n)) <= _LINES_A_FILE)
    return lines(next(fitting, 1))


def differing_pairings(file: FileAudit) -> str:
    """A few words, for a list of files; empty if no round differs."""
    if not file.pairings or not file.pairings.differing_rounds:
        return ""
    gravest = file.pairing_issues[0]
    if gravest.rule == "illegal-pairing":
        return f"illegal pairing in {rounds([each.round or 0 for each in gravest.findings])}"
    differs = f"pairing differs in {rounds(file.pairings.differing_rounds)}"
    return f"{differs}, with a likely cause" if gravest.need is Need.COSMETIC else differs


def _in_full(file: FileAudit, verbose: bool) -> Iterator[str]:
    yield wrap(f"{file.file}: {file.need.words}", hanging="  ")
    for label, text in facts(file):
        yield wrap(f"{label}: {text}", "  ", "    ")
    for need in Need:
        if issues := [issue for issue in file.issues if issue.need is need]:
            yield f"  {need.words.capitalize()}:"
        for issue in issues:
            yield wrap(f"{headline(issue)} [{issue.rule}]", "  - ", "    ")
            if verbose or need is not Need.COSMETIC:
                shown = details(issue, len(issue.findings)) if verbose else details(issue)
                yield from (wrap(line, "      ", "        ") for line in shown)
                if remedy := remedy_text(issue.findings[0]):
                    yield wrap(remedy, "    ")


def headline(issue: Issue) -> str:
    """The summary; with its line, if it is one finding."""
    line = issue.findings[0].line
    return f"{issue.summary} (line {line})" if line and len(issue.findings) == 1 else issue.summary


def _changes(report: CheckReport) -> list[str]:
    """Each round's change by hand, and one sentence for all the rounds that have none."""
    told = [each for each in report.differences if each.change]
    changes = [each.change for each in told if each.by_hand is not None]
    if untold := [each.round for each in told if each.by_hand is None]:
        changes.append(f"No account was found for {rounds(untold)}.")
    return changes


def facts(file: FileAudit) -> Iterator[tuple[str, str]]:
    """What is said of a report besides its issues, each with its label."""
    if file.players:
        size = f"{count(file.players, 'player')}, {count(file.rounds, 'round')}"
        yield "Event", f"{file.name}, {size}" if file.name else size
    if file.pairings:
        yield "Pairings", _pairings(file.pairings)
        if changes := _changes(file.pairings):
            yield "What may have happened", " ".join(changes)
    if file.leaders:
        places = (
            f"{p.rank}. {p.name or p.number} with {short_points(p.points)}" for p in file.leaders
        )
        yield "Standings", "; ".join(places)
    if file.norms:
        yield "The requirements of a norm are met", norms_met(file)


def _pairings(report: CheckReport) -> str:
    if not report.system or report.status in (Status.INVALID, Status.UNCHECKED):
        return "not checked" + "".join(f": {problem.message}" for problem in report.problems[:1])
    differing = report.differing_rounds
    outcome = f"other than prescribed in {rounds(differing)}" if differing else "as prescribed"
    return f"{outcome} ({registry.get(report.system).title})"


class IssueJson(TypedDict):
    """The findings of one rule, with a line that stands for them all."""

    rule: str
    need: NeedName
    summary: str
    findings: list[FindingJson]


class PlaceJson(TypedDict):
    """A player or a team at the top of the standings."""

    rank: int
    no: int
    name: str
    points: float


class NormJson(TypedDict):
    """A player who meets the requirements of a norm. Only FIDE can say that it is one."""

    no: int
    name: str
    title: str


class FileJson(TypedDict):
    """A report. `pairings` is the status of `check`, and `letter` a text for the organiser."""

    file: str
    need: NeedName
    name: str
    players: int
    rounds: int
    pairings: Literal["conforms", "differs", "unchecked", "invalid"]
    leaders: list[PlaceJson]
    norms: list[NormJson]
    issues: list[IssueJson]
    letter: str


class AuditJson(TypedDict):
    """The files, the gravest first. `across` has what only several files together show."""

    files: list[FileJson]
    across: list[FindingJson]


def as_json(audit: Audit) -> AuditJson:
    """Every error and warning, in its issue."""
    return {"files": list(map(_file_json, audit.files)), "across": findings_json(audit.across)}


def _file_json(file: FileAudit) -> FileJson:
    return {
        "file": file.file,
        "need": file.need.value,
        "name": file.name,
        "players": file.players,
        "rounds": file.rounds,
        "pairings": file.pairings.status.value if file.pairings else "invalid",
        "leaders": [
            {"rank": rank, "no": number, "name": name, "points": as_number(points)}
            for rank, number, name, points in file.leaders
        ],
        "norms": [
            {"no": norm.player.number, "name": norm.player.name, "title": norm.title}
            for norm in file.norms
        ],
        "issues": [
            {
                "rule": issue.rule,
                "need": issue.need.value,
                "summary": issue.summary,
                "findings": findings_json(issue.findings),
            }
            for issue in file.issues
        ],
        "letter": letter(file),
    }


def page_view(audit: Audit) -> dict[str, object]:
    """What the macro of `audit_body.html` needs."""
    return {
        "audit": audit,
        "needs": list(Need),
        "totals": totals(audit),
        "facts": facts,
        "differing": differing_pairings,
        "headline": headline,
        "details": details,
        "letter": letter,
    }


def as_html(audit: Audit) -> str:
    """An index by need, and then each file with its letter."""
    from trfkit.reports.html import page

    return page("audit.html", "Audit of rating reports", view=page_view(audit))
