"""Which column of an entry list holds what: by its heading or, without a header, by its content."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from trfkit.model.errors import InvalidInputError, UsageError
from trfkit.model.finding import Severity
from trfkit.sheets import fields
from trfkit.sheets.grids import Grid, Row
from trfkit.sheets.headers import Table, find_table, squeezed, vocabulary
from trfkit.sheets.remarks import is_remark, is_sum, is_title, is_unlike
from trfkit.text import words_of

_KNOWN = vocabulary(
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
    federation="federation fed fide-federation country nation nat land lan pays país föderation",
    fide_id="fide-id id-fide fide-no fide-nr fide-number fide-code code-fide fide-ident id-number"
    " id-no fin fide-nummer fide-kennung",
    birth_date="birth-date date-of-birth birthday birth born dob b-day birth-year year-of-birth yob"
    " year geburt geburtstag geb geburtsdatum geburtsjahr jahrgang"
    " naissance date-de-naissance né-le fecha-de-nacimiento"
    " nacimiento data-di-nascita geboortedatum",
    fide="fide",
    id="id",
    team="team team-name team-code school school-name",
    club="club club-name chess-club club-city verein verein-ort klubb klub",
    national_id="national-id identnr ident-nr uscf-id us-chess-id ecf-id ecf-code ecf-number"
    " member-id member-no membership-no membership-number",
    section="section section-entered division sektion",
    byes="byes bye requested-byes requested-bye bye-request bye-requests bye-round bye-rounds"
    " bye-requested byes-requested half-point-bye half-point-byes hpb freilos",
    board="board board-no board-order bd brett",
    # Not read, but a sign that the row is a header.
    other="no nr number rank email phone",
)
# National ratings by the name of their system or federation.
_FEDERATIONS = {
    "dwz": "GER",
    "uscf": "USA",
    "uschess": "USA",
    "ecf": "ENG",
    "acf": "AUS",
    "aicf": "IND",
    "cfc": "CAN",
    "feda": "ESP",
    "ffe": "FRA",
    "fsi": "ITA",
    "icu": "IRL",
    "knsb": "NED",
    "lask": "SWE",
    "nzcf": "NZL",
    "wcu": "WLS",
}
_RATING_WORD = re.compile(
    r"(fide|std|standard|rapid|blitz|nat|national|[srb])?(rating|rtg|rtng|elo|рейтинг)(fide|int|nat|[in])?"
    r"|dwz|nwz|twz|uscf|ecf|grade|grading|wertung|classement|ranking"
)
_NOT_A_RATING = {"id", "no", "nr", "number", "code", "date", "change", "list", "type", "class", "k"}
_NATIONAL = re.compile(r"nat|na[cz]ional|nwz|twz|grad|club|local|ranking|(rtg|elo)n$")
_SPEEDS = {"rapid": re.compile(r"rapid|^rrt|quick|schnell"), "blitz": re.compile(r"blitz|^brt")}
_ROUND_BYE = re.compile(r"bye(?:in)?(?:round|rd|r)?([0-9]{1,2})|(?:round|rd|r)([0-9]{1,2})bye")
_EXTRAS = "team", "club", "national_id", "section", "byes", "board"
_ADD_HEADER = "Put a row above the entries that names the columns: Name, Rating, FIDE ID, ..."


def entry_table(
    grids: Sequence[Grid], rating_type: str, rating_column: str | None, by_id: bool, teams: bool
) -> Table:
    """The list, with at most one column for each field.

    `by_id`: FIDE IDs will be looked up. `teams`: the team is wanted, or failing that the club.
    Otherwise a team or a school stands in for the club.
    """

    def recognise(heading: str) -> str:
        chosen = rating_column and squeezed(heading) == squeezed(rating_column)
        return "chosen" if chosen else _field_of(heading)

    table = find_table(grids, recognise)
    if table is None or set(table.fields) <= {"", *_EXTRAS}:  # a title, or a cell such as `Club`
        table = _without_header(grids)
    named = [_settled(table, column, by_id) for column in range(len(table.fields))]
    if rating_column and "chosen" not in named:
        cause, headings = f"there is no column '{rating_column}'", ", ".join(table.header.filled)
        raise UsageError(cause, f"It has: {headings}.", table.grid.file)
    chosen = _rating_columns(table, named, rating_type) | _extra_columns(table, teams)
    named = [field if field not in ("rating", "chosen", *_EXTRAS) else "" for field in named]
    for column, field in chosen.items():
        named[column] = field
    if "name" in named and {"surname", "given"} & set(named):
        # Beside `Vorname`, `Name` is the surname; beside `Surname`, it is the given name.
        missing = next((part for part in ("surname", "given") if part not in named), "")
        named[named.index("name")] = missing
    table = replace(table, fields=tuple(named))
    _require_usable(table)
    return table


def has_columns(grids: Sequence[Grid]) -> bool:
    """Whether a header names more of a player than a name and a rating."""
    table = find_table(grids, _field_of)
    named = set(table.fields) - {""} if table else set()
    return bool(named & {"name", "surname"}) and bool(named - {"name", "rating"})


def has_entries(worksheet: Grid) -> bool:
    """Whether a worksheet has entries below a header."""
    table = find_table([worksheet], _field_of)
    return bool(table and table.rows and {"name", "surname", "fide_id"} & set(table.fields))


def names_sections(worksheet: Grid) -> bool:
    """Whether a worksheet has a column of sections, with more than one in it."""
    table = find_table([worksheet], _field_of)
    if not table or "section" not in table.fields:
        return False
    column = table.columns("section")[0]
    return len({squeezed(row.cell(column)) for row in table.rows} - {""}) > 1


def bye_round(heading: str) -> int:
    """The round of a column such as `Bye R2`; 0 for any other."""
    match = _ROUND_BYE.fullmatch(squeezed(heading))
    return int(match[1] or match[2]) if match else 0


def federation_of(heading: str) -> str:
    """Whose ratings a column has, if its heading tells."""
    words = words_of(heading)
    signs = *words, *map("".join, pairwise(words))
    return next((_FEDERATIONS[sign] for sign in signs if sign in _FEDERATIONS), "")


def unread_ratings(table: Table) -> list[int]:
    """The columns that are headed as ratings, and that others were preferred to."""
    headings = enumerate(zip(table.header.cells, table.fields))
    return [
        column for column, (text, field) in headings if not field and _field_of(text) == "rating"
    ]


def _field_of(heading: str) -> str:
    if bye_round(heading):
        return "round_bye"
    bare = re.sub(r"\(.*\)", "", heading)
    known = _KNOWN(heading)
    words = words_of(heading)
    if not known and len(words) <= 4 and not _NOT_A_RATING & set(words):
        plain = squeezed(heading) in ("standard", "std", "rapid", "blitz", *_FEDERATIONS)
        if plain or any(map(_RATING_WORD.fullmatch, (*words, squeezed(heading)))):
            return "rating"
    return known or _KNOWN(bare)


def _settled(table: Table, column: int, by_id: bool) -> str:
    """`FIDE` or `KNSB` heads ratings or IDs. `ID` may be anybody's, unless IDs were promised."""
    field = table.fields[column]
    if field == "fide":
        return "fide_id" if _holds(table.rows, column, _is_long_id) else "rating"
    if squeezed(table.header.cell(column)) in _FEDERATIONS and field == "rating":
        has_ratings = any(fields.is_rating(row.cell(column)) for row in table.rows)
        return field if has_ratings else ""
    if field == "id":
        promised = by_id and "fide_id" not in table.fields
        return "fide_id" if promised and _holds(table.rows, column, _is_long_id) else ""
    return "" if field == "other" else field


