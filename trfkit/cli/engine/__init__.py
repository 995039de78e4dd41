"""`trfkit-engine`: the command lines, output and exit codes of bbpPairings and JaVaFo.

A manager starts it once a round, so it loads no command-line library, and only its job's modules.
"""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from trfkit.cli.engine.arguments import BANNER, USAGE, ArgumentError, Arguments
from trfkit.model.errors import FileAccessError, LimitError, NoPairingError, TrfkitError

UNEXPECTED, INVALID, INTERRUPTED = 2, 3, 130
_OPENINGS = {LimitError: "Error processing file", FileAccessError: "Error accessing file"}


def run(words: Sequence[str]) -> int:
    """Run a command line and return its exit code."""
    try:
        arguments = Arguments(words)
        if arguments.job == "help":
            sys.stdout.write(USAGE)
        elif arguments.job == "version" or "-r" in arguments.flags:
            print(BANNER)
        if arguments.job not in ("help", "version"):
            from trfkit.cli.engine.jobs import JOBS

            JOBS[arguments.job](arguments)
        sys.stdout.flush()
    except ArgumentError as error:
        _complain(f"Error in the arguments: {error}.", "", *USAGE.splitlines())
        return INVALID
    except TrfkitError as error:
        _report(error, arguments.source or arguments.flags.get("-o", ""))
        return INVALID if error.exit_code == UNEXPECTED else error.exit_code
    except OSError as error:
        _complain(f"Error writing the output: {error.strerror or error}.")
        return FileAccessError.exit_code
    except Exception as error:
        # Python's own exit code, 1, would tell the caller that no pairing exists.
        _complain(f"Unexpected error (please report): {error!r}")
        return UNEXPECTED
    return 0


def main() -> NoReturn:
    """The entry point."""
    gc.set_threshold(500_000)  # one short job makes many small objects, and few cycles
    from trfkit.cli.console import prepare_streams

    prepare_streams()
    try:
        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = INTERRUPTED
    sys.stderr.flush()
    os._exit(code)  # all is written, and tearing the interpreter down takes as long as pairing


def _report(error: TrfkitError, file: str) -> None:
    """Callers look for these words, so each fault is one line that is never wrapped."""
    for finding in error.findings:
        if isinstance(error, NoPairingError):
            opening = f"Error while pairing {file}: No valid pairing exists"
        else:
            opening = f"{_OPENINGS.get(type(error), 'Error parsing file')} {finding.file or file}"
        line = f"line {finding.line}: " if finding.line else ""
        _complain(f"{opening}: {line}{finding.message}. {finding.remedy}".rstrip())


def _complain(*lines: str) -> None:
    from trfkit.reports.terminal import safe

    print(*map(safe, lines), sep="\n", file=sys.stderr)
