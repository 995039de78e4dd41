"""The one family of exceptions. Each class has the exit code of the command line."""

from collections.abc import Iterable
from typing import ClassVar

from trfkit.model.finding import Finding, Severity


class TrfkitError(Exception):
    """Anything that trfkit refuses or cannot do. `findings` lists every cause."""

    exit_code: ClassVar[int] = 3
    rule: ClassVar[str] = "error"

    def __init__(
        self, cause: str | Iterable[Finding], remedy: str = "", file: str = "", *, setting: str = ""
    ) -> None:
        if isinstance(cause, str):
            cause = [Finding(self.rule, Severity.ERROR, cause, remedy, file, setting=setting)]
        self.findings = tuple(cause)
        super().__init__(self.findings)

    def __str__(self) -> str:
        return "\n".join(str(finding) for finding in self.findings)


class NoPairingError(TrfkitError):
    """The round has no legal pairing."""

    exit_code = 1
    rule = "no-pairing"


class UsageError(TrfkitError, ValueError):
    """An argument or a setting makes no sense."""

    exit_code = 2
    rule = "usage"


class InvalidInputError(TrfkitError, ValueError):
    """The input contradicts itself, or does not allow what was asked."""

    exit_code = 3
    rule = "invalid-input"


class LimitError(TrfkitError):
    """The input is past a stated limit."""

    exit_code = 4
    rule = "limit"


class FileAccessError(TrfkitError):
    """A file cannot be read or written."""

    exit_code = 5
    rule = "file-access"


def missing_extra(purpose: str, extra: str) -> UsageError:
    """The error for a job whose optional library is not installed."""
    return UsageError(
        f"{purpose} needs the extra '{extra}', which is not installed",
        f'In trfkit\'s source folder, run: pip install ".[{extra}]"',
    )
