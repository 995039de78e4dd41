"""The systems by name, and which of them a file asks for."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cache
from importlib import import_module
from typing import NamedTuple

from trfkit.model.acceleration import BAKU, Method
from trfkit.model.dates import began_before, possible_dates
from trfkit.model.declaration import Declaration, declaration, per_game, single_games
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing.acceleration import acceleration_doubts
from trfkit.pairing.system import System

ENTRY_POINT_GROUP = "trfkit.systems"
DEFAULT = "dutch"  # a family of editions, and the system of an event that declares none


class _Row(NamedTuple):
    """A built-in system. It is loaded when asked for, so that a command pays only for its own."""

    location: str
    codes: str = ""  # a pattern for record 192
    wording: str = ""  # one for what other programs write in 092


_BUILT_IN = {
    "dutch-2026": _Row("dutch.system:DUTCH_2026", r"FIDE_DUTCH_202[56]", r"dutch 202[56]\b"),
    "dutch-2017": _Row(
        "dutch.system:DUTCH_2017", r"FIDE_DUTCH_2017", r"dutch.*\b2017\b|\b2017\b.*dutch"
    ),
    "berger": _Row(
        "round_robin.system:BERGER",
        r"(BERGER|FIDE)_(DOUBLE)?ROUNDROBIN(_G\d+)?",
        r"round ?robin|berger|all play all|rundenturnier|toutes rondes",
    ),
    "rutsch": _Row("round_robin.system:RUTSCH", wording=r"rutsch"),
    "crenshaw": _Row("round_robin.system:CRENSHAW", wording=r"crenshaw"),
    "quads": _Row("round_robin.quads:QUADS", wording=r"\bquads?\b"),
    "casual": _Row("club.casual:CASUAL"),
    "monrad": _Row("club.monrad:MONRAD"),
    "us-chess": _Row("us_chess.system:US_CHESS", wording=r"\buscf\b|\bus chess\b"),
    "team-swiss": _Row("team.swiss:TEAM_SWISS", r"FIDE_TEAM((_TYPE[AB])?(_MP_GP|_GP_MP|_MP|_GP))?"),
    "team-berger": _Row(
        "team.round_robin:TEAM_BERGER", r"(BERGER|FIDE)_TEAM_(DOUBLE)?ROUNDROBIN(_G\d+)?"
    ),
    "dubov": _Row("dubov.system:DUBOV", r"FIDE_DUBOV(_202[56])?", r"dubov"),
    "burstein": _Row("burstein.system:BURSTEIN", r"FIDE_BURSTEIN(_202[56])?", r"burstein"),
    "double-swiss": _Row(
        "double_swiss.system:DOUBLE_SWISS", "FIDE_DOUBLESWISS", "fide double swiss"
    ),
}
# Wording that fits several rows means the more special one: "Crenshaw round robin" is not Berger.
_GENERAL_WORDING = ("berger", "us-chess", "dutch-2017", "dutch-2026")
_WORDING_OF_OTHERS = (
    r"knock ?out|scheveningen|schiller|(?<!fide )double swiss|\blim\b|keizer|\bamalfi\b|\barena\b"
)
_FOR_TEAMS = {"berger": "team-berger", DEFAULT: "team-swiss"}
_registered: dict[str, System] = {}


class UnknownSystemError(InvalidInputError):
    """The file names a system that trfkit does not have."""

    rule = "unknown-system"


class Choice(NamedTuple):
    """An event's system, and what had to be assumed in choosing it.

    `other_editions` are those by which the event may as well be paired, since it does not say.
    """

    system: System
    findings: tuple[Finding, ...] = ()
    other_editions: tuple[System, ...] = ()


def register(system: System) -> None:
    """Make a system known by its name, in this process."""
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", system.name):
        raise UsageError(f"'{system.name}' cannot name a system", "Use a-z, 0-9, - and _.")
    if system.name == DEFAULT or system.name in _BUILT_IN:
        raise UsageError(f"the name '{system.name}' belongs to a built-in system")
    _registered[system.name] = system


def names() -> list[str]:
    """Every system: built in, registered by a call, or installed with an entry point."""
    from importlib.metadata import entry_points

    installed = sorted(entry_points(group=ENTRY_POINT_GROUP).names)
    return list(dict.fromkeys([*_BUILT_IN, *_registered, *installed]))


def get(name: str) -> System:
    """A system by name. Plain `dutch` is the newest edition."""
    name = name.lower()
    if name == DEFAULT:
        return editions(name)[0]
    if name in _BUILT_IN:
        return _loaded(_BUILT_IN[name].location)
    return _registered.get(name) or _installed(name)


@cache
def _loaded(location: str) -> System:
    module, attribute = location.split(":")
    system: System = getattr(import_module(f"trfkit.pairing.{module}"), attribute)
    return system


def editions(family: str) -> list[System]:
    """The editions of a family of systems, the newest first. `dutch` has `dutch-2026` and so on."""
    named = (get(name) for name in (*_BUILT_IN, *_registered) if name.startswith(f"{family}-"))
    return sorted((each for each in named if each.family == family), key=_first_day, reverse=True)


def choose(
    event: Tournament, name: str | None = None, options: Mapping[str, object] | None = None
) -> Choice:
    """The system for an event: the one named, else by 192, else by 092, else Dutch."""
    system, *others = possible = _possible(event, name, options)
    findings = _edition_doubt(event, possible)
    if not name:
        findings += _conflict(event, system)
    findings += (*system.doubts(event), *acceleration_doubts(event, system))
    return Choice(system, findings, () if name else tuple(others))


def resolve(
    event: Tournament, name: str | None = None, options: Mapping[str, object] | None = None
) -> System:
    """The system that `choose` gives, for a caller that has nobody to warn."""
    return _possible(event, name, options)[0]


def declare(
    event: Tournament, system: System, acceleration: Method | bool | None = None
) -> Tournament:
    """The event with the records 192 and 092 by which `choose` knows this system again.

    An `acceleration` of True is FIDE's own, the Baku method.
    """
    method = BAKU if acceleration is True else acceleration or None
    stated = declaration(system.name, system.title, system.code, system.teams, method)
    scoring = event.scoring
    if stated.double_swiss != Declaration.of(event).double_swiss:
        scoring = per_game(scoring) if stated.double_swiss else single_games(scoring)
    return replace(event, code=stated.code, description=stated.description, scoring=scoring)


def declared_by_code(event: Tournament) -> str | None:
    """The name that record 192 alone gives: `dutch` without an edition, None if it is not ours."""
    return _by_code(Declaration(event.code))


def counting_floats(system: System) -> System:
    """The system whose floats a card shows: this one, or the default if this one has no rules."""
    return system if system.float_rules else get(DEFAULT)


def _installed(name: str) -> System:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP, name=name):
        try:
            loaded = entry.load()
            system = loaded() if isinstance(loaded, type) else loaded
        except Exception as error:
            cause = f"the system '{name}' cannot be loaded from {entry.value}: {error}"
            raise UsageError(cause, "Repair or remove the package that adds it.") from error
        if not isinstance(system, System):
            raise UsageError(f"{entry.value} is not a trfkit.System")
        return system
    known = ", ".join([DEFAULT, *names()])
    raise UsageError(f"there is no system '{name}'", f"Choose one of: {known}.")


def _possible(
    event: Tournament, name: str | None, options: Mapping[str, object] | None
) -> list[System]:
    """The one system that the event has, or each edition that it may have, the newest first."""
    if not isinstance(event, Tournament):
        raise UsageError("an event is needed here", "To open a file, call trfkit.read first.")
    chosen = name.lower() if name else _declared(event)
    systems = _possible_editions(event) if chosen == DEFAULT else [get(chosen)]
    return [_fitted(system, event, options) for system in systems]


def _fitted(system: System, event: Tournament, options: Mapping[str, object] | None) -> System:
    system = system.for_event(event)
    if system.teams and not event.teams:
        cause = f"{system.name} pairs teams, and the file has none"
        remedy = "List them (record 310 of a TRF), or choose another system."
        raise InvalidInputError(cause, remedy, event.file)
    if event.is_team_event and not system.teams:
        cause = f"this is a team event, and {system.name} pairs individuals"
        remedy = "Name the system team-swiss or team-berger."
        raise UnknownSystemError(cause, remedy, event.file, setting="system")
    return system.with_options(options) if options else system


def _first_day(system: System) -> date:
    return system.in_force_since or date.min


def _possible_editions(event: Tournament) -> list[System]:
    """The edition that the event states, else those that its dates allow, the newest first."""
    known = editions(DEFAULT)
    stated = Declaration.of(event)
    by_name = {system.name: system for system in known}
    for name in _by_code(Declaration(stated.code)), stated.tag, _by_wording(stated.description):
        if name in by_name:
            return [by_name[name]]
    possible = []
    for system in known[:-1]:
        before = began_before(event, _first_day(system))
        if not before:
            possible.append(system)
        if before is False:
            return possible
    return [*possible, known[-1]]


def _edition_doubt(event: Tournament, possible: list[System]) -> tuple[Finding, ...]:
    """A warning if the edition rests on a date that can be read for more than one."""
    if len(possible) < 2 or not possible_dates(event.start_date):
        return ()
    day = _first_day(possible[0])
    message = (
        f"the date {event.start_date} may be before or after {day.day} {day:%B %Y}; assumed after"
    )
    choices = " or ".join(system.name for system in reversed(possible))
    remedy = f"Name the system {choices}, or write the date as YYYY/MM/DD."
    return (
        Finding("edition-assumed", Severity.WARNING, message, remedy, event.file, setting="system"),
    )


def _conflict(event: Tournament, chosen: System) -> tuple[Finding, ...]:
    """A warning if 192 and 092 name different systems."""
    stated = Declaration.of(event)
    if not stated.code or not stated.description:
        return ()
    tag = _by_tag(stated)
    if tag and _agrees_with_code(tag, stated):
        return ()
    if not tag and _wording_allows(chosen, stated.description):
        return ()
    message = (
        f"record 192 says {stated.code}, and record 092 says '{stated.description}'; "
        f"taken as {chosen.name}"
    )
    remedy = "Correct one of the two records, or name the system."
    return (
        Finding("system-conflict", Severity.WARNING, message, remedy, event.file, setting="system"),
    )


def _wording_allows(system: System, description: str) -> bool:
    """Another program's wording is loose: "Swiss" fits any Swiss, and "round robin" any table."""
    name = _by_code(Declaration("", description)) or _by_wording(description)
    if name is None:
        return Declaration("", description).structure is Declaration(system.code).structure
    if name == "berger":
        return system.round_robin
    return name in (DEFAULT, system.name)


