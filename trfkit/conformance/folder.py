"""The folder of a run: its checkpoint, its cases, and the names of its reports."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from trfkit.conformance.tally import Direction, Group, Tally
from trfkit.files import read_bytes, replace_file, unwritable
from trfkit.model.errors import InvalidInputError, UsageError

CHECKPOINT = "run.json"
SMALLEST = "smallest.trf"
REPORTS = {"json": "report.json", "html": "report.html", "junit": "junit.xml"}
DOSSIER = "dossier.html"
_CASE_FILE = re.compile(
    rf"({'|'.join(Direction)})-[^/]+/"
    r"(smallest\.trf|(verdict|engine|trfkit|stderr)\.txt|event-[0-9]+(-round-[0-9]+)?\.trfx)"
)
_LARGEST_CHECKPOINT = 2**30


@dataclass(frozen=True)
class Checkpoint:
    """What a run has found, and the `terms` under which alone it may go on."""

    seed: int
    terms: dict[str, str]
    tally: Tally = field(default_factory=Tally)

    @classmethod
    def read(cls, folder: Path) -> "Checkpoint | None":
        """The checkpoint in a folder, if it has one."""
        path = folder / CHECKPOINT
        if not path.is_file():
            return None
        try:
            return msgspec.json.decode(read_bytes(path, _LARGEST_CHECKPOINT), type=cls)
        except msgspec.DecodeError as error:
            cause = f"this is not the checkpoint of a run: {error}"
            raise InvalidInputError(cause, "Choose another folder.", str(path)) from None

    def write(self, folder: Path) -> None:
        """Replace the checkpoint in a folder."""
        save(folder / CHECKPOINT, msgspec.json.encode(self))


def earlier_run(folder: Path | None, resume: bool, overwrite: bool) -> Checkpoint | None:
    """The run to go on with. One that was stopped before its first event starts afresh."""
    if resume and (overwrite or not folder):
        cause = "a run that is resumed needs its folder, and cannot be replaced as well"
        raise UsageError(cause, "Name the folder of the stopped run.", setting="out")
    if not folder or overwrite:
        return None
    if resume and (checkpoint := Checkpoint.read(folder)):
        return checkpoint
    if _files_of_a_run(folder):
        remedy = "Resume that run, force a new one, or choose another folder."
        cause = "this folder already holds a run's files"
        raise UsageError(cause, remedy, str(folder), setting="resume")
    return None


def keep_cases(groups: Iterable[Group], folder: Path) -> None:
    """Write a folder for each group. Older cases and reports go: they show what failed then."""
    files: dict[Path, bytes] = {}
    for group in groups:
        cases = {SMALLEST: group.smallest} | {case.name: case for case in group.cases}
        # A generator that fails leaves no file.
        files |= {folder / group.name / name: c.content for name, c in cases.items() if c.trf}
    save_all(files)
    for path in set(_files_of_a_run(folder)) - {*files, folder / CHECKPOINT}:
        with suppress(OSError):
            path.unlink()
            path.parent.rmdir()


def save_all(files: Mapping[Path, bytes]) -> None:
    """Write several of a run's files."""
    for path, content in files.items():
        save(path, content)


def save(path: Path, content: bytes) -> None:
    """Write one of a run's files, and the folders above it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path.parent, error) from None
    replace_file(path, content)


def _files_of_a_run(folder: Path) -> list[Path]:
    """The files in a folder that a run would have written, and no others."""
    top = [folder / name for name in (CHECKPOINT, DOSSIER, *REPORTS.values())]
    below = [p for p in folder.glob("*/*") if _CASE_FILE.fullmatch(f"{p.parent.name}/{p.name}")]
    return [path for path in top + below if path.is_file()]
