"""The list of pairing systems."""

from collections.abc import Mapping

from trfkit.pairing.system import System
from trfkit.reports.terminal import table, wrap


def systems_json(systems: Mapping[str, System]) -> list[dict[str, object]]:
    """`snapshot` says whether `trfkit json` can pair by the system."""
    return [
        {
            "system": name,
            "title": system.title,
            "code": system.code,
            "round_robin": system.round_robin,
            "teams": system.teams,
            "snapshot": _takes_snapshot(system),
        }
        for name, system in systems.items()
    ]


def systems_table(systems: Mapping[str, System]) -> str:
    """A line for each system."""
    rows = [
        (name, system.title, _kind(system), "yes" if _takes_snapshot(system) else "no")
        for name, system in systems.items()
    ]
    remark = "'dutch' takes its edition from the event's date, and is dutch-2026 without one."
    return f"{table(('System', 'Title', 'Kind', 'From JSON'), rows, '<<<<')}\n\n{wrap(remark)}"


def _takes_snapshot(system: System) -> bool:
    return not system.needs_cells and not system.teams


def _kind(system: System) -> str:
    return "team " * system.teams + ("round robin" if system.round_robin else "Swiss")
