"""Which result can be had in which format: the one table, and `render`.

A row names a module of this package. For each format of the row, the module has a function
`as_table`, `as_json` and so on, which takes the result and returns text. Only `as_json` returns
data, and the output's schema is generated from the type that it returns.
"""

import json
from collections.abc import Callable
from enum import StrEnum
from importlib import import_module
from typing import Any, NamedTuple

from trfkit.model.errors import UsageError


class Format(StrEnum):
    """A form in which a result can be rendered."""

    TABLE = "table"
    PAIRS = "pairs"
    CSV = "csv"
    CSV_BOM = "csv-bom"  # Excel misreads UTF-8 without a byte order mark
    JSON = "json"
    HTML = "html"
    PGN = "pgn"
    JUNIT = "junit"


TABLE, PAIRS, CSV, CSV_BOM, JSON, HTML, PGN, JUNIT = Format


class Output(NamedTuple):
    """A kind of result. Its class and module are only named, so that a command loads just one."""

    result: str
    module: str
    formats: tuple[Format, ...]

    @property
    def choices(self) -> tuple[Format, ...]:
        """The formats that can be asked for: CSV comes with a byte order mark too."""
        return (*self.formats, CSV_BOM) if CSV in self.formats else self.formats


# By the name of the command, which is also that of the schema.
OUTPUTS = {
    "pair": Output("PairedRound", "boards", (TABLE, PAIRS, JSON)),
    "cards": Output("CardTable", "cards", (TABLE, CSV, JSON)),
    "schedule": Output("Schedule", "schedule", (TABLE, PAIRS, CSV, JSON, HTML)),
    "systems": Output("SystemList", "systems", (TABLE, JSON)),
    "explain": Output("Explanation", "explain", (TABLE, JSON)),
    "rules": Output("Rules", "rules", (TABLE, JSON)),
    "standings": Output("Standings", "standings", (TABLE, CSV, JSON, HTML)),
    "prizes": Output("PrizeMoney", "prizes", (TABLE, CSV, JSON, HTML)),
    "team-totals": Output("TeamTotals", "team_totals", (TABLE, CSV, JSON, HTML)),
    "board-prizes": Output("BoardPrizes", "board_prizes", (TABLE, CSV, JSON, HTML)),
    "ratings": Output("Ratings", "ratings", (TABLE, CSV, JSON, HTML)),
    "norms": Output("Norms", "norms", (TABLE, JSON, HTML)),
    "check": Output("CheckReport", "check", (TABLE, JSON, HTML)),
    "lint": Output("LintReport", "lint", (TABLE, JSON)),
    "audit": Output("Audit", "audit", (TABLE, JSON, HTML)),
    "rtg": Output("RunSummary", "generator", (TABLE, JSON)),
    "conform": Output("Conclusion", "conform", (TABLE, JSON, HTML, JUNIT)),
    "conform-suite": Output("Scorecard", "suite", (TABLE, JSON, HTML, JUNIT)),
    "simulate": Output("Study", "simulation", (TABLE, JSON, CSV, HTML)),
    "event-pairings": Output("RoundSheet", "pairings", (TABLE, HTML, CSV, JSON, PGN)),
    "event-status": Output("EventStatus", "event_status", (TABLE, JSON)),
    "event-players": Output("StartList", "start_list", (TABLE, CSV, HTML)),
}


def render(result: object, format: Format | str = TABLE, **options: object) -> str:
    """A result of the library, as the command prints it in this format.

    `options` are those of the format, such as `player` for a schedule. JSON is one line of ASCII,
    so that it survives any console and any pipe.
    """
    output = _output_of(result)
    if format not in output.choices:
        cause = f"this result cannot be rendered as '{format}'"
        raise UsageError(cause, f"Choose one of: {', '.join(output.choices)}.")
    if format == CSV_BOM:
        return "\N{BYTE ORDER MARK}" + render(result, CSV, **options)
    rendered = renderer(output, Format(format))(result, **options)
    return json.dumps(rendered) if format == JSON else str(rendered)


def as_data(result: object) -> Any:
    """What `render` gives as JSON, as plain dicts and lists."""
    return renderer(_output_of(result), JSON)(result)


def renderer(output: Output, format: Format) -> Callable[..., Any]:
    """The function that gives an output in one of its formats."""
    module = import_module(f"{__package__}.{output.module}")
    function: Callable[..., Any] = getattr(module, f"as_{format}")
    return function


def _output_of(result: object) -> Output:
    kind = type(result).__name__
    for output in OUTPUTS.values():
        if output.result == kind:
            return output
    raise UsageError(
        f"a {kind} cannot be rendered", "Give a result, such as that of pair, check or lint."
    )
