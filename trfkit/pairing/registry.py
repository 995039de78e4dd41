"""The systems by name, and which of them a file asks for."""

import re
from collections.abc import Mapping
from datetime import date
from importlib import import_module

from trfkit.model.dates import began_before, possible_dates
from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing.system import System

ENTRY_POINT_GROUP = "trfkit.systems"
DUTCH_2026_BEGINS = date(2026, 2, 1)

# Loaded when asked for, so that a command pays only for the system that it uses.
_BUILT_IN = {
    "dutch-2026": "dutch.system:DUTCH_2026",
    "dutch-2017": "dutch.system:DUTCH_2017",
    "berger": "round_robin.system:BERGER",
    "rutsch": "round_robin.system:RUTSCH",
    "crenshaw": "round_robin.system:CRENSHAW",
    "quads": "round_robin.quads:QUADS",
    "casual": "club.casual:CASUAL",
    "monrad": "club.monrad:MONRAD",
    "us-chess": "us_chess.system:US_CHESS",
    "team-swiss": "team.swiss:TEAM_SWISS",
    "team-berger": "team.round_robin:TEAM_BERGER",
    "dubov": "dubov.system:DUBOV",
    "burstein": "burstein.system:BURSTEIN",
}
_registered: dict[str, System] = {}

_CODES = (
    (r"FIDE_DUTCH_2017", "dutch-2017"),
    (r"FIDE_DUTCH_202[56]", "dutch-2026"),
    (r"FIDE_DUTCH", "dutch"),
    (r"FIDE_DUBOV(_202[56])?", "dubov"),
    (r"FIDE_BURSTEIN(_202[56])?", "burstein"),
    (r"(BERGER|FIDE)_(DOUBLE)?ROUNDROBIN(_G\d+)?", "berger"),
    (r"(BERGER|FIDE)_TEAM_(DOUBLE)?ROUNDROBIN(_G\d+)?", "team-berger"),
    (r"FIDE_TEAM((_TYPE[AB])?(_MP_GP|_GP_MP|_MP|_GP))?", "team-swiss"),
)
# What other programs write in 092. The first that fits decides; None is a system that we lack.
_WORDINGS = (
    (r"knock ?out|scheveningen|schiller|double swiss|\blim\b|keizer|\bamalfi\b|\barena\b", None),
    (r"dubov", "dubov"),
    (r"burstein", "burstein"),
    (r"crenshaw", "crenshaw"),
    (r"rutsch", "rutsch"),
    (r"\bquads?\b", "quads"),
    (r"round ?robin|berger|all play all|rundenturnier|toutes rondes", "berger"),
    (r"\buscf\b|\bus chess\b", "us-chess"),
    (r"dutch.*\b2017\b|\b2017\b.*dutch", "dutch-2017"),
    (r"dutch 202[56]\b", "dutch-2026"),
)


class UnknownSystemError(InvalidInputError):
    """The file names a system that trfkit does not have."""

    rule = "unknown-system"


def register(system: System) -> None:
    """Make a system known by its name, in this process."""
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", system.name):
        raise UsageError(f"'{system.name}' cannot name a system", "Use a-z, 0-9, - and _.")
    if system.name == "dutch" or system.name in _BUILT_IN:
        raise UsageError(f"the name '{system.name}' belongs to a built-in system")
    _registered[system.name] = system


def names() -> list[str]:
    """Every system: built in, registered by a call, or installed with an entry point."""
    from importlib.metadata import entry_points

    installed = sorted(entry_points(group=ENTRY_POINT_GROUP).names)
    return list(dict.fromkeys([*_BUILT_IN, *_registered, *installed]))


