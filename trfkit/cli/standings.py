"""`trfkit standings`."""

from typing import Annotated

import typer
from typer._types import TyperChoice

from trfkit.api.standings import EDITIONS, standings_of
from trfkit.cli import options
from trfkit.cli.console import show_findings
from trfkit.cli.formats import format_flag, format_for, show

Tiebreaks = Annotated[
    str | None,
    typer.Option(
        "--tiebreaks",
        metavar="LIST",
        help="Such as BH/C1,BH,SB. Points come first unless the list places PTS itself.",
    ),
]
TiebreakEdition = Annotated[
    str | None,
    typer.Option(
        "--edition",
        click_type=TyperChoice([str(edition) for edition in EDITIONS]),
        help="The edition of C.07; 2022 has the virtual opponent. Default: by the event's date.",
    ),
]


def command(
    file: options.File,
    tiebreaks: Tiebreaks = None,
    edition: TiebreakEdition = None,
    round: Annotated[
        int | None,
        typer.Option("--round", min=1, metavar="N", help="After this round, not the latest."),
    ] = None,
    total_order: Annotated[
        bool, typer.Option("--total-order", help="Break every remaining tie by starting number.")
    ] = False,
    count_all_games: Annotated[
        bool,
        typer.Option("--count-all-games", help="Count a player who left a round robin early."),
    ] = False,
    crosstable: Annotated[bool, typer.Option("--crosstable", help="Show every game.")] = False,
    category: Annotated[
        list[str] | None,
        typer.Option(
            "--category",
            metavar="CLASS",
            help="A prize list: U1800, O2000, 1600-1799, unrated, U12, S50, women, men, all, "
            "or several joined by +; quads, for each section. Repeatable.",
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            "--top", min=1, metavar="N", help="Only the first N, overall or in each class."
        ),
    ] = None,
    system: options.System = None,
    rounds: options.Rounds = None,
    format: Annotated[str | None, format_flag("standings")] = None,
    out: options.Out = None,
    force: options.Force = False,
    input_encoding: options.InputEncoding = None,
    verbose: options.Verbose = False,
) -> None:
    """Rank the players or teams, with tie-breaks; also crosstables and prize lists.

    The list is that of record 202 or 212. Without one it is BH/C1, BH, SB, DE, WIN for a Swiss and
    DE, WIN, SB, KS for a round robin. The output always names the list that was used.

    Players: DE WIN WON BPG BWG PS REP STD TPN BH AOB FB SB KS ARO TPR PTP APRO APPO RTNG.
    Teams also: MP GP MPvGP EMMSB EMGSB EGMSB EGGSB EDE EDEBT EDEBB EDET EDEB BC TBR BBE SSSC.
    US Chess: MMED SOLK CUM OCUM USSB KASH.

    Modifiers: /Cn cut, /Mn median, /P forfeits as games, /F Fore Buchholz, /L+n Koya limit,
    /R reverse, /Un rating for the unrated, /Kn SSSC divisor.

    ```
    trfkit standings open.trf --tiebreaks BH/C1,SB --category U1800 --top 3
    ```
    """
    chosen = format_for("standings", format, out)
    options.guard_out(out, force, file)
    event = options.load(file, rounds, verbose=verbose, encoding=input_encoding)
    result = standings_of(
        event,
        tiebreaks,
        edition=edition,
        round=round,
        system=system,
        total_order=total_order,
        categories=category or (),
        top=top,
        count_all_games=count_all_games,
    )
    show_findings(result.findings)
    show(result, chosen, out, crosstable=crosstable)
