"""The pairing systems that there are, and the one that an event has."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from trfkit.model.errors import UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.model.tournament import Tournament
from trfkit.pairing import registry
from trfkit.pairing.system import System


class SystemList(NamedTuple):
    """The systems by name. `findings` tell of those that are installed and cannot be loaded."""

    systems: Mapping[str, System]
    default: System
    findings: tuple[Finding, ...]


def list_systems() -> SystemList:
    """Every system: built in, registered, or added by another package."""
    systems: dict[str, System] = {}
    findings: list[Finding] = []
    for name in registry.names():
        try:
            systems[name] = registry.get(name)
        except UsageError as error:  # one broken package must not hide the others
            findings += (replace(found, severity=Severity.WARNING) for found in error.findings)
    return SystemList(systems, registry.get(registry.DEFAULT), tuple(findings))


def system_of(
    event: Tournament, name: str | None = None, options: Mapping[str, object] | None = None
) -> System:
    """The system by which `pair` pairs an event."""
    return registry.resolve(event, name, options)
