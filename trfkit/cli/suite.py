"""`trfkit suite`."""

from pathlib import Path
from typing import Annotated

import typer

from trfkit.api.suite import write_suite
from trfkit.cli.console import emit
from trfkit.reports.terminal import wrap
from trfkit.text import count


def command(
    out: Annotated[Path, typer.Option("--out", metavar="FOLDER", help="Where to write.")],
    dialect: Annotated[
        str,
        typer.Option(
            "--dialect",
            metavar="NAME",
            help="Of the pairing cases: trf26, xx, bbp, javafo, gacrux.",
        ),
    ] = "trf26",
    force: Annotated[bool, typer.Option("--force", help="Replace files of the same name.")] = False,
) -> None:
    """Write the conformance suite: small cases with their answers, for use without trfkit.

    Each case is decided by one article of the pairing rules, of the tie-breaks or of TRF26.
    'trfkit conform --suite' runs them on a program.

    ```
    trfkit suite --out suite
    ```
    """
    suite = write_suite(out, dialect, force)
    cases, articles = len(suite.cases), len({case.article for case in suite.cases})
    summary = f"Wrote suite {suite.version}, {count(cases, 'case')} on {count(articles, 'article')}"
    emit(wrap(f"{summary}, to {out}. Its README.md says how to use them."))
