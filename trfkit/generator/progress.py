"""How a long run tells its caller how far it is."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Advance = Callable[[], None]
# Called with the name of a stage and the number of its steps; each step then calls what it yields.
Progress = Callable[[str, int], AbstractContextManager[Advance]]


def no_progress(stage: str, steps: int) -> AbstractContextManager[Advance]:
    """For a caller who does not watch."""
    return nullcontext(lambda: None)
