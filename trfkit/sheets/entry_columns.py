"""Which column of an entry list holds what: by its heading or, without a header, by its content."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Severity
from trfkit.sheets import fields
from trfkit.sheets.grids import Grid, Row
from trfkit.sheets.headers import Table, find_table, squeezed, vocabulary
from trfkit.text import words_of

_HEADINGS = vocabulary(
    name="name names player players player-name full-name participant entrant spieler teilnehmer"
    " joueur jugador giocatore nom nombre nome naam namn navn nimi jméno zawodnik name-vorname"
    " nom-prénom surname-name surname-first-name last-first lastname-firstname name-surname"
    " apellidos-nombre apellidos-y-nombre nazwisko-imię nazwisko-i-imię имя фио участник",
    surname="surname last-name last family-name nachname familienname nom-de-famille apellido"
    " apellidos cognome sobrenome achternaam efternamn etternavn nazwisko příjmení фамилия",
    given="first-name first-names first given-name given-names forename vorname prénom voornaam"
    " förnamn fornavn imię",
    title="title tit fide-title titel titre título titolo tytuł звание",
    sex="sex gender m-f m-w geschlecht sexe sexo sesso geslacht płeć пол",
    federation="federation fed fide-federation country nation nat land pays país föderation",
    fide_id="fide-id id-fide fide-no fide-nr fide-number fide-code code-fide fide-ident id-number"
    " id-no fin fide-nummer fide-kennung",
    birth_date="birth-date date-of-birth birthday birth born dob b-day birth-year year-of-birth yob"
    " year geburtsdatum geburtsjahr jahrgang naissance date-de-naissance né-le fecha-de-nacimiento"
    " nacimiento data-di-nascita geboortedatum",
    fide="fide",
    id="id",
    team="team team-name team-code school school-name",
    club="club club-name chess-club verein klubb klub",
    # Not read, but a sign that the row is a header.
    other="no nr number rank email phone",
)
_RATING_WORD = re.compile(
    r"(fide|std|standard|rapid|blitz|nat|national|[srb])?(rating|rtg|rtng|elo|рейтинг)(fide|[in])?"
    r"|dwz|nwz|twz|grade|grading|wertung|classement|ranking"
)
_NOT_A_RATING = {"id", "no", "nr", "number", "code", "date", "change", "list", "type", "class", "k"}
_NATIONAL = re.compile(r"nat|dwz|nwz|grad|uscf|ecf|club|local|ranking|(rtg|elo)n$")
_SPEEDS = {"rapid": re.compile(r"rapid|^rrt|quick|schnell"), "blitz": re.compile(r"blitz|^brt")}
_ADD_HEADER = "Put a row above the entries that names the columns: Name, Rating, FIDE ID, ..."


def entry_table(
    grids: Sequence[Grid], rating_type: str, rating_column: str | None, by_id: bool, teams: bool
) -> Table:
    """The list, with at most one column for each field.

    `by_id`: FIDE IDs will be looked up. `teams`: the team is wanted, or failing that the club.
    """

    def recognise(heading: str) -> str:
        chosen = rating_column and squeezed(heading) == squeezed(rating_column)
        return "chosen" if chosen else _field_of(heading)

    table = find_table(grids, recognise) or _without_header(grids)
    named = [_settled(table, column, by_id) for column in range(len(table.fields))]
    if rating_column and "chosen" not in named:
        cause, headings = f"there is no column '{rating_column}'", ", ".join(table.header.filled)
        raise UsageError(cause, f"It has: {headings}.", table.grid.file)
    rating = _rating_column(table, named, rating_type)
    team = _team_column(table) if teams else None
    named = [field if field not in ("rating", "chosen", "team", "club") else "" for field in named]
    for column, field in (rating, "rating"), (team, "team"):
        if column is not None:
            named[column] = field
    if "name" in named and {"surname", "given"} & set(named):
        # Beside `Vorname`, `Name` is the surname; beside `Surname`, it is the given name.
        missing = next((part for part in ("surname", "given") if part not in named), "")
        named[named.index("name")] = missing
    table = replace(table, fields=tuple(named))
    _require_usable(table)
    return table


def _field_of(heading: str) -> str:
    bare = re.sub(r"\(.*\)", "", heading)
    known = _HEADINGS.get(squeezed(heading))
    words = words_of(heading)
    if not known and len(words) <= 4 and not _NOT_A_RATING & set(words):
        plain = squeezed(heading) in ("standard", "std", "rapid", "blitz")
        if plain or any(map(_RATING_WORD.fullmatch, (*words, squeezed(heading)))):
            return "rating"
    return known or _HEADINGS.get(squeezed(bare), "")


def _settled(table: Table, column: int, by_id: bool) -> str:
    """`FIDE` heads ratings or IDs. `ID` may be anybody's, unless IDs are what was promised."""
    field = table.fields[column]
    if field == "fide":
        return "fide_id" if _holds(table.rows, column, _is_long_id) else "rating"
    if field == "id":
        promised = by_id and "fide_id" not in table.fields
        return "fide_id" if promised and _holds(table.rows, column, _is_long_id) else ""
    return "" if field == "other" else field


