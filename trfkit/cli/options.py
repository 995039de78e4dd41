"""The flags that mean the same in every command, and the reading of an event with them."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from trfkit.cli.console import show_findings
from trfkit.model.errors import LimitError, UsageError
from trfkit.model.limits import MAX_ROUNDS
from trfkit.model.result import Colour
from trfkit.model.tournament import Tournament


class ColourName(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def colour(self) -> Colour:
        return Colour[self.name]


def _within_round_limit(rounds: int | None) -> int | None:
    if rounds is not None and rounds > MAX_ROUNDS:
        raise LimitError(f"{rounds} rounds are past the limit of {MAX_ROUNDS}")
    return rounds


def _expanded(paths: list[str] | None) -> list[str]:
    """Windows' shells leave `*.trf` to the program. Only paths are expanded: `*` is a result."""
    if sys.platform != "win32":
        return paths or []
    from glob import glob

    found = (
        [path] if os.path.exists(path) else sorted(glob(path)) or [path] for path in paths or ()
    )
    return [path for matches in found for path in matches]


File = Annotated[str, typer.Argument(metavar="FILE", help="A TRF file, or - for standard input.")]
Paths = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH...",
        callback=_expanded,
        help="TRF files and folders, or - for standard input.",
    ),
]
System = Annotated[
    str | None,
    typer.Option("--system", metavar="NAME", help="The pairing system; see 'trfkit systems'."),
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="A setting of the system. Repeatable."),
]
Round = Annotated[int | None, typer.Option("--round", min=1, metavar="N", help="The round.")]
Rounds = Annotated[
    int | None,
    typer.Option(
        "--rounds",
        min=1,
        metavar="N",
        callback=_within_round_limit,
        help="The event's number of rounds, in place of the file's.",
    ),
]
InitialColour = Annotated[
    ColourName | None,
    typer.Option(
        "--initial-colour",
        case_sensitive=False,
        help="The top player's colour in round 1, in place of the file's.",
    ),
]
Acceleration = Annotated[
    str | None,
    typer.Option(
        "--acceleration",
        metavar="METHOD[:CUTS]",
        help="none, baku, haley, soft-haley or progressive. The last starting number of each "
        "upper group may follow, as in haley:10 or progressive:40,80.",
    ),
]
Out = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write the result to this file.")
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", min=0, metavar="S", help="Repeat a run. By default each run is new."),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", min=1, metavar="N", help="Processes to use. Default: one for each core."
    ),
]
InputEncoding = Annotated[
    str | None,
    typer.Option(
        "--input-encoding", metavar="NAME", help="The TRF's encoding, such as windows-1250."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that would be kept.")]
Verbose = Annotated[
    bool, typer.Option("--verbose", help="Also list the routine repairs made in reading.")
]


def load(
    file: str,
    rounds: int | None = None,
    initial_colour: ColourName | None = None,
    verbose: bool = False,
    encoding: str | None = None,
) -> Tournament:
    """Read an event with the flags that override its file, and show the reader's warnings."""
    from trfkit.api.reading import open_event

    colour = initial_colour.colour if initial_colour else None
    event = open_event(file, encoding=encoding, rounds=rounds, initial_colour=colour)
    if event.source:
        show_findings(event.source.findings, verbose)
    return event


def system_options(settings: list[str] | None) -> dict[str, object]:
    """The values of --option, with whole numbers and truth values read as such."""
    options: dict[str, object] = {}
    for setting in settings or ():
        key, equals, text = setting.partition("=")
        if not equals:
            raise UsageError(f"'{setting}' is not a setting", "Write --option KEY=VALUE.")
        number = text.isascii() and text.isdigit() and len(text) < 10
        value = int(text) if number else {"true": True, "false": False}.get(text.lower(), text)
        options[key.replace("-", "_")] = value
    return options


def refuse_replacing(out: Path | None, force: bool) -> None:
    """A command that writes a TRF replaces an existing file only with --force."""
    if out is not None and out.is_file() and not force:
        raise UsageError("this file exists", "Give another name, or add --force.", str(out))


def refuse_overwriting(file: str, out: Path | None) -> None:
    """A command that only reads its input never writes its result over it."""
    if out is not None and out.exists() and Path(file).exists() and out.samefile(file):
        raise UsageError("--out names the input file", "Give another name.", file)


def guard_out(out: Path | None, force: bool, *inputs: str) -> None:
    """A result never replaces its own input, and an event or a filled sheet only with --force."""
    if out is None or not out.is_file():
        return
    from trfkit.api.overwriting import refuse_loss

    for file in inputs:
        refuse_overwriting(file, out)
    if not force:
        refuse_loss(out, inputs)
