"""Commands with placeholders such as `{trf}`, quoted as this system's own shell has it."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from subprocess import list2cmdline

from trfkit.model.errors import UsageError

ON_WINDOWS = os.name == "nt"
_PLACEHOLDER = re.compile(r"\{([a-z]+)\}")


def split(command: str) -> tuple[str, ...]:
    """The words of a command. On Windows only double quotes group, and a backslash is a letter."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if ON_WINDOWS:
        lexer.quotes, lexer.escape = '"', ""
    try:
        words = tuple(lexer)
    except ValueError as error:
        cause = f"the engine's command cannot be split into words: {str(error).lower()}"
        raise UsageError(cause) from None
    if not words:
        raise UsageError("the engine's command is empty")
    return words


def joined(words: Sequence[str]) -> str:
    """A command as it can be typed. A word that is only a placeholder gets no quotes."""
    if ON_WINDOWS:
        return list2cmdline(words)
    return " ".join(word if _PLACEHOLDER.fullmatch(word) else shlex.quote(word) for word in words)


def filled(words: Sequence[str], values: Mapping[str, str]) -> list[str]:
    """A command with its placeholders replaced. Other braces are left as they are."""
    return [_PLACEHOLDER.sub(lambda name: values.get(name[1], name[0]), word) for word in words]


def mentions(words: Sequence[str], placeholder: str) -> bool:
    """Whether a command has this placeholder."""
    return any(f"{{{placeholder}}}" in word for word in words)