def _rating_columns(table: Table, named: list[str], rating_type: str) -> dict[int, str]:
    """A column of FIDE's ratings and a national one: as asked for, or of the event's speed."""

    def heading(column: int) -> str:
        return squeezed(table.header.cell(column)).replace("international", "")

    def preference(column: int) -> tuple[bool, ...]:
        text = heading(column)
        speed = next((name for name, sign in _SPEEDS.items() if sign.search(text)), "standard")
        explicit = "fide" in text or "elo" in text
        # A TWZ is whichever rating the event took, so a rating with a name of its own comes first.
        return (
            named[column] == "chosen",
            speed == rating_type,
            speed == "standard",
            explicit,
            text != "twz",
        )

    columns = [
        c
        for c, field in enumerate(named)
        if field == "chosen" or (field == "rating" and _is_filled(table, c))
    ]
    national = [
        column
        for column in columns
        if _NATIONAL.search(heading(column)) or federation_of(table.header.cell(column))
    ]
    fide = [column for column in columns if column not in national]
    found = {}
    for field, rivals in ("rating", fide), ("national_rating", national):
        best = [column for column in rivals if preference(column) == max(map(preference, rivals))]
        if len(best) == 1:
            found[best[0]] = field
        elif best and "chosen" not in named and not found:
            headings = " and ".join(f"'{table.header.cell(column)}'" for column in best)
            cause = f"{headings} could each be the rating"
            raise _error(table, cause, "Name the column that counts.", "rating_column")
    return found


