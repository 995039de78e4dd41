"""What the page's worker calls: files are taken, and each address is answered."""

import os
from collections.abc import Callable
from importlib import import_module

from trfkit.model.errors import TrfkitError, UsageError
from trfkit.model.finding import Finding, Severity
from trfkit.web.address import Address
from trfkit.web.opened import Opened
from trfkit.web.rendering import Saved, Shown, fill

# Each view is the function of its name in a module, which is loaded when it is first asked for.
_MODULES = {
    "verdict": ("verdict", "settings", "amended"),
    "reasons": ("picture", "why", "rule"),
    "results": ("next_round", "standings", "tiebreak"),
    "rated": ("ratings", "norms"),
    "office": ("audit", "report", "repair", "convert"),
}
_VIEWS = {view: module for module, views in _MODULES.items() for view in views}
_IN_A_DIALOG = "settings", "why", "rule", "tiebreak"


class Session:
    """One visit to the page. `progress` is told how many of how many files are done."""

    def __init__(self, progress: Callable[[int, int], None]) -> None:
        self.opened = Opened([], None, progress)

    def take(self, folder: str) -> str:
        """Open the files of a drop, and give the address at which to show them.

        Reports take the place of those that were open. A rating list stays until another comes.
        """
        before, self.opened = self.opened, self.opened.with_files_in(folder)
        if self.opened.reports is not before.reports:
            os.chdir(folder)  # so that messages have a file's bare name
        return str(self._first_view())

    def answer(self, address: str) -> dict[str, str | bytes]:
        """The `html` of a view; or the `name` and `data` of a file to save.

        `#opened` stands for the address of the last drop.
        """
        at = self._first_view() if address == "#opened" else Address.parse(address)
        try:
            answer = self._view(at)
            if isinstance(answer, Saved):
                return {"name": answer.name, "data": answer.data}
            return self._html(at, answer)
        except TrfkitError as error:
            findings = error.findings
        except Exception as error:  # a fault of ours must not leave the visitor with a blank page
            cause = f"trfkit stopped on an unexpected {type(error).__name__}: {error}"
            findings = (
                Finding("error", Severity.ERROR, cause, "Please report this, with the file."),
            )
        framed = at.view not in _IN_A_DIALOG and at.get("file") in self.opened.reports
        return self._html(at, Shown("refused", findings=findings, framed=framed))

    def _first_view(self) -> Address:
        reports = self.opened.reports
        if len(reports) != 1:
            return Address("audit")
        return Address("report" if self.opened.rating_list else "verdict", {"file": reports[0]})

    def _view(self, at: Address) -> Shown | Saved:
        if at.view not in _VIEWS:
            raise UsageError("this page has no such view")
        view = getattr(import_module(f"{__package__}.{_VIEWS[at.view]}"), at.view)
        answer: Shown | Saved = view(self.opened, at)
        return answer

    def _html(self, at: Address, shown: Shown) -> dict[str, str | bytes]:
        return {"html": fill(shown, at=at, opened=self.opened)}
