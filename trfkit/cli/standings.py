"""`trfkit standings`."""

from typing import Annotated

import typer
from typer._types import TyperChoice

from trfkit.api import prizes
from trfkit.api.standings import EDITIONS, standings_of
from trfkit.cli import options
from trfkit.cli.console import show_findings
from trfkit.cli.formats import format_flag, format_for, show
from trfkit.model.errors import UsageError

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
CountAllGames = Annotated[
    bool, typer.Option("--count-all-games", help="Count a player who left a round robin early.")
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
    count_all_games: CountAllGames = False,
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
    team_totals: Annotated[
        int | None,
        typer.Option(
            "--team-totals", min=1, metavar="N", help="Rank teams or clubs by their best N players."
        ),
    ] = None,
    by: Annotated[
        str | None,
        typer.Option(
            "--by",
            click_type=TyperChoice(prizes.GROUPINGS, False),
            help="What --team-totals adds up. Default: the file's teams, or else clubs.",
        ),
    ] = None,
    board_prizes: Annotated[
        str | None,
        typer.Option(
            "--board-prizes",
            click_type=TyperChoice(prizes.BOARD_ORDERS, False),
            help="In a team event, the best players on each board by this.",
        ),
    ] = None,
    min_games: Annotated[
        int | None,
        typer.Option(
            "--min-games", min=1, metavar="N", help="For a board prize. Default: half the rounds."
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
    if (by and not team_totals) or (min_games and not board_prizes):
        raise UsageError("--by goes with --team-totals, and --min-games with --board-prizes")
    if (team_totals or board_prizes) and (
        category or crosstable or (team_totals and (top or board_prizes))
    ):
        raise UsageError("these flags ask for different tables", "Ask for one at a time.")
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
    if team_totals:
        totals = prizes.team_totals(result, team_totals, by=by)
        show_findings(totals.findings)
        show(totals, chosen, out)
    elif board_prizes:
        best = prizes.board_prizes(result, board_prizes, min_games=min_games, top=top)
        show_findings(best.findings)
        show(best, chosen, out)
    else:
        show_findings(result.findings)
        show(result, chosen, out, crosstable=crosstable)
