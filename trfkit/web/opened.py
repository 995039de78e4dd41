"""The files that the visitor has opened, and what has been worked out from them."""

import os
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from trfkit.api.arguments import colour_named
from trfkit.api.check import CheckReport, check_files
from trfkit.api.reading import open_event
from trfkit.model.errors import TrfkitError, UsageError
from trfkit.model.tournament import Tournament
from trfkit.web.address import Address

_Value = TypeVar("_Value")
_MOST_KEPT = 12


class Opened:
    """`reports` are names in the working folder, and `rating_list` is a path."""

    def __init__(
        self, reports: list[str], rating_list: str | None, progress: Callable[[int, int], None]
    ) -> None:
        self.reports, self.rating_list, self.progress = reports, rating_list, progress
        self._kept: dict[Hashable, object] = {}

    def with_files_in(self, folder: str) -> "Opened":
        """After a drop."""
        paths = {name: os.path.join(folder, name) for name in sorted(os.listdir(folder))}
        lists = [path for path in paths.values() if _is_rating_list(path)]
        rating_list = lists[0] if lists else None
        reports = [name for name, path in paths.items() if path != rating_list]
        return Opened(reports or self.reports, rating_list or self.rating_list, self.progress)

    def kept(self, key: Hashable, work: Callable[[], _Value]) -> _Value:
        """The result of some work, which is done again only if it was last asked for long ago."""
        value = self._kept.pop(key) if key in self._kept else work()
        self._kept[key] = value
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return cast(_Value, value)

    def file(self, at: Address) -> str:
        """The report that an address names."""
        name = at.get("file")
        if name is None or name not in self.reports:
            raise UsageError("that file is no longer open", "Open it again.")
        return name

    def event(self, at: Address) -> Tournament:
        """The event of an address, with its settings in place of the file's."""
        return self.kept(
            str(at.to("event")),
            lambda: open_event(
                self.file(at),
                encoding=at.get("encoding"),
                rounds=at.number("rounds"),
                initial_colour=at.get("initial_colour"),
            ),
        )

    def readable(self, at: Address) -> Tournament | None:
        """The same, or None if the file is refused."""
        try:
            return self.event(at)
        except TrfkitError:
            return None

    def checked(self, at: Address) -> CheckReport:
        """What `trfkit check` says of it."""
        colour = at.get("initial_colour")

        def check() -> CheckReport:
            (report,) = check_files(
                [self.file(at)],
                at.get("system"),
                rounds=at.number("rounds"),
                initial_colour=colour_named(colour) if colour else None,
                encoding=at.get("encoding"),
                crosstable=True,
                jobs=1,
            )
            return report

        return self.kept(str(at.to("check")), check)

    def system_for(self, at: Address, round: int | None) -> str | None:
        """A recorded round is explained by the edition that it was checked by."""
        report = self.checked(at)
        recorded = round is not None and round <= report.rounds_checked
        return at.get("system") or (report.system if recorded else None)


def _is_rating_list(path: str) -> bool:
    if path.lower().endswith(".trf"):  # spares the first verdict the loading of the list's reader
        return False
    from trfkit.api.rating_lists import is_rating_list

    return is_rating_list(path)
