"""The work that a search may do: counted in entrants paired, so that every machine agrees."""


class BudgetSpentError(Exception):
    """Stops a search. Whoever began it keeps what was found until then."""


class Budget:
    """So many entrants may still be paired. A pairing may overdraw it, and is then the last."""

    def __init__(self, entrants: int) -> None:
        self.left = entrants
        self.ran_out = False
        self._binding = True

    def lift(self) -> None:
        """The search is over, and what it found must be told whatever that takes."""
        self._binding = False

    def spend(self, entrants: int) -> None:
        """Pay for one pairing, before it is made."""
        if self._binding and self.left <= 0:
            self.ran_out = True
            raise BudgetSpentError
        self.left -= entrants
