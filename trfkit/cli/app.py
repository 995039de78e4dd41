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
# One that reads its arguments in a way of its own also has a class `Command`.
JOBS = {
    "Arbiters: run an event": ("event", "pair", "explain", "cards", "schedule", "rules"),
    "Arbiters: results": ("standings", "prizes", "ratings", "norms", "publish"),
    "Rating officers: check reports": ("audit", "check", "lint", "convert"),
    "Authors of pairing programs": ("conform", "suite", "rtg"),
    "Web developers, and the curious": ("json", "systems", "simulate"),
}
COMMANDS = {name: job for job, names in JOBS.items() for name in names}

_EXAMPLES = """Where to begin (each command has its own --help):

```
trfkit event new open.trf entries.csv --rounds 7    # run an event
trfkit pair open.trf                                # just the next round
trfkit explain open.trf --player Berg               # why this opponent?
trfkit audit reports/                               # what do reports need?
trfkit conform --engine "my-engine {trf}" -n 100    # test a pairing program
trfkit json < request.json                          # serve a site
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
            parser = getattr(module, "Command", None)
            app.command(name, cls=parser, rich_help_panel=COMMANDS[name])(module.command)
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
    gc.freeze()  # or Python would search all that is loaded for cycles on its way out
    sys.exit(code)