def _extra_columns(table: Table, teams: bool) -> dict[int, str]:
    """Of the columns for each further field, the first that is filled."""
    first = {
        field: column
        for field in _EXTRAS
        for column in reversed(table.columns(field))
        if _is_filled(table, column)
    }
    wanted, substitute = ("team", "club") if teams else ("club", "team")
    if wanted not in first and substitute in first:
        first[wanted] = first.pop(substitute)
    unwanted = () if teams else ("team", "board")
    return {column: field for field, column in first.items() if field not in unwanted}


def _is_filled(table: Table, column: int) -> bool:
    return any(row.cell(column) for row in table.rows)


def _require_usable(table: Table) -> None:
    for field in set(table.fields) - {""}:
        first, *others = table.columns(field)
        if field not in ("birth_date", "round_bye") and any(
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
        titles = _titles(grid)
        rows = tuple(row for row in rows if row not in titles)
        data = [row for row in rows if not is_sum(row.filled[0])] or rows
        named = [_by_content(data, column) for column in range(max(len(r.cells) for r in rows))]
        used = [field for field in named if field]
        if grid.separator and not wide:
            continue
        if "?" in used or len(set(used)) < len(used) or not {"name", "fide_id"} & set(used):
            continue
        if len(titles) + len(rows) < len(grid.rows):
            break  # a first player who has only a name, perhaps
        findings = list(grid.findings)
        for row in titles:
            message = f"this row is taken for a title: {row.filled[0]}"
            findings.append(grid.finding(Severity.WARNING, row, message))
        if used != ["fide_id"]:
            words = ", ".join(field.replace("_", " ") or "(not read)" for field in named)
            message = f"the list has no header, so its columns were taken to be: {words}"
            findings.append(grid.finding(Severity.WARNING, None, message))
        return Table(grid, Row(0, ("",) * len(named)), tuple(named), rows, tuple(findings))
    cause = "the list has no header, and its columns do not explain themselves"
    raise InvalidInputError(cause, _ADD_HEADER, grids[0].file)


def _titles(grid: Grid) -> list[Row]:
    """The rows at the top that have one text each, and that no player's name."""
    titles: list[Row] = []
    for row, below in pairwise(grid.rows):
        others = grid.rows[len(titles) + 1 :]
        unbroken = len(others) > 1 and others[-1].line - below.line == len(others) - 1
        text, names = row.filled[0], [other.filled[0] for other in others]
        set_apart = (unbroken and below.line > row.line + 1) or is_unlike(text, names)
        if len(row.filled) > 1 or not (is_title(text, names, set_apart) or is_remark(text)):
            break
        titles.append(row)
    return titles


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
