"""Results to standard output or a file; warnings and progress to standard error."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from trfkit.files import STDIN, AnyPath, replace_file
from trfkit.model.finding import Finding, Severity
from trfkit.reports.terminal import finding_text, wrap

_REDRAW_SECONDS = 0.1
_SLOW_SECONDS = 1
_STYLES = {Severity.ERROR: "31", Severity.WARNING: "33", Severity.NOTE: "2"}


def prepare_streams() -> None:
    """Let a name that the console cannot show appear as an escape, not as a crash.

    Windows would write redirected output in its ANSI code page, which lacks most letters.
    """
    in_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if in_utf8 else None, errors="backslashreplace")


def emit(text: str, out: AnyPath | None = None) -> None:
    """A result for the console, in its encoding; or for a file, in UTF-8."""
    text = text if text.endswith("\n") else text + "\n"
    if out is None or str(out) == STDIN:
        sys.stdout.write(text)
    else:
        replace_file(out, text.encode(errors="backslashreplace"))


def emit_document(content: str | bytes, out: AnyPath | None = None) -> None:
    """A TRF, a page or a CSV table: the same bytes whatever the console's encoding."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if out is None or str(out) == STDIN:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        replace_file(out, data)


def say(message: str) -> None:
    """A remark that is no part of the result."""
    print(wrap(message), file=sys.stderr)


def show_findings(findings: Iterable[Finding], notes: bool = False) -> None:
    """Errors and warnings; routine notes only if asked for."""
    coloured = sys.stderr.isatty() and not os.environ.get("NO_COLOR")
    for finding in findings:
        if notes or finding.severity is not Severity.NOTE:
            text, label = finding_text(finding), f"{finding.severity}:"
            if coloured:
                text = text.replace(label, f"\x1b[{_STYLES[finding.severity]}m{label}\x1b[0m", 1)
            print(text, file=sys.stderr)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[], None]]:
    """A bar, on a terminal only. Call the yielded function once for each item done."""
    if not sys.stderr.isatty() or total == 1:
        with _spinner_if_slow(label):
            yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    # No thread redraws it: workers are forked meanwhile, and would inherit the locks that it held.
    with Progress(
        console=console, auto_refresh=False, transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bar:
        task, drawn = bar.add_task(label, total=total), 0.0

        def advance() -> None:
            nonlocal drawn
            bar.advance(task)
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                bar.refresh()
                drawn = time.monotonic()

        yield advance


@contextmanager
def _spinner_if_slow(label: str) -> Iterator[None]:
    """One item has no steps to count, so a terminal shows its time, once it has taken a while."""
    if not sys.stderr.isatty():
        yield
        return
    from threading import Timer

    def start() -> None:
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

        columns = SpinnerColumn(), label, TimeElapsedColumn()
        console, shared = Console(stderr=True, soft_wrap=True), sys.stdout.isatty()
        spinner = Progress(*columns, console=console, transient=True, redirect_stdout=shared)
        shown.enter_context(spinner).add_task(label)

    with ExitStack() as shown:
        timer = Timer(_SLOW_SECONDS, start)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
