"""`trfkit publish`."""

from pathlib import Path
from typing import Annotated

import typer

from trfkit.cli import options
from trfkit.cli.console import progress, say, show_findings
from trfkit.text import count


def command(
    paths: options.Paths,
    out: Annotated[Path, typer.Option("--out", metavar="FOLDER", help="The site's folder.")],
    title: Annotated[
        str, typer.Option("--title", metavar="TEXT", help="The heading of the first page.")
    ] = "",
    team_totals: Annotated[
        int | None,
        typer.Option(
            "--team-totals", min=1, metavar="N", help="Also rank clubs by their best N players."
        ),
    ] = None,
    input_encoding: options.InputEncoding = None,
    force: options.Force = False,
) -> None:
    """Make a static site of an event, or of a congress with a file for each section.

    It has pairings, standings, and a page for each player that says why they had each opponent.
    Run it again after each round.

    ```
    trfkit publish open.trf u1600.trf --out site
    ```
    """
    from trfkit.api.batch import find_reports
    from trfkit.api.publish import save_site, site_of
    from trfkit.reports.site import site_files

    events = [options.load(file, encoding=input_encoding) for file in find_reports(paths)]
    with progress("Publishing", sum(event.rounds_paired for event in events)) as advance:
        site = site_of(events, title=title, best=team_totals, progress=advance)
        files = site_files(site)
        save_site(files, out, force=force)
    show_findings(site.findings)
    say(f"The site has {count(len(files), 'file')}. It begins at {out / 'index.html'}")
