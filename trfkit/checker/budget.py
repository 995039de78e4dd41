"""The work that a search may do: counted in entrants paired, so that every machine agrees."""


class BudgetSpentError(Exception):
    """Stops a search. Whoever began it keeps what was found until then."""


class Budget:
    """So many entrants may still be paired; None for any number. The last pairing may overdraw."""

    def __init__(self, entrants: int | None) -> None:
        self.left = entrants
        self.ran_out = False

    def spend(self, entrants: int) -> None:
        """Pay for one pairing, before it is made."""
        if self.left is None:
            return
        if self.left <= 0:
            self.ran_out = True
            raise BudgetSpentError
        self.left -= entrants

    def lift(self) -> None:
        """The search is over, and what it found must be told whatever that takes."""
        self.left = None
