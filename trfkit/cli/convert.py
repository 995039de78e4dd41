"""`trfkit convert`."""

from typing import Annotated

import typer
from typer._types import TyperChoice  # typer's public way to choices is an enum

from trfkit.api.convert import DIALECT_NAMES, convert
from trfkit.cli import options
from trfkit.cli.console import emit_document, show_findings


def command(
    file: options.File,
    to: Annotated[
        str,
        typer.Option(
            "--to", click_type=TyperChoice(DIALECT_NAMES, False), help="The dialect to write."
        ),
    ],
    encoding: Annotated[
        str | None,
        typer.Option(
            "--encoding",
            metavar="NAME",
            help="To write: utf-8, utf-8-sig, utf-16, windows-1252, latin-1 or ascii. "
            "Default: utf-8, but a code page that was only guessed is kept.",
        ),
    ] = None,
    input_encoding: options.InputEncoding = None,
    rounds: options.Rounds = None,
    initial_colour: options.InitialColour = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Write nothing if anything would be lost.")
    ] = False,
    out: options.Out = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file of --out.")] = False,
    verbose: options.Verbose = False,
) -> None:
    """Write an event as a clean file, in the dialect that its reader understands.

    Whatever the dialect or the encoding cannot express is reported. The file goes to standard
    output, unless --out names one.

    ```
    trfkit convert event.trf --to bbp --out for-bbp.trf
    ```
    """
    options.refuse_replacing(out, force)
    event = options.load(file, rounds, initial_colour, verbose, input_encoding)
    data, losses = convert(event, to, encoding, strict=strict)
    show_findings(losses, verbose)
    emit_document(data, out)
