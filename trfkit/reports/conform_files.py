"""The reports that stand in a run's folder, beside its cases."""

from trfkit.conformance.folder import DOSSIER, REPORTS, save_all
from trfkit.conformance.run import Conclusion
from trfkit.reports.conform_words import group_text
from trfkit.reports.formats import render
from trfkit.reports.pairs import pairs_text


def save_reports(conclusion: Conclusion) -> None:
    """The report in three formats, and each group's verdict and answers; if there is a folder."""
    if not (folder := conclusion.folder):
        return
    texts = {folder / name: render(conclusion, format) for format, name in REPORTS.items()}
    if conclusion.trial.dossier:
        texts[folder / DOSSIER] = texts.pop(folder / REPORTS["html"])
    for group in conclusion.groups:
        place, smallest = folder / group.name, group.smallest
        texts[place / "verdict.txt"] = group_text(conclusion, group, whole=True)
        if smallest.stderr:
            texts[place / "stderr.txt"] = smallest.stderr
        for name, boards in ("engine.txt", smallest.answer), ("trfkit.txt", smallest.prescribed):
            if boards is not None:
                texts[place / name] = pairs_text(boards)
    ended = {path: text.removesuffix("\n") + "\n" for path, text in texts.items()}
    save_all({path: text.encode(errors="backslashreplace") for path, text in ended.items()})
