"""The rating officer's views: the audit of all files, of one, and repaired or converted copies."""

from dataclasses import replace
from itertools import count

from trfkit.api import audit as auditing
from trfkit.api import convert as conversion
from trfkit.api.lint import lint
from trfkit.files import read_bytes
from trfkit.model.errors import UsageError
from trfkit.reports.audit import page_view
from trfkit.web.address import Address
from trfkit.web.opened import Opened
from trfkit.web.rendering import Saved, Shown, saved_as
from trfkit.web.verdict import ENCODINGS

_DIALECTS = {
    "trf26": "TRF26, FIDE's present format",
    "trf16": "TRF16, for rating",
    "xx": "TRF16 with XX records",
    "javafo": "For JaVaFo",
    "bbp": "For bbpPairings",
    "gacrux": "For Gacrux",
    "json": "JSON",
}


def audit(opened: Opened, at: Address) -> Shown | Saved:
    """All files, the gravest first."""
    if not opened.reports:
        raise UsageError("only a rating list is open", "Now open the reports to compare with it.")
    audited = _audited(opened, opened.reports)
    return saved_as(at, audited, "audit") or Shown("all_files", view=page_view(audited))


def report(opened: Opened, at: Address) -> Shown | Saved:
    """The audit of one file, with what the others show about it."""
    name, encoding = opened.file(at), at.get("encoding")
    audited = _audited(opened, [name] if encoding else opened.reports, encoding)
    own = replace(audited, files=tuple(f for f in audited.files if f.file == name), across=())
    return saved_as(at, own, "audit") or Shown("report", view=page_view(own))


def repair(opened: Opened, at: Address) -> Shown | Saved:
    """The repairs that are safe, shown before the copy with them is saved."""
    name = opened.file(at)
    linted = opened.kept(
        str(at.to("repair")),
        lambda: lint(
            read_bytes(name), name=name, encoding=at.get("encoding"), fix=True,
            rating_list=opened.rating_list,
        ),
    )  # fmt: skip
    if at.get("save") and linted.repaired:
        return Saved.beside(name, "repaired.trf", linted.repaired)
    return Shown("repair", linted=linted)


def convert(opened: Opened, at: Address) -> Shown | Saved:
    """A clean copy in another form. What it would lose is shown before it is saved."""
    dialect = at.get("to") or next(iter(_DIALECTS))
    data, losses = conversion.convert(opened.event(at), dialect, at.get("written_in"))
    if at.get("save"):
        return Saved.beside(
            opened.file(at), f"{dialect}.{'json' if dialect == 'json' else 'trf'}", data
        )
    dialects = {name: _DIALECTS.get(name, name) for name in conversion.DIALECT_NAMES}
    return Shown("convert", dialect=dialect, dialects=dialects, encodings=ENCODINGS, losses=losses)


def _audited(opened: Opened, names: list[str], encoding: str | None = None) -> auditing.Audit:
    done = count(1)
    return opened.kept(
        (*names, encoding),
        lambda: auditing.audit(
            names,
            opened.rating_list,
            encoding=encoding,
            progress=lambda: opened.progress(next(done), len(names)),
        ),
    )