def _agrees_with_code(tag: str, stated: Declaration) -> bool:
    """Whether the system that 092 names would have written this 192, or one that means the same."""
    system, by_code = get(tag), _by_code(stated)
    if by_code is None:
        return stated.plain_code == system.code
    return by_code in (system.family, _by_code(Declaration(system.code)))


def _declared(event: Tournament) -> str:
    stated = Declaration.of(event)
    tag, by_code = _by_tag(stated), _by_code(stated)
    if stated.code:
        name = tag if tag and _agrees_with_code(tag, stated) else by_code or tag
    else:
        name = tag or by_code or _by_wording(stated.description)
        if event.is_team_event and name and not get(name).teams:
            name = None if "league" in stated.words else _FOR_TEAMS.get(name, name)
    if name is None:
        raise UnknownSystemError(
            f"trfkit does not have the system of this event: {stated.text}",
            "To treat it as another system, name that one.",
            event.file,
            setting="system",
        )
    return name


def _by_code(stated: Declaration) -> str | None:
    code = stated.plain_code
    if not code.startswith(("FIDE_", "BERGER_")):
        return None
    return next((name for pattern, name in _code_patterns() if re.fullmatch(pattern, code)), None)


def _code_patterns() -> Iterator[tuple[str, str]]:
    yield "FIDE_DUTCH", DEFAULT
    yield from ((row.codes, name) for name, row in _BUILT_IN.items())
    yield from ((re.escape(system.code), name) for name, system in _registered.items())


def _by_tag(stated: Declaration) -> str | None:
    tag = stated.tag
    return tag if tag and (tag in _BUILT_IN or tag in names()) else None


def _by_wording(description: str) -> str | None:
    """None for a system that trfkit lacks. Wording that names none means the default."""
    words = Declaration("", description).words
    if not words:
        return DEFAULT
    if re.search(_WORDING_OF_OTHERS, words):
        return None
    special = (name for name in _BUILT_IN if name not in _GENERAL_WORDING)
    for name in *special, *_GENERAL_WORDING:
        if (pattern := _BUILT_IN[name].wording) and re.search(pattern, words):
            return name
    return DEFAULT