def get(name: str) -> System:
    """A system by name. Plain `dutch` is the edition in force."""
    name = "dutch-2026" if name.lower() == "dutch" else name.lower()
    if name in _BUILT_IN:
        module, attribute = _BUILT_IN[name].split(":")
        system: System = getattr(import_module(f"trfkit.pairing.{module}"), attribute)
        return system
    return _registered.get(name) or _installed(name)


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
    known = ", ".join(["dutch", *names()])
    raise UsageError(f"there is no system '{name}'", f"Choose one of: {known}.")


def resolve(
    event: Tournament, name: str | None = None, options: Mapping[str, object] | None = None
) -> System:
    """The system for an event: the one named, else by 192, else by 092, else Dutch."""
    if not isinstance(event, Tournament):
        raise UsageError("an event is needed here", "To open a file, call trfkit.read first.")
    chosen = name.lower() if name else _declared(event)
    if chosen == "dutch":
        chosen = _dutch_edition(event) or chosen
    system = get(chosen).for_event(event)
    if system.teams and not event.teams:
        cause = f"{system.name} pairs teams, and the file has none"
        raise InvalidInputError(cause, "Add 310 records, or choose another system.", event.file)
    if event.is_team_event and not system.teams:
        cause = f"this is a team event, and {system.name} pairs individuals"
        raise UnknownSystemError(cause, "Give --system team-swiss or team-berger.", event.file)
    return system.with_options(options) if options else system


def edition_is_open(event: Tournament, name: str | None = None) -> bool:
    """Whether the event is Dutch, and nothing says by which edition."""
    return not name and _declared(event) == "dutch" and _dutch_edition(event) is None


def edition_doubts(event: Tournament, name: str | None = None) -> list[Finding]:
    """A warning if the Dutch edition rests on a date that can be read for either."""
    if not event.start_date or (name or _declared(event)).lower() != "dutch":
        return []
    if _dutch_edition(event) or not possible_dates(event.start_date):
        return []
    message = f"the date {event.start_date} may be before or after 1 February 2026; assumed after"
    remedy = "Give --system dutch-2017 or dutch-2026, or write the date as YYYY/MM/DD."
    return [Finding("edition-assumed", Severity.WARNING, message, remedy, event.file)]


def describe(system: System, baku: bool = False) -> str:
    """The wording of record 092 by which `resolve` knows a system again."""
    title = f"{system.title}{', Baku acceleration' * baku}"
    return f"{'Team' if system.teams else 'Individual'}: {title} [{system.name}]"


def _dutch_edition(event: Tournament) -> str | None:
    for stated in _by_code(event.code), _by_own_wording(event), _by_wording(event.description):
        if stated in ("dutch-2017", "dutch-2026"):
            return stated
    before = began_before(event, DUTCH_2026_BEGINS)
    return None if before is None else "dutch-2017" if before else "dutch-2026"


def _declared(event: Tournament) -> str:
    if event.code:
        name = _by_code(event.code) or _by_own_wording(event)
    else:
        name = _by_own_wording(event) or _by_code(event.description)
        name = name or _by_wording(event.description)
        if event.is_team_event and name and not name.startswith("team-"):
            name = {"berger": "team-berger", "dutch": "team-swiss"}.get(name, name)
            if "league" in event.description.lower():
                name = None
    if name is None:
        raise UnknownSystemError(
            f"trfkit does not have the system of this event: {event.code or event.description}",
            "To treat it as another system, give --system.",
            event.file,
        )
    return name


def _by_code(text: str) -> str | None:
    code = text.strip().upper().replace("-", "_").removesuffix("_BAKU")
    return next((name for pattern, name in _CODES if code and re.fullmatch(pattern, code)), None)


def _by_own_wording(event: Tournament) -> str | None:
    tag = re.search(r"\[([a-z][a-z0-9_-]*)\]\s*$", event.description)
    return tag[1] if tag and (tag[1] in _BUILT_IN or tag[1] in names()) else None


def _by_wording(text: str) -> str | None:
    words = re.sub(r"[\W_]+", " ", text.lower())
    return next((name for pattern, name in _WORDINGS if re.search(pattern, words)), "dutch")