def _rating_column(table: Table, named: list[str], rating_type: str) -> int | None:
    """The column asked for; else that of the event's speed, FIDE's before a national one."""
    if "chosen" in named:
        return named.index("chosen")

    def preference(column: int) -> tuple[bool, ...]:
        heading = squeezed(table.header.cell(column))
        speed = next((name for name, sign in _SPEEDS.items() if sign.search(heading)), "standard")
        national = bool(_NATIONAL.search(heading.replace("international", "")))
        fide = "fide" in heading or "elo" in heading
        return speed == rating_type, speed == "standard", not national, fide

    filled = (column for column in range(len(named)) if any(r.cell(column) for r in table.rows))
    columns = [column for column in filled if named[column] == "rating"]
    best = [column for column in columns if preference(column) == max(map(preference, columns))]
    if len(best) > 1:
        headings = " and ".join(f"'{table.header.cell(column)}'" for column in best)
        cause = f"{headings} could each be the rating"
        raise _error(table, cause, "Name the column that counts.", "rating_column")
    return best[0] if best else None


def _team_column(table: Table) -> int | None:
    columns = table.columns("team") + table.columns("club")
    return next((c for c in columns if any(row.cell(c) for row in table.rows)), None)


def _require_usable(table: Table) -> None:
    for field in set(table.fields) - {""}:
        first, *others = table.columns(field)
        if field != "birth_date" and any(
            row.cell(other) not in ("", row.cell(first)) for other in others for row in table.rows
        ):
            headings = " and ".join(f"'{table.header.cell(c)}'" for c in (first, *others))
            cause = f"{headings} could each be the {field.replace('_', ' ')}"
            raise _error(table, cause, "Rename or remove one of the columns.")
    if not {"name", "surname", "fide_id"} & set(table.fields):
        cause = f"none of these columns is known to hold names: {', '.join(table.header.filled)}"
        raise _error(table, cause, "Head that column 'Name'.")


def _error(table: Table, cause: str, remedy: str, setting: str = "") -> InvalidInputError:
    finding = table.grid.finding(Severity.ERROR, table.header, cause, remedy, setting)
    return InvalidInputError([finding])


def _without_header(grids: Sequence[Grid]) -> Table:
    """A list whose columns speak for themselves: one of names, one of ratings, and so on."""
    for grid in grids:
        wide = [row for row in grid.rows if len(row.filled) > 1]
        rows = grid.rows[grid.rows.index(wide[0]) :] if wide else grid.rows
        named = [_by_content(rows, column) for column in range(max(len(r.cells) for r in rows))]
        used = [field for field in named if field]
        if grid.separator and not wide:
            continue
        if "?" in used or len(set(used)) < len(used) or not {"name", "fide_id"} & set(used):
            continue
        if rows != grid.rows:  # a title, or a first player who has only a name: it must be said
            break
        if used == ["fide_id"]:
            return Table(grid, Row(0, ("",) * len(named)), tuple(named), rows, grid.findings)
        words = ", ".join(field.replace("_", " ") or "(not read)" for field in named)
        message = f"the list has no header, so its columns were taken to be: {words}"
        findings = (*grid.findings, grid.finding(Severity.WARNING, None, message))
        return Table(grid, Row(0, ("",) * len(named)), tuple(named), rows, findings)
    cause = "the list has no header, and its columns do not explain themselves"
    raise InvalidInputError(cause, _ADD_HEADER, grids[0].file)


def _by_content(rows: Sequence[Row], column: int) -> str:
    values = [row.cell(column) for row in rows]
    counting = [value.rstrip(".") for value in values] == [str(n + 1) for n in range(len(rows))]
    if counting or all(map(fields.is_nothing, values)):
        return ""
    tests: dict[str, Callable[[str], object]] = {
        "fide_id": _is_long_id,
        "rating": fields.read_rating,
        "sex": fields.read_sex,
        "title": fields.read_title,
        "federation": lambda text: text.isupper() and fields.read_federation(text),
        "birth_date": fields.read_birth_date,
        "name": lambda text: not re.search(r"[0-9;|@]", text),
    }
    return next((field for field, test in tests.items() if _holds(rows, column, test)), "?")


def _holds(rows: Sequence[Row], column: int, test: Callable[[str], object]) -> bool:
    values = [row.cell(column) for row in rows if not fields.is_nothing(row.cell(column))]
    try:
        return bool(values) and all(map(test, values))
    except ValueError:
        return False


def _is_long_id(text: str) -> bool:
    return len(fields.read_fide_id(text)) > 4
