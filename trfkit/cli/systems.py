"""`trfkit systems`: the pairing systems that --system takes."""

from typing import Annotated

from trfkit.api.systems import list_systems
from trfkit.cli.console import show_findings
from trfkit.cli.formats import format_flag, format_for, show


def command(format: Annotated[str | None, format_flag("systems")] = None) -> None:
    """List the pairing systems, with those that other packages add.

    ```
    trfkit systems
    ```
    """
    listed = list_systems()
    show_findings(listed.findings)
    show(listed, format_for("systems", format))
