"""Filling the page's templates. They may use those of the reports."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import BaseLoader, Environment, FileSystemLoader, ModuleLoader, StrictUndefined
from markupsafe import Markup, escape

from trfkit import __version__, text
from trfkit.model.finding import Finding
from trfkit.model.points import format_points, short_points
from trfkit.reports.formats import render
from trfkit.reports.terminal import safe
from trfkit.web.address import SETTINGS, Address

_HERE = Path(__file__).parent
SOURCES = FileSystemLoader([_HERE / "templates", _HERE.parent / "reports" / "templates"])
COMPILED = "compiled"  # the build leaves the templates here as modules, which spares the first wait

_ENDINGS = {"csv-bom": "csv", "pairs": "txt", "table": "txt"}
_CITATION = re.compile(
    r"(?<![\w/.])(?:C\d{1,2}\b|(?:C\.0[\d.]+ )?art\. [A-E\d](?:[\d.-]*\d)?|rule \d\d[A-Z]\w*)"
)


class Shown:
    """A view: the name of its template, and the values for it."""

    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values


class Saved(NamedTuple):
    """A file for the visitor to keep."""

    name: str
    data: bytes

    @classmethod
    def beside(cls, file: str, ending: str, data: bytes) -> "Saved":
        """Named after the report that it comes from, and so never like it."""
        return cls(f"{Path(file).stem}-{ending}", data)


def saved_as(at: Address, result: object, name: str) -> Saved | None:
    """A result in the format that the address asks to `save`, if it does."""
    format = at.get("save")
    if format is None:
        return None
    ending = _ENDINGS.get(format, format)
    return Saved.beside(
        at.get("file") or "trfkit", f"{name}.{ending}", render(result, format).encode()
    )


def environment(loader: BaseLoader) -> Environment:
    """All text is escaped."""
    made = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(points=format_points, short_points=short_points, cited=with_rule_links)
    made.globals.update(version=__version__, text=text, applying=applying)
    return made


def fill(shown: Shown, **values: object) -> str:
    """A view's HTML. A control character in users' text is made visible."""
    filled = _environment().get_template(f"{shown.template}.html").render(**shown.values, **values)
    return "\n".join(map(safe, filled.split("\n")))


def with_rule_links(message: str, at: Address, system: str | None, round: int | None) -> Markup:
    """A sentence in which each rule that it cites opens its explanation."""
    parts, end = [], 0
    for cited in _CITATION.finditer(message):
        target = at.to("rule", rule=cited[0], system=system, round=round)
        link = Markup('<a href="{}" data-into="rule">{}</a>').format(target, cited[0])
        parts += [escape(message[end : cited.start()]), link]
        end = cited.end()
    return Markup("").join([*parts, message[end:]])


def applying(finding: Finding, at: Address) -> Address | None:
    """The address that takes up a finding's remedy: with its value, or else the settings'."""
    name, _, value = finding.setting.partition("=")
    name = name.removeprefix("input_")
    if name not in SETTINGS:
        return None
    return at.to("verdict", **{name: value}) if value else at.to("settings")


@cache
def _environment() -> Environment:
    return environment(ModuleLoader(_HERE / COMPILED) if (_HERE / COMPILED).is_dir() else SOURCES)
