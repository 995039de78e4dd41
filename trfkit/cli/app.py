"""The `trfkit` command: finds the subcommand, loads only that, and turns errors into exit codes."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from trfkit import __version__
from trfkit.cli.console import prepare_streams, show_findings
from trfkit.files import unwritable
from trfkit.model.errors import TrfkitError

INTERRUPTED = 130
PIPE_CLOSED = 141

# Each name is a module here, with a function `command` or, for a group, a Typer `app`.
JOBS = {
    "Pair and run an event": (
        "pair",
        "explain",
        "cards",
        "standings",
        "prizes",
        "schedule",
        "event",
    ),
    "Check reports": ("check", "lint", "ratings", "norms", "convert", "rules"),
    "Test a pairing program": ("rtg", "conform"),
    "Build and study": ("json", "systems", "simulate"),
}
COMMANDS = {name: job for job, names in JOBS.items() for name in names}

_EXAMPLES = """```
trfkit pair event.trf
trfkit explain event.trf --player Berg
trfkit cards event.trf
trfkit standings event.trf --tiebreaks BH/C1,SB
trfkit prizes event.trf 500,300,200 U1800=100
trfkit schedule --players 8
trfkit event new event.trf entries.csv --rounds 7
trfkit check reports/
trfkit lint reports/
trfkit ratings event.trf
trfkit norms event.trf
trfkit convert event.trf --to trf26
trfkit rules C12
trfkit rtg --players 20 --rounds 9 -n 5000
trfkit conform --engine "my-engine {trf}" --players 20 --rounds 9 -n 100
trfkit json < request.json
trfkit systems
trfkit simulate --players 10,50,100 --runs 3
```"""


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"trfkit {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Pair chess tournaments by FIDE's rules, and check that a report or a program follows them.

    Exit codes: 0 done, 1 a difference or no legal pairing, 2 wrong usage, 3 invalid input, 4 past
    a limit, 5 a file cannot be read or written.
    """


def build(names: Sequence[str] = tuple(COMMANDS)) -> typer.Typer:
    """The application, with these commands."""
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
        epilog=_EXAMPLES,
    )
    for name in names:
        module = import_module(f"trfkit.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, rich_help_panel=COMMANDS[name])
        else:
            app.command(name, rich_help_panel=COMMANDS[name])(module.command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit code."""
    named = [name for name in arguments[:1] if name in COMMANDS]
    try:
        build(named or tuple(COMMANDS))(list(arguments), prog_name="trfkit")
    except TrfkitError as error:
        show_findings(error.findings)
        return error.exit_code
    except SystemExit as stop:
        # typer catches a closed pipe itself, and would report it as a difference found.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        return stop.code if isinstance(stop.code, int) else 0
    return 0


def main() -> NoReturn:
    """The entry point."""
    prepare_streams()
    # Pairing makes many small objects and few cycles, so collect far less often.
    gc.set_threshold(50_000)
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = PIPE_CLOSED
        if not isinstance(error, BrokenPipeError):
            failure = unwritable(error.filename or "standard output", error)
            show_findings(failure.findings)
            code = failure.exit_code
    sys.exit(code)
