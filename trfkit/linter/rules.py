"""Every rule with its stable code. The command and the manual both read this table."""

from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from trfkit.linter import dates, listed, players, rating, records, results
from trfkit.linter.report import Fault, Report
from trfkit.model.errors import UsageError
from trfkit.model.finding import Severity

ERROR, WARNING, NOTE = Severity.ERROR, Severity.WARNING, Severity.NOTE


class Rule(NamedTuple):
    """A rule. One without a `check` is applied by the reader, which words its own remedies."""

    code: str
    group: str
    severity: Severity
    summary: str
    remedy: str = ""
    check: Callable[[Report], Iterator[Fault]] | None = None


_AS_LISTED = "Write it as FIDE's list has it."
_FROM_STANDINGS = "The standings give the ranks."
_CHECKS = {
    "records": (
        ("missing-record", ERROR, records.missing_record, "Add the record."),
        ("missing-dates", WARNING, records.missing_dates, "Add the record."),
        ("title-records", NOTE, records.title_event_records, "Add it if norms were at stake."),
        ("missing-scoring", ERROR, records.missing_scoring, "Convert the file to TRF26."),
        ("missing-method", ERROR, records.missing_ranking_method, "Add a line like: 172 SWE FIDON"),
        ("ranking-method", WARNING, records.ranking_method, "Write one such as FIDON, or OTHER."),
        ("event-federation", WARNING, records.federation, "Write its code, such as NOR."),
        ("counts", WARNING, records.counts, "Correct the record."),
        ("system-code", WARNING, records.system_code, "Write one such as FIDE_DUTCH_2026."),
        ("tiebreak-name", WARNING, records.tiebreak_names, "Correct the list."),
    ),
    "dates": (
        ("invalid-date", ERROR, dates.invalid_date, "Correct the date."),
        ("date-format", WARNING, dates.date_format, "Write the year first, with slashes."),
        ("date-order", ERROR, dates.date_order, "Correct the dates."),
        ("undated-round", WARNING, dates.undated_round, "Add it to record 132."),
        ("long-event", NOTE, dates.long_event, ""),
    ),
    "players": (
        ("missing-fide-id", ERROR, players.missing_fide_id, "The federation can issue one."),
        ("invalid-fide-id", ERROR, players.invalid_fide_id, "Take it from FIDE's list."),
        ("duplicate-fide-id", ERROR, players.duplicate_fide_id, "Take both from FIDE's list."),
        ("duplicate-player", WARNING, players.duplicate_player, "Give each player one line."),
        ("name", WARNING, players.name, _AS_LISTED),
        ("sex", WARNING, players.sex, "Write m or w."),
        ("title", WARNING, players.title, _AS_LISTED),
        ("rating", WARNING, players.rating, "Give the FIDE rating, or leave it blank."),
        ("federation", WARNING, players.federation, "Write its code, such as NOR."),
        ("birth-date", WARNING, players.birth_date, "Write YYYY/MM/DD, or YYYY/00/00."),
        ("numbering", WARNING, players.numbering, "Check that no line is lost."),
        ("seeding-order", WARNING, players.seeding_order, "Check the ratings and the numbers."),
    ),
    "list": (
        ("unknown-fide-id", ERROR, listed.unknown_fide_id, "Take it from FIDE's list."),
        ("other-name", WARNING, listed.other_name, "Check whose games these are."),
        ("other-rating", WARNING, listed.other_rating, "Is it the list of the event's month?"),
        ("other-title", WARNING, listed.other_title, _AS_LISTED),
        ("other-federation", WARNING, listed.other_federation, _AS_LISTED),
        ("other-birth-year", WARNING, listed.other_birth_year, "Check whose games these are."),
        ("other-speed", WARNING, listed.other_speed, "Give the combined list."),
    ),
    "results": (
        ("open-game", ERROR, results.open_game, "Enter the result."),
        ("half-rated-game", ERROR, results.half_rated_game, "Use the same kind on both lines."),
        ("unusual-result", NOTE, results.unusual_result, ""),
        ("several-byes", ERROR, results.several_byes, "Write F for a full-point bye."),
        ("unfinished-event", WARNING, results.unfinished_event, "Is this the final report?"),
        ("missing-rank", ERROR, results.missing_rank, _FROM_STANDINGS),
        ("missing-team-rank", WARNING, results.missing_team_rank, _FROM_STANDINGS),
        ("team-total", WARNING, results.team_totals, "Converting the file works them out."),
        ("rank", ERROR, results.rank, _FROM_STANDINGS),
    ),
    "time": (
        ("missing-time", WARNING, rating.missing_time_control, "Write one like: 222 5400+30"),
        ("unread-time", NOTE, rating.unread_time_control, "Add a line like: 222 5400+30"),
        ("unrated-time", ERROR, rating.unrated_time_control, "Such games cannot be rated."),
        ("time-for-rating", ERROR, rating.time_for_rating, "Check the time control."),
        ("time-approval", WARNING, rating.time_approval, "Check that the event was approved."),
        ("long-day", ERROR, rating.long_day, "Check the dates and the time control."),
        ("rating-gap", WARNING, rating.rating_gap, "Such a game is not rated."),
        ("unrated-match", WARNING, rating.unrated_match, "Such games are not rated."),
    ),
}
_READING = {
    "invalid": (
        ("unreadable-line", ERROR, "A record that bears on the event cannot be read."),
        ("cut-off", ERROR, "The file has lost its end."),
        ("duplicate-number", ERROR, "Two players, or two teams, have one number."),
        ("unknown-player", ERROR, "A game or a record names a player who is not in the file."),
        ("unknown-team", ERROR, "A record names a team that is not in the file."),
        ("own-opponent", ERROR, "A player is paired with themselves."),
        ("one-sided-game", ERROR, "A game is on one player's line only."),
        ("result-clash", ERROR, "The two results of a game do not go together."),
        ("colour-clash", ERROR, "Both players of a game have the same colour."),
        ("no-colours", ERROR, "A played game has no colours."),
        ("no-opponent", ERROR, "A cell has a colour or an open result, and no opponent."),
        ("bye-with-opponent", ERROR, "A cell has a bye code and an opponent."),
        ("records-disagree", ERROR, "Two records state one thing differently."),
    ),
    "reading": (
        ("points-total", WARNING, "A total is not the sum of the results, which are used."),
        ("undeclared-scoring", WARNING, "The totals follow a scoring system that is not stated."),
        ("guessed-encoding", WARNING, "The file is not in Unicode. This fails no strict run."),
        ("match-points", WARNING, "A 299 of an individual event has match points."),
        ("bye-and-absence", WARNING, "A cell has Z, and 240 a bye; a note in a coming round."),
        ("old-bye", WARNING, "A bye is written as a result; only a note for `-` and `=`."),
        ("bye-and-game", WARNING, "Record 240 gives a bye to a player who has a game."),
        ("two-teams", WARNING, "A player is in two teams."),
        ("missing-players", WARNING, "Record 062 counts more players than there are."),
        ("round-count", WARNING, "More rounds are paired than the event has."),
        ("repeated-record", WARNING, "A header is there twice. The first is used."),
        ("ignored-record", WARNING, "A malformed 132, 142, 152, 162, 172 or 192 has no effect."),
        ("unknown-record", WARNING, "A record of an unknown kind has no effect."),
        ("shifted-columns", WARNING, "A name has pushed the rest of its line aside."),
        ("fields-by-words", WARNING, "A line is read by words; only a note unless it is a 001."),
    ),
    "repairs": (
        ("encoding", NOTE, "The file is not plain UTF-8."),
        ("end-mark", NOTE, "The file ends with an end-of-file mark."),
        ("columns-in-bytes", NOTE, "A line counts its columns in bytes."),
        ("decomposed-accents", NOTE, "A line has accents apart from their letters."),
        ("special-blanks", NOTE, "A line has no-break spaces or invisible marks."),
        ("tabs", NOTE, "A line has tabs."),
        ("separators", NOTE, "A line has vertical bars or long dashes."),
        ("spelling", NOTE, "The file has decimal commas, or letters in the other case."),
        ("record-code", NOTE, "A record's code is indented, or in lower case."),
        ("other-text", NOTE, "A line, such as a title, is no record."),
        ("missing-colour", NOTE, "One line of a game has no colour, so the other decides."),
        ("game-in-progress", NOTE, "Z on both lines of a game is read as no result yet."),
        ("generator-scoring", NOTE, "The scoring is read from 022, as JaVaFo's generator puts it."),
    ),
}
RULES = {
    code: Rule(code, group, severity, " ".join((check.__doc__ or "").split()), remedy, check)
    for group, checks in _CHECKS.items()
    for code, severity, check, remedy in checks
} | {row[0]: Rule(row[0], group, *row[1:]) for group, rows in _READING.items() for row in rows}


def chosen_rules(select: Iterable[str] = (), ignore: Iterable[str] = ()) -> frozenset[str]:
    """The codes to apply. Each item lists codes or groups, with commas between them."""
    return frozenset((_codes(select) or RULES.keys()) - _codes(ignore))


def _codes(items: Iterable[str]) -> set[str]:
    codes: set[str] = set()
    for name in (name for item in items for name in item.lower().replace(",", " ").split()):
        named = {rule.code for rule in RULES.values() if name in (rule.code, rule.group)}
        if not named:
            near = [code for code in RULES if name in code]
            near += get_close_matches(name, [*RULES, *_CHECKS, *_READING], 1)
            remedy = f"Did you mean {near[0]}?" if near else "List the rules."
            raise UsageError(f"there is no rule '{name}'", remedy, setting="" if near else "list")
        codes |= named
    return codes
