"""The list of pairing systems."""

from typing import TypedDict

from trfkit.api.systems import SystemList
from trfkit.pairing.system import System
from trfkit.reports.terminal import table, wrap


class SystemJson(TypedDict):
    """`system` is as given to --system, and `code` is record 192.

    `snapshot` says whether `trfkit json` can pair by the system from a snapshot.
    """

    system: str
    title: str
    code: str
    round_robin: bool
    teams: bool
    snapshot: bool


def as_json(listed: SystemList) -> list[SystemJson]:
    """An object for each system."""
    return [
        {
            "system": name,
            "title": system.title,
            "code": system.code,
            "round_robin": system.round_robin,
            "teams": system.teams,
            "snapshot": _takes_snapshot(system),
        }
        for name, system in listed.systems.items()
    ]


def as_table(listed: SystemList) -> str:
    """A line for each system."""
    rows = [
        (name, system.title, _kind(system), "yes" if _takes_snapshot(system) else "no")
        for name, system in listed.systems.items()
    ]
    family, newest = listed.default.family, listed.default.name
    remark = f"'{family}' takes its edition from the event's date, and is {newest} without one."
    return (
        f"{table(('System', 'Title', 'Kind', 'From a snapshot'), rows, '<<<<')}\n\n{wrap(remark)}"
    )


def _takes_snapshot(system: System) -> bool:
    return not system.needs_cells and not system.teams


def _kind(system: System) -> str:
    kind = "round robin" if system.round_robin else "Swiss"
    return f"team {kind}" if system.teams else kind
