"""The short text that a rating officer sends to the organiser of a report."""

import os
from collections.abc import Iterator

from trfkit.api.audit import FileAudit, Need
from trfkit.linter.gravity import Issue
from trfkit.linter.report import who
from trfkit.text import listed

_MOST_DETAILS = 3
_MOST_NUMBERS = 20
_OPENINGS = {
    Need.CANNOT_BE_RATED: "It cannot be rated as it is. Please mend this, and send it again:",
    Need.ASK_THE_ORGANISER: "Please explain or correct this:",
}
# These name other people's files, or are about the officer's own tools.
_NOT_FOR_THE_ORGANISER = ("guessed-encoding", "other-speed", "explained-pairing")
_WITHOUT_OTHER_FILES = {
    "same-event": "we have another report of this event; say which one is to be rated",
    "id-under-two-names": "another report has a different name for the FIDE ID of",
}


def letter(file: FileAudit) -> str:
    """What must be mended, what needs an answer, and in one sentence the rest.

    A paragraph is one line, for a mail program to wrap.
    """
    name = os.path.basename(file.file)
    issues = [issue for issue in file.issues if issue.rule not in _NOT_FOR_THE_ORGANISER]
    subject = f"{file.name} ({name})" if file.name else name
    paragraphs = [f"Thank you for the report of {subject}."]
    for need, opening in _OPENINGS.items():
        if items := [line for issue in issues if issue.need is need for line in _item(issue)]:
            paragraphs.append("\n".join([opening, *items]))
    if len(paragraphs) == 1:
        paragraphs.append("We found nothing that stands in the way of rating it.")
    if file.norms:
        paragraphs.append(f"The requirements of a title norm seem to be met: {norms_met(file)}.")
    if small := [issue.summary for issue in issues if issue.need is Need.COSMETIC]:
        paragraphs.append(f"For next time: {'; '.join(small)}.")
    return "\n\n".join(paragraphs)


def norms_met(file: FileAudit) -> str:
    """`IM by Alder, Ann (4); WGM and WIM by Birch, Bo (9)`."""
    titles: dict[str, list[str]] = {}
    for norm in file.norms:
        titles.setdefault(who(norm.player), []).append(norm.title)
    return "; ".join(f"{listed(each)} by {player}" for player, each in titles.items())


def details(issue: Issue, most: int = _MOST_DETAILS) -> list[str]:
    """The findings that a summary stands for, or the first of them."""
    if len(issue.findings) == 1:
        return []
    shown, others = issue.findings[:most], issue.findings[most:]
    lines = [finding.message for finding in shown]
    numbers = [str(finding.players[0]) for finding in others if finding.players]
    if len(numbers) == len(others) and 0 < len(others) <= _MOST_NUMBERS:
        lines.append(f"likewise no. {listed(list(dict.fromkeys(numbers)))}")
    elif others:
        lines.append(f"and {len(others):,} more")
    return lines


def _item(issue: Issue) -> Iterator[str]:
    if words := _WITHOUT_OTHER_FILES.get(issue.rule):
        numbers = [f"no. {number}" for finding in issue.findings for number in finding.players]
        yield f"- {words} {listed(numbers)}".strip()
    else:
        yield f"- {issue.summary}"
        yield from (f"  - {line}" for line in details(issue))
