"""What the JSON and the CSV of every result share.

The shape of a JSON answer is a TypedDict whose name ends in `Json`. Its docstring becomes its
description in the schema.
"""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypedDict, TypeVar

from trfkit.model.errors import TrfkitError
from trfkit.model.finding import Finding
from trfkit.model.result import Board
from trfkit.reports.terminal import safe

_Shape = TypeVar("_Shape", bound=type)

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?|-")


def defined_as(name: str) -> Callable[[_Shape], _Shape]:
    """Give a shape a name under the schema's `$defs`. Any other is written out where it is used."""

    def rename(shape: _Shape) -> _Shape:
        shape.__name__ = name
        return shape

    return rename


@defined_as("finding")
class FindingJson(TypedDict):
    """One thing found, with its place and what to do about it."""

    rule: str
    severity: Literal["error", "warning", "note"]
    kind: str | None
    round: int | None
    players: list[int]
    line: int | None
    message: str
    remedy: str | None


@defined_as("board")
class BoardJson(TypedDict):
    """Two starting numbers. `black` is null for the bye."""

    white: int
    black: int | None


class ErrorJson(TypedDict):
    """A request that was refused. `exit_code` is the one that the command would have."""

    error: str
    exit_code: int
    findings: list[FindingJson]


def json_line(value: object) -> str:
    """One line of ASCII, so that it survives any console and any pipe."""
    return json.dumps(value)


def finding_json(finding: Finding) -> FindingJson:
    """A finding as every command prints it. All keys are always there."""
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "kind": finding.kind or None,
        "round": finding.round,
        "players": list(finding.players),
        "line": finding.line,
        "message": finding.message,
        "remedy": finding.remedy or None,
    }


def findings_json(findings: Iterable[Finding]) -> list[FindingJson]:
    """Several findings."""
    return [finding_json(finding) for finding in findings]


def boards_json(boards: Iterable[Board]) -> list[BoardJson]:
    """Boards by starting number."""
    return [{"white": white, "black": black or None} for white, black in boards]


def error_json(error: TrfkitError) -> ErrorJson:
    """A refusal, for a caller that reads only JSON."""
    findings = findings_json(error.findings)
    return {"error": str(error), "exit_code": error.exit_code, "findings": findings}


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_inert, row) for row in (header, *rows))
    return out.getvalue()


def _inert(value: object) -> object:
    if not isinstance(value, str):
        return value
    is_formula = _FORMULA.match(value) and not _NUMBER.fullmatch(value)
    return safe(f"'{value}" if is_formula else value)
